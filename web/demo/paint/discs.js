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

/** The discs of a crowd, in device pixels. */
let packed = new Float32Array(0);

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
  const [width, height] = [area.width * ratio, area.height * ratio];
  const crowded = context.canvas && (discs.length / 3) * PIXELS_PER_PATH > width * height;
  if (crowded) loadCrowdPainter();
  const largest = (crowded && crowds?.LARGEST) || 0;
  if (largest && packed.length < discs.length) packed = new Float32Array(discs.length);

  let [count, left, top, right, bottom] = [0, Infinity, Infinity, -Infinity, -Infinity];
  context.fillStyle = colour;
  for (let i = 0; i < discs.length; i += 3) {
    const x = originX + discs[i] * scale;
    const y = originY - discs[i + 1] * scale;
    const radius = discs[i + 2] > 0 ? discs[i + 2] * scale : dot;
    const shows = x + radius > area.x && x - radius < area.x + area.width;
    if (!(shows && y + radius > area.y && y - radius < area.y + area.height)) continue;
    if (radius * ratio > largest) {
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
      continue;
    }
    packed[count++] = x * ratio;
    packed[count++] = y * ratio;
    packed[count++] = radius * ratio;
    if (x - radius < left) left = x - radius;
    if (x + radius > right) right = x + radius;
    if (y - radius < top) top = y - radius;
    if (y + radius > bottom) bottom = y + radius;
  }
  if (!(count && crowds)) return;

  // The box round them, in device pixels, with room for their smoothed rims.
  const [u, v] = [left, top].map((edge) => Math.floor(edge * ratio) - 2);
  const [across, down] = [Math.ceil(right * ratio) + 3 - u, Math.ceil(bottom * ratio) + 3 - v];
  for (let i = 0; i < count; i += 3) {
    packed[i] -= u;
    packed[i + 1] -= v;
  }
  const sheet = crowds.paintCrowd(packed.subarray(0, count), channelsOf(colour), across, down);
  context.save();
  context.resetTransform();
  context.drawImage(sheet, 0, 0, across, down, u, v, across, down);
  context.restore();
}
