/** A liquid is one translucent wash that deepens downwards, with a bright line along its free surface. */
import { WHITE } from './jelly.js';
import { mix } from './theme.js';

/**
 * @import { Mark } from '../types.js'
 * @import { Pen } from './pen.js'
 */

/** The strokes of liquid_marks.c. */
const [JUMP, FREE] = [0, 1];
/** CSS pixels below the surface. */
const GLINT_DEPTH = 2;

/** @type {(theme: Pen['look']['theme'], quantity: string) => { wash: string[], edge: string }} */
function shadesOf(theme, quantity) {
  const [deep, body, glow] = theme.jelly(quantity);
  return theme.dark
    ? { wash: [`${mix(body, glow, 0.3)}70`, `${deep}80`], edge: glow }
    : {
        wash: [`${mix(body, glow, 0.45)}66`, `${mix(deep, body, 0.5)}8c`],
        edge: mix(deep, body, 0.4),
      };
}

/**
 * Adds its rings, or only their free surface. That is a curve through the middles of its pieces.
 * @type {(pen: Pen, mark: Mark, whole: boolean) => void}
 */
function traceSurface(pen, { numbers, indices = numbers }, whole) {
  const { context } = pen;
  for (let i = 0; i < indices.length; i++) {
    const x = pen.x(numbers[2 * i]);
    const y = pen.y(numbers[2 * i + 1]);
    const goesOn = indices[i + 1] === FREE;
    if (indices[i] === FREE && goesOn) {
      const u = (x + pen.x(numbers[2 * i + 2])) / 2;
      context.quadraticCurveTo(x, y, u, (y + pen.y(numbers[2 * i + 3])) / 2);
    } else if (indices[i] === FREE || (whole && indices[i] !== JUMP)) context.lineTo(x, y);
    else if (goesOn || (whole && indices[i + 1])) context.moveTo(x, y);
  }
}

/** Adds a line just under each stretch of the surface that faces up. @type {(pen: Pen, mark: Mark) => void} */
function traceGlints(pen, { numbers, indices = numbers }) {
  for (let i = 1, run = 0; i < indices.length; i++) {
    const leftwards = numbers[2 * i - 2] - numbers[2 * i];
    const isLevel =
      indices[i] === FREE && leftwards > Math.abs(numbers[2 * i - 1] - numbers[2 * i + 1]);
    run = isLevel ? run + 1 : 0;
    const [x, y] = [pen.x(numbers[2 * i]), pen.y(numbers[2 * i + 1]) + GLINT_DEPTH];
    if (run > 1) pen.context.lineTo(x, y);
    else if (run) pen.context.moveTo(x, y);
  }
}

/**
 * The top and bottom of an even slab with the same mean height and spread, which spray does not jerk.
 * @param {Float32Array} numbers
 */
function depthOf(numbers) {
  let [area, first, second] = [0, 0, 0];
  for (let i = 2; i < numbers.length; i += 2) {
    const a = numbers[i - 1] - numbers[1];
    const b = numbers[i + 1] - numbers[1];
    const cross = (numbers[i - 2] - numbers[0]) * b - (numbers[i] - numbers[0]) * a;
    area += cross / 2;
    first += (cross * (a + b)) / 6;
    second += (cross * (a * a + a * b + b * b)) / 12;
  }
  const mean = first / area;
  const half = Math.sqrt(3 * (second / area - mean * mean));
  return [numbers[1] + mean + half, numbers[1] + mean - half];
}

/** @type {(pen: Pen, mark: Mark) => void} */
export function paintLiquid(pen, mark) {
  const { context, look } = pen;
  const quantity = mark.quantity ?? 'blue';
  const { wash, edge } = pen.once(`liquid ${quantity}`, () => shadesOf(look.theme, quantity));
  const [top, bottom] = depthOf(mark.numbers);
  context.beginPath();
  traceSurface(pen, mark, true);
  if (top > bottom) pen.fillGradient(wash, 0, pen.y(top), 0, (top - bottom) * pen.scale);
  context.beginPath();
  traceGlints(pen, mark);
  context.lineWidth = 1.5;
  pen.stroke(WHITE, look.theme.dark ? 0.2 : 0.55);
  context.beginPath();
  traceSurface(pen, mark, false);
  context.lineWidth = 1.25;
  pen.stroke(edge, 0.9);
}
