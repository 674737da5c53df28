/** The `pen` that a scene's `draw` is given. It only collects marks, for the one painter. */
import * as check from '../../engine/check.js';
import { STYLE } from '../../engine/figure.js';
import { colour, label } from './tables.js';

/** @import { Mark } from '../types.js' */

const ALIGNMENTS = new Map([
  ['left', STYLE.LEFT],
  ['centre', 0],
  ['center', 0],
  ['right', STYLE.RIGHT],
]);

const [amount, flag] = [check.number, check.boolean].map(check.optional);
const readStyle = check.optionsOf({
  colour: check.optional(colour),
  width: amount,
  opacity: amount,
  dashed: flag,
  closed: flag,
  fill: flag,
  align: (value = 'centre', name) =>
    ALIGNMENTS.get(value) ?? check.refuse(name, 'left, centre or right', value),
});

/** From [[x, y], ...] or x, y, x, y, ... @param {unknown} points */
function flatten(points) {
  if (!check.isList(points)) check.refuse('the points of pen.path', '[[x, y], ...]', points);
  return Array.from(points).flatMap((point) =>
    check.isList(point) ? [point[0], point[1]] : point,
  );
}

/** @type {(marks: Mark[]) => import('./scene.js').Pen} */
export function makePen(marks) {
  /** @type {(method: string, kind: Mark['kind'], numbers: unknown[], options?: unknown) => Mark} */
  function add(method, kind, numbers, options = {}) {
    const [quantity = null, weight, opacity, dashed, closed, fill, align] = readStyle(
      options,
      `the style of pen.${method}`,
    );
    const what = `each coordinate of pen.${method}`;
    /** @type {Mark} */
    const mark = {
      kind:
        kind === 'path' && (closed || fill) ? 'polygon' : kind === 'rings' && fill ? 'discs' : kind,
      panel: 0,
      style: (dashed && STYLE.DASHED) | (fill && STYLE.FILLED) | align,
      quantity,
      text: null,
      numbers: Float32Array.from(numbers, (value) => check.number(value, what)),
      weight,
      opacity,
    };
    marks.push(mark);
    return mark;
  }
  return {
    path: (points, style) => void add('path', 'path', flatten(points), style),
    circle: (x, y, radius, style) => void add('circle', 'rings', [x, y, radius], style),
    arrow: (x0, y0, x1, y1, style) => void add('arrow', 'arrows', [x0, y0, x1, y1], style),
    text(text, x, y, style) {
      const values = typeof text === 'number' ? [text, text] : label(text, 'the text of pen.text');
      Object.assign(add('text', 'label', [x, y], style), { text: 'own.either', values });
    },
  };
}
