/** What a stroke of stone was meant to be: a circle, a figure with straight sides, or neither. */
import {
  areaOf,
  between,
  distance,
  distanceTo,
  edgesOf,
  isSimple,
  lengthOf,
  lowest,
  resample,
  segmentsOf,
  simplify,
  toWorld,
} from '../../demo/pictures/polygons.js';
import { LIMITS, UNIT } from './drawing.js';
import { interpret, PENS, TAP } from './mould.js';

/**
 * @import { Point, Segment } from '../../demo/pictures/polygons.js'
 * @typedef {{ centre: Point, radius: number }} Circle
 */

/** Points that a loop is judged by. */
const SAMPLES = 96;
/** In metres. */
const LEAST_RADIUS = 0.08;
/** As parts of its radius: how oval a circle may be, and how far it may stray from that oval. */
const [OVAL, LUMPY] = [0.23, 0.075];
/** A side may stray from straight by this part of its length, or by these metres. */
const [BOWED, SHAKY] = [0.03, 0.035];
/** In radians: the least turn at a corner, and the slope under which a side is made level or upright. */
const [LEAST_TURN, SQUARED] = [0.5, 0.09];
const MOST_CORNERS = 12;

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** @param {number[]} values */
const rms = (values) => Math.sqrt(mean(values.map((value) => value ** 2)));

/** @type {(points: Point[]) => Point} */
export const middleOf = (points) => [mean(points.map(([x]) => x)), mean(points.map(([, y]) => y))];

/** @type {(from: Point, to: Point) => number} */
const bearing = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);

/** An index may go round. @type {(loop: Point[], index: number) => Point} */
const pointAt = (loop, index) => loop[(index + 2 * SAMPLES) % SAMPLES];

/** Once round, without what runs on past its start. @param {Point[]} stroke */
function loopOf(stroke) {
  const step = lengthOf(stroke) / SAMPLES;
  const points = resample(stroke, step);
  const indices = [...points.keys()];
  const pairs = indices
    .slice(0, SAMPLES / 8)
    .flatMap((start) => indices.slice(0.6 * SAMPLES).map((end) => [start, end]));
  /** A short cut across a narrow loop must not pass for its closing. @param {number[]} pair */
  const cost = ([i, k]) => distance(points[i], points[k]) + 0.2 * (i - k) * step;
  const [start, end] = lowest(pairs, cost) ?? pairs[0];
  const ring = [...points.slice(start, end + 1), points[start]];
  return resample(ring, lengthOf(ring) / SAMPLES).slice(0, SAMPLES);
}

/**
 * A finger draws circles as ovals, so the second harmonic of the radius is judged apart from the rest.
 * @type {(loop: Point[]) => (Circle & { error: number }) | undefined}
 */
function fitCircle(loop) {
  const centre = middleOf(loop);
  const polar = loop.map((point) => [distance(centre, point), 2 * bearing(centre, point)]);
  const radius = mean(polar.map(([far]) => far));
  const [a, b] = [Math.cos, Math.sin].map(
    (wave) =>
      mean(polar.map(([far, turn]) => (far - radius) * wave(turn))) /
      mean(polar.map(([, turn]) => wave(turn) ** 2)),
  );
  const error = rms(
    polar.map(([far, turn]) => far - radius - a * Math.cos(turn) - b * Math.sin(turn)),
  );
  const isRound = Math.hypot(a, b) < OVAL * radius && error < LUMPY * radius;
  if (isRound && radius <= LIMITS.wheel)
    return { centre, radius: Math.max(radius, LEAST_RADIUS), error };
}

/** The line that fits some points best, by total least squares, and how far they lie from it. @param {Point[]} points */
function fitLine(points) {
  const [x, y] = middleOf(points);
  const slope =
    Math.atan2(
      mean(points.map(([u, v]) => 2 * (u - x) * (v - y))),
      mean(points.map(([u, v]) => (u - x) ** 2 - (v - y) ** 2)),
    ) / 2;
  const error = rms(points.map(([u, v]) => (v - y) * Math.cos(slope) - (u - x) * Math.sin(slope)));
  const square = (Math.round(slope / (Math.PI / 2)) * Math.PI) / 2;
  const length = lengthOf(points);
  const isStraight = error < Math.max(BOWED * length, SHAKY);
  // The slope of a short side is less sure.
  const isSquare = Math.abs(slope - square) < SQUARED + SHAKY / length;
  const heading = bearing(points[0], points[points.length - 1]);
  return {
    x,
    y,
    angle: isSquare ? square : slope,
    heading,
    bow: Math.min(error, BOWED * length),
    isStraight,
  };
}

/** @type {(one: ReturnType<typeof fitLine>, other: ReturnType<typeof fitLine>) => Point} */
function meeting(one, other) {
  const across =
    (other.x - one.x) * Math.sin(other.angle) - (other.y - one.y) * Math.cos(other.angle);
  return toWorld([across / Math.sin(other.angle - one.angle), 0], one);
}

