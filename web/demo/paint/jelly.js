/** A jelly is lit from the upper left, and the light comes out again at the lower right. */
import { STYLE } from '../../engine/figure.js';
import { clamp } from './pen.js';
import { mix } from './theme.js';

/** @typedef {import('./pen.js').Pen} Pen */
/** @typedef {import('../types.js').Mark} Mark */
/** x, y, x, y, ... on the screen, in CSS pixels. @typedef {number[]} Ring */

export const WHITE = '#ffffff';
/** Towards the light, on the screen. */
export const [LIGHT_X, LIGHT_Y] = [-0.6, -0.8];

/** An outline that turns by less than the first angle is a curve, and by more than the second a corner. */
const [CURVE, CORNER] = [25, 50].map((degrees) => Math.cos((degrees * Math.PI) / 180));
/** CSS pixels by which even a corner is rounded. */
const BLUNTNESS = 2;
/** Points of the lining in a length as great as the body is thick, and the limit on their number. */
const LINING_DENSITY = 9;
const MOST_LINING = 240;

/**
 * Each streak of light: its side (1 towards the light), how far in it lies and how wide it is, as
 * parts of the body's thickness, the cosine of the angle from the light at which it ends, its
 * opacity, and the thickness in CSS pixels from which it fades in.
 */
const STREAKS = [
  [-1, 0.07, 0.07, 0.62, 0.3, 10],
  [1, 0.1, 0.2, 0.4, 0.17, 34],
  [1, 0.075, 0.07, 0.76, 0.95, 4],
];

/** Two places round the outline, how far from one to the other, and a radius in thicknesses. */
const BUBBLES = [
  [0.3, 0.85, 0.27, 0.036],
  [0.28, 0.6, 0.33, 0.02],
  [0.1, 0.7, 0.3, 0.024],
  [0.45, 0.95, 0.25, 0.016],
];
/** CSS pixels. In a thinner body they would be specks. */
const BUBBLES_FROM = 70;

/** @type {(ring: Ring, i: number) => number} The length of the edge that starts at ring[i]. */
export function edgeLength(ring, i) {
  const next = i + 2 < ring.length ? i + 2 : 0;
  const dx = ring[next] - ring[i];
  const dy = ring[next + 1] - ring[i + 1];
  return Math.sqrt(dx * dx + dy * dy);
}

/** The outline and then the holes. @type {(pen: Pen, mark: Mark) => Ring[]} */
export const ringsOf = (pen, { numbers, holes = [] }) =>
  [numbers, ...holes].map((outline) => {
    const ring = [];
    for (let i = 0; i < outline.length; i += 2) ring.push(pen.x(outline[i]), pen.y(outline[i + 1]));
    return ring;
  });

/**
 * Adds a closed curve that rounds each point as far as its edges' middles, or hardly at all where it
 * is a corner. The rounding changes smoothly with the angle, so nothing flickers as the body bends.
 * @type {(context: CanvasRenderingContext2D, ring: Ring, cornerless: boolean) => void}
 */
export function traceRounded(context, ring, cornerless) {
  const { length } = ring;
  let inLength = edgeLength(ring, length - 2) || 1;
  let reached = 0;
  for (let i = 0, last = length - 2; i < length; last = i, i += 2) {
    const next = i + 2 < length ? i + 2 : 0;
    const x = ring[i];
    const y = ring[i + 1];
    const inX = x - ring[last];
    const inY = y - ring[last + 1];
    const outX = ring[next] - x;
    const outY = ring[next + 1] - y;
    const outLength = edgeLength(ring, i) || 1;
    const cosine = (inX * outX + inY * outY) / (inLength * outLength);
    const smooth = clamp((cosine - CORNER) / (CURVE - CORNER), 0, 1);
    // A long straight edge stays straight beside a short one.
    const reach = cornerless
      ? Infinity
      : Math.max(BLUNTNESS, smooth * Math.min(inLength, outLength));
    const back = Math.min(reach / inLength, 0.5);
    const on = Math.min(reach / outLength, 0.5);
    if (!i) context.moveTo(x - back * inX, y - back * inY);
    else if (reached + back < 1) context.lineTo(x - back * inX, y - back * inY);
    context.quadraticCurveTo(x, y, x + on * outX, y + on * outY);
    inLength = outLength;
    reached = on;
  }
  context.closePath();
}

