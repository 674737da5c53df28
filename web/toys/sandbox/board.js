/** A drawing that has come alive: the world's things, and how to read a drawing back from them. */
import {
  distance,
  edgesOf,
  lowest,
  pointsOf,
  segmentsOf,
  selfCrossings,
  simplify,
  toLocal,
  toWorld,
} from '../../demo/pictures/polygons.js';
import { placeFace } from './faces.js';
import { ballMass, ROPE, recipeOf, SURROUNDINGS } from './materials.js';

/**
 * @import { Body } from '../../engine/jiggle.js'
 * @import { Point, Pose } from '../../demo/pictures/polygons.js'
 * @import { World } from '../../demo/types.js'
 * @import { Drawing, Jelly, Spot, Thing } from './drawing.js'
 * @import { Solid } from './mould.js'
 */

/**
 * A thing in the world.
 * @typedef {object} Item
 * @property {Thing} thing As it was made.
 * @property {any} handle As `world.remove` takes it.
 * @property {Point} [centre] A jelly's centre of mass, in its own frame.
 * @property {number} [turn] Its pose's angle, less its body's.
 * @property {import('./faces.js').Face} [face]
 *
 * @typedef {{ item: Item, particle: number, at: Point }} Anchor
 * @typedef {{ anchor: Anchor, place: Point }} Pin
 * @typedef {{ ends: Anchor[], length: number, rest: number, goal: number, spring: number }} Tie
 */

/** m/s at which a string is reeled in to its length, and a pinned node brought to its pin. */
const REEL_SPEED = 1.2;
/** A spot stands for the nearest node, so a string may start this much too long, and stay so. */
const NODE_SLACK = 0.12;
/** How far a pin or a tie may move to stay with what is left of its thing. */
const REFASTEN_REACH = 0.25;
const ROPE_TOLERANCE = 0.008;

export class Board {
  /** @type {Item[]} */
  items = [];
  /** @type {Pin[]} */
  pins = [];
  /** @type {Tie[]} */
  ties = [];

  /**
   * @param {World} world An empty one.
   * @param {Drawing} drawing
   */
  constructor(world, { width, height, things, pins, ties }) {
    this.world = world;
    this.bounds = [-width / 2, 0, width / 2, height];
    for (const [name, value] of Object.entries({ ...SURROUNDINGS, bounds: this.bounds })) {
      world.set(name, value);
    }
    const items = things.map((thing) => this.add(thing));
    /** @param {Spot} spot */
    const anchorOf = ({ thing, at }) => {
      const made = things[thing];
      const point = made.kind === 'jelly' ? toWorld(at, made.pose) : at;
      return { ...this.anchorOn(items[thing], point), at };
    };
    for (const pin of pins) this.pin(anchorOf(pin), pin.place);
    for (const { ends, length } of ties) this.tie(ends.map(anchorOf), length);
  }

  /** What the reader has made, where it is at this moment. @returns {Drawing} */
  get drawing() {
    /** @type {(anchor: Anchor) => Spot} */
    const spotOf = ({ item, particle, at }) => ({
      thing: this.items.indexOf(item),
      at: item.thing.kind === 'jelly' ? at : this.positionOf(particle),
    });
    return {
      width: 2 * this.bounds[2],
      height: this.bounds[3],
      things: this.items.map((item) => this.#thingOf(item)),
      pins: this.pins.map(({ anchor, place }) => ({ ...spotOf(anchor), place })),
      ties: this.ties.map(({ ends, length }) => ({ ends: ends.map(spotOf), length })),
    };
  }

  /** @type {(item: Item) => Thing} */
  #thingOf(item) {
    const { thing } = item;
    if (thing.kind === 'jelly') return { ...thing, pose: this.#poseOf(item) };
    if (thing.kind === 'ball') return { ...thing, centre: this.nodesOf(item)[0] };
    if (thing.kind === 'wall') return thing;
    return { ...thing, points: simplify(this.nodesOf(item), ROPE_TOLERANCE) };
  }

  /** @type {(item: Item) => Pose} */
  #poseOf({ handle, centre = [0, 0], turn = 0 }) {
    const angle = (turn + handle.angle) % (2 * Math.PI);
    const [x, y] = toWorld([-centre[0], -centre[1]], {
      x: handle.centre[0],
      y: handle.centre[1],
      angle,
    });
    return { x, y, angle };
  }

  /** @type {(particle: number) => Point} */
  positionOf(particle) {
    const { positions } = this.world;
    return [positions[2 * particle], positions[2 * particle + 1]];
  }

  /** @param {Item} item */
  nodesOf({ handle: { particle, first = particle, count = 1 } }) {
    return pointsOf(this.world.positions.subarray(2 * first, 2 * (first + count)));
  }

  /** @type {(item: Item) => Solid & { item: Item }} */
  solidOf(item) {
    const { thing, handle } = item;
    if (thing.kind === 'jelly' || thing.kind === 'wall') {
      const shape = thing.kind === 'jelly' ? handle.outlines.map(pointsOf) : [thing.points];
      return { item, edges: edgesOf(shape), radius: 0, filled: true };
    }
    const nodes = this.nodesOf(item);
    return thing.kind === 'ball'
      ? { item, edges: [[nodes[0], nodes[0]]], radius: thing.radius, filled: false }
      : { item, edges: segmentsOf(nodes), radius: ROPE.radius, filled: false };
  }

