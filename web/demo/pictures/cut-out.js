/** Decides what of a picture becomes jelly: its opaque parts, its subject, or all of it as a card. */
import { removeBackground } from './background.js';
import { outlineParts } from './outline.js';
import { findParts } from './parts.js';
import { eachOf } from './pixels.js';
import { PictureError } from './problems.js';

/**
 * @import { Pixels } from './pixels.js'
 * @import { Shape } from './polygons.js'
 */

/** A picture has transparency if this much of it has. Less is a stray row or a rounded corner. */
const LEAST_CLEAR = 0.002;
/** As a part of a card's shorter side. */
const CARD_RADIUS = 0.1;

/** @param {Pixels} pixels */
async function hasTransparency({ data, width, height }) {
  let clear = 0;
  await eachOf(width * height, (i) => {
    if (data[4 * i + 3] < 128) clear++;
  });
  return clear > LEAST_CLEAR * width * height;
}

/** @param {Pixels} pixels */
function roundCorners({ data, width, height }) {
  const radius = CARD_RADIUS * Math.min(width, height);
  for (let y = 0; y + 0.5 < radius; y++) {
    for (let x = 0; x + 0.5 < radius; x++) {
      const inside = radius + 0.5 - Math.hypot(radius - x - 0.5, radius - y - 0.5);
      if (inside >= 1) break;
      for (const row of [y, height - 1 - y]) {
        for (const column of [x, width - 1 - x])
          data[4 * (row * width + column) + 3] *= Math.max(inside, 0);
      }
    }
  }
}

/** Changes the pixels to what is shown, and returns their parts. @param {Pixels} pixels */
async function choose(pixels) {
  if (await hasTransparency(pixels)) return findParts(pixels);
  const subject = await removeBackground(pixels);
  if (subject) return subject;
  roundCorners(pixels);
  return findParts(pixels);
}

/**
 * Cuts a picture out where it lies, and returns what a `Picture` needs to know of it.
 * @param {Pixels} pixels
 * @param {string} name For messages.
 */
export async function cutOut(pixels, name) {
  const { width, height } = pixels;
  const parts = await choose(pixels);
  const traced = parts.area ? await outlineParts(parts, width) : [];
  if (!traced.length) throw new PictureError(parts.area + parts.leftOut ? 'specks' : 'blank', name);
  const [left, top, right, bottom] = parts.box;
  /** @type {Shape[]} */
  const shapes = traced.map((shape) =>
    shape.map((ring) => ring.map(([x, y]) => [x / width, 1 - y / height])),
  );
  const opaque = [left / width, 1 - bottom / height, right / width, 1 - top / height];
  return { width, height, shapes, opaque };
}
