/** A jelly is lit from the upper left, and the light comes out again at the lower right. */
import { mix, tint } from './theme.js';

/** @typedef {import('./pen.js').Pen} Pen */
/** @typedef {import('../types.js').Mark} Mark */
/** @typedef {[x: number, y: number]} Point */

export const WHITE = '#ffffff';
/** Towards the light, on the screen. */
export const [LIGHT_X, LIGHT_Y] = [-0.6, -0.8];

/** Two places round the outline, how far from one to the other, and a radius in body sizes. */
const BUBBLES = [
  [0.3, 0.85, 0.27, 0.036],
  [0.28, 0.6, 0.33, 0.02],
  [0.1, 0.7, 0.3, 0.024],
  [0.45, 0.95, 0.25, 0.016],
];
/** CSS pixels. In a smaller body they would be specks. */
const BUBBLES_FROM = 75;

/** One round of Chaikin's corner cutting. @param {Point[]} ring */
const cutCorners = (ring) =>
  ring.flatMap(([x, y], i) => {
    const [u, v] = ring[(i + 1) % ring.length];
    return [0.25, 0.75].map((t) => /** @type {Point} */ ([x + (u - x) * t, y + (v - y) * t]));
  });

/** Averages each point with its neighbours. @type {(ring: Point[], reach: number) => Point[]} */
const soften = (ring, reach) =>
  ring.map((_, i) => {
    let [x, y] = [0, 0];
    for (let k = -reach; k <= reach; k++) {
      const point = ring[(i + k + ring.length) % ring.length];
      const weight = (reach + 1 - Math.abs(k)) / (reach + 1) ** 2;
      x += weight * point[0];
      y += weight * point[1];
    }
    return [x, y];
  });

/** Adds a smooth closed curve, through the midpoints of the ring's edges. @type {(pen: Pen, ring: Point[]) => void} */
function traceSmooth({ context }, ring) {
  const last = ring[ring.length - 1];
  context.moveTo((last[0] + ring[0][0]) / 2, (last[1] + ring[0][1]) / 2);
  ring.forEach(([x, y], i) => {
    const [u, v] = ring[(i + 1) % ring.length];
    context.quadraticCurveTo(x, y, (x + u) / 2, (y + v) / 2);
  });
  context.closePath();
}

/**
 * Fills a tapering streak just inside the part of the outline that is furthest along a direction.
 * It is a continuous function of the outline, so it slides as the body wobbles and never jumps.
 * @param {Pen} pen
 * @param {Point[]} ring
 * @param {number} side 1 towards the light, -1 away from it.
 * @param {number} inset
 * @param {number} thickness
 * @param {number} length How far back it reaches, as a part of the body's depth.
 */
function traceStreak(pen, ring, side, inset, thickness, length) {
  const heights = ring.map(([x, y]) => side * (x * LIGHT_X + y * LIGHT_Y));
  const top = Math.max(...heights);
  const reach = length * (top - Math.min(...heights)) || 1;
  const tapers = heights.map((height) => Math.max(0, 1 - ((top - height) / reach) ** 2));
  // Where it has no width there is nothing to trace, but for two points that shape each tip.
  const traced = [...ring.keys()].filter((i) =>
    [-2, 0, 2].some((k) => tapers.at((i + k) % ring.length)),
  );
  /** @param {number} edge -1 or 1 */
  const offset = (edge) =>
    traced.map((i) => {
      const [x, y] = ring[i];
      const [before, after] = [-1, 1].map((k) => ring[(i + k + ring.length) % ring.length]);
      const [dx, dy] = [after[0] - before[0], after[1] - before[1]];
      const depth = (inset + (edge * thickness * tapers[i]) / 2) / (Math.hypot(dx, dy) || 1);
      return /** @type {Point} */ ([x + dy * depth, y - dx * depth]);
    });
  pen.context.beginPath();
  if (!traced.length) return;
  traceSmooth(pen, offset(-1));
  traceSmooth(pen, offset(1).reverse());
}

/** Mixing colours as text is slow, so each theme keeps those of its jellies. @type {WeakMap<object, Map<string, string[]>>} */
const shadesByTheme = new WeakMap();

/** The top, middle and foot of a jelly, and its edge. @type {(theme: Pen['look']['theme'], quantity: string) => string[]} */
function shadesOf(theme, quantity) {
  const known = shadesByTheme.get(theme) ?? new Map();
  if (known.has(quantity)) return known.get(quantity);
  const hue = theme.body(quantity);
  const [deep, body, glow] = [tint(hue, 10, 205), tint(hue, 50, 250), tint(hue, 140, 255)];
  const opacity = theme.dark ? 'ee' : 'd0'; // a dark page would dull the highlights
  const flesh = [mix(deep, body, 0.6), body, glow].map((colour) => colour + opacity);
  shadesByTheme.set(theme, known.set(quantity, [...flesh, theme.dark ? glow : deep]));
  return known.get(quantity);
}

