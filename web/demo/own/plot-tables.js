/** Sorts a definition's measures into plots. */
import { refuse } from '../../engine/check.js';

/**
 * @import { Axis, Param, Plot } from '../types.js'
 * @import { MeasureDefinition } from './scene.js'
 */

/**
 * A measure that is plotted.
 * @typedef {object} Series
 * @property {string} name
 * @property {number} plot
 * @property {string} quantity
 * @property {string} [against] A measure, or a parameter if `swept`; without it, time.
 * @property {boolean} swept
 */

/** For the measures that are plotted, in turn. */
const PLOT_HUES = ['blue', 'orange', 'green', 'purple', 'red', 'teal'];

/** An axis with no range fits its data. @type {(text: string, of: { unit?: string, range?: readonly number[], log?: boolean }) => Axis} */
const axisOf = (text, { unit = '', range: [min, max] = [0, 0], log = false }) => ({
  text,
  unit,
  min,
  max,
  log,
});

/** @type {(axis: Axis, range?: readonly number[]) => void} */
function widen(axis, range) {
  if (!range) return;
  const ends = axis.min < axis.max ? [...range, axis.min, axis.max] : range;
  [axis.min, axis.max] = [Math.min(...ends), Math.max(...ends)];
}

/**
 * @param {Map<string, MeasureDefinition>} measures
 * @param {Param[]} params
 * @param {number} seconds
 * @param {(name: string, plot: MeasureDefinition['plot']) => string} keyOf The name of a measure's plot.
 */
export function readPlots(measures, params, seconds, keyOf) {
  /** @type {Plot[]} */
  const plots = [];
  /** @type {Series[]} */
  const series = [];
  const numeric = params.filter(
    ({ text, options = [] }) => !text && options.every((option) => Number.isFinite(+option)),
  );

  /** @type {(name: string, against?: string) => [x: Axis, swept: boolean]} */
  function across(name, against) {
    if (against === undefined)
      return [axisOf('own.time', { unit: 's', range: [-seconds, 0] }), false];
    const measure = against !== name && measures.get(against);
    if (measure) return [axisOf(against, measure), false];
    const param = numeric.find((param) => param.name === against);
    if (!param) {
      const others = [...measures.keys()].filter((other) => other !== name);
      const names = [...others, ...numeric.map((param) => param.name)].join(', ');
      refuse(
        `measures.${name}.against`,
        `another measure or a numeric parameter (${names})`,
        against,
      );
    }
    const ends = param.options?.map(Number) ?? [param.min, param.max];
    return [axisOf(against, { ...param, range: [Math.min(...ends), Math.max(...ends)] }), true];
  }

  for (const [name, { against, plot = against !== undefined, colour, unit, range }] of measures) {
    if (!plot) continue;
    const key = keyOf(name, plot);
    const [x, swept] = across(name, against);
    if (!plots.some((other) => other.name === key)) {
      plots.push({ name: key, x, y: axisOf(key, { unit }) });
    }
    const index = plots.findIndex((other) => other.name === key);
    if (plots[index].x.text !== x.text) {
      throw new RangeError(`measures.${name} shares a plot, so it must have the same against`);
    }
    widen(plots[index].y, range);
    const quantity = colour ?? PLOT_HUES[series.length % PLOT_HUES.length];
    series.push({ name, plot: index, quantity, against, swept });
  }
  return { plots, series };
}
