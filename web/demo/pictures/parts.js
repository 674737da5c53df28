/** Finds the parts of a picture that are big enough to be jellies. */
import { breathe, eachOf, flood } from './pixels.js';

/**
 * @typedef {object} Parts
 * @property {Uint8Array} mask 1 at each of their pixels.
 * @property {number[]} box Round them, in pixels: left, top, right, bottom.
 * @property {number} area In pixels.
 * @property {number} leftOut The area of the specks, and of any parts too many.
 */

export const MOST_PARTS = 24;
/** A soft edge ends at this part of the picture's greatest alpha. */
const VISIBLE = 0.25;
/** An alpha that nobody would see. */
const FAINTEST = 8;
/** A part is a speck if its area is below either of these. */
const LEAST = { ofLargest: 0.01, ofPicture: 0.0002 };

/** @type {(pixels: import('./pixels.js').Pixels) => Promise<Parts>} */
export async function findParts(pixels) {
  const { data, width, height } = pixels;
  const count = width * height;
  let peak = 0;
  await eachOf(count, (i) => {
    peak = Math.max(peak, data[4 * i + 3]);
  });
  const level = Math.max(VISIBLE * peak, FAINTEST);

  const seen = new Uint8Array(count);
  const queue = new Int32Array(count);
  /** @param {number} i */
  const enter = (i) => !seen[i] && data[4 * i + 3] > level && !!++seen[i];
  /** The pixels of each. @type {Int32Array[]} */
  const found = [];
  let total = 0;
  for (let i = 0; i < count; i++) {
    if (i % width === 0) await breathe();
    if (!enter(i)) continue;
    const part = queue.subarray(total);
    part[0] = i;
    const area = await flood(pixels, part, 1, enter);
    if (area >= LEAST.ofPicture * count) found.push(part.subarray(0, area));
    total += area;
  }
  const parts = found
    .sort((a, b) => b.length - a.length)
    .filter(({ length }) => length >= LEAST.ofLargest * found[0].length)
    .slice(0, MOST_PARTS);

  const mask = new Uint8Array(count);
  const box = [width, height, 0, 0];
  for (const part of parts) {
    await eachOf(part.length, (i) => {
      const x = part[i] % width;
      const y = (part[i] - x) / width;
      mask[part[i]] = 1;
      if (x < box[0]) box[0] = x;
      if (y < box[1]) box[1] = y;
      if (x >= box[2]) box[2] = x + 1;
      if (y >= box[3]) box[3] = y + 1;
    });
  }
  const area = parts.reduce((sum, { length }) => sum + length, 0);
  return { mask, box, area, leftOut: total - area };
}
