/** Springs that hold the pieces of one letter in their places. */
import { distance, lowest, pointsOf } from '../../demo/pictures/polygons.js';

/**
 * @import { Body } from '../../engine/jiggle.js'
 * @import { Point } from '../../demo/pictures/polygons.js'
 * @import { World } from '../../demo/types.js'
 */

/** @typedef {{ particle: number, at: Point, mass: number }} Node */

/** For all the springs at a node together, by its mass. Any more would need more than the fewest substeps. */
const PER_KILOGRAM = { stiffness: 5500, damping: 90 };
/** A node that is lighter than this part of its piece's heaviest could hold little. */
const LIGHTEST = 0.4;
const ANCHORS = 8;

/** A few nodes of a piece, far apart. @type {(world: World, body: Body) => Node[]} */
function anchorsOf(world, { first, count, centre }) {
  const masses = world.masses.subarray(first, first + count);
  const least = LIGHTEST * Math.max(...masses);
  const nodes = pointsOf(world.positions.subarray(2 * first, 2 * (first + count)))
    .map((at, i) => ({ particle: first + i, at, mass: masses[i] }))
    .filter(({ mass }) => mass >= least);
  /** @type {Node[]} */
  const anchors = [];
  while (anchors.length < Math.min(ANCHORS, nodes.length)) {
    const taken = anchors.length ? anchors.map(({ at }) => at) : [centre];
    const farthest = lowest(
      nodes,
      ({ at }) => -Math.min(...taken.map((other) => distance(at, other))),
    );
    anchors.push(/** @type {Node} */ (farthest));
  }
  return anchors;
}

/** Each piece is tied to the nearest of the heavier ones. @type {(world: World, bodies: Body[]) => Parameters<World['addSpring']>[0][]} */
export function tiesBetween(world, bodies) {
  const pieces = [...bodies]
    .sort((a, b) => b.mass - a.mass)
    .map((body) => ({ centre: body.centre, anchors: anchorsOf(world, body) }));
  const pairs = pieces.flatMap(({ centre, anchors }, i) => {
    const ends = lowest(pieces.slice(0, i), (other) => distance(other.centre, centre))?.anchors;
    // Two from each anchor make a triangle, which keeps its shape.
    return ends ? anchors.flatMap((a, k) => [k, k + 1].map((n) => [a, ends[n % ends.length]])) : [];
  });
  /** @param {Node} node */
  const shareOf = (node) => node.mass / pairs.filter((pair) => pair.includes(node)).length;
  return pairs.map(([a, b]) => {
    const mass = Math.min(shareOf(a), shareOf(b));
    const { stiffness, damping } = PER_KILOGRAM;
    return { a: a.particle, b: b.particle, stiffness: stiffness * mass, damping: damping * mass };
  });
}