/** Evenly spaced points round a ring. @type {(ring: Ring, perimeter: number, count: number) => Ring} */
function resample(ring, perimeter, count) {
  const points = [];
  const spacing = perimeter / count;
  for (let i = 0, along = 0; i < ring.length; i += 2) {
    const length = edgeLength(ring, i);
    const next = i + 2 < ring.length ? i + 2 : 0;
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

/** Averages each point with its two neighbours, in place. @type {(ring: Ring, times: number) => Ring} */
function soften(ring, times) {
  const { length } = ring;
  for (let pass = 0; pass < 2 * times; pass++) {
    const first = ring[pass % 2];
    let before = ring[length - 2 + (pass % 2)];
    for (let i = pass % 2; i < length; i += 2) {
      const here = ring[i];
      ring[i] = (before + here + (i + 2 < length ? ring[i + 2] : first)) / 3;
      before = here;
    }
  }
  return ring;
}

/**
 * A softened copy of a ring, for the light to run along, and its outward normals.
 * @type {(ring: Ring, perimeter: number, size: number) => { points: Ring, normals: Ring }}
 */
function liningOf(ring, perimeter, size) {
  const count = clamp(Math.round((LINING_DENSITY * perimeter) / size), 12, MOST_LINING);
  const points = soften(resample(ring, perimeter, count), size > 60 ? 4 : 2);
  // The normals are softer still, so that the light fades along a straight edge.
  const wide = soften(points.slice(), 4);
  const { length } = points;
  const normals = [];
  for (let i = 0, last = length - 2; i < length; last = i, i += 2) {
    const next = i + 2 < length ? i + 2 : 0;
    const dx = wide[next] - wide[last];
    const dy = wide[next + 1] - wide[last + 1];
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

/** The top, middle and foot of a jelly, and its edge. @type {(theme: Pen['look']['theme'], quantity: string) => { flesh: string[], edge: string }} */
function shadesOf(theme, quantity) {
  const [deep, body, glow] = theme.jelly(quantity);
  const opacity = theme.dark ? 'ee' : 'd0'; // a dark page would dull the highlights
  const flesh = [mix(deep, body, 0.6), body, glow].map((colour) => colour + opacity);
  return { flesh, edge: theme.dark ? glow : deep };
}

/** Each hangs between two points of the outline, so it moves with the flesh. @type {(pen: Pen, ring: Ring, size: number, opacity: number) => void} */
function paintBubbles(pen, ring, size, opacity) {
  pen.setWidth(0);
  /** @type {(turn: number, axis: number) => number} */
  const at = (turn, axis) => ring[2 * Math.floor((turn * ring.length) / 2) + axis];
  for (const [from, to, along, radius] of BUBBLES) {
    const [x, y] = [0, 1].map((axis) => at(from, axis) + (at(to, axis) - at(from, axis)) * along);
    pen.circle(x, y, radius * size);
    pen.fill(WHITE, 0.18 * opacity);
    pen.stroke(WHITE, 0.6 * opacity);
  }
}

/** @type {(pen: Pen, mark: Mark) => void} */
export function paintJelly(pen, mark) {
  const { context } = pen;
  const rings = ringsOf(pen, mark);
  let [area, left, top, right, bottom] = [0, Infinity, Infinity, -Infinity, -Infinity];
  const perimeters = rings.map((ring) => {
    let perimeter = 0;
    for (let i = 0, last = ring.length - 2; i < ring.length; last = i, i += 2) {
      perimeter += edgeLength(ring, i);
      area += (ring[i] * ring[last + 1] - ring[last] * ring[i + 1]) / 2;
      left = Math.min(left, ring[i]);
      right = Math.max(right, ring[i]);
      top = Math.min(top, ring[i + 1]);
      bottom = Math.max(bottom, ring[i + 1]);
    }
    return perimeter;
  });
  if (!Number.isFinite(area)) return;
  // The side of a square, or twice the width of a strip.
  const size = Math.min((4 * Math.abs(area)) / perimeters.reduce((sum, one) => sum + one), 170);

  const quantity = mark.quantity ?? 'jelly';
  const { flesh, edge } = pen.once(`jelly ${quantity}`, () => shadesOf(pen.look.theme, quantity));
  context.beginPath();
  for (const ring of rings) traceRounded(context, ring, !!(mark.style & STYLE.BLOCK));
  pen.fillGradient(flesh, left, top, 0.2 * Math.min(right - left, bottom - top), bottom - top);
  context.lineWidth = size > 60 ? 2 : 1.5;
  pen.stroke(edge, 0.85);
  if (!(size > 1 && area > 0)) return;

  // Painting only over what is there does the work of a clip, and costs a canvas much less.
  if (context.canvas) context.globalCompositeOperation = 'source-atop';
  else {
    context.save();
    context.clip();
  }
  const linings = rings.map((ring, i) => liningOf(ring, perimeters[i], size));
  for (const streak of STREAKS) {
    const opacity = streak[4] * Math.min(size / streak[5] - 1, 1);
    if (opacity <= 0) continue;
    context.beginPath();
    for (const lining of linings) traceStreaks(context, lining, streak, size);
    pen.fill(WHITE, opacity);
  }
  // A circle's roundness is 1, and a square's 0.79. In a hollow shape they would hang outside.
  const roundness = rings.length > 1 ? 0 : (4 * Math.PI * area) / perimeters[0] ** 2;
  const bubbles = Math.min(8 * (roundness - 0.58), (size - BUBBLES_FROM) / 10, 1);
  if (bubbles > 0) paintBubbles(pen, rings[0], size, bubbles);
  if (context.canvas) context.globalCompositeOperation = 'source-over';
  else context.restore();
}
