/** Paints a crowd of discs at once. A canvas path costs microseconds, however small it is. */
import { gpu } from './gpu.js';
import { LARGEST_STAMP, stampDiscs } from './stamps.js';

/** In device pixels. A disc with a greater radius is left to a path. */
export const LARGEST = LARGEST_STAMP;

const VERTEX = `in vec3 item; uniform vec2 size; out float radius;
void main() {
  radius = item.z;
  gl_PointSize = 2. * radius + 2.;
  gl_Position = vec4((item.xy / size * 2. - 1.) * vec2(1, -1), 0, 1);
}`;
// A rim that fades over one pixel has the ink of a disc whose squared radius is 1/12 more.
const FRAGMENT = `in float radius; uniform vec3 tone; out vec4 colour;
void main() {
  float away = length(gl_PointCoord - .5) * (2. * radius + 2.);
  colour = vec4(tone, 1) * clamp(sqrt(max(radius * radius - 1. / 12., 0.)) + .5 - away, 0., 1.);
}`;

/**
 * Returns a canvas that has the discs at its top left.
 * @param {Float32Array} discs x, y, radius, ... in device pixels, each whole within the size.
 * @param {number[]} rgb
 * @param {number} width
 * @param {number} height
 * @returns {HTMLCanvasElement}
 */
export function paintCrowd(discs, rgb, width, height) {
  const device = gpu(width, height);
  if (!device) return stampDiscs(discs, rgb, width, height);
  const { gl, canvas } = device;
  const program = device.use(VERTEX, FRAGMENT, 3);
  gl.viewport(0, 0, canvas.width, canvas.height);
  gl.uniform2f(program.uniform('size'), canvas.width, canvas.height);
  gl.uniform3fv(
    program.uniform('tone'),
    rgb.map((channel) => channel / 255),
  );
  device.draw(gl.POINTS, discs, 3);
  return canvas;
}
