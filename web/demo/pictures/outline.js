/** Outlines round the parts of a picture, which make good jellies and shave nothing off it. */
import { MOST_PARTS } from './parts.js';
import { breathe, eachOf } from './pixels.js';
import { areaOf, edgesOf, encloses, isSimple, simplify } from './polygons.js';
import { blur, trace } from './trace.js';

/**
 * @import { Point, Shape } from './polygons.js'
 * @import { Grid } from './trace.js'
 */

/** Along the longer side of the box round the parts. The other lengths here are in these cells. */
const CELLS = 256;
const NARROWEST = 8;
/** A blurred edge is traced at this level, which lies a cell outside it and touches a square corner. */
const LEVEL = 0.25;
/** Less than that cell, so that no chord cuts into the picture. */
const TOLERANCE = 0.6;
/** What a blur of this radius fades below this level is a whisker, and is padded by so much. */
const WHISKER = { radius: 3, level: 0.22, padding: 2 };
const LEAST_AREA = 12;
const LEAST_HOLE = 48;
const MOST_HOLES = 24;
/** In the whole picture. */
const MOST_POINTS = 600;
const LEAST_GAP = 0.2;

/**
 * How much of each cell the parts cover.
 * @type {(mask: Uint8Array, width: number, box: number[]) => Promise<Grid>}
 */
async function coverage(mask, width, [left, top, right, bottom]) {
  const cell = Math.max(Math.max(right - left, bottom - top) / CELLS, 0.5);
  const [across, down] = [right - left, bottom - top].map((side) =>
    Math.max(side, NARROWEST * cell),
  );
  const [columns, rows] = [across, down].map((side) => Math.round(side / cell));
  const [x0, y0] = [(left + right - across) / 2, (top + bottom - down) / 2];
  const [dx, dy] = [across / columns, down / rows];
  const values = new Float32Array(columns * rows);
  const samples = Math.ceil(cell);
  /** @param {number} i */
  function sample(i) {
    for (let k = 0; k < samples ** 2; k++) {
      const x = Math.floor(x0 + dx * ((i % columns) + ((k % samples) + 0.5) / samples));
      const y = Math.floor(
        y0 + dy * (Math.floor(i / columns) + (Math.floor(k / samples) + 0.5) / samples),
      );
      if (x >= left && x < right && y >= top && y < bottom)
        values[i] += mask[y * width + x] / samples ** 2;
    }
  }
  await eachOf(values.length, sample, columns);
  return { values, columns, rows, corner: [x0, y0], step: [dx, dy] };
}

/** @type {(grid: Grid, radius: number) => Float32Array} */
function blurred(grid, radius) {
  const values = grid.values.slice();
  blur({ ...grid, values }, radius);
  return values;
}

/** Pads what would be a sliver. @param {Grid} grid */
function padWhiskers(grid) {
  const { values, columns, rows } = grid;
  const faded = blurred(grid, WHISKER.radius);
  const { level, padding } = WHISKER;
  for (const [i, value] of values.slice().entries()) {
    if (value < 0.2 || faded[i] > level * Math.min(2 * value, 1)) continue;
    const [x, y] = [i % columns, Math.floor(i / columns)];
    for (let v = Math.max(y - padding, 0); v <= Math.min(y + padding, rows - 1); v++) {
      values.fill(
        1,
        v * columns + Math.max(x - padding, 0),
        v * columns + Math.min(x + padding + 1, columns),
      );
    }
  }
}

/** @type {<T>(items: T[], area: (item: T) => number) => T[]} */
const largestFirst = (items, area) =>
  items
    .map((item) => ({ item, area: area(item) }))
    .sort((a, b) => b.area - a.area)
    .map(({ item }) => item);

/** Marching squares takes half a cell off the grid's own corners. @type {(at: number, end: number) => number} */
const toEdge = (at, end) => (at <= 0.5 ? 0 : at >= end - 0.5 ? end : at);

/** In cells. The small holes are filled, with whatever lies in them. @type {(grid: Grid) => Shape[]} */
function shapesOf(grid) {
  const traced = trace({ ...grid, corner: [0, 0], step: [1, 1] }, LEAST_AREA);
  /** @param {Point[]} ring */
  const simplified = (ring) =>
    simplify(
      [...ring, ring[0]].map(([u, v]) => [toEdge(u, grid.columns), toEdge(v, grid.rows)]),
      TOLERANCE,
    ).slice(1);
  /** @type {Shape[]} */
  const shapes = [];
  for (const [outer, ...inner] of largestFirst(traced, ([ring]) => areaOf(ring))) {
    if (shapes.some((shape) => encloses(edgesOf(shape), outer[0]))) continue;
    const holes = largestFirst(inner, areaOf).filter(
      (ring, i) => i < MOST_HOLES && areaOf(ring) >= LEAST_HOLE,
    );
    shapes.push([outer, ...holes].map(simplified));
  }
  return largestFirst(shapes, ([outer, ...holes]) =>
    holes.reduce((area, hole) => area - areaOf(hole), areaOf(outer)),
  );
}

/**
 * In pixels, largest first. Outlines that are too intricate grow until they are not.
 * @type {(parts: import('./parts.js').Parts, width: number) => Promise<Shape[]>}
 */
export async function outlineParts({ mask, box }, width) {
  const grid = await coverage(mask, width, box);
  padWhiskers(grid);
  for (let radius = 1; ; radius += 0.5) {
    await breathe();
    const values = blurred(grid, radius).map((value) => value - LEVEL);
    await breathe();
    const shapes = shapesOf({ ...grid, values });
    await breathe();
    const isPlain = shapes.length <= MOST_PARTS && shapes.flat(2).length <= MOST_POINTS;
    if (isPlain && shapes.every((shape) => isSimple(shape, LEAST_GAP))) {
      const { corner, step } = grid;
      return shapes.map((shape) =>
        shape.map((ring) =>
          ring.map(([u, v]) => [corner[0] + u * step[0], corner[1] + v * step[1]]),
        ),
      );
    }
    grid.values = values.map((value, i) => (value > 0 ? 1 : grid.values[i]));
  }
}
