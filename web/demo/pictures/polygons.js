/** Plane geometry for lines that a hand drew and outlines that were traced. */
import simplifyPoints from 'simplify-js';

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {Point[][]} Shape Its outer ring, then its holes.
 * @typedef {{ x: number, y: number, angle: number }} Pose
 * @typedef {[from: Point, to: Point]} Segment
 */

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);

/** @type {(a: Point, b: Point, part: number) => Point} */
export const between = (a, b, part) => [a[0] + part * (b[0] - a[0]), a[1] + part * (b[1] - a[1])];

/** @type {(line: Point[]) => Segment[]} */
export const segmentsOf = (line) => line.slice(1).map((point, i) => [line[i], point]);

/** @type {(shape: Shape) => Segment[]} */
export const edgesOf = (shape) => shape.flatMap((ring) => segmentsOf([...ring, ring[0]]));

/** @param {Point[]} line */
export const lengthOf = (line) => segmentsOf(line).reduce((sum, [a, b]) => sum + distance(a, b), 0);

/** @param {Point[]} ring */
export const areaOf = (ring) =>
  Math.abs(edgesOf([ring]).reduce((sum, [a, b]) => sum + a[0] * b[1] - b[0] * a[1], 0)) / 2;

/** From x0, y0, x1, y1, ... @type {(numbers: ArrayLike<number>) => Point[]} */
export const pointsOf = (numbers) =>
  Array.from({ length: numbers.length / 2 }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]);

/** @type {(points: Point[]) => [left: number, bottom: number, right: number, top: number]} */
export function boxOf(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/** From a thing's own frame into the world. @type {(point: Point, pose: Pose) => Point} */
export function toWorld([u, v], { x, y, angle }) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x + u * cos - v * sin, y + u * sin + v * cos];
}

/** The reverse. @type {(point: Point, pose: Pose) => Point} */
export const toLocal = ([u, v], { x, y, angle }) =>
  toWorld([u - x, v - y], { x: 0, y: 0, angle: -angle });

/** @type {(x: number, y: number, segment: Segment) => number} */
export function distanceToSegment(x, y, [a, b]) {
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  const along = ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy) || 0;
  const part = Math.min(Math.max(along, 0), 1);
  return Math.sqrt((x - a[0] - part * dx) ** 2 + (y - a[1] - part * dy) ** 2);
}

/** @type {(point: Point, segments: Segment[]) => number} */
export const distanceTo = ([x, y], segments) =>
  segments.reduce((least, segment) => Math.min(least, distanceToSegment(x, y, segment)), Infinity);

/** Where a level line crosses some edges. @type {(edges: Segment[], y: number) => number[]} */
export const crossingsAt = (edges, y) =>
  edges
    .filter(([a, b]) => a[1] > y !== b[1] > y)
    .map(([a, b]) => a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0]));

/** By the even-odd rule. @type {(edges: Segment[], point: Point) => boolean} */
export const encloses = (edges, [x, y]) =>
  crossingsAt(edges, y).filter((at) => at > x).length % 2 > 0;

/** @type {(point: Point, segment: Segment) => boolean} */
const isLeftOf = (p, [a, b]) => (b[0] - a[0]) * (p[1] - a[1]) > (b[1] - a[1]) * (p[0] - a[0]);

/** @type {(one: Segment, other: Segment) => boolean} */
export const cross = (one, other) =>
  isLeftOf(one[0], other) !== isLeftOf(one[1], other) &&
  isLeftOf(other[0], one) !== isLeftOf(other[1], one);

/** The indices of the segments of a line that cross others of it, in order. @param {Point[]} line */
export function selfCrossings(line) {
  const segments = segmentsOf(line);
  return [...segments.keys()].filter((i) =>
    segments.some((other, k) => Math.abs(k - i) > 1 && cross(segments[i], other)),
  );
}

/**
 * Whether the holes lie inside the outer ring, and edges that share no corner keep a gap.
 * @type {(shape: Shape, gap: number) => boolean}
 */
export function isSimple(shape, gap) {
  const edges = edgesOf(shape);
  const outer = edges.slice(0, shape[0].length);
  /** @type {(one: Segment, other: Segment) => boolean} */
  const meet = (one, other) =>
    !other.includes(one[0]) &&
    (distanceToSegment(...one[0], other) < gap || (!other.includes(one[1]) && cross(one, other)));
  return (
    shape.every((ring, i) => ring.length > 2 && (i === 0 || encloses(outer, ring[0]))) &&
    !edges.some((one) => edges.some((other) => meet(one, other)))
  );
}

/** Douglas and Peucker's method. @type {(line: Point[], tolerance: number) => Point[]} */
export const simplify = (line, tolerance) =>
  simplifyPoints(
    line.map(([x, y]) => ({ x, y })),
    tolerance,
    true,
  ).map(({ x, y }) => [x, y]);

/** Evenly spaced points from end to end, at most `spacing` apart. @type {(line: Point[], spacing: number) => Point[]} */
export function resample(line, spacing) {
  const total = lengthOf(line);
  const step = total / Math.ceil(total / spacing);
  const points = [];
  let along = 0;
  for (const [a, b] of segmentsOf(line)) {
    const length = distance(a, b);
    for (; along < length - 1e-9; along += step) points.push(between(a, b, along / length));
    along -= length;
  }
  return [...points, line[line.length - 1]];
}

/** The item with the lowest score, if that is below a limit. @type {<T>(items: T[], score: (item: T) => number, limit?: number) => T | undefined} */
export function lowest(items, score, limit = Infinity) {
  let best;
  let least = limit;
  for (const item of items) {
    const value = score(item);
    if (value < least) [best, least] = [item, value];
  }
  return best;
}
