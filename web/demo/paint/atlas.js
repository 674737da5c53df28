/**
 * Stretches pictures over meshes, side by side on one scratch canvas, from which each is then
 * copied within its outline. One canvas for all makes one hand-over from the GPU in a frame.
 */
import { gpu } from './gpu.js';
import { rasterise } from './raster.js';

/**
 * @import { Picture } from '../pictures/picture.js'
 * @import { Rect } from '../view/layout.js'
 */

/**
 * @typedef {object} Patch
 * @property {Picture} picture
 * @property {Float32Array} corners Of its triangles: x and y in pixels from the corner of
 *   its place, and then the parts of the picture's width and height.
 * @property {Rect} place On the atlas.
 */

/** Device pixels that every GPU allows. */
const WIDEST = 2048;
/** Between patches, which a copy at a fraction of a pixel would otherwise blend. */
const GAP = 2;

const VERTEX = `in vec4 item; uniform vec2 size; out vec2 at;
void main() { at = item.zw; gl_Position = vec4((item.xy / size * 2. - 1.) * vec2(1, -1), 0, 1); }`;
// The bias keeps a picture as sharp as a canvas draws it.
const FRAGMENT = `in vec2 at; uniform sampler2D picture; out vec4 colour;
void main() {
  vec2 inside = clamp(min(at, 1. - at) / fwidth(at) + .5, 0., 1.);
  colour = texture(picture, at, -.5) * inside.x * inside.y;
}`;

/** Gives each patch its place, in rows. Returns the size of them all. @param {Patch[]} patches */
function arrange(patches) {
  const area = patches.reduce((sum, { place }) => sum + place.width * place.height, 0);
  const rowWidth = Math.min(1.2 * Math.sqrt(area), WIDEST);
  let [x, y, width, height] = [0, 0, 0, 0];
  for (const { place } of [...patches].sort((a, b) => b.place.height - a.place.height)) {
    if (x && x + place.width > rowWidth) [x, y] = [0, height];
    Object.assign(place, { x, y });
    x += place.width + GAP;
    width = Math.max(width, x);
    height = Math.max(height, y + place.height + GAP);
  }
  return [width, height];
}

/** @type {(patches: Patch[], width: number, height: number) => HTMLCanvasElement | undefined} */
function stretchOnGpu(patches, width, height) {
  const device = gpu(width, height);
  if (!device) return;
  const { gl, canvas } = device;
  const program = device.use(VERTEX, FRAGMENT, 4);
  for (const { picture, corners, place } of patches) {
    device.bind(/** @type {ImageBitmap} */ (picture.source));
    gl.viewport(place.x, canvas.height - place.y - place.height, place.width, place.height);
    gl.uniform2f(program.uniform('size'), place.width, place.height);
    device.draw(gl.TRIANGLES, corners, 4);
  }
  return canvas;
}

/**
 * The transform that takes the triangle at `i` from a picture of that size to where it is.
 * @type {(corners: ArrayLike<number>, i: number, width: number, height: number) => [number, number, number, number, number, number]}
 */
export function transformOf(corners, i, width, height) {
  const [x, y, u, v] = [
    corners[i],
    corners[i + 1],
    corners[i + 2] * width,
    corners[i + 3] * height,
  ];
  const [x1, y1] = [corners[i + 4] - x, corners[i + 5] - y];
  const [x2, y2] = [corners[i + 8] - x, corners[i + 9] - y];
  const [u1, v1] = [corners[i + 6] * width - u, corners[i + 7] * height - v];
  const [u2, v2] = [corners[i + 10] * width - u, corners[i + 11] * height - v];
  const area = u1 * v2 - u2 * v1;
  const [a, b] = [(x1 * v2 - x2 * v1) / area, (y1 * v2 - y2 * v1) / area];
  const [c, d] = [(x2 * u1 - x1 * u2) / area, (y2 * u1 - y1 * u2) / area];
  return [a, b, c, d, x - a * u - c * v, y - b * u - d * v];
}

/** Gives each patch its place on the canvas that it returns. @param {Patch[]} patches */
export function stretch(patches) {
  const [width, height] = arrange(patches);
  return stretchOnGpu(patches, width, height) ?? rasterise(patches, width, height);
}
