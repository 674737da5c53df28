/** The room that things take, and how far a point is from it. */
import { clamp } from '../../demo/paint/pen.js';
import {
  between,
  boxOf,
  distance,
  distanceTo,
  distanceToSegment,
  encloses,
  lowest,
  resample,
} from '../../demo/pictures/polygons.js';

/** @import { Point, Segment } from '../../demo/pictures/polygons.js' */

/**
 * All within `radius` of its edges, and what they enclose if it is filled. The edges lie in `box`,
 * and may be costly to ask for.
 * @typedef {{ readonly edges: Segment[], box: number[], radius: number, filled: boolean }} Footprint
 */

/** Metres between the points at which an overlap is measured. */
const STEP = 0.05;

/** @type {(edges: Segment[], radius: number, filled: boolean) => Footprint} */
export const footprintFrom = (edges, radius, filled) => ({
  edges,
  box: boxOf(edges.flat()),
  radius,
  filled,
});

/** Whether a footprint may come within `reach` of a box. @type {(footprint: Footprint, box: number[], reach: number) => boolean} */
export const isNear = ({ box, radius }, other, reach) =>
  Math.max(box[0] - other[2], box[1] - other[3], other[0] - box[2], other[1] - box[3], 0) <=
  radius + Math.max(reach, 0);

/** From a point to a footprint's surface, negative inside. Beyond `reach` it may be Infinity. @type {(point: Point, footprint: Footprint, reach: number) => number} */
export function gapTo(point, footprint, reach) {
  if (!isNear(footprint, [point[0], point[1], point[0], point[1]], reach)) return Infinity;
  const { edges, radius, filled } = footprint;
  return (filled && encloses(edges, point) ? -1 : 1) * distanceTo(point, edges) - radius;
}

/** The footprint that is nearest to a point, if any is within reach. @type {<S extends Footprint>(footprints: S[], point: Point, reach: number) => S | undefined} */
export const footprintAt = (footprints, point, reach) =>
  lowest(footprints, (footprint) => gapTo(point, footprint, reach), reach);

/** The same, of some places and one footprint. @type {<P extends { at: Point }>(places: P[], footprint: Footprint, reach: number) => P | undefined} */
export const placeAt = (places, footprint, reach) =>
  lowest(places, ({ at }) => gapTo(at, footprint, reach), reach);

/** @type {(centre: Point, radius: number) => Footprint} */
export const discAt = (centre, radius) => footprintFrom([[centre, centre]], radius, false);

/** @type {(footprint: Footprint, by: Point) => Footprint} */
export function movedBy({ edges, radius, filled }, [dx, dy]) {
  /** @type {(point: Point) => Point} */
  const moved = ([x, y]) => [x + dx, y + dy];
  return footprintFrom(
    edges.map(([a, b]) => [moved(a), moved(b)]),
    radius,
    filled,
  );
}

/** The box of its surface. @param {Footprint} footprint */
export const extentOf = ({ edges, radius }) =>
  boxOf(edges.flat()).map((edge, i) => edge + (i < 2 ? -radius : radius));

/** Points all along its edges. @param {Footprint} footprint */
export const samplesOf = ({ edges }) =>
  edges.flatMap((edge) => (distance(...edge) > STEP ? resample(edge, STEP) : [edge[0]]));

/** How far two sink into each other, or less the gap between them. Beyond `reach` it may be -Infinity. @type {(one: Footprint, other: Footprint, reach?: number) => number} */
export function depthOf(one, other, reach = 0) {
  if (!isNear(other, one.box, one.radius + reach)) return -Infinity;
  /** @type {(a: Footprint, b: Footprint) => number} */
  const into = (a, b) =>
    samplesOf(a).reduce(
      (most, point) => Math.max(most, a.radius - gapTo(point, b, a.radius + reach)),
      -Infinity,
    );
  return Math.max(into(one, other), into(other, one));
}

/** The point of a footprint that is nearest to a point, which is itself if it lies inside. @type {(footprint: Footprint, point: Point) => Point} */
export function nearestIn(footprint, point) {
  const { edges, radius } = footprint;
  if (gapTo(point, footprint, 0) <= 0) return point;
  const [a, b] = lowest(edges, (edge) => distanceToSegment(...point, edge)) ?? edges[0];
  const along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1]);
  const foot = between(a, b, clamp(along / distance(a, b) ** 2 || 0, 0, 1));
  return between(foot, point, radius / distance(foot, point) || 0);
}
