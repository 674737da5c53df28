/** Clay is opaque and matt, with a soft shadow round its rim, and specks of grit that move with it. */
import { STYLE } from '../../engine/figure.js';
import { edgeLength, ringsOf, traceRounded, WHITE } from './jelly.js';
import { mix } from './theme.js';

/**
 * @import { Mark } from '../types.js'
 * @import { Pen } from './pen.js'
 */

const BLACK = '#000000';
const TERRACOTTA = '#d08a5c';
const MOST_SPECKS = 160;
/** Square CSS pixels for each speck. */
const SPECK_ROOM = 110;

/** The top and foot of a lump, and its edge. @type {(theme: Pen['look']['theme'], quantity: string) => { flesh: string[], edge: string }} */
function shadesOf(theme, quantity) {
  const body = mix(theme.body(quantity), TERRACOTTA, quantity === 'brown' ? 0.6 : 0.15);
  return { flesh: [mix(body, WHITE, 0.18), mix(body, BLACK, 0.08)], edge: mix(body, BLACK, 0.42) };
}

/**
 * Each hangs between two points of the outline, by a sequence that spreads them evenly. One shrinks
 * away as the area does, so none appears at once.
 * @type {(context: CanvasRenderingContext2D, ring: number[], count: number) => void}
 */
function traceSpecks(context, ring, count) {
  /** @type {(turn: number, axis: number) => number} */
  function at(turn, axis) {
    const place = ((turn % 1) * ring.length) / 2;
    const i = 2 * Math.floor(place) + axis;
    return ring[i] + (place % 1) * (ring[(i + 2) % ring.length] - ring[i]);
  }
  for (let k = 0; k < count; k++) {
    const from = k * 0.7549;
    const to = from + 0.04 + 0.42 * ((k * 0.5698) % 1);
    const along = 0.15 + 0.7 * ((k * 0.618) % 1);
    const x = at(from, 0) + along * (at(to, 0) - at(from, 0));
    const y = at(from, 1) + along * (at(to, 1) - at(from, 1));
    const radius = Math.min(count - k, 1) * (0.7 + 0.3 * (k % 3));
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
  }
}

/** @type {(pen: Pen, mark: Mark) => void} */
export function paintClay(pen, mark) {
  const { context } = pen;
  const rings = ringsOf(pen, mark);
  const [outline] = rings;
  let [area, perimeter, top, bottom] = [0, 0, Infinity, -Infinity];
  for (let i = 0, last = outline.length - 2; i < outline.length; last = i, i += 2) {
    perimeter += edgeLength(outline, i);
    area += (outline[i] * outline[last + 1] - outline[last] * outline[i + 1]) / 2;
    top = Math.min(top, outline[i + 1]);
    bottom = Math.max(bottom, outline[i + 1]);
  }
  if (!Number.isFinite(area)) return;
  const quantity = mark.quantity ?? 'brown';
  const { flesh, edge } = pen.once(`clay ${quantity}`, () => shadesOf(pen.look.theme, quantity));
  context.beginPath();
  for (const ring of rings) traceRounded(context, ring, !!(mark.style & STYLE.BLOCK));
  pen.fillGradient(flesh, 0, top, 0, bottom - top);
  context.lineWidth = 1.5;
  pen.stroke(edge);
  context.save();
  context.clip();
  for (const part of [1, 0.5]) {
    context.lineWidth = part * Math.min(Math.abs(area) / perimeter, 16);
    pen.stroke(edge, 0.14);
  }
  context.beginPath();
  traceSpecks(context, outline, Math.min(area / SPECK_ROOM, MOST_SPECKS));
  pen.fill(edge, 0.55);
  context.restore();
}
