import { importChunk } from '../../engine/chunks.js';
import { channelsOf } from './theme.js';

const PIXELS_PER_PATH = 1200; // of bitmap, that cost about as much as one path does
const RETRY_DELAY = 10_000; // ms

/** Until it has arrived a crowd is painted with paths, which look the same. @type {typeof import('./jiggle-crowd.js') | undefined} */
let crowds;
/** @type {Promise<void> | undefined} */
let request;

export function loadCrowdPainter() {
  request ??= importChunk(() => import('./jiggle-crowd.js')).then(
    (module) => {
      crowds = module;
    },
    () => {
      setTimeout(() => {
        request = undefined;
      }, RETRY_DELAY);
    },
  );
  return request;
}

/**
 * Fills discs in one colour, under the context's clip and global alpha.
 * @param {CanvasRenderingContext2D} context
 * @param {Float32Array} discs x, y, radius, ... in metres, y up.
 * @param {string} colour As #rrggbb.
 * @param {object} panel
 * @param {import('../view/layout.js').Rect} panel.area In CSS pixels, as are the next four.
 * @param {number} panel.originX
 * @param {number} panel.originY
 * @param {number} panel.scale Per metre.
 * @param {number} panel.dot The radius shown for radius 0.
 * @param {number} panel.ratio Device pixels per CSS pixel, by which the context is scaled.
 */
export function fillDiscs(context, discs, colour, { area, originX, originY, scale, dot, ratio }) {
  const [left, top] = [Math.floor(area.x * ratio), Math.floor(area.y * ratio)];
  const [width, height] = [Math.ceil(area.width * ratio) + 1, Math.ceil(area.height * ratio) + 1];
  const crowded = context.canvas && (discs.length / 3) * PIXELS_PER_PATH > width * height;
  if (crowded) loadCrowdPainter();
  const sheet = crowded ? crowds?.clearBitmap(width, height, channelsOf(colour)) : undefined;

  context.fillStyle = colour;
  for (let i = 0; i < discs.length; i += 3) {
    const x = originX + discs[i] * scale;
    const y = originY - discs[i + 1] * scale;
    const radius = discs[i + 2] > 0 ? discs[i + 2] * scale : dot;
    const r = radius * ratio;
    const u = x * ratio - left;
    const v = y * ratio - top;
    if (!(u > -r && v > -r && u < width + r && v < height + r)) continue;
    if (sheet?.stamp(u, v, r)) continue;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }
  sheet?.drawOn(context, left, top, width, height);
}
