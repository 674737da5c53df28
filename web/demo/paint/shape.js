/** A jelly of any shape, lit as the rectangles of jelly.js are. */
import { fleshOf, LIGHT_X, LIGHT_Y, WHITE } from './jelly.js';
import { clamp } from './pen.js';

/** @typedef {import('./pen.js').Pen} Pen */
/** x, y, x, y, ... on the screen, in CSS pixels. @typedef {number[]} Ring */

/** An outline that turns by less than the first angle is a curve, and by more than the second a corner. */
const [CURVE, CORNER] = [25, 50].map((degrees) => Math.cos((degrees * Math.PI) / 180));
/** CSS pixels by which even a corner is rounded. */
const BLUNTNESS = 2;
/** Points of the lining in a length as great as the body is thick, and the limit on their number. */
const LINING_DENSITY = 9;
const MOST_LINING = 240;

/**
 * Each streak of light: its side (1 towards the light), how far in it lies and how wide it is, as
 * parts of the body's thickness, the cosine of the angle from the light at which it ends, and its opacity.
 */
const STREAKS = [
  [-1, 0.07, 0.07, 0.62, 0.3],
  [1, 0.1, 0.2, 0.4, 0.17],
  [1, 0.075, 0.07, 0.76, 0.95],
];

/** @type {(ring: Ring, i: number) => number} The length of the edge that starts at ring[i]. */
const edgeLength = (ring, i) =>
  Math.sqrt(
    (ring[(i + 2) % ring.length] - ring[i]) ** 2 + (ring[(i + 3) % ring.length] - ring[i + 1]) ** 2,
  );

/**
 * Adds a closed curve that rounds each point as far as its edges' middles, or hardly at all where it
 * is a corner. The rounding changes smoothly with the angle, so nothing flickers as the body bends.
 * @type {(context: CanvasRenderingContext2D, ring: Ring) => void}
 */
function traceRounded(context, ring) {
  const { length } = ring;
  for (let i = 0; i < length; i += 2) {
    const [last, next] = [(i + length - 2) % length, (i + 2) % length];
    const [x, y] = [ring[i], ring[i + 1]];
    const [inX, inY, outX, outY] = [
      x - ring[last],
      y - ring[last + 1],
      ring[next] - x,
      ring[next + 1] - y,
    ];
    const [inLength, outLength] = [edgeLength(ring, last) || 1, edgeLength(ring, i) || 1];
    const cosine = (inX * outX + inY * outY) / (inLength * outLength);
    const smooth = clamp((cosine - CORNER) / (CURVE - CORNER), 0, 1);
    // A long straight edge stays straight beside a short one.
    const reach = Math.max(BLUNTNESS, smooth * Math.min(inLength, outLength));
    const [back, on] = [Math.min(reach / inLength, 0.5), Math.min(reach / outLength, 0.5)];
    context[i ? 'lineTo' : 'moveTo'](x - back * inX, y - back * inY);
    context.quadraticCurveTo(x, y, x + on * outX, y + on * outY);
  }
  context.closePath();
}

/** Evenly spaced points round a ring. @type {(ring: Ring, perimeter: number, count: number) => Ring} */
function resample(ring, perimeter, count) {
  const points = [];
  const spacing = perimeter / count;
  for (let i = 0, along = 0; i < ring.length; i += 2) {
    const [length, next] = [edgeLength(ring, i), (i + 2) % ring.length];
    for (; along < length && points.length < 2 * count; along += spacing) {
      const part = along / length;
      points.push(
        ring[i] + part * (ring[next] - ring[i]),
        ring[i + 1] + part * (ring[next + 1] - ring[i + 1]),
      );
    }
    along -= length;
  }
  return points;
}

/** Averages each point with its two neighbours. @param {Ring} ring */
function soften(ring) {
  const { length } = ring;
  const softer = ring.slice();
  for (let i = 0; i < length; i++) {
    softer[i] = (ring[i < 2 ? i + length - 2 : i - 2] + ring[i] + ring[(i + 2) % length]) / 3;
  }
  return softer;
}

/**
 * A softened copy of a ring, for the light to run along, and its outward normals.
 * @type {(ring: Ring, perimeter: number, size: number) => { points: Ring, normals: Ring }}
 */
