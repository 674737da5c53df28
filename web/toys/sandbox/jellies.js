/** A jelly of a drawing in the world: from its rest shape to its place, and back. */
import {
  areaOf,
  boxOf,
  distance,
  lowest,
  pointsOf,
  toLocal,
  toWorld,
} from '../../demo/pictures/polygons.js';
import { bender, bendFitter } from './bend.js';
import { UNIT } from './drawing.js';
import { placeFace } from './faces.js';
import { isClay, recipeOf, sizeOf } from './materials.js';
import { restate } from './mould.js';

/**
 * @import { Body } from '../../engine/jiggle.js'
 * @import { Point, Pose, Shape } from '../../demo/pictures/polygons.js'
 * @import { World } from '../../demo/types.js'
 * @import { Jelly } from './drawing.js'
 */

/** m². A smaller piece of a cut jelly could not be seen. */
export const CRUMB = 0.002;

/** @type {(world: World, body: Body) => Point[]} */
const nodesOf = ({ positions }, { first, count }) =>
  pointsOf(positions.subarray(2 * first, 2 * (first + count)));

/** @type {(world: World, body: Body, nodes: Point[]) => void} */
function putNodes(world, { first }, nodes) {
  for (const [i, [x, y]] of nodes.entries()) world.setParticle(first + i, { x, y });
}

/** A number that two nodes share only if they lie on each other. @param {Point} node */
const keyOf = (node) => node[0] + Math.PI * node[1];

/** The middle of a shape, as a drawing can hold it. @type {(shape: Shape) => Pose} */
function middleOf([outline]) {
  const [left, bottom, right, top] = boxOf(outline);
  const [x, y] = [left + right, bottom + top].map((sum) => Math.round(sum / 2 / UNIT) * UNIT);
  return { x, y, angle: 0 };
}

/** A shape in the world, as one about its own middle. @type {(shape: Shape) => Pick<Jelly, 'pose' | 'shape'>} */
export function posed(shape) {
  const pose = middleOf(shape);
  return { pose, shape: shape.map((ring) => ring.map((point) => toLocal(point, pose))) };
}

/** Nothing in it changes with time. It is all private, so that rewind need not copy it. */
export class Flesh {
  #world;
  #body;
  #thing;
  /** At rest, in its own frame. */
  #nodes;
  #rim;
  #centre;
  /** Its pose's angle, less its body's. */
  #turn;
  #face;
  /** @type {ReturnType<typeof bendFitter> | undefined} */
  #fit;

  /**
   * Takes in a body that lies at rest.
   * @param {World} world
   * @param {Body} body
   * @param {Jelly} thing
   * @param {Pose} [frame] Where its own frame is meanwhile.
   */
  constructor(world, body, thing, frame = { x: 0, y: 0, angle: 0 }) {
    /** @param {Point} point */
    const own = (point) => toLocal(point, frame);
    this.#world = world;
    this.#body = body;
    this.#thing = thing;
    this.#nodes = nodesOf(world, body).map(own);
    const rings = body.outlines.map((ring) => pointsOf(ring).map(own));
    this.#rim = rings.flat();
    this.#centre = own(body.centre);
    this.#turn = -body.angle;
    this.#face = placeFace(rings, 0);
  }

  /** It is meshed before it is posed, so that its pins and ties find the same nodes every time. @type {(world: World, thing: Jelly) => Flesh} */
  static add(world, thing) {
    const [outline, ...holes] = thing.shape;
    const body = world.addJelly({ outline, holes, ...recipeOf(thing) });
    const flesh = new Flesh(world, body, thing);
    putNodes(world, body, flesh.#nodes.map(placerOf(thing)));
    return flesh;
  }

  /**
   * Takes in a piece that the engine has just cut, or removes it if it is only a crumb. Each of its
   * nodes is a copy of one of its parent's, so its rest shape is known however it is squashed.
   * @param {World} world
   * @param {Body} body
   * @param {Flesh[]} parents Those that it may have come from.
   * @param {Point[]} positions The world's, before the cut.
   */
  static adopt(world, body, parents, positions) {
    const nodes = nodesOf(world, body);
    const kin = parents.map((parent) => {
      const { first, count } = parent.#body;
      const was = new Map(positions.slice(first, first + count).map((at, i) => [keyOf(at), i]));
      return { parent, copied: nodes.map((at) => was.get(keyOf(at))) };
    });
    const strays = (/** @type {(typeof kin)[number]} */ { copied }) =>
      copied.filter((i) => i === undefined).length;
    const { parent, copied } = lowest(kin, strays) ?? kin[0];
    /** Beside a small hole, a node may be a new one. @param {Point} node */
    const nearest = (node) =>
      lowest([...parent.#nodes.keys()], (i) => distance(positions[parent.#body.first + i], node)) ??
      0;
    putNodes(
      world,
      body,
      nodes.map((node, i) => parent.#nodes[copied[i] ?? nearest(node)]),
    );
    const rings = body.outlines.map(pointsOf);
    const shape = areaOf(rings[0]) > CRUMB && restate(rings);
    if (!shape) return void world.remove(body);
    const { kind, material, colour } = parent.#thing;
    const thing = { kind, material, colour, size: sizeOf(parent.#thing), ...posed(shape) };
    const flesh = new Flesh(world, body, thing, thing.pose);
    putNodes(world, body, nodes);
    return flesh;
  }

  /** @returns {import('./board.js').Item} */
  get item() {
    return { thing: this.#thing, handle: this.#body, face: this.#face, flesh: this };
  }

  /** Where a node rests, in its own frame. @param {number} particle */
  restOf(particle) {
    return this.#nodes[particle - this.#body.first];
  }

  /** As it is at this moment. @returns {Jelly} */
  get now() {
    const body = this.#body;
    const [[u, v], angle] = [body.centre, (this.#turn + body.angle) % (2 * Math.PI)];
    const [x, y] = toWorld([-this.#centre[0], -this.#centre[1]], { x: u, y: v, angle });
    const pose = { x, y, angle };
    const moved = [...body.outlines.flatMap(pointsOf), ...nodesOf(this.#world, body)];
    const rim = this.#rim;
    this.#fit ??= bendFitter(this.#thing.shape[0], [...rim, ...this.#nodes], rim.length);
    const bend = this.#fit(moved.map((point) => toLocal(point, pose)));
    // Dented clay rests in the shape that it now has.
    const dented =
      bend.length > 0 &&
      isClay(this.#thing) &&
      restate(body.outlines.map((ring) => pointsOf(ring).map((point) => toLocal(point, pose))));
    return { ...this.#thing, pose, ...(dented ? { shape: dented, bend: [] } : { bend }) };
  }
}

/** From a jelly's rest shape into the world. @type {(jelly: Jelly) => (point: Point) => Point} */
export function placerOf({ shape, bend, pose }) {
  const bent = bender(shape[0], bend);
  return (point) => toWorld(bent(point), pose);
}
