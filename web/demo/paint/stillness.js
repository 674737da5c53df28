/** Tells when a drawing would look the same as the one on the canvas, so that it need not be painted. */

/** @import { Drawing, Mark } from '../types.js' */

/** CSS pixels. Slower movement adds up until it is this far, and is painted then. */
const UNSEEN = 0.05;
/** A change of heat that is a fraction of one shade. */
const UNSEEN_HEAT = 0.02;
/** The size of the groups whose last number is a heat. @type {Record<string, number>} */
const HEATED = { segments: 5, triangles: 7 };

/** A plot is not on the canvas. @param {Drawing} drawing */
const shown = ({ marks }) => marks.filter(({ kind }) => kind !== 'series');

/**
 * @param {Drawing} painted
 * @param {number} scale CSS pixels in a metre.
 * @param {import('../strings/text.js').Translate} translate
 * @returns {(drawing: Drawing) => boolean}
 */
export function looksLike(painted, scale, translate) {
  const kept = shown(painted).map((mark) => ({ ...mark, numbers: mark.numbers.slice() }));

  /** @type {(a: ArrayLike<number>, b: ArrayLike<number>, kind?: string) => boolean} */
  function areNear(a, b, kind = '') {
    const [count, group] = [kind === 'label' ? 2 : a.length, HEATED[kind]];
    for (let i = 0; i < count; i++) {
      const tolerance = (i + 1) % group === 0 ? UNSEEN_HEAT : UNSEEN / scale;
      if (Math.abs(a[i] - b[i]) > tolerance) return false;
    }
    return a.length === b.length;
  }

  /** All of a mark but its place. @param {Mark} mark */
  function lookOf({ kind, panel, style, quantity, weight, opacity, text, values, numbers }) {
    const words = text && translate(text, ...(values ?? numbers.slice(2)));
    return `${[kind, panel, style, quantity, weight, opacity?.toFixed(2), words]}`;
  }

  return (drawing) => {
    const marks = shown(drawing);
    return (
      `${[marks.length, drawing.stopped]}` === `${[kept.length, painted.stopped]}` &&
      areNear(drawing.view, painted.view) &&
      marks.every(({ kind, numbers }, i) => areNear(numbers, kept[i].numbers, kind)) &&
      marks.every((mark, i) => lookOf(mark) === lookOf(kept[i]))
    );
  };
}
