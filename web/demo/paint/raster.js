/**
 * Stretches pictures over triangles where there is no GPU. A canvas would need a smoothed path for
 * each triangle, which is ten times as slow and leaves seams. Here each pixel belongs to one.
 */
import { fitCanvas } from './gpu.js';

/**
 * @import { Picture } from '../pictures/picture.js'
 * @import { Patch } from './atlas.js'
 */

/** @typedef {{ texels: Int32Array, width: number, height: number }} Texture */

/** Texels to a pixel. With this many, the nearest one is as good as a blend of four. */
const FINENESS = 2;
/** Pixels along a picture's longer side, at most. */
const LARGEST = 1024;

/** By their longer sides, which rise in steps of √2. @type {WeakMap<Picture, Texture[]>} */
const textures = new WeakMap();

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
function newContext(width, height) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext('2d', { willReadFrequently: true })
  );
  context.imageSmoothingQuality = 'medium';
  return context;
}

/** A picture, smoothed for showing at about that size. @type {(picture: Picture, pixels: number) => Texture} */
function textureOf(picture, pixels) {
  const step = Math.round(2 * Math.log2(Math.min(Math.max(pixels, 8), LARGEST)));
  const known = textures.get(picture) ?? [];
  textures.set(picture, known);
  if (known[step]) return known[step];
  const scale = 2 ** (step / 2) / Math.max(picture.width, picture.height);
  const [across, down] = [picture.width, picture.height].map((side) => Math.ceil(scale * side));
  const [width, height] = [across, down].map((side) => Math.round(FINENESS * side) | 0);
  const [shown, fine] = [newContext(across, down), newContext(width, height)];
  shown.drawImage(/** @type {ImageBitmap} */ (picture.source), 0, 0, across, down);
  fine.drawImage(shown.canvas, 0, 0, width, height);
  const texels = new Int32Array(fine.getImageData(0, 0, width, height).data.buffer);
  known[step] = { texels, width, height };
  return known[step];
}

/** How many pixels long a patch shows its picture's longer side, on the whole. @param {Patch} patch */
function sizeOf({ picture, corners }) {
  let [shown, taken] = [0, 0];
  /** @type {(i: number) => number} */
  const area = (i) =>
    Math.abs(
      (corners[i + 4] - corners[i]) * (corners[i + 9] - corners[i + 1]) -
        (corners[i + 8] - corners[i]) * (corners[i + 5] - corners[i + 1]),
    );
  for (let i = 0; i < corners.length; i += 12) {
    shown += area(i);
    taken += area(i + 2);
  }
  const { width, height } = picture;
  return Math.max(width, height) * Math.sqrt(shown / (taken * width * height)) || 0;
}

/**
 * Fills the pixels whose centres are in one triangle, a row at a time.
 * @type {(pixels: Int32Array, stride: number, patch: Patch, first: number, texture: Texture) => void}
 */
function fillTriangle(pixels, stride, { corners, place }, first, { texels, width, height }) {
  // Sorted from the top, so that two triangles work out their common edge alike.
  let [a, b, c] = [first, first + 4, first + 8];
  if (corners[b + 1] < corners[a + 1]) [a, b] = [b, a];
  if (corners[c + 1] < corners[b + 1]) [b, c] = [c, b];
  if (corners[b + 1] < corners[a + 1]) [a, b] = [b, a];
  const ax = corners[a];
  const ay = corners[a + 1];
  const bx = corners[b];
  const by = corners[b + 1];
  const cx = corners[c];
  const cy = corners[c + 1];
  const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
  if (!area) return;
  // How u and v, in texels, change across and down.
  const ub = ((corners[b + 2] - corners[a + 2]) * width) / area;
  const uc = ((corners[c + 2] - corners[a + 2]) * width) / area;
  const vb = ((corners[b + 3] - corners[a + 3]) * height) / area;
  const vc = ((corners[c + 3] - corners[a + 3]) * height) / area;
  const uAcross = ub * (cy - ay) - uc * (by - ay);
  const vAcross = vb * (cy - ay) - vc * (by - ay);
  const uDown = uc * (bx - ax) - ub * (cx - ax);
  const vDown = vc * (bx - ax) - vb * (cx - ax);
  // In 16.16 fixed point, which is twice as quick.
  const du = (65536 * uAcross) | 0;
  const dv = (65536 * vAcross) | 0;

  const longSlope = (cx - ax) / (cy - ay);
  const upperSlope = (bx - ax) / (by - ay);
  const lowerSlope = (cx - bx) / (cy - by);
  const uStart = corners[a + 2] * width;
  const vStart = corners[a + 3] * height;

  const end = Math.min(Math.ceil(cy - 0.5), place.height);
  for (let row = Math.max(Math.ceil(ay - 0.5), 0); row < end; row++) {
    const y = row + 0.5;
    const long = ax + longSlope * (y - ay);
    const short = y < by ? ax + upperSlope * (y - ay) : bx + lowerSlope * (y - by);
    const from = Math.max(Math.ceil(Math.min(long, short) - 0.5), 0);
    const to = Math.min(Math.ceil(Math.max(long, short) - 0.5), place.width);
    const across = from + 0.5 - ax;
    let u = (65536 * (uStart + across * uAcross + (y - ay) * uDown)) | 0;
    let v = (65536 * (vStart + across * vAcross + (y - ay) * vDown)) | 0;
    const start = ((place.y + row) * stride + place.x) | 0;
    for (let i = (start + from) | 0, last = (start + to) | 0; i < last; i++) {
      const column = u >>> 16;
      const line = v >>> 16;
      if (column < width && line < height) {
        // Cells that overlap may reach over each other with their clear parts.
        const texel = texels[Math.imul(line, width) + column];
        if (texel) pixels[i] = texel;
      }
      u = (u + du) | 0;
      v = (v + dv) | 0;
    }
  }
}

/** @type {{ context: CanvasRenderingContext2D, image?: ImageData } | undefined} */
let scratch;

/** @type {(patches: Patch[], width: number, height: number) => HTMLCanvasElement} */
export function rasterise(patches, width, height) {
  scratch ??= { context: newContext(1, 1) };
  const { context } = scratch;
  const { canvas } = context;
  fitCanvas(canvas, width, height);
  if (scratch.image?.width !== canvas.width || scratch.image.height !== canvas.height) {
    scratch.image = new ImageData(canvas.width, canvas.height);
  }
  const pixels = new Int32Array(scratch.image.data.buffer).fill(0, 0, height * canvas.width);
  for (const patch of patches) {
    const texture = textureOf(patch.picture, sizeOf(patch));
    for (let i = 0; i < patch.corners.length; i += 12) {
      fillTriangle(pixels, canvas.width, patch, i, texture);
    }
  }
  context.putImageData(scratch.image, 0, 0, 0, 0, width, height);
  return canvas;
}
