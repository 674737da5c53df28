/** A jelly that has room for a face gets one. */
import {
  boxOf,
  distance,
  distanceTo,
  edgesOf,
  encloses,
  lowest,
  toLocal,
  toWorld,
} from '../../demo/pictures/polygons.js';

/** @import { Point, Shape } from '../../demo/pictures/polygons.js' */

/**
 * It hangs between two points of the outline, one on each side, so it moves with the flesh.
 * @typedef {object} Face
 * @property {number[]} between Their indices.
 * @property {Point} at From the first, in a frame in which the second is at (1, 0).
 * @property {number} tilt From the line between them.
 * @property {number} size
 */

const SAMPLES = 9;
/** The radius that a face needs, and the largest that it uses. In metres. */
const [LEAST_ROOM, MOST_ROOM] = [0.14, 0.34];
const SIZE_PER_ROOM = 1.9;
/** Of two places with nearly the same room, the one nearer the middle is better. */
const CENTRING = 0.08;

/** @type {(a: Point, b: Point) => import('../../demo/pictures/polygons.js').Pose} */
const frameOf = ([x, y], b) => ({ x, y, angle: Math.atan2(b[1] - y, b[0] - x) });

/** @type {(shape: Shape, angle: number) => Face | undefined} */
export function placeFace(shape, angle) {
  const [ring] = shape;
  const edges = edgesOf(shape);
  const [left, bottom, right, top] = boxOf(ring);
  /** @type {Point[]} */
  const samples = Array.from({ length: SAMPLES ** 2 }, (_, i) => [
    left + ((right - left) * ((i % SAMPLES) + 1)) / (SAMPLES + 1),
    bottom + ((top - bottom) * (Math.floor(i / SAMPLES) + 1)) / (SAMPLES + 1),
  ]);
  const middle = samples[(SAMPLES ** 2 - 1) / 2];
  const centre = lowest(
    samples.filter((point) => encloses(edges, point)),
    (point) => CENTRING * distance(point, middle) - distanceTo(point, edges),
  );
  const room = centre ? distanceTo(centre, edges) : 0;
  if (!centre || room < LEAST_ROOM) return;

  /** @param {Point} target */
  const nearest = (target) => lowest([...ring.keys()], (i) => distance(ring[i], target)) ?? 0;
  const first = nearest(centre);
  const a = ring[first];
  const second = nearest([2 * centre[0] - a[0], 2 * centre[1] - a[1]]);
  const span = distance(a, ring[second]);
  if (span < room) return;
  const frame = frameOf(a, ring[second]);
  const [u, v] = toLocal(centre, frame);
  return {
    between: [first, second],
    at: [u / span, v / span],
    tilt: angle - frame.angle,
    size: SIZE_PER_ROOM * Math.min(room, MOST_ROOM),
  };
}

/**
 * The numbers of a face mark.
 * @param {Face} face
 * @param {ArrayLike<number>} ring The outline as it is shown.
 * @param {Point | undefined} interest What to look at.
 * @param {number} smile From -1 to 1.
 */
export function faceNumbers({ between, at, tilt, size }, ring, interest, smile) {
  const [a, b] = between.map((i) => /** @type {Point} */ ([ring[2 * i], ring[2 * i + 1]]));
  const [frame, span] = [frameOf(a, b), distance(a, b)];
  const centre = toWorld([at[0] * span, at[1] * span], frame);
  const target = interest ?? centre;
  const far = Math.max(distance(centre, target), size);
  const look = [0, 1].map((axis) => (target[axis] - centre[axis]) / far);
  const angle = frame.angle + tilt;
  return [...centre, size, Math.cos(angle), Math.sin(angle), ...look, smile];
}
