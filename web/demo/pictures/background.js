/** Takes the plain background out of a picture that has no transparency. */
import { median } from 'd3-array';
import { findParts } from './parts.js';
import { eachOf, flood } from './pixels.js';

/** @import { Pixels } from './pixels.js' */

/** A background is plain if it has this much of the border. A portrait's shoulders may have the rest. */
const PLAIN_BORDER = 0.7;
/** In levels of 255: how far a background's colour may stray, and how many times its usual noise. */
const TOLERANCE = { least: 12, most: 36, perNoise: 3 };
/** A shadow is the background in another light, which changes by no more than `step` levels a pixel. */
const SHADOW = { darkest: 0.45, brightest: 1.3, step: 6 };
/** An edge is vague where it rises by less than this many tolerances. With more of that, a cut would be ragged. */
const VAGUE = { rise: 2, most: 0.2 };
/** A subject has at least this much of its picture, and loses at most this much of itself as specks. */
const SUBJECT = { least: 0.005, mostLost: 0.15 };

// An edge's pixels are a mixture of the background and the subject. In pixels:
/** How far JPEG's ripples reach, and so how far to look for the subject's colour. */
const RIPPLE = 3;
/** How far JPEG smears a colour, which is then no true mixture. */
const BLEED = 2;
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

/** @type {(data: Pixels['data'], background: number[], pixel: number, tolerance: number) => boolean} */
function isShade(data, [red, green, blue], pixel, tolerance) {
  const [r, g, b] = [data[4 * pixel], data[4 * pixel + 1], data[4 * pixel + 2]];
  const light = (r + g + b) / (red + green + blue);
  const tint = Math.max(
    Math.abs(r - light * red),
    Math.abs(g - light * green),
    Math.abs(b - light * blue),
  );
  return light >= SHADOW.darkest && light <= SHADOW.brightest && tint <= tolerance;
}

/**
 * How much of a pixel is the subject's colour, and whether the rest is the background's.
 * @type {(data: Pixels['data'], background: number[], pixel: number, subject: number) => { share: number, isMixture: boolean }}
 */
function mixtureOf(data, background, pixel, subject) {
  let [along, own, whole] = [0, 0, 0];
  for (let c = 0; c < 3; c++) {
    const mixed = data[4 * pixel + c] - background[c];
    const pure = data[4 * subject + c] - background[c];
    along += mixed * pure;
    own += mixed * mixed;
    whole += pure * pure;
  }
  const share = along / whole;
  return { share: Math.max(share, 0), isMixture: own - share * along < STRAY ** 2 * whole };
}

/**
 * Clears a plain background and the soft shadows on it, and returns the parts that are left. Only
 * what can be reached from the border goes, so the whites of eyes stay. If the cut would not be
 * clean, it changes nothing and returns nothing.
 * @type {(pixels: Pixels) => Promise<import('./parts.js').Parts | undefined>}
 */
export async function removeBackground(pixels) {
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
  /** @type {(i: number, from: number) => boolean} */
  const isShadow = (i, from) =>
    Math.abs(contrast[i] - contrast[from]) <= SHADOW.step &&
    isShade(data, background, i, tolerance);
  /** @type {(i: number, from: number) => boolean} */
  function clear(i, from) {
    if (depth[i] || (contrast[i] > tolerance && !isShadow(i, from))) return false;
    depth[i] = 1;
    cut[4 * i + 3] = 0;
    return true;
  }
  /** The subject's outermost pixels, and those of them that are vague. @type {number[][]} */
  const [edge, vague] = [[], []];
  /** Gives an edge's pixel the subject's colour, or it would be a halo. @type {(i: number, from: number) => boolean} */
  function unmix(i, from) {
    if (depth[i] || depth[from] > SOFTEST) return false;
    if (depth[from] > RIPPLE && contrast[i] <= contrast[from]) return false;
    const subject = climb(pixels, contrast, i);
    if (depth[from] === 1) {
      edge.push(i);
      if (contrast[subject] - contrast[from] < VAGUE.rise * tolerance) vague.push(i);
    }
    const { share, isMixture } = mixtureOf(data, background, i, subject);
    if (share > PURE || (!isMixture && depth[from] > BLEED)) return false;
    depth[i] = depth[from] + 1;
    for (let c = 0; c < 3; c++) cut[4 * i + c] = data[4 * subject + c];
    cut[4 * i + 3] = share * data[4 * i + 3];
    return true;
  }
  const queue = new Int32Array(count);
  queue.set(seeds.filter((i) => clear(i, i)));
  const cleared = await flood(pixels, queue, seeds.length, clear);
  await flood(pixels, queue, cleared, unmix, 512);

  const parts = await findParts({ data: cut, width, height });
  const { mask, area, leftOut } = parts;
  const [length, ragged] = [edge, vague].map((all) => all.filter((i) => mask[i]).length);
  // A page of writing has a plain background too, but would fall to crumbs.
  const crumbles = area <= SUBJECT.least * count || leftOut > SUBJECT.mostLost * area;
  if (crumbles || ragged > VAGUE.most * length) return;
  data.set(cut);
  // What is left outside the subject is dust, and JPEG's ripples.
  await eachOf(count, (i) => {
    if (!mask[i]) data[4 * i + 3] = 0;
  });
  return parts;
}
