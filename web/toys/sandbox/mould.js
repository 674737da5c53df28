/**
 * Turns a stroke into the shapes that the hand meant. The stroke is inked on a grid, what it
 * encloses is filled, whatever is in the way is rubbed out, and the rest is traced. So it does not
 * matter how often it crosses itself, and a shape never begins inside another.
 */
import { clamp } from '../../demo/paint/pen.js';
import {
  boxOf,
  cross,
  crossingsAt,
  distance,
  distanceToSegment,
  edgesOf,
  lengthOf,
  resample,
  segmentsOf,
  selfCrossings,
  simplify,
} from '../../demo/pictures/polygons.js';
import { outlinesOf, tidy, trace } from '../../demo/pictures/trace.js';
import { UNIT } from './drawing.js';
import { isNear } from './footprints.js';

/** @import { Point, Shape } from '../../demo/pictures/polygons.js' */
/** @import { Grid } from '../../demo/pictures/trace.js' */
/** @import { Footprint } from './footprints.js' */

// In metres.
const CELL = 0.02;
/** Left between a shape and what it was drawn against. */
const CLEARANCE = 0.02;
/** A stroke that is shorter is a tap. */
export const TAP = 0.15;
const LEAST_AREA = 0.012;
const OUTLINE = { tolerance: 0.01, unit: UNIT, most: 48 };

/**
 * The pen's radius for a tap, a loop and a line; how far a hand may shake; and the widest gap that
 * is closed, as a part of the stroke's length.
 */
export const PENS = {
  jelly: { tap: 0.26, loop: 0.04, line: 0.1, shake: 0.012, gap: 0.36 },
  stone: { tap: 0.24, loop: 0.03, line: 0.08, shake: 0.02, gap: 0.3 },
  wall: { tap: 0.1, loop: 0.06, line: 0.06, shake: 0.025, gap: 0.1 },
};
/** An end that runs on past a crossing by less than this part of the stroke is an overshoot. */
const OVERSHOOT = 0.14;

/** @param {Point[]} line */
const reversed = (line) => [...line].reverse();

/** @param {Point[]} line */
const gapOf = (line) => distance(line[0], line[line.length - 1]);

/** Starts a line just before its first crossing, if that comes soon. @param {Point[]} line */
function withoutOvershoot(line) {
  const [first] = selfCrossings(line);
  if (first === undefined) return line;
  const later = segmentsOf(line).slice(first + 2);
  const steps = resample(line.slice(first, first + 2), CELL);
  const crossing = segmentsOf(steps).findIndex((step) => later.some((other) => cross(step, other)));
  const start = steps[Math.max(crossing, 0)];
  const isShort = lengthOf([...line.slice(0, first + 1), start]) < OVERSHOOT * lengthOf(line);
  return isShort ? [start, ...line.slice(first + 1)] : line;
}

/**
 * The line that a stroke stands for, and the radius of the pen that inks it.
 * @type {(stroke: Point[], kind: keyof typeof PENS) => { line: Point[], radius: number, closed: boolean }}
 */
export function interpret(stroke, kind) {
  const pen = PENS[kind];
  const whole = simplify(stroke, pen.shake);
  if (lengthOf(whole) < TAP)
    return { line: [stroke[0], stroke[0]], radius: pen.tap, closed: false };

  // Ends that come together again after crossing, as at the tip of a star, are no overshoot.
  const trimmed = reversed(withoutOvershoot(reversed(withoutOvershoot(whole))));
  const line = gapOf(trimmed) < gapOf(whole) ? trimmed : whole;
  const closed = gapOf(line) < pen.gap * lengthOf(line);
  if (!closed) return { line, radius: pen.line, closed };
  // A loop with next to nothing inside it is a scribble, and gets the thicker pen.
  const [left, bottom, right, top] = boxOf(line);
  const slim = Math.min(right - left, top - bottom) < 2 * pen.line;
  return { line: [...line, line[0]], radius: slim ? pen.line : pen.loop, closed };
}

/** @type {(points: Point[], margin: number) => Grid} */
function gridAround(points, margin) {
  const [left, bottom, right, top] = boxOf(points);
  const [columns, rows] = [right - left, top - bottom].map((side) =>
    Math.ceil((side + 2 * margin) / CELL),
  );
  const values = new Float32Array(columns * rows);
  return { values, columns, rows, corner: [left - margin, bottom - margin], step: [CELL, CELL] };
}

/**
 * How deep each cell lies in a footprint: negative outside, and exact only near its surface.
 * @type {(grid: Grid, footprint: Omit<Footprint, 'box'>) => Float32Array}
 */
