/** How taps and the plughole look. */

import { mix } from '../../demo/paint/theme.js';
import { STYLE } from '../../engine/figure.js';
import { PLUGHOLE, TAP_SIZE } from './water.js';

/**
 * @import { Pen } from '../../demo/paint/pen.js'
 * @import { Mark } from '../../demo/types.js'
 */

/** Metres from a tap's middle, beyond which nothing of it is painted. */
const EXTENT = 0.36;
const MOUTH = -TAP_SIZE.mouth;
/** Lines about a tap's middle, and their widths, in metres. @type {[number[], number][]} */
const PARTS = [
  [[-0.13, 0.04, -0.13, 0.19], 0.05],
  [[-0.3, 0.02, -0.1, 0.02, -0.05, 0.01, -0.015, -0.025, 0, -0.08, 0, MOUTH + 0.06], 0.135],
  [[-0.33, -0.07, -0.33, 0.11], 0.06],
  [[-0.07, MOUTH + 0.01, 0.07, MOUTH + 0.01], 0.055],
];
/** It lies along the pipe while the water runs, and is turned up to stop it. */
const LEVERS = { on: [-0.24, 0.2, 0.04, 0.2], off: [-0.16, 0.14, -0.05, 0.33] };

/** @type {(pen: Pen, mark: Mark) => void} */
function paintTap(pen, { numbers, style }) {
  const { context } = pen;
  const { theme } = pen.look;
  const middle = [numbers[0] + EXTENT, numbers[1] + EXTENT];
  /** @type {(line: number[], width: number, colour: string) => void} */
  function stroke(line, width, colour) {
    context.beginPath();
    pen.trace(line.map((at, i) => at + middle[i % 2]));
    context.lineWidth = width * pen.scale;
    pen.stroke(colour);
  }
  const brass = theme.jelly('amber');
  for (const [line, width] of PARTS)
    stroke(line, width + 2.5 / pen.scale, mix(brass[0], '#000000', 0.25));
  for (const [line, width] of PARTS) stroke(line, width, brass[1]);
  stroke([-0.25, 0.05, -0.1, 0.05, -0.04, 0.035], 0.025, brass[2]);
  const isOn = style & STYLE.BOLD;
  stroke(LEVERS[isOn ? 'on' : 'off'], 0.075, theme.body(isOn ? 'blue' : 'red'));
}

/** A grating in the floor, and an arrow into it. @type {(pen: Pen, mark: Mark) => void} */
function paintPlughole(pen, { numbers: [left, bottom, right, top] }) {
  const { context } = pen;
  const x = (left + right) / 2;
  context.beginPath();
  for (let bar = 0; bar <= 4; bar++) {
    const u = left + (bar * (right - left)) / 4;
    pen.trace([u, -0.015, u, bottom]);
  }
  pen.trace([x, top, x, 0.08]);
  pen.trace([x - 0.08, 0.17, x, 0.08, x + 0.08, 0.17]);
  context.lineWidth = 0.035 * pen.scale;
  pen.stroke(pen.look.theme.ink, 0.75);
}

/** @type {(box: number[], paint: Mark['paint'], style?: number) => Mark} */
const markOver = (box, paint, style = 0) => ({
  kind: 'path',
  panel: 0,
  style,
  quantity: null,
  text: null,
  numbers: Float32Array.from(box),
  paint,
});

/** @param {import('./water.js').Water} water */
export const plumbingMarks = ({ taps, plughole }) => [
  ...taps.map(({ at: [x, y], isOn }) =>
    markOver([x - EXTENT, y - EXTENT, x + EXTENT, y + EXTENT], paintTap, isOn ? STYLE.BOLD : 0),
  ),
  ...(plughole
    ? [markOver([plughole.x - PLUGHOLE, -0.1, plughole.x + PLUGHOLE, 0.34], paintPlughole)]
    : []),
];
