/** Finds the mark under the pointer. */
import { clamp } from './pen.js';

/** @typedef {import('../types.js').Mark} Mark */
/** How far (x, y) is from a mark's numbers. @typedef {(n: ArrayLike<number>, x: number, y: number) => number} Distance */

/** @type {(size: number, distance: (n: ArrayLike<number>, i: number, x: number, y: number) => number, needs?: number) => Distance} */
const nearest =
  (size, distance, needs = size) =>
  (n, x, y) => {
    let least = Number.POSITIVE_INFINITY;
    for (let i = 0; i + needs <= n.length; i += size) least = Math.min(least, distance(n, i, x, y));
    return least;
  };

/** @type {Parameters<typeof nearest>[1]} */
const toPoint = (n, i, x, y) => Math.sqrt((x - n[i]) ** 2 + (y - n[i + 1]) ** 2);

/** @type {typeof toPoint} */
function toSegment(n, i, x, y) {
  const [dx, dy] = [n[i + 2] - n[i], n[i + 3] - n[i + 1]];
  const t = clamp(((x - n[i]) * dx + (y - n[i + 1]) * dy) / (dx * dx + dy * dy) || 0, 0, 1);
  return toPoint(n, i, x - t * dx, y - t * dy);
}

/** Zero inside, by counting the edges that a ray crosses. @type {Distance} */
function toInside(n, x, y) {
  let inside = false;
  for (let i = 0, j = n.length - 2; i < n.length; j = i, i += 2) {
    const crossing = n[i] + ((y - n[i + 1]) / (n[j + 1] - n[i + 1])) * (n[j] - n[i]);
    if (n[i + 1] > y !== n[j + 1] > y && x < crossing) inside = !inside;
  }
  return inside ? 0 : Number.POSITIVE_INFINITY;
}

const toDisc = nearest(3, (n, i, x, y) => toPoint(n, i, x, y) - n[i + 2]);

/** Lines and points come first, since they lie over bodies. @type {Record<string, Distance>[]} */
const LAYERS = [
  {
    handles: nearest(2, toPoint),
    label: (n, x, y) => toPoint(n, 0, x, y) / 2,
    arrows: nearest(4, toSegment),
    coils: nearest(4, toSegment),
    segments: nearest(5, toSegment),
    rope: nearest(5, toSegment),
    path: nearest(2, toSegment, 4),
  },
  {
    discs: toDisc,
    rings: toDisc,
    wheel: toDisc,
    solid: toInside,
    jelly: toInside,
    polygon: toInside,
    boxes: nearest(4, (n, i, x, y) => Math.max(n[i] - x, x - n[i + 2], n[i + 1] - y, y - n[i + 3])),
  },
  { liquid: toInside },
];

/**
 * The marks within reach of a point, topmost first.
 * @type {(marks: Mark[], x: number, y: number, reach: number) => Mark[]}
 */
export const marksAt = (marks, x, y, reach) =>
  LAYERS.flatMap((layer) =>
    marks.filter((mark) => layer[mark.kind]?.(mark.numbers, x, y) <= reach).reverse(),
  );
