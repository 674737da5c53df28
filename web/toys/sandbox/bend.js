/**
 * How a jelly is squashed or bent, in few numbers and whatever its mesh: a polynomial that moves each
 * point of its rest shape. docs/drawing.md defines it.
 */
import { boxOf } from '../../demo/pictures/polygons.js';

/** @import { Point } from '../../demo/pictures/polygons.js' */

const MOST_DEGREE = 4;
/** The powers of x and y in each term, by rising degree. */
const POWERS = Array.from({ length: MOST_DEGREE + 1 }, (_, degree) =>
  Array.from({ length: degree + 1 }, (_, k) => [degree - k, k]),
).flat();
export const MOST_TERMS = POWERS.length;
/** Metres that a point may be left from its place. */
const TOLERANCE = 0.008;
/** Keeps small the terms that the points leave open. */
const RIDGE = 1e-4;

/** The value of each term at a point, from the middle of a ring's box, whose longer side counts as 2. @type {(ring: Point[]) => (point: Point) => number[]} */
function termsIn(ring) {
  const [left, bottom, right, top] = boxOf(ring);
  const side = Math.max(right - left, top - bottom);
  return ([x, y]) => {
    const u = (2 * x - left - right) / side;
    const v = (2 * y - bottom - top) / side;
    const us = [1, u, u * u, u * u * u, u * u * u * u];
    const vs = [1, v, v * v, v * v * v, v * v * v * v];
    return POWERS.map((powers) => us[powers[0]] * vs[powers[1]]);
  };
}

/** Where a bend takes a point. @type {(outline: Point[], bend?: Point[]) => (point: Point) => Point} */
export function bender(outline, bend) {
  if (!bend?.length) return (point) => point;
  const termsAt = termsIn(outline);
  return (point) => {
    const terms = termsAt(point);
    let [x, y] = point;
    for (let k = 0; k < bend.length; k++) {
      x += bend[k][0] * terms[k];
      y += bend[k][1] * terms[k];
    }
    return [x, y];
  };
}

/** @type {(a: Float64Array, b: Float64Array) => number} */
function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** @type {(from: Float64Array, times: number, vector: Float64Array) => void} */
function subtract(from, times, vector) {
  for (let i = 0; i < from.length; i++) from[i] -= times * vector[i];
}

/**
 * Fits bends to some points of a rest shape, by least squares, with as few terms as will do.
 * @param {Point[]} outline
 * @param {Point[]} points
 * @param {number} judged How many of them, from the first, have to come near their places.
 * @returns {(moved: Point[]) => Point[]}
 */
export function bendFitter(outline, points, judged) {
  const count = points.length;
  const rows = points.map(termsIn(outline));
  // Each term's values, made orthonormal. Its tail is the ridge, and so records what it is made of.
  /** @type {Float64Array[]} */
  const basis = [];
  /** @param {number} k */
  function orthonormal(k) {
    if (basis[k]) return basis[k];
    const column = new Float64Array(count + MOST_TERMS);
    for (let i = 0; i < count; i++) column[i] = rows[i][k];
    column[count + k] = Math.sqrt(RIDGE * count);
    for (const earlier of basis) subtract(column, dot(column, earlier), earlier);
    subtract(column, 1 - 1 / Math.sqrt(dot(column, column)), column);
    basis.push(column);
    return column;
  }
  return (moved) => {
    const [xs, ys] = [0, 1].map((axis) => {
      const misses = new Float64Array(count + MOST_TERMS);
      for (let i = 0; i < count; i++) misses[i] = moved[i][axis] - points[i][axis];
      return misses;
    });
    const isOff = () =>
      points.some((_, i) => i < judged && xs[i] * xs[i] + ys[i] * ys[i] > TOLERANCE ** 2);
    let length = 0;
    for (; length < MOST_TERMS && isOff(); length++) {
      const column = orthonormal(length);
      subtract(xs, dot(xs, column), column);
      subtract(ys, dot(ys, column), column);
    }
    const scale = -1 / Math.sqrt(RIDGE * count);
    return Array.from({ length }, (_, k) => [scale * xs[count + k], scale * ys[count + k]]);
  };
}
