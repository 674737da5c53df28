/** From a file to a canvas of bounded size, upright. The browser does the decoding. */
import { breathe, eachOf, LONGEST_SIDE } from './pixels.js';
import { PictureError } from './problems.js';

/** A picture no larger than this is pixel art. It is enlarged, with its pixels kept square. */
const SPRITE = { largest: 64, enlarged: 512 };
/** Rows that are drawn at a time. */
const BAND = 64;

// How files begin. A name or a type proves nothing, so these say why one could not be decoded.
const MARKUP = /^[\s\ufffd]*<(?!!doctype html|html)/i;
const COMMON = /^(.PNG|\ufffd{3}|GIF8|RIFF.{1,4}WEBP|BM)/s;
const RARE = {
  AVIF: /^.{1,4}ftypavi/s,
  HEIC: /^.{1,4}ftyp(he|m[is]f1)/s,
  TIFF: /^(II|MM)\*/,
  'JPEG XL': /^(\ufffd\n|\fJXL)/,
  Photoshop: /^8BPS/,
};

/** It is kept in main memory, where its pixels can be read and no lost context wipes them. @type {(width: number, height: number) => CanvasRenderingContext2D} */
export function blankCanvas(width, height) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext('2d', { willReadFrequently: true })
  );
}

/** @type {(image: { width: number, height: number }, scale: number) => CanvasRenderingContext2D} */
const canvasFor = ({ width, height }, scale) =>
  blankCanvas(Math.round(scale * width) || 1, Math.round(scale * height) || 1);

/** @type {(image: ImageBitmap | HTMLCanvasElement, scale: number) => Promise<CanvasRenderingContext2D>} */
async function scaled(image, scale) {
  const context = canvasFor(image, scale);
  const { width, height } = context.canvas;
  context.imageSmoothingEnabled = scale < 1;
  /** @param {number} band */
  function draw(band) {
    context.save();
    context.beginPath();
    context.rect(0, band * BAND, width, BAND);
    context.clip();
    context.drawImage(image, 0, 0, width, height);
    context.restore();
    context.getImageData(0, 0, 1, 1); // or the browser would put all the bands off until the end
  }
  await eachOf(Math.ceil(height / BAND), draw, 1);
  return context;
}

/** @param {Blob} file */
async function drawBitmap(file) {
  const bitmap = await createImageBitmap(file);
  const side = Math.max(bitmap.width, bitmap.height);
  const scale =
    side > SPRITE.largest ? Math.min(LONGEST_SIDE / side, 1) : Math.floor(SPRITE.enlarged / side);
  try {
    // Each pixel is drawn from four, so a great reduction in one step would be grainy.
    if (scale >= 0.5) return await scaled(bitmap, scale);
    return await scaled((await scaled(bitmap, 2 * scale)).canvas, 0.5);
  } finally {
    bitmap.close();
  }
}

/** @type {(file: Blob) => Promise<string>} */
const svgAddressOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`);
    reader.onerror = reject;
    reader.readAsDataURL(new Blob([file], { type: 'image/svg+xml' }));
  });

/** As an image, an SVG runs no script and fetches nothing. @param {string} src */
async function drawSvg(src) {
  const image = Object.assign(new Image(), { crossOrigin: 'anonymous', src });
  await image.decode();
  const size = { width: image.width || LONGEST_SIDE, height: image.height || LONGEST_SIDE };
  const context = canvasFor(size, LONGEST_SIDE / Math.max(size.width, size.height));
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  context.getImageData(0, 0, 1, 1); // which throws if the browser keeps its pixels from scripts
  await breathe();
  return context;
}

/**
 * An animation gives its first frame.
 * @param {Blob} file
 * @param {string} name For messages.
 * @param {string} [address] Where it came from. A strict Content-Security-Policy allows only that.
 */
export async function decode(file, name, address) {
  /** @type {(...why: [ConstructorParameters<typeof PictureError>[0], string?]) => never} */
  const fail = (kind, detail) => {
    throw new PictureError(kind, name, detail);
  };
  const bytes = await file
    .slice(0, 4096)
    .text()
    .catch(() => fail('unreadable'));
  if (!file.size) fail('empty');
  const start = bytes.replaceAll('\0', '');
  if (MARKUP.test(start)) {
    const src = address && file.type.startsWith('image/svg') ? address : await svgAddressOf(file);
    return drawSvg(src).catch(() => fail(/<svg/.test(start) ? 'svg' : 'other'));
  }
  return drawBitmap(file).catch(() => {
    const [format] = Object.entries(RARE).find(([, pattern]) => pattern.test(start)) ?? [];
    return format ? fail('format', format) : fail(COMMON.test(start) ? 'damaged' : 'other');
  });
}
