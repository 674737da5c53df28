/** The line of a rope, where it doubles back. */
import { distance, resample, simplify } from '../../demo/pictures/polygons.js';
import { ROPE } from './materials.js';

/** @import { Point } from '../../demo/pictures/polygons.js' */

// In metres.
const STEP = 0.04;
/** Parts that lie on each other are a little further apart than this. */
const OVERLAP = 1.6 * ROPE.radius;
/** An end this near another part would catch it, if it were pinned. */
const HOOK = 0.15;

/**
 * Douglas and Peucker's method would drop a part that runs back along the rest, so the line is first
 * split wherever it turns back.
 * @type {(line: Point[], tolerance: number) => Point[]}
 */
export function simplifyRope(line, tolerance) {
  const kept = [line[0]];
  let [start, farthest] = [0, 0];
  /** @param {number} i */
  const reachOf = (i) => distance(line[start], line[i]);
  for (let i = 1; i <= line.length; i++) {
    if (i < line.length && reachOf(i) >= reachOf(farthest)) farthest = i;
    else if (i === line.length || reachOf(i) < reachOf(farthest) - 2 * tolerance) {
      const end = i === line.length ? i - 1 : farthest;
      kept.push(...simplify(line.slice(start, end + 1), tolerance).slice(1));
      if (i < line.length) i = start = farthest;
    }
  }
  return kept;
}

/** Whether a rope crosses itself, runs back through itself, or ends beside itself. @param {Point[]} line */
export function isFolded(line) {
  const points = resample(line, STEP);
  return points.some((point, i) => {
    for (let k = i + 1; k < points.length; k++) {
      const gap = distance(point, points[k]);
      const isEnd = i === 0 || k === points.length - 1;
      if (gap < (isEnd ? HOOK : OVERLAP) && gap < ((k - i) * STEP) / 2) return true;
    }
    return false;
  });
}
