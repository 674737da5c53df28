/** Ropes, and the turn of a rolling disc. */
import { WHITE } from './jelly.js';
import { mix } from './theme.js';

/** @typedef {import('./pen.js').Pen} Pen */
/** @typedef {import('../types.js').Mark} Mark */

/** CSS pixels. A rope is never drawn thinner, and shows its twist from the second width up. */
const THINNEST_ROPE = 2.5;
const TWISTED_FROM = 4;

/** @type {(pen: Pen, mark: Mark) => void} */
export function paintRope(pen, { numbers, quantity }) {
  const { context } = pen;
  const { theme } = pen.look;
  const width = Math.max(2 * numbers[4] * pen.scale, THINNEST_ROPE);
  const [fibre, shade] = pen.once(`rope ${quantity}`, () => {
    const fibre = mix(theme.body(quantity), WHITE, theme.dark ? 0 : 0.2);
    return [fibre, mix(fibre, '#000000', 0.35)];
  });
  context.beginPath();
  for (let i = 0; i < numbers.length; i += 5) {
    const joined = numbers[i] === numbers[i - 3] && numbers[i + 1] === numbers[i - 2];
    if (!joined) context.moveTo(pen.x(numbers[i]), pen.y(numbers[i + 1]));
    context.lineTo(pen.x(numbers[i + 2]), pen.y(numbers[i + 3]));
  }
  context.lineWidth = width;
  pen.stroke(shade);
  context.lineWidth = Math.max(width - 2, 0.5 * width);
  pen.stroke(fibre);
  if (width < TWISTED_FROM) return;

  // Every link has as many turns as the first, so that they move with the rope and do not crawl.
  const turns =
    Math.ceil(
      (Math.hypot(numbers[2] - numbers[0], numbers[3] - numbers[1]) * pen.scale) / (1.3 * width) -
        0.05,
    ) || 1;
  context.beginPath();
  for (let i = 0; i < numbers.length; i += 5) {
    const [x, y] = [pen.x(numbers[i]), pen.y(numbers[i + 1])];
    const [dx, dy] = [pen.x(numbers[i + 2]) - x, pen.y(numbers[i + 3]) - y];
    const half = (0.4 * width) / (Math.hypot(dx, dy) || 1);
    const [u, v] = [half * (0.8 * dx - dy), half * (0.8 * dy + dx)];
    for (let turn = 0.5; turn < Math.min(turns, 64); turn++) {
      context.moveTo(x + (dx * turn) / turns - u, y + (dy * turn) / turns - v);
      context.lineTo(x + (dx * turn) / turns + u, y + (dy * turn) / turns + v);
    }
  }
  context.lineWidth = Math.max(0.12 * width, 0.8);
  pen.stroke(shade, 0.7);
}

/** Two pale quarters, as on a beach ball. The numbers are x, y, radius, angle, ... @type {(pen: Pen, mark: Mark) => void} */
export function paintTurns(pen, { numbers }) {
  const { context } = pen;
  context.beginPath();
  for (let i = 0; i < numbers.length; i += 4) {
    const [x, y] = [pen.x(numbers[i]), pen.y(numbers[i + 1])];
    const radius = Math.max(numbers[i + 2] * pen.scale - 1, 0);
    for (const start of [-numbers[i + 3], Math.PI - numbers[i + 3]]) {
      context.moveTo(x, y);
      context.arc(x, y, radius, start, start + Math.PI / 2);
    }
  }
  pen.fill(WHITE, 0.5);
}