  /** @param {Thing} thing */
  add(thing) {
    const { world } = this;
    if (thing.kind === 'jelly') {
      // It is meshed before it is posed, so that its pins and ties find the same nodes every time.
      const [outline, ...holes] = thing.shape;
      const body = world.addJelly({ outline, holes, ...recipeOf(thing) });
      for (const [i, node] of this.nodesOf({ thing, handle: body }).entries()) {
        const [x, y] = toWorld(node, thing.pose);
        world.setParticle(body.first + i, { x, y });
      }
      return this.adopt(thing, body);
    }
    let handle;
    if (thing.kind === 'ball') {
      const { centre, radius } = thing;
      const [[x, y], mass] = [centre, ballMass(radius)];
      handle = { particle: world.addParticle({ x, y, radius, mass, rolls: radius > 0 }) };
    } else if (thing.kind === 'wall') {
      handle = world.addPolygon(thing.points);
    } else {
      // A rope that was drawn in a loop could never get out of it.
      const selfContact = !selfCrossings(thing.points).length;
      handle = world.addRope({ ...ROPE, points: thing.points, pin: 'none', selfContact });
    }
    /** @type {Item} */
    const item = { thing, handle };
    this.items.push(item);
    return item;
  }

  /** Takes in a body that has the shape and the pose of a jelly. @type {(thing: Jelly, body: Body) => Item} */
  adopt(thing, body) {
    const item = {
      thing,
      handle: body,
      centre: toLocal([body.centre[0], body.centre[1]], thing.pose),
      turn: thing.pose.angle - body.angle,
      face: placeFace(body.outlines.map(pointsOf), thing.pose.angle),
    };
    this.items.push(item);
    return item;
  }

  /** Its pins and ties go too. @param {Item} item */
  remove(item) {
    this.#unfasten([item]);
    this.world.remove(item.handle);
    this.forget(item);
  }

  /** For an item that the world no longer has. @param {Item} item */
  forget(item) {
    this.items = this.items.filter((other) => other !== item);
  }

  /** The node of an item that is nearest to a point. @type {(item: Item, point: Point) => Anchor} */
  anchorOn(item, point) {
    const particle = item.handle.particle ?? item.handle.nearest(...point);
    const at = this.positionOf(particle);
    return { item, particle, at: item.centre ? toLocal(at, this.#poseOf(item)) : at };
  }

  /** @param {Anchor} anchor */
  pin(anchor, place = this.positionOf(anchor.particle)) {
    if (this.pins.some((pin) => pin.anchor.particle === anchor.particle)) return;
    this.world.setParticle(anchor.particle, { pinned: true });
    this.pins.push({ anchor, place });
  }

  /** @param {Pin} pin */
  unpin(pin) {
    this.world.setParticle(pin.anchor.particle, { pinned: false });
    this.pins = this.pins.filter((other) => other !== pin);
  }

  /**
   * Joins two anchors by a string. One that is shorter than the gap is reeled in, without a jerk.
   * @param {Anchor[]} ends
   * @param {number} [length] By default, the gap.
   */
  tie(ends, length) {
    const [a, b] = ends.map(({ particle }) => particle);
    if (a === b) return;
    const gap = distance(this.positionOf(a), this.positionOf(b));
    length ??= gap;
    const rest = Math.max(gap, length);
    const goal = rest < length + NODE_SLACK ? rest : length;
    const spring = this.world.addSpring({ a, b, rest, stiffness: Infinity, slack: true });
    this.ties.push({ ends, length, rest, goal, spring });
  }

  /** @param {Tie} tie */
  untie(tie) {
    this.world.remove({ spring: tie.spring });
    this.ties = this.ties.filter((other) => other !== tie);
  }

  /** Takes off the pins and ties of some items, and returns them. @param {Item[]} items */
  #unfasten(items) {
    const pins = this.pins.filter(({ anchor }) => items.includes(anchor.item));
    const ties = this.ties.filter(({ ends }) => ends.some(({ item }) => items.includes(item)));
    for (const pin of pins) this.unpin(pin);
    for (const tie of ties) this.untie(tie);
    return { pins, ties };
  }

  /**
   * Lets `change` replace some items, and moves their pins and ties to what it returns.
   * @type {(items: Item[], change: () => Item[]) => void}
   */
  replace(items, change) {
    const { pins, ties } = this.#unfasten(items);
    const before = pointsOf(this.world.positions);
    const heirs = change();
    /** @param {Anchor} anchor */
    const moved = (anchor) => {
      if (this.items.includes(anchor.item)) return anchor;
      const point = before[anchor.particle];
      const anchors = heirs.map((heir) => this.anchorOn(heir, point));
      const gapOf = (/** @type {Anchor} */ { particle }) =>
        distance(this.positionOf(particle), point);
      return lowest(anchors, gapOf, REFASTEN_REACH);
    };
    for (const anchor of pins.map((pin) => moved(pin.anchor))) if (anchor) this.pin(anchor);
    for (const tie of ties) {
      const [a, b] = tie.ends.map(moved);
      if (a && b) this.tie([a, b], tie.length);
    }
  }

  /** Before each tick. */
  reel() {
    const { world } = this;
    const stride = REEL_SPEED * world.get('dt');
    for (const tie of this.ties) {
      if (tie.rest <= tie.goal) continue;
      tie.rest = Math.max(tie.rest - stride, tie.goal);
      world.setSpring(tie.spring, { rest: tie.rest });
    }
    const places = this.pins.map(({ anchor }) => this.positionOf(anchor.particle));
    for (const [i, { anchor, place }] of this.pins.entries()) {
      const [[x, y], gap] = [places[i], distance(places[i], place)];
      if (gap < 1e-4) continue;
      const part = Math.min(stride / gap, 1);
      world.setParticle(anchor.particle, {
        x: x + part * (place[0] - x),
        y: y + part * (place[1] - y),
      });
    }
  }
}
