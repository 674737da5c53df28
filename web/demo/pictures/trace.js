/** From values on a grid to outlines that the engine accepts. */
import { blur2 } from 'd3-array';
import { contours } from 'd3-contour';
import { areaOf, distance, isSimple, simplify } from './polygons.js';

/** @import { Point, Shape } from './polygons.js' */

/**
 * @typedef {object} Grid
 * @property {Float32Array} values Row by row. Those above 0 are inside.
 * @property {number} columns
 * @property {number} rows
 * @property {Point} corner Of the first cell.
 * @property {Point} step From a cell to the next column and row.
 */

/** How far an outline may stray, the grid that its points lie on, and how many it should have. @typedef {{ tolerance: number, unit: number, most: number }} Limits */

/**
 * The connected pieces, by marching squares. Specks and pinholes are left out.
 * @type {(grid: Grid, leastArea: number) => Shape[]}
 */
export function trace({ values, columns, rows, corner, step }, leastArea) {
  const { coordinates } = contours()
    .size([columns, rows])
    .contour(/** @type {any} */ (values), 0);
  /** @type {(position: number[]) => Point} */
  const place = ([u, v]) => [corner[0] + u * step[0], corner[1] + v * step[1]];
  return coordinates
    .map((rings) => rings.map((ring) => ring.slice(1).map(place)))
    .filter(([outer]) => areaOf(outer) >= leastArea)
    .map((rings) => rings.filter((ring) => areaOf(ring) >= leastArea));
}

/** How the tolerance changes from one attempt to the next, and how many are made each way. */
const FACTOR = 1.4;
const ATTEMPTS = 6;

/**
 * The same shape with few points, all on multiples of `unit`; or nothing, if no such shape is
 * simple. Leaving points out can make edges cross at a narrow neck, so each attempt is checked.
 * @type {(shape: Shape, limits: Limits) => Shape | undefined}
 */
export function tidy(shape, { tolerance, unit, most }) {
  /** @param {number} power */
  const attempt = (power) =>
    shape.map((ring) =>
      simplify([...ring, ring[0]], tolerance * FACTOR ** power)
        .map((point) => /** @type {Point} */ (point.map((at) => Math.round(at / unit) * unit)))
        .filter((point, i, all) => i > 0 && distance(point, all[i - 1]) > 0),
    );
  let power = 0;
  while (power < ATTEMPTS && attempt(power).flat().length > most) power++;
  for (; power >= -ATTEMPTS; power--) {
    const result = attempt(power);
    if (isSimple(result, unit / 5)) return result;
  }
}

/** Rounds every corner, by about this many cells. @type {(grid: Grid, radius: number) => void} */
export function blur({ values, columns, rows }, radius) {
  blur2({ data: values, width: columns, height: rows }, radius);
}

/**
 * Every piece, tidied. One with a crack or a neck too fine for that is traced again from a blurred grid.
 * @type {(grid: Grid, leastArea: number, limits: Limits) => Shape[]}
 */
export function outlinesOf(grid, leastArea, limits) {
  for (let attempt = 0; ; attempt++) {
    const shapes = trace(grid, leastArea).map((shape) => tidy(shape, limits));
    if (shapes.every(Boolean) || attempt === ATTEMPTS) return shapes.filter((shape) => !!shape);
    blur(grid, 0.3);
  }
}