/** Moves each corner to the point that lies farthest out between its neighbours. @type {(loop: Point[], corners: number[]) => number[]} */
function sharpened(loop, corners) {
  const moved = [...corners];
  for (const k of corners.keys()) {
    const from = k ? moved[k - 1] : moved[moved.length - 1] - SAMPLES;
    const to = moved[k + 1] ?? moved[0] + SAMPLES;
    const inner = Array.from({ length: to - from - 1 }, (_, i) => from + 1 + i);
    moved[k] =
      lowest(inner, (i) => -areaOf([from, i, to].map((at) => pointAt(loop, at)))) ?? moved[k];
  }
  return moved;
}

/**
 * Visvalingam and Whyatt's method gives the loop's best corners, for each number of them.
 * @type {(loop: Point[]) => number[][]} Their indices, the fewest first.
 */
function cornersOf(loop) {
  let kept = [...loop.keys()];
  const choices = [];
  while (kept.length >= 3) {
    if (kept.length <= MOST_CORNERS) choices.unshift(sharpened(loop, kept));
    const ring = kept.map((i) => loop[i]);
    const least = lowest([...kept.keys()], (k) =>
      areaOf([ring[(k || ring.length) - 1], ring[k], ring[(k + 1) % ring.length]]),
    );
    kept = kept.filter((_, k) => k !== least);
  }
  return choices;
}

/**
 * The figure with the fewest straight sides that follows a loop. A hand rounds its corners, so each
 * is put where the lines of two sides meet.
 * @type {(loop: Point[]) => { outline: Point[], error: number } | undefined}
 */
function fitPolygon(loop) {
  const size = Math.sqrt(areaOf(loop));
  for (const corners of cornersOf(loop)) {
    const sides = corners.map((from, k) => {
      const to = corners[k + 1] ?? corners[0] + SAMPLES;
      const margin = Math.floor((to - from) / 6);
      const length = to + 1 - from - 2 * margin;
      return fitLine(Array.from({ length }, (_, i) => pointAt(loop, from + margin + i)));
    });
    const turns = sides.map((side, k) => [sides[(k || sides.length) - 1], side]);
    const isSharp = turns.every(([a, b]) => Math.cos(a.heading - b.heading) < Math.cos(LEAST_TURN));
    if (!isSharp || !sides.every(({ isStraight }) => isStraight)) continue;
    // Each side of an oval is nearly straight, but all of them bow.
    if (sides.reduce((sum, { bow }) => sum + bow, 0) > 0.012 * lengthOf(loop)) continue;
    const outline = turns.map(([a, b]) => meeting(a, b));
    const [edges, drawn] = [edgesOf([outline]), edgesOf([loop])];
    const gaps = loop.map((point) => distanceTo(point, edges));
    const follows =
      rms(gaps) < 0.05 * size && outline.every((corner) => distanceTo(corner, drawn) < 0.3 * size);
    if (follows && isSimple([outline], 8 * UNIT)) return { outline, error: rms(gaps) };
  }
}

/** A straight stroke is a plank. @type {(stroke: Point[]) => Point[] | undefined} */
function fitPlank(stroke) {
  const line = fitLine(resample(stroke, lengthOf(stroke) / SAMPLES));
  const ends = /** @type {Segment} */ ([stroke[0], stroke[stroke.length - 1]]);
  const [half, thick] = [distance(...ends) / 2, PENS.stone.line];
  if (!line.isStraight || 2 * half < 0.8 * lengthOf(stroke)) return;
  const [x, y] = between(...ends, 0.5);
  const pose = { ...line, x: (x + line.x) / 2, y: (y + line.y) / 2 };
  return [-1, 1].flatMap((up) =>
    [-up, up].map((along) => toWorld([-along * half, up * thick], pose)),
  );
}

/** An open stroke with sharp bends, and nothing but those. @type {(stroke: Point[]) => Point[] | undefined} */
function fitBends(stroke) {
  const line = simplify(stroke, 2 * SHAKY);
  const headings = segmentsOf(line).map((side) => bearing(...side));
  const isSharp = headings.slice(1).every((heading, i) => Math.cos(heading - headings[i]) < 0.5);
  return isSharp && line.length > 2 ? line : undefined;
}

/**
 * A circle, an outline, or a line to be inked; or none, if it is to be moulded as it was drawn.
 * @type {(stroke: Point[]) => { circle?: Circle, outline?: Point[], line?: Point[] }}
 */
export function recognise(stroke) {
  const line = simplify(stroke, PENS.stone.shake / 2);
  if (lengthOf(line) < TAP) return { circle: { centre: stroke[0], radius: PENS.stone.tap } };
  if (!interpret(stroke, 'stone').closed) return { outline: fitPlank(line), line: fitBends(line) };
  const loop = loopOf(line);
  const [circle, polygon] = [fitCircle(loop), fitPolygon(loop)];
  // Enough short sides follow any circle.
  const isAngular = polygon && circle && polygon.outline.length < 5 && polygon.error < circle.error;
  return circle && !isAngular ? { circle } : { outline: polygon?.outline };
}
