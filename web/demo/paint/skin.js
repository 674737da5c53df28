/** Pictures: worn by things, or drawn by a pen. */
import { stretch, transformOf } from './atlas.js';
import { hasGpu } from './gpu.js';
import { traceSolid } from './solid.js';

/**
 * @import { Picture } from '../pictures/picture.js'
 * @import { Mark } from '../types.js'
 * @import { Patch } from './atlas.js'
 * @import { Pen } from './pen.js'
 */

/** Pixels. A mesh that is this near to one transform of its picture is drawn by that. */
const UNSEEN = 0.4;
/** Pixels in a CSS pixel, at most, that a running figure stretches without a GPU. */
const AFFORDABLE = 1.25;

/** Pixels of a patch in a CSS pixel. @param {Pen} pen */
const ratioOf = ({ context, look: { ratio } }) =>
  context.canvas?.isConnected && !hasGpu() ? Math.min(ratio, AFFORDABLE) : ratio;

/** Draws a picture, which a transform takes from a unit square to CSS pixels. @type {(pen: Pen, picture: Picture, transform: ReturnType<typeof transformOf>) => void} */
function drawPicture(pen, picture, transform) {
  const { context } = pen;
  context.transform(...transform);
  context.imageSmoothingQuality = 'medium';
  context.drawImage(
    /** @type {ImageBitmap} */ (context.canvas ? picture.source : picture),
    0,
    0,
    1,
    1,
  );
}

/** The numbers are x, y, half of the diagonal, the width and the angle. @type {(pen: Pen, mark: Mark) => void} */
export function paintImage(pen, { numbers: [x, y, , metres, angle], ...mark }) {
  const picture = /** @type {Picture} */ (mark.picture);
  const width = metres * pen.scale;
  const height = (width * picture.height) / picture.width;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [a, b, c, d] = [width * cos, -width * sin, height * sin, height * cos];
  pen.context.save();
  pen.context.globalAlpha = pen.opacity;
  drawPicture(pen, picture, [a, b, c, d, pen.x(x) - (a + c) / 2, pen.y(y) - (b + d) / 2]);
  pen.context.restore();
}

/**
 * A mark's triangles as a patch has them, with the part of the canvas that they show in.
 * @type {(pen: Pen, mark: Mark) => Patch & { left: number, top: number, whole?: ReturnType<typeof transformOf> }}
 */
function patchOf(pen, mark) {
  const { picture, box } = /** @type {NonNullable<Mark['skin']>} */ (mark.skin);
  const mesh = /** @type {Float32Array} */ (mark.mesh);
  const ratio = ratioOf(pen);
  const corners = new Float32Array(mesh.length);
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i < mesh.length; i += 4) {
    corners[i] = pen.x(mesh[i]) * ratio;
    corners[i + 1] = pen.y(mesh[i + 1]) * ratio;
    corners[i + 2] = (mesh[i + 2] - box[0]) / (box[2] - box[0]);
    corners[i + 3] = (box[3] - mesh[i + 3]) / (box[3] - box[1]);
    left = Math.min(left, corners[i]);
    right = Math.max(right, corners[i]);
    top = Math.min(top, corners[i + 1]);
    bottom = Math.max(bottom, corners[i + 1]);
  }
  const { x, y, width, height } = pen.area;
  left = Math.floor(Math.max(left, x * ratio));
  top = Math.floor(Math.max(top, y * ratio));
  right = Math.ceil(Math.min(right, (x + width) * ratio));
  bottom = Math.ceil(Math.min(bottom, (y + height) * ratio));

  // A torn cloth has no outline to be cut to.
  const whole = mark.kind === 'sheet' ? undefined : commonTransform(corners);
  for (let i = 0; i < mesh.length; i += 4) {
    corners[i] -= left;
    corners[i + 1] -= top;
  }
  const place = { x: 0, y: 0, width: right - left, height: bottom - top };
  return { picture, corners, place, left, top, whole };
}

/** The transform of the first triangle, if it serves for all. @param {Float32Array} corners */
function commonTransform(corners) {
  const transform = transformOf(corners, 0, 1, 1);
  const [a, b, c, d, e, f] = transform;
  for (let i = 12; i < corners.length; i += 4) {
    const dx = a * corners[i + 2] + c * corners[i + 3] + e - corners[i];
    const dy = b * corners[i + 2] + d * corners[i + 3] + f - corners[i + 1];
    if (!(dx * dx + dy * dy < UNSEEN * UNSEEN)) return;
  }
  return transform;
}

/** For the marks of one painting. @type {WeakMap<Mark[], { patches: Map<Mark, ReturnType<typeof patchOf>>, atlas?: HTMLCanvasElement }>} */
const paintings = new WeakMap();

/** @param {Patch} patch */
const shows = ({ place }) => place.width > 0 && place.height > 0;

/** The first skin of a painting stretches them all. @type {(pen: Pen, marks: Mark[]) => NonNullable<ReturnType<typeof paintings.get>>} */
function prepare(pen, marks) {
  const known = paintings.get(marks);
  if (known) return known;
  const patches = new Map(
    marks.filter(({ skin }) => skin).map((mark) => [mark, patchOf(pen, mark)]),
  );
  const bent = [...patches.values()].filter((patch) => !patch.whole && shows(patch));
  const atlas = bent.length && pen.context.canvas ? stretch(bent) : undefined;
  paintings.set(marks, { patches, atlas });
  return { patches, atlas };
}

/** A context that has no canvas is a still's. @type {(context: any) => import('./svg.js').SvgContext} */
const asStill = (context) => context;

/** Clips to a thing's own edge. @type {(pen: Pen, mark: Mark) => void} */
function cutOut(pen, mark) {
  const { context } = pen;
  const { kind, numbers } = mark;
  if (kind === 'sheet') return;
  if (kind === 'discs') pen.circle(pen.x(numbers[0]), pen.y(numbers[1]), numbers[2] * pen.scale);
  else traceSolid(pen, mark);
  context.clip();
}

/** @type {(pen: Pen, mark: Mark, marks: Mark[]) => void} */
export function paintSkin(pen, mark, marks) {
  const { context } = pen;
  const { patches, atlas } = prepare(pen, marks);
  const patch = /** @type {ReturnType<typeof patchOf>} */ (patches.get(mark));
  const { picture, whole, place, left, top } = patch;
  if (!(whole || shows(patch))) return;
  const pixel = 1 / ratioOf(pen);
  context.save();
  cutOut(pen, mark);
  context.globalAlpha = pen.opacity;
  context.transform(pixel, 0, 0, pixel, 0, 0);
  const { x, y, width, height } = place;
  if (whole) drawPicture(pen, picture, whole);
  else if (atlas) context.drawImage(atlas, x, y, width, height, left, top, width, height);
  else asStill(context).drawPatch(patch, left, top);
  context.restore();
}
