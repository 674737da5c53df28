/** Draws a scene's series with uPlot. Only figures that plot load this chunk. */
import uPlot from 'uplot';
import { STYLE } from '../../engine/figure.js';
import { simplify } from '../paint/pen.js';
import { formatSetting } from '../strings/text.js';
import { make } from './dom.js';
import css from './style/plot.css';

/** @import { Axis, Drawing, Mark } from '../types.js' */
/** @import { View } from './view.js' */

/** Milliseconds between redraws of a playing figure's plot: every other frame at 60 Hz. */
const INTERVAL = 25;
const DIMMED = 0.2;
/** Device pixels. */
const UNSEEN = 0.15;

/**
 * An axis's own range, or else one that fits the data. A fitted range is kept while the data
 * fills a fair part of it, so that the axis does not tremble.
 * @type {(axis: Axis, columns: number[][], before?: number[]) => [number, number]}
 */
function rangeOf({ min, max, log }, columns, [low, high] = []) {
  if (min !== max) return [min, max];
  const values = columns.flat().filter((value) => Number.isFinite(value) && (!log || value > 0));
  if (!values.length) return [low ?? +log, high ?? 10];
  const [least, most] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
  if (log) return /** @type {[number, number]} */ (uPlot.rangeLog(least, most, 10, true));
  if (least >= low && most <= high && most - least > (high - low) / 3) return [low, high];
  return /** @type {[number, number]} */ (uPlot.rangeNum(least, most, 0.15, true));
}

/**
 * A series need not be sorted by x, as uPlot's own paths assume: a phase portrait is a loop.
 * @type {(style: number) => uPlot.Series.PathBuilder}
 */
const pathsOf = (style) => (chart, index) => {
  const [xs, ys] = /** @type {number[][]} */ (/** @type {unknown} */ (chart.data[index]));
  const { left, top, width, height } = chart.bbox;
  const [path, clip] = [new Path2D(), new Path2D()];
  const dot = Math.round((style & STYLE.BOLD ? 4 : 2.5) * uPlot.pxRatio);
  const isLine = !(style & (STYLE.FILLED | STYLE.POINTS));
  const all = [];
  for (let i = 0; i < xs.length; i++) {
    all.push(chart.valToPos(xs[i], 'x', true), chart.valToPos(ys[i], 'y', true));
  }
  const points = isLine ? simplify(all, UNSEEN) : all;
  const bar = 0.86 * (points[2] - points[0] || 4 * dot);
  const foot = Math.min(chart.valToPos(0, 'y', true) || top + height, top + height);
  for (let i = 0; i < points.length; i += 2) {
    const [x, y] = [points[i], points[i + 1]];
    if (isLine) {
      path.lineTo(x, y);
    } else if (style & STYLE.FILLED) {
      path.rect(x - bar / 2, y, bar, foot - y);
    } else {
      path.moveTo(x + dot, y);
      path.arc(x, y, dot, 0, 2 * Math.PI);
    }
  }
  // A clip that lies on whole pixels is much cheaper.
  clip.rect((left | 0) - dot, (top | 0) - dot, (width | 0) + 2 * dot, (height | 0) + 2 * dot);
  return isLine ? { stroke: path, clip } : { fill: path, clip };
};

/** @type {(view: View, mark: Mark) => uPlot.Series} */
function seriesOf({ theme }, { style, quantity }) {
  const solid = style & (STYLE.FILLED | STYLE.POINTS);
  return {
    facets: [{ scale: 'x' }, { scale: 'y' }],
    paths: pathsOf(style),
    stroke: theme.colour(quantity),
    fill: solid
      ? style & STYLE.FILLED
        ? theme.body(quantity)
        : theme.colour(quantity)
      : undefined,
    width: style & STYLE.BOLD ? 2.6 : 1.6,
    dash: style & STYLE.DASHED ? [5 * uPlot.pxRatio, 4 * uPlot.pxRatio] : [],
    pxAlign: 0,
  };
}

/** @type {(view: View, axis: Axis) => uPlot.Axis} */
const axisOf = ({ theme }, { log }) => ({
  stroke: theme.ink,
  font: `11px ${theme.font}`,
  gap: 3,
  ticks: { show: false },
  grid: {
    stroke: '#88888830',
    width: 1,
    ...(log && { filter: (_, splits) => splits.map(decade) }),
  },
  values: (_, splits) => splits.map((value) => (value === null ? '' : formatSetting(value))),
  ...(log && { filter: (_, splits) => splits.map(decade) }),
});

/** @param {number} value */
const decade = (value) => (+Math.log10(value).toFixed(6) % 1 ? null : value);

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

  /** @type {uPlot | undefined} */
  let chart;
  /** @type {[number, number][]} */
  let ranges = [];
  let [size, madeFor, drawnAt] = [{ width: 0, height: 0 }, '', 0];
  let { theme } = view;
  const sizes = new ResizeObserver(([{ contentRect }]) => {
    size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
    view.refresh();
  });
  sizes.observe(area);
  view.signal.addEventListener('abort', () => {
    sizes.disconnect();
    chart?.destroy();
  });

  /** @param {Mark[]} marks */
  function makeChart(marks) {
    chart?.destroy();
    const [x, y] = axes.map(({ log }, i) => ({
      time: false,
      distr: log ? 3 : 1,
      range: () => ranges[i],
    }));
    /** @type {uPlot.Options} */
    const options = {
      ...size,
      mode: 2,
      padding: [6, 10, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x, y },
      axes: [
        { ...axisOf(view, plot.x), size: 18, space: 50 },
        { ...axisOf(view, plot.y), size: 40, space: 24 },
      ],
      series: [{}, ...marks.map((mark) => seriesOf(view, mark))],
    };
    return new uPlot(options, /** @type {any} */ ([null, ...marks.map(() => [[], []])]), area);
  }

  return (drawing) => {
    const now = performance.now();
    const marks = drawing.marks.filter(({ kind, panel }) => kind === 'series' && panel === index);
    if (!size.width || !size.height || !marks.length || (view.playing && now - drawnAt < INTERVAL))
      return;
    drawnAt = now;
    const data = marks.map(({ numbers }) => {
      const columns = /** @type {number[][]} */ ([[], []]);
      for (let i = 0; i < numbers.length; i++) columns[i % 2].push(numbers[i]);
      return columns;
    });
    ranges = axes.map((axis, i) =>
      rangeOf(
        axis,
        data.map((columns) => columns[i]),
        ranges[i],
      ),
    );

    const wanted = JSON.stringify(
      marks.map(({ text, quantity, style }) => [text, quantity, style]),
    );
    if (!chart || wanted !== madeFor || theme !== view.theme) {
      [madeFor, theme] = [wanted, view.theme];
      const keys = legendOf(view, marks);
      legend.replaceChildren(...(keys.length > 1 ? keys : []));
      chart = makeChart(marks);
    }
    if (chart.width !== size.width || chart.height !== size.height) chart.setSize(size);
    const lit = marks.some(({ quantity }) => quantity === view.lit) && view.lit;
    for (const [i, { quantity, style }] of marks.entries()) {
      chart.series[i + 1].alpha = lit && quantity !== lit ? DIMMED : style & STYLE.FAINT ? 0.5 : 1;
    }
    chart.setData(/** @type {any} */ ([null, ...data]));
  };
}