export function depthsIn({ columns, rows, corner, step: [side] }, { edges, radius, filled }) {
  const reach = radius + 3 * side;
  const gaps = new Float32Array(columns * rows).fill(reach);
  /** The first cell whose middle is past a coordinate. @type {(at: number, axis: number) => number} */
  const cellAt = (at, axis) =>
    Math.min(Math.max(Math.ceil((at - corner[axis]) / side - 0.5), 0), axis ? rows : columns);
  /** @type {(cell: number, axis: number) => number} */
  const middle = (cell, axis) => corner[axis] + (cell + 0.5) * side;

  for (const edge of edges) {
    const [left, bottom, right, top] = boxOf(edge);
    const [from, to] = [cellAt(left - reach, 0), cellAt(right + reach, 0)];
    const end = cellAt(top + reach, 1);
    for (let row = cellAt(bottom - reach, 1); row < end; row++) {
      for (let column = from; column < to; column++) {
        const i = row * columns + column;
        gaps[i] = Math.min(gaps[i], distanceToSegment(middle(column, 0), middle(row, 1), edge));
      }
    }
  }
  for (let row = 0; filled && row < rows; row++) {
    const xs = crossingsAt(edges, middle(row, 1)).sort((a, b) => a - b);
    for (let k = 0; k < xs.length; k += 2) {
      const end = cellAt(xs[k + 1], 0);
      for (let column = cellAt(xs[k], 0); column < end; column++)
        gaps[row * columns + column] *= -1;
    }
  }
  for (let i = 0; i < gaps.length; i++) gaps[i] = radius - gaps[i];
  return gaps;
}

/** Fills every cell that cannot be reached from the grid's corner without crossing ink. @param {Grid} grid */
function filledIn({ values, columns }) {
  const result = values.map((value) => Math.max(value, CELL));
  const reached = new Uint8Array(values.length);
  for (const queue = [0]; queue.length; ) {
    const cell = /** @type {number} */ (queue.pop());
    if (reached[cell] !== 0) continue;
    reached[cell] = 1;
    result[cell] = values[cell];
    if (values[cell] < 0) queue.push(cell - 1, cell + 1, cell - columns, cell + columns);
  }
  return result;
}

/** Lowers each value to how far its cell is clear of things and of the bounds. @type {(grid: Grid, footprints: Footprint[], bounds: number[], clearance?: number) => void} */
export function rubOut(grid, footprints, [left, bottom, right, top], clearance = CLEARANCE) {
  const { values, columns, rows, corner } = grid;
  const [side] = grid.step;
  const whole = [...corner, corner[0] + columns * side, corner[1] + rows * side];
  for (const footprint of footprints.filter((each) => isNear(each, whole, clearance))) {
    const { edges, box, filled } = footprint;
    const radius = footprint.radius + clearance;
    // Only the cells about it are looked at.
    const [u, v, lastU, lastV] = box.map((edge, i) => {
      const cell = (edge + (i < 2 ? -1 : 1) * (radius + 4 * side) - corner[i % 2]) / side;
      return clamp(Math.round(cell), 0, i % 2 ? rows : columns);
    });
    const width = lastU - u;
    /** @type {Point} */
    const start = [corner[0] + u * side, corner[1] + v * side];
    const near = { ...grid, columns: width, rows: lastV - v, corner: start };
    const depths = depthsIn(near, { edges, radius, filled });
    for (let k = 0; k < depths.length; k++) {
      const i = (v + Math.floor(k / width)) * columns + u + (k % width);
      values[i] = Math.min(values[i], -depths[k]);
    }
  }
  for (let i = 0; i < values.length; i++) {
    const x = corner[0] + ((i % columns) + 0.5) * side;
    const y = corner[1] + (Math.floor(i / columns) + 0.5) * side;
    values[i] = Math.min(values[i], x - left, right - x, y - bottom, top - y);
  }
}

/** An obstacle has no holes, so each is opened by a slit, one cell wide. @type {(grid: Grid, hole: Point[]) => void} */
function slit({ values, columns, corner }, hole) {
  const [x, y] = hole.reduce((a, b) => (b[1] > a[1] ? b : a));
  const start = Math.floor((y - corner[1]) / CELL) * columns + Math.floor((x - corner[0]) / CELL);
  for (let i = start - columns; i <= start + columns || values[i] >= 0; i += columns) {
    values[i] = -CELL;
  }
}

/**
 * @param {Point[]} stroke
 * @param {keyof typeof PENS} kind
 * @param {Footprint[]} footprints What is in the way.
 * @param {number[]} bounds
 * @returns {Shape[]} A wall's have no holes.
 */
export function mould(stroke, kind, footprints, bounds) {
  const { line, radius } = interpret(stroke, kind);
  const inked = gridAround(line, radius + 2 * CELL);
  inked.values = depthsIn(inked, { edges: segmentsOf(line), radius, filled: false });
  const filled = { ...inked, values: filledIn(inked) };
  rubOut(filled, footprints, bounds);
  const shapes = outlinesOf(filled, LEAST_AREA, OUTLINE);
  if (kind !== 'wall' || shapes.every((shape) => shape.length === 1)) return shapes;

  // A wall that is drawn round something is a fence, not a rock.
  rubOut(inked, footprints, bounds);
  for (const hole of trace(inked, LEAST_AREA).flatMap((shape) => shape.slice(1))) slit(inked, hole);
  return outlinesOf(inked, LEAST_AREA, OUTLINE).map(([outer]) => [outer]);
}

/**
 * An outline that the engine gave, as a drawing can hold it; or nothing, if it is only a crumb.
 * @type {(shape: Shape) => Shape | undefined}
 */
export function restate(shape) {
  const direct = tidy(shape, OUTLINE);
  if (direct) return direct;
  // A squashed outline may cross itself.
  const grid = gridAround(shape[0], 3 * CELL);
  grid.values = depthsIn(grid, { edges: edgesOf(shape), radius: CELL / 2, filled: true });
  return outlinesOf(grid, LEAST_AREA / 4, OUTLINE).sort((a, b) => b[0].length - a[0].length)[0];
}
