import { WHITE } from './jelly.js';

/** @typedef {[x: number, y: number]} Point */

/** @type {(pen: import('./pen.js').Pen, numbers: Float32Array) => void} */
export function paintFace(pen, numbers) {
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
