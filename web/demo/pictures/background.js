/** Takes the plain background out of a picture that has no transparency. */
import { median } from 'd3-array';
import { eachOf, flood } from './pixels.js';

/** @import { Pixels } from './pixels.js' */

/** A background is plain if it has this much of the border. A portrait's shoulders may have the rest. */
const PLAIN_BORDER = 0.7;
/** In levels of 255: how far a background's colour may stray, and how many times its usual noise. */
const TOLERANCE = { least: 12, most: 36, perNoise: 3 };

// An edge's pixels are a mixture of the background and the subject. In pixels:
/** How far JPEG's ripples reach, and so how far to look for the subject's colour. */
const RIPPLE = 3;
/** The widest blur that is undone. */
const SOFTEST = 16;
/** In levels for each pixel. Anything gentler is the subject's own shading. */
const LEAST_SLOPE = 3;
/** A pixel that has this much of the subject is left alone. */
const PURE = 0.95;
/** How far from a true mixture a pixel may be, as a part of the edge's contrast. */
const STRAY = 0.25;

/** @param {Pixels} pixels */
function borderOf({ width, height }) {
  const border = new Set();
  for (let x = 0; x < width; x++) border.add(x).add((height - 1) * width + x);
  for (let y = 0; y < height; y++) border.add(y * width).add(y * width + width - 1);
  return [...border];
}

/**
 * The pixel at the top of the slope that this one is on.
 * @type {(pixels: Pixels, contrast: Uint8Array, start: number) => number}
 */
function climb({ width, height }, contrast, start) {
  let at = start;
  for (let gone = 0; gone < SOFTEST; gone += RIPPLE) {
    const x = at % width;
    const y = (at - x) / width;
    let best = at;
    for (let v = Math.max(y - RIPPLE, 0); v <= Math.min(y + RIPPLE, height - 1); v++) {
      for (let u = Math.max(x - RIPPLE, 0); u <= Math.min(x + RIPPLE, width - 1); u++) {
        if (contrast[v * width + u] > contrast[best]) best = v * width + u;
      }
    }
    if (contrast[best] - contrast[at] < LEAST_SLOPE * RIPPLE) break;
    at = best;
  }
  return at;
}

/**
 * How much of a pixel is the subject's colour, and not the background's. It is 1 if the pixel is
 * no mixture of the two.
 * @type {(data: Pixels['data'], background: number[], pixel: number, subject: number) => number}
 */
function shareOf(data, background, pixel, subject) {
  let [along, own, whole] = [0, 0, 0];
  for (let c = 0; c < 3; c++) {
    const mixed = data[4 * pixel + c] - background[c];
    const pure = data[4 * subject + c] - background[c];
    along += mixed * pure;
    own += mixed * mixed;
    whole += pure * pure;
  }
  const share = along / whole;
  return own - share * along < STRAY ** 2 * whole ? Math.max(share, 0) : 1;
}

/**
 * A copy of a picture without its background, or nothing if that is not plain. Only what can be
 * reached from the border goes, so the whites of eyes stay.
 * @type {(pixels: Pixels) => Promise<Pixels | undefined>}
 */
export async function withoutBackground(pixels) {
  const { data, width, height } = pixels;
  const count = width * height;
  const border = borderOf(pixels);
  const background = [0, 1, 2].map((c) => Number(median(border, (i) => data[4 * i + c])));
  const [red, green, blue] = background;
  const contrast = new Uint8Array(count);
  await eachOf(count, (i) => {
    contrast[i] = Math.max(
      Math.abs(data[4 * i] - red),
      Math.abs(data[4 * i + 1] - green),
      Math.abs(data[4 * i + 2] - blue),
    );
  });
  const noise = Number(median(border, (i) => contrast[i]));
  const tolerance = Math.min(TOLERANCE.least + TOLERANCE.perNoise * noise, TOLERANCE.most);
  const seeds = border.filter((i) => contrast[i] <= tolerance);
  if (seeds.length < PLAIN_BORDER * border.length) return;

  const cut = data.slice();
  /** 1 in the background, and one more for each pixel into an edge. */
  const depth = new Uint8Array(count);
  /** @param {number} i */
  function clear(i) {
    if (depth[i] || contrast[i] > tolerance) return false;
    depth[i] = 1;
    cut[4 * i + 3] = 0;
    return true;
  }
  /** Gives an edge's pixel the subject's colour, or it would be a halo. @type {(i: number, from: number) => boolean} */
  function unmix(i, from) {
    if (depth[i] || depth[from] > SOFTEST) return false;
    if (depth[from] > RIPPLE && contrast[i] <= contrast[from]) return false;
    const subject = climb(pixels, contrast, i);
    const share = shareOf(data, background, i, subject);
    if (share > PURE) return false;
    depth[i] = depth[from] + 1;
    for (let c = 0; c < 3; c++) cut[4 * i + c] = data[4 * subject + c];
    cut[4 * i + 3] = share * data[4 * i + 3];
    return true;
  }
  const queue = new Int32Array(count);
  queue.set(seeds.filter(clear));
  const cleared = await flood(pixels, queue, seeds.length, clear);
  await flood(pixels, queue, cleared, unmix, 512);
  return { data: cut, width, height };
}
