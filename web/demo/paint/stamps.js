/** Without a GPU, a crowd of discs is stamped into a bitmap from anti-aliased sprites. */

export const LARGEST_STAMP = 20; // radius, in device pixels
const STEP = 64; // pixels by which the bitmap grows, which loses its sprites
const PHASES = 4; // positions within a pixel, along each axis
const SIZES = 32; // radii per unit of √radius, which keeps the steps small for small discs

/** Where a disc's pixels lie, as offsets into the bitmap. `rim` holds offset, coverage pairs. */
/** @typedef {{ solid: Int32Array, rim: Int32Array }} Sprite */

/** One scratch bitmap serves every figure, and only grows. */
class Bitmap {
  /** @type {(Sprite | undefined)[]} */
  sprites = new Array(Math.ceil(Math.sqrt(LARGEST_STAMP) * SIZES + 1) * PHASES * PHASES);

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.canvas = Object.assign(document.createElement('canvas'), { width, height });
    this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
    this.stride = width;
    this.image = new ImageData(width, height);
    this.pixels = new Int32Array(this.image.data.buffer);
    this.bytes = new Uint8Array(this.image.data.buffer);
  }

  /** @param {number} key */
  makeSprite(key) {
    const centreX = ((key % PHASES) + 0.5) / PHASES;
    const centreY = ((Math.floor(key / PHASES) % PHASES) + 0.5) / PHASES;
    const radius = (Math.floor(key / PHASES / PHASES) / SIZES) ** 2;
    const reach = Math.ceil(radius);
    /** @type {number[][]} */
    const [solid, rim] = [[], []];
    for (let y = -reach; y <= reach; y++) {
      for (let x = -reach; x <= reach; x++) {
        const coverage = Math.round(255 * covered(x - centreX, y - centreY, radius));
        const alphaByte = 4 * (y * this.stride + x) + 3;
        if (coverage > 250) solid.push(alphaByte);
        else if (coverage > 4) rim.push(alphaByte, coverage);
      }
    }
    this.sprites[key] = { solid: Int32Array.from(solid), rim: Int32Array.from(rim) };
    return this.sprites[key];
  }

  /** Adds a disc to the alpha channel. @type {(x: number, y: number, radius: number) => void} */
  stamp(x, y, radius) {
    const { bytes } = this;
    const fineX = (x * PHASES) | 0;
    const fineY = (y * PHASES) | 0;
    const size = (Math.sqrt(radius) * SIZES + 0.5) | 0;
    const key = (size * PHASES + (fineY % PHASES)) * PHASES + (fineX % PHASES);
    const { solid, rim } = this.sprites[key] ?? this.makeSprite(key);
    const centre = 4 * (((fineY / PHASES) | 0) * this.stride + ((fineX / PHASES) | 0));
    for (let i = 0; i < solid.length; i++) bytes[centre + solid[i]] = 255;
    for (let i = 0; i < rim.length; i += 2) {
      const at = centre + rim[i];
      bytes[at] += (rim[i + 1] * (256 - bytes[at])) >> 8;
    }
  }
}

/**
 * How much of the pixel with its corner at (x, y) lies in a disc at the origin.
 * @type {(x: number, y: number, radius: number) => number}
 */
function covered(x, y, radius) {
  const depth = radius - Math.hypot(x + 0.5, y + 0.5);
  if (Math.abs(depth) > Math.SQRT1_2) return depth > 0 ? 1 : 0;
  let inside = 0;
  for (let i = 0; i < 64; i++) {
    const [u, v] = [x + ((i % 8) + 0.5) / 8, y + ((i >> 3) + 0.5) / 8];
    if (u * u + v * v < radius * radius) inside++;
  }
  return inside / 64;
}

/** @type {Bitmap | undefined} */
let bitmap;

/** @type {typeof import('./jiggle-crowd.js').paintCrowd} */
export function stampDiscs(discs, rgb, width, height) {
  const had = bitmap?.canvas ?? { width: 0, height: 0 };
  if (!bitmap || had.width < width || had.height < height) {
    const [across, down] = [Math.max(width, had.width), Math.max(height, had.height)];
    bitmap = new Bitmap(STEP * Math.ceil(across / STEP), STEP * Math.ceil(down / STEP));
  }
  // Every pixel has the colour, but is clear.
  bitmap.bytes.set([...rgb, 0]);
  bitmap.pixels.fill(bitmap.pixels[0], 0, height * bitmap.stride);
  for (let i = 0; i < discs.length; i += 3) bitmap.stamp(discs[i], discs[i + 1], discs[i + 2]);
  bitmap.context.putImageData(bitmap.image, 0, 0, 0, 0, width, height);
  return bitmap.canvas;
}