function liningOf(ring, perimeter, size) {
  const count = clamp(Math.round((LINING_DENSITY * perimeter) / size), 12, MOST_LINING);
  const points = soften(soften(resample(ring, perimeter, count)));
  // The normals are softer still, so that the light fades along a straight edge.
  const wide = soften(soften(soften(soften(points))));
  const { length } = points;
  const normals = [];
  for (let i = 0; i < length; i += 2) {
    const [last, next] = [(i + length - 2) % length, (i + 2) % length];
    const [dx, dy] = [wide[next] - wide[last], wide[next + 1] - wide[last + 1]];
    const norm = Math.sqrt(dx * dx + dy * dy) || 1;
    normals.push(-dy / norm, dx / norm);
  }
  return { points, normals };
}

/** How wide the streak in hand is at each point of a lining, from 0 to 1. */
const tapers = new Float64Array(MOST_LINING);

/**
 * Adds a tapering streak inside each part of a lining that faces the light, or faces away.
 * @type {(context: CanvasRenderingContext2D, lining: ReturnType<typeof liningOf>, streak: number[], size: number) => void}
 */
function traceStreaks(context, { points, normals }, [side, inset, width, dimmest], size) {
  const count = points.length / 2;
  for (let k = 0; k < count; k++) {
    const lit = side * (normals[2 * k] * LIGHT_X + normals[2 * k + 1] * LIGHT_Y);
    tapers[k] = Math.max((lit - dimmest) / (1 - dimmest), 0);
  }
  /** One coordinate of the streak's inner or outer edge. @type {(k: number, edge: number, axis: number) => number} */
  function beside(k, edge, axis) {
    const taper = tapers[k % count];
    const i = 2 * (k % count) + axis;
    return points[i] - size * (inset + (edge * width * taper * (2 - taper)) / 2) * normals[i];
  }
  /** From tip to tip along one edge. @type {(from: number, to: number, way: number) => void} */
  function follow(from, to, way) {
    for (let k = from + way; k !== to; k += way) {
      const x = beside(k, way, 0);
      const y = beside(k, way, 1);
      const reach = k + way === to ? 1 : 0.5;
      const u = x + reach * (beside(k + way, way, 0) - x);
      context.quadraticCurveTo(x, y, u, y + reach * (beside(k + way, way, 1) - y));
    }
  }
  for (let start = 0; start < count; start++) {
    if (tapers[start] || !tapers[(start + 1) % count]) continue;
    let end = start + 1;
    while (tapers[end % count]) end++;
    context.moveTo(beside(start, 0, 0), beside(start, 0, 1));
    follow(start, end, 1);
    follow(end, start, -1);
  }
}

/**
 * @param {Pen} pen
 * @param {Float32Array[]} outlines In metres: the outer ring anticlockwise, then its holes clockwise.
 * @param {string | null} quantity
 */
export function paintShape(pen, outlines, quantity) {
  const { context } = pen;
  const rings = outlines.map((outline) => {
    const ring = [];
    for (let i = 0; i < outline.length; i += 2) ring.push(pen.x(outline[i]), pen.y(outline[i + 1]));
    return ring;
  });
  let [area, left, top, right, bottom] = [0, Infinity, Infinity, -Infinity, -Infinity];
  const perimeters = rings.map((ring) => {
    let perimeter = 0;
    for (let i = 0; i < ring.length; i += 2) {
      const [x, y, next] = [ring[i], ring[i + 1], (i + 2) % ring.length];
      perimeter += edgeLength(ring, i);
      area += (ring[next] * y - x * ring[next + 1]) / 2;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
    }
    return perimeter;
  });
  const { x, y, width, height } = pen.area;
  if (!(right > x && left < x + width && bottom > y && top < y + height)) return;
  // The side of a square, or twice the width of a strip.
  const size = Math.min(
    (4 * Math.abs(area)) / perimeters.reduce((sum, length) => sum + length),
    170,
  );

  const { flesh, skin } = fleshOf(pen, quantity, left, top, right - left, bottom - top);
  context.beginPath();
  for (const ring of rings) traceRounded(context, ring);
  pen.fill(flesh);
  context.lineWidth = size > 60 ? 2 : 1.5;
  pen.stroke(skin, 0.85);
  if (!(size > 6)) return;

  context.save();
  // As in jelly.js, painting only over what is there stands in for a clip.
  if (context.canvas) context.globalCompositeOperation = 'source-atop';
  else context.clip();
  const linings = rings.map((ring, i) => liningOf(ring, perimeters[i], size));
  for (const streak of STREAKS) {
    context.beginPath();
    for (const lining of linings) traceStreaks(context, lining, streak, size);
    pen.fill(WHITE, streak[4]);
  }
  context.restore();
}
