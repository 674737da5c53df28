/** Where everything in a world is at one time, and the picture between two such times. */

/** @import { Mark, Scene, World } from '../types.js' */

/**
 * @typedef {object} Frame
 * @property {number} time
 * @property {Scene['view']} view
 * @property {Float32Array} positions NaN for a particle that was removed.
 * @property {Float32Array} angles
 * @property {Map<any, Float32Array[]>} outlines Of each body and obstacle; none for a rope or cloth.
 * @property {Mark[]} marks The pen's.
 */

/** What moves further than this part of the view's width between two frames has jumped. */
const JUMP = 0.2;

/** @type {(world: World, view: Scene['view'], marks: Mark[]) => Frame} */
export function takeFrame(world, view, marks) {
  const { masses } = world;
  /** @type {Frame['outlines']} */
  const outlines = new Map();
  for (const obstacle of world.obstacles)
    outlines.set(obstacle, [Float32Array.from(obstacle.points.flat())]);
  for (const body of world.bodies) outlines.set(body, body.kind === 'jelly' ? body.outlines : []);
  const positions = world.positions.slice();
  for (let i = 0; i < masses.length; i++)
    if (!masses[i]) positions.fill(Number.NaN, 2 * i, 2 * i + 2);
  return {
    time: world.time,
    view,
    positions,
    angles: world.angles.slice(),
    outlines,
    marks,
  };
}

/**
 * What is new, or has jumped, is shown where it is now.
 * @type {(before: Frame, after: Frame, part: number) => Frame}
 */
export function blendFrames(before, after, part) {
  const longest = JUMP * (after.view[2] - after.view[0]);
  /** @type {<T extends number[] | Float32Array>(from: T | undefined, to: T, limit?: number) => T} */
  function mix(from, to, limit = longest) {
    const mixed = /** @type {typeof to} */ (to.slice());
    for (let i = 0; from && i < to.length; i++) {
      const change = to[i] - from[i];
      if (Math.abs(change) < limit) mixed[i] = from[i] + part * change;
    }
    return mixed;
  }
  /** The pen's marks have no names, so they are paired by their order. @type {(mark: Mark, i: number) => Mark} */
  function mixMark(mark, i) {
    const old = before.marks[i];
    if (old?.kind !== mark.kind || old.quantity !== mark.quantity) return mark;
    // A line that has grown is drawn out from its old end.
    const end = old.numbers.length - 2;
    const from = mark.numbers.map((_, k) => old.numbers[k] ?? old.numbers[end + (k % 2)]);
    return { ...mark, numbers: mix(from, mark.numbers) };
  }
  return {
    time: after.time,
    view: mix(before.view, after.view),
    positions: mix(before.positions, after.positions),
    angles: mix(before.angles, after.angles, Math.PI),
    outlines: new Map(
      [...after.outlines].map(([thing, rings]) => [
        thing,
        rings.map((ring, i) => mix(before.outlines.get(thing)?.[i], ring)),
      ]),
    ),
    marks: after.marks.map(mixMark),
  };
}
