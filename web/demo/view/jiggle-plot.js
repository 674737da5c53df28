/** A scene's plots. Only figures that plot load this chunk. */
import { nice } from 'd3-array';
import { STYLE } from '../../engine/figure.js';
import { Chart } from './chart.js';
import { make, until } from './dom.js';
import css from './style/plot.css';

/** @import { Axis, Drawing, Mark } from '../types.js' */
/** @import { View } from './view.js' */

/** Milliseconds between redraws of a playing figure's plot: every other frame at 60 Hz. */
const INTERVAL = 25;
/** The room that a fitted range leaves at each end, as a part of the data's span. */
const PADDING = 0.15;

/**
 * An axis's own range, or else one that fits the data. A fitted range is kept while the data
 * fills a fair part of it, so that the axis does not tremble.
 * @type {(axis: Axis, marks: Mark[], column: number, before?: number[]) => [number, number]}
 */
function rangeOf({ min, max, log }, marks, column, [low, high] = []) {
  if (min !== max) return [min, max];
  let [least, most] = [Infinity, -Infinity];
  for (const { numbers } of marks) {
    for (let i = column; i < numbers.length; i += 2) {
      if (!Number.isFinite(numbers[i]) || (log && numbers[i] <= 0)) continue;
      least = Math.min(least, numbers[i]);
      most = Math.max(most, numbers[i]);
    }
  }
  if (least > most) return [low ?? +log, high ?? 10];
  if (log) return [10 ** Math.floor(Math.log10(least)), 10 ** Math.floor(Math.log10(most) + 1)];
  if (least >= low && most <= high && most - least > (high - low) / 3) return [low, high];
  const room = PADDING * (most - least || Math.abs(most) || 1);
  // The room never takes an axis past zero.
  const from = least < 0 ? least - room : Math.max(least - room, 0);
  const to = most > 0 || !least ? most + room : Math.min(most + room, 0);
  return /** @type {[number, number]} */ (nice(from, to, 20));
}

/** @type {(view: View, marks: Mark[]) => HTMLElement[]} */
const legendOf = (view, marks) =>
  marks
    .filter(({ text }, i) => text && marks.findIndex((mark) => mark.text === text) === i)
    .map(({ text, quantity, style }) => {
      const shape =
        style & (STYLE.FILLED | STYLE.POINTS) ? 'solid' : style & STYLE.DASHED ? 'dashed' : '';
      const key = make('span', {}, make('i', { class: shape }), view.translate(`${text}`));
      return view.tag(key, quantity, true);
    });

/**
 * Fills `holder` with a plot, and returns the function that brings it up to date.
 * @type {(view: View, index: number, holder: HTMLElement) => (drawing: Drawing) => void}
 */
export function showPlot(view, index, holder) {
  const { translate } = view;
  if (index === 0) view.style(css);
  const plot = view.scene.plots[index];
  const axes = [plot.x, plot.y];
  const [xName, yName] = axes.map(({ text, unit }) => translate(text) + (unit && ` (${unit})`));
  const legend = make('div', { class: 'legend' });
  const label = translate('ui.plot', translate(plot.name), yName, xName);
  const area = make('div', { class: 'chart', role: 'img', 'aria-label': label });
  holder.append(
    make('div', { class: 'heading' }, make('b', {}, yName), legend),
    area,
    make('small', {}, xName),
  );

  const chart = new Chart();
  area.append(chart.canvas);
  /** @type {[number, number][]} */
  let ranges = [];
  let [madeFor, drawnAt] = ['', 0];
  const sizes = new ResizeObserver(([{ contentRect }]) => {
    chart.size = contentRect;
    view.refresh();
  });
  until(view.signal, sizes).observe(area);

  return (drawing) => {
    const now = performance.now();
    if (!(chart.size.width && chart.size.height) || (view.playing && now - drawnAt < INTERVAL))
      return;
    drawnAt = now;
    const marks = drawing.marks
      .filter(({ kind, panel }) => kind === 'series' && panel === index)
      .map((mark) => ({ ...mark })); // once, since `numbers` may be a costly getter
    ranges = axes.map((axis, i) => rangeOf(axis, marks, i, ranges[i]));

    const wanted = JSON.stringify(
      marks.map(({ text, quantity, style }) => [text, quantity, style]),
    );
    if (wanted !== madeFor) {
      madeFor = wanted;
      const keys = legendOf(view, marks);
      legend.replaceChildren(...(keys.length > 1 ? keys : []));
    }
    chart.draw({
      ranges,
      logs: axes.map(({ log }) => log),
      marks,
      theme: view.theme,
      lit: view.lit,
    });
  };
}
