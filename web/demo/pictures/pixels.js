/** Walks over a picture's pixels, in slices of time so short that the page stays alive. */

/** Red, green, blue and alpha, row by row from the top. @typedef {{ data: Uint8ClampedArray | Uint8Array, width: number, height: number }} Pixels */

/** The longer side of a picture as it is kept, in pixels. */
export const LONGEST_SIDE = 1024;

/** Milliseconds. */
const SLICE = 8;
/** Pixels between two looks at the clock. */
const BATCH = 8192;

let rested = 0;

/** Lets the page paint and take input, if it has been kept waiting. */
export async function breathe() {
  if (performance.now() - rested < SLICE) return;
  await new Promise((done) => setTimeout(done));
  rested = performance.now();
}

/** @type {(count: number, visit: (index: number) => void, batch?: number) => Promise<void>} */
export async function eachOf(count, visit, batch = BATCH) {
  for (let start = 0; start < count; start += batch) {
    for (let i = start, end = Math.min(start + batch, count); i < end; i++) visit(i);
    await breathe();
  }
}

/**
 * Spreads from the first pixels in a queue, to each neighbour that `enter` accepts. It must accept
 * none twice. Returns how many pixels the queue then holds.
 * @param {Pixels} pixels
 * @param {Int32Array} queue With room for every pixel.
 * @param {number} seeds
 * @param {(pixel: number, from: number) => boolean} enter
 * @param {number} [batch]
 */
export async function flood({ width, height }, queue, seeds, enter, batch = BATCH) {
  let count = seeds;
  for (let next = 0; next < count; next++) {
    const at = queue[next];
    const x = at % width;
    if (x > 0 && enter(at - 1, at)) queue[count++] = at - 1;
    if (x < width - 1 && enter(at + 1, at)) queue[count++] = at + 1;
    if (at >= width && enter(at - width, at)) queue[count++] = at - width;
    if (at < width * (height - 1) && enter(at + width, at)) queue[count++] = at + width;
    if (next % batch === batch - 1) await breathe();
  }
  return count;
}