/**
 * What fills a jelly within a box on the screen, and the colour of its edge.
 * @type {(pen: Pen, quantity: string | null, left: number, top: number, width: number, height: number) => { flesh: CanvasGradient, skin: string }}
 */
export function fleshOf({ context, look: { theme } }, quantity, left, top, width, height) {
  const shades = shadesOf(theme, quantity ?? 'jelly');
  const flesh = context.createLinearGradient(
    left,
    top,
    left + 0.2 * Math.min(width, height),
    top + height,
  );
  for (const stop of [0, 1, 2]) flesh.addColorStop(stop / 2, shades[stop]);
  return { flesh, skin: shades[3] };
}

/** @type {(pen: Pen, mark: Mark) => void} */
export function paintJelly(pen, { numbers, quantity }) {
  if (numbers.length < 6) return;
  const { context } = pen;
  /** @type {Point[]} */
  let ring = [];
  let area = 0;
  for (let i = 0; i < numbers.length; i += 2) {
    const next = (i + 2) % numbers.length;
    area += (numbers[i] * numbers[next + 1] - numbers[next] * numbers[i + 1]) / 2;
    ring.push([pen.x(numbers[i]), pen.y(numbers[i + 1])]);
  }
  if (area < 0) ring.reverse();
  while (ring.length < 24) ring = cutCorners(ring);
  const [xs, ys] = [0, 1].map((axis) => ring.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - left, Math.max(...ys) - top];
  // Twice the area over the span is about the thickness, which a flattened body lacks.
  const size = Math.min((1.4 * Math.abs(area) * pen.scale ** 2) / Math.hypot(width, height), 170);

  const { flesh, skin } = fleshOf(pen, quantity, left, top, width, height);
  context.beginPath();
  traceSmooth(pen, ring);
  pen.fill(flesh);
  context.lineWidth = size > 60 ? 2 : 1.5;
  pen.stroke(skin, 0.85);

  context.save();
  // Painting only over what is there does the work of a clip, and costs a canvas much less.
  if (context.canvas) context.globalCompositeOperation = 'source-atop';
  else context.clip();
  const lining = soften(ring, Math.round(ring.length / 12));
  traceStreak(pen, lining, -1, 0.07 * size, 0.07 * size, 0.3);
  pen.fill(WHITE, 0.3);
  traceStreak(pen, lining, 1, 0.1 * size, 0.2 * size, 0.45);
  pen.fill(WHITE, 0.17);
  traceStreak(pen, lining, 1, 0.075 * size, 0.07 * size, 0.16);
  pen.fill(WHITE, 0.95);
  if (size > BUBBLES_FROM) paintBubbles(pen, lining, size);
  context.restore();
}

/** Each hangs between two points of the outline, so it moves with the flesh. @type {(pen: Pen, ring: Point[], size: number) => void} */
function paintBubbles(pen, ring, size) {
  pen.setWidth(0);
  for (const [from, to, along, radius] of BUBBLES) {
    const [[x, y], [u, v]] = [from, to].map((turn) => ring[Math.floor(turn * ring.length)]);
    pen.circle(x + (u - x) * along, y + (v - y) * along, radius * size);
    pen.fill(WHITE, 0.18);
    pen.stroke(WHITE, 0.6);
  }
}

/** @type {(pen: Pen, mark: Mark) => void} */
export function paintFace(pen, { numbers }) {
  const [x, y, size, cos, sin, lookX, lookY, smile] = numbers;
  const { context } = pen;
  const unit = size * pen.scale;
  const dark = '#35182a';
  /** From the face's own axes, in units of its size. @type {(u: number, v: number) => Point} */
  const at = (u, v) => [
    pen.x(x + size * (u * cos - v * sin + 0.08 * lookX)),
    pen.y(y + size * (u * sin + v * cos + 0.06 * lookY)),
  ];
  for (const side of [-1, 1]) {
    const [eyeX, eyeY] = at(0.21 * side, 0.1);
    pen.circle(eyeX, eyeY, 0.135 * unit);
    pen.fill(WHITE);
    const [pupilX, pupilY] = [eyeX + 0.05 * unit * lookX, eyeY - 0.05 * unit * lookY];
    pen.circle(pupilX, pupilY, 0.08 * unit);
    pen.fill(dark);
    pen.circle(pupilX - 0.025 * unit, pupilY - 0.03 * unit, 0.025 * unit);
    pen.fill(WHITE);
  }
  context.beginPath();
  context.moveTo(...at(-0.12, -0.17 + 0.03 * smile));
  context.quadraticCurveTo(...at(0, -0.17 - 0.13 * smile), ...at(0.12, -0.17 + 0.03 * smile));
  context.lineWidth = Math.max(1.2, 0.045 * unit);
  pen.stroke(dark);
}
