/** The room that things take, and how far a point is from it. */
import { boxOf, distanceTo, encloses, lowest } from '../../demo/pictures/polygons.js';

/** @import { Point, Segment } from '../../demo/pictures/polygons.js' */

/**
 * All within `radius` of its edges, and what they enclose if it is filled. The edges lie in `box`,
 * and may be costly to ask for.
 * @typedef {{ readonly edges: Segment[], box: number[], radius: number, filled: boolean }} Solid
 */

/** @type {(edges: Segment[], radius: number, filled: boolean) => Solid} */
export const solidFrom = (edges, radius, filled) => ({
  edges,
  box: boxOf(edges.flat()),
  radius,
  filled,
});

/** Whether a solid may come within `reach` of a box. @type {(solid: Solid, box: number[], reach: number) => boolean} */
export const isNear = ({ box, radius }, other, reach) =>
  Math.max(box[0] - other[2], box[1] - other[3], other[0] - box[2], other[1] - box[3], 0) <=
  radius + Math.max(reach, 0);

/** From a point to a solid's surface, negative inside. Beyond `reach` it may be Infinity. @type {(point: Point, solid: Solid, reach: number) => number} */
function gapTo(point, solid, reach) {
  if (!isNear(solid, [point[0], point[1], point[0], point[1]], reach)) return Infinity;
  const { edges, radius, filled } = solid;
  return (filled && encloses(edges, point) ? -1 : 1) * distanceTo(point, edges) - radius;
}

/** The solid that is nearest to a point, if any is within reach. @type {<S extends Solid>(solids: S[], point: Point, reach: number) => S | undefined} */
export const solidAt = (solids, point, reach) =>
  lowest(solids, (solid) => gapTo(point, solid, reach), reach);

/** The same, of some places and one solid. @type {<P extends { at: Point }>(places: P[], solid: Solid, reach: number) => P | undefined} */
export const placeAt = (places, solid, reach) =>
  lowest(places, ({ at }) => gapTo(at, solid, reach), reach);
