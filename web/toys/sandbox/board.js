/** A drawing that has come alive: the world's things, and how to read a drawing back from them. */
import {
  boxOf,
  distance,
  edgesOf,
  lowest,
  pointsOf,
  segmentsOf,
  toLocal,
  toWorld,
} from '../../demo/pictures/polygons.js';
import { hingesOf } from './assemblies.js';
import { UNIT } from './drawing.js';
import { isFolded, simplifyRope } from './folds.js';
import { gapTo, nearestIn } from './footprints.js';
import { Flesh, placerOf } from './jellies.js';
import { ballMass, isClay, ROPE, SURROUNDINGS } from './materials.js';
import { drive, jointOptionsOf } from './motors.js';
import { Stone } from './stones.js';
import { Water } from './water.js';

/**
 * @import { Point, Segment } from '../../demo/pictures/polygons.js'
 * @import { World } from '../../demo/types.js'
 * @import { Drawing, Drive, Spot, Thing } from './drawing.js'
 * @import { Footprint } from './footprints.js'
 */

/**
 * A thing in the world.
 * @typedef {object} Item
 * @property {Thing} thing As it was made.
 * @property {any} handle As `world.remove` takes it.
 * @property {Flesh} [flesh] A jelly's.
 * @property {Stone} [stone] A stone's.
 * @property {import('./faces.js').Face} [face]
 *
 * @typedef {{ item: Item, particle: number, at: Point }} Anchor A stone has no nodes, and there `particle` is NONE.
 * @typedef {{ anchor: Anchor, place: Point }} Pin
 * @typedef {{ ends: Anchor[], length: number, rest: number, goal: number, particles: number[], spring: number }} Tie
 * @typedef {{ anchor: Anchor, other?: Item, drive: Drive, joint: any, motor?: import('./motors.js').Motor }} Hinge
 */

const NONE = -1;

/** m/s at which a string is reeled in to its length, and a pinned node brought to its pin. */
const REEL_SPEED = 1.2;
/** A spot stands for the nearest node, so a string may start this much too long, and stay so. */
const NODE_SLACK = 0.12;
/** How far a pin or a tie may move to stay with what is left of its thing. */
const REFASTEN_REACH = 0.25;
const ROPE_TOLERANCE = 0.008;

export class Board {
  /** Private, so that rewind does not copy them: it never goes back past an edit. @type {Item[]} */
  #items = [];
  /** @type {Pin[]} */
  pins = [];
  /** @type {Tie[]} */
  ties = [];
  /** A new array after each change. @type {Hinge[]} */
  hinges = [];
  /** Stones that have just been drawn, and the seconds for which they are still held up. */
  waiting = { items: /** @type {Item[]} */ ([]), seconds: 0 };
  water = new Water(this);

  /**
   * @param {World} world An empty one. It is left empty if the engine refuses a thing.
   * @param {Drawing} drawing
   */
  constructor(world, { width, height, things, pins, ties, hinges = [], taps = [], water = [] }) {
    this.world = world;
    this.bounds = [-width / 2, 0, width / 2, height];
    for (const [name, value] of Object.entries({ ...SURROUNDINGS, bounds: this.bounds })) {
      world.set(name, value);
    }
    /** @param {Spot} spot */
    const anchorOf = ({ thing, at }) => {
      const made = things[thing];
      const item = this.items[thing];
      if (item.stone) return { item, particle: NONE, at };
      const point = made.kind === 'jelly' ? placerOf(made)(at) : at;
      // Another part of a rope may lie on its end.
      const ends = made.kind === 'rope' ? this.endsOf(item) : [];
      const end = lowest(ends, (anchor) => distance(anchor.at, at), UNIT);
      return { ...(end ?? this.anchorOn(item, point)), at };
    };
    try {
      for (const thing of things) this.add(thing);
      // Clay may have a new mesh, and would be dented by a node that was brought to its pin.
      for (const pin of pins)
        this.pin(anchorOf(pin), isClay(things[pin.thing]) ? undefined : pin.place);
      for (const { ends, length } of ties) this.tie(ends.map(anchorOf), length);
      for (const hinge of hinges)
        this.hinge(anchorOf(hinge), this.items[hinge.other ?? NONE], hinge.drive);
      for (const tap of taps) this.water.addTap(tap);
      this.water.open(water);
    } catch (error) {
      if (this.water.liquid) world.remove(this.water.liquid);
      for (const item of this.items) this.remove(item);
      throw error;
    }
  }

  /** A new array after each change. */
  get items() {
    return this.#items;
  }

  get isEmpty() {
    return !(this.items.length || this.water.taps.length || this.water.count);
  }

  /** What the reader has made, where it is at this moment. @returns {Drawing} */
  get drawing() {
    const things = this.items.map((item) => this.#thingOf(item));
    /** @type {(anchor: Anchor) => Spot} */
    const spotOf = ({ item, particle, at }) => {
      const thing = this.items.indexOf(item);
      const now = things[thing];
      if (!('pose' in now)) return { thing, at: this.positionOf(particle) };
      const isReshaped = now.shape !== /** @type {typeof now} */ (item.thing).shape;
      return { thing, at: isReshaped ? toLocal(this.positionOf(particle), now.pose) : at };
    };
    return {
      width: 2 * this.bounds[2],
      height: this.bounds[3],
      things,
      pins: this.pins.map(({ anchor, place }) => ({ ...spotOf(anchor), place })),
      ties: this.ties.map(({ ends, length }) => ({ ends: ends.map(spotOf), length })),
      hinges: this.hinges.map(({ anchor, other, drive }) => ({
        ...spotOf(anchor),
        other: other && this.items.indexOf(other),
        drive,
      })),
      taps: this.water.taps.map((tap) => ({ ...tap })),
      water: this.water.squares,
    };
  }

  /** @type {(item: Item) => Thing} */
  #thingOf(item) {
    const { thing } = item;
    if (thing.kind === 'jelly') return /** @type {Flesh} */ (item.flesh).now;
    if (thing.kind === 'stone') return { ...thing, pose: /** @type {Stone} */ (item.stone).pose };
    if (thing.kind === 'ball') return { ...thing, centre: this.nodesOf(item)[0] };
    if (thing.kind === 'wall') return thing;
    return { ...thing, points: simplifyRope(this.nodesOf(item), ROPE_TOLERANCE) };
  }

  /** @type {(particle: number) => Point} */
  positionOf(particle) {
    const { positions } = this.world;
    return [positions[2 * particle], positions[2 * particle + 1]];
  }

  /** @type {(anchor: Anchor) => Point} */
  whereIs({ item, particle, at }) {
    return item.stone ? toWorld(at, item.stone.pose) : this.positionOf(particle);
  }

  /** @param {Item} item */
  nodesOf({ handle: { particle, first = particle, count = 1 } }) {
    return pointsOf(this.world.positions.subarray(2 * first, 2 * (first + count)));
  }

  /** Its edges are read when they are first asked for. @type {(item: Item) => Footprint & { item: Item }} */
  footprintOf(item) {
    const { thing, handle } = item;
    if (item.stone) return { item, ...item.stone.footprint };
    const read = () => {
      if (thing.kind === 'wall') return edgesOf([thing.points]);
      if (thing.kind === 'jelly') return edgesOf(handle.outlines.map(pointsOf));
      const nodes = this.nodesOf(item);
      return segmentsOf(thing.kind === 'ball' ? [nodes[0], nodes[0]] : nodes);
    };
    /** @type {Segment[] | undefined} */
    let edges;
    return {
      item,
      box: thing.kind === 'wall' ? boxOf(thing.points) : this.#boxOfNodes(item),
      radius: thing.kind === 'ball' ? thing.radius : thing.kind === 'rope' ? ROPE.radius : 0,
      filled: thing.kind === 'jelly' || thing.kind === 'wall',
      get edges() {
        edges ??= read();
        return edges;
      },
    };
  }

  /** @param {Item} item */
  #boxOfNodes({ handle: { particle, first = particle, count = 1 } }) {
    const { positions } = this.world;
    const box = [Infinity, Infinity, -Infinity, -Infinity];
    for (let i = 2 * first; i < 2 * (first + count); i++) {
      box[i & 1] = Math.min(box[i & 1], positions[i]);
      box[2 + (i & 1)] = Math.max(box[2 + (i & 1)], positions[i]);
    }
    return box;
  }

  /** @param {Thing} thing */
  add(thing) {
    const { world } = this;
    if (thing.kind === 'jelly') return this.adopt(Flesh.add(world, thing).item);
    if (thing.kind === 'stone') return this.adopt(new Stone(world, thing).item);
    let handle;
    if (thing.kind === 'ball') {
      const { centre, radius } = thing;
      const [[x, y], mass] = [centre, ballMass(radius)];
      handle = { particle: world.addParticle({ x, y, radius, mass, rolls: radius > 0 }) };
    } else if (thing.kind === 'wall') {
      handle = world.addPolygon(thing.points);
    } else {
      // A rope that was drawn in a loop or a fold could never get out of it.
      const selfContact = !isFolded(thing.points);
      handle = world.addRope({ ...ROPE, points: thing.points, pin: 'none', selfContact });
    }
    return this.adopt({ thing, handle });
  }

  /** For an item that the world has already. @param {Item} item */
  adopt(item) {
    this.#items = [...this.items, item];
    return item;
  }

  /** Its pins, ties and hinges go too. @param {Item} item */
  remove(item) {
    this.#unfasten([item]);
    this.world.remove(item.handle);
    this.forget(item);
  }

  /** For an item that the world no longer has. @param {Item} item */
  forget(item) {
    this.#items = this.items.filter((other) => other !== item);
    this.waiting.items = this.waiting.items.filter((other) => other !== item);
  }

  /** The node of an item, or the point of a stone, that is nearest to a point. @type {(item: Item, point: Point) => Anchor} */
  anchorOn(item, point) {
    const { stone } = item;
    if (stone)
      return { item, particle: NONE, at: toLocal(nearestIn(stone.footprint, point), stone.pose) };
    const particle = item.handle.particle ?? item.handle.nearest(...point);
    return { item, particle, at: item.flesh?.restOf(particle) ?? this.positionOf(particle) };
  }

  /** Of a rope. @type {(item: Item) => Anchor[]} */
  endsOf(item) {
    const { first, count } = item.handle;
    const ends = [first, first + count - 1];
    return ends.map((particle) => ({ item, particle, at: this.positionOf(particle) }));
  }

  /** Not for a stone, which is hinged to the board instead. @param {Anchor} anchor */
  pin(anchor, place = this.whereIs(anchor)) {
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
    if (ends[0].item === ends[1].item && ends[0].particle === ends[1].particle) return;
    const particles = ends.map((end) =>
      end.item.stone ? end.item.handle.anchor(...this.whereIs(end)) : end.particle,
    );
    const [a, b] = particles;
    const gap = distance(this.positionOf(a), this.positionOf(b));
    length ??= gap;
    const rest = Math.max(gap, length);
    const goal = rest < length + NODE_SLACK ? rest : length;
    const spring = this.world.addSpring({ a, b, rest, stiffness: Infinity, slack: true });
    this.ties.push({ ends, length, rest, goal, particles, spring });
  }

  /** @param {Tie} tie */
  untie(tie) {
    this.world.remove({ spring: tie.spring });
    for (const [i, particle] of tie.particles.entries()) {
      if (tie.ends[i].item.stone) this.world.remove({ particle });
    }
    this.ties = this.ties.filter((other) => other !== tie);
  }

  /** With no other item, it joins the anchor's to the board. @type {(anchor: Anchor, other: Item | undefined, drive: Drive) => void} */
  hinge(anchor, other, drive) {
    const joint = this.world.addHinge({
      a: anchor.item.handle,
      b: other?.handle,
      at: this.whereIs(anchor),
      ...jointOptionsOf(drive),
    });
    this.hinges = [...this.hinges, { anchor, other, drive, joint }];
  }

  /** @param {Hinge} hinge */
  unhinge(hinge) {
    this.world.remove(hinge.joint);
    this.hinges = this.hinges.filter((other) => other !== hinge);
  }

  /** Holds up the stones that wait, and some more, for this long. @type {(seconds: number, more?: Item[]) => void} */
  wait(seconds, more = []) {
    const items = [...this.waiting.items, ...more];
    for (const { handle } of seconds > 0 ? more : items) handle.set('pinned', seconds > 0);
    this.waiting = { items: seconds > 0 ? items : [], seconds };
  }

  /** Takes off the pins, ties and hinges of some items, and returns them. @param {Item[]} items */
  #unfasten(items) {
    const pins = this.pins.filter(({ anchor }) => items.includes(anchor.item));
    const ties = this.ties.filter(({ ends }) => ends.some(({ item }) => items.includes(item)));
    for (const pin of pins) this.unpin(pin);
    for (const tie of ties) this.untie(tie);
    const hinges = hingesOf(this, items);
    for (const hinge of hinges) this.unhinge(hinge);
    return { pins, ties, hinges };
  }

  /**
   * Lets `change` replace some items, and moves their pins, ties and hinges to what it returns.
   * @type {(items: Item[], change: (positions: Point[]) => Item[]) => void}
   */
  replace(items, change) {
    const { pins, ties, hinges } = this.#unfasten(items);
    const anchors = [
      ...[...pins, ...hinges].map(({ anchor }) => anchor),
      ...ties.flatMap(({ ends }) => ends),
    ];
    const places = new Map(anchors.map((anchor) => [anchor, this.whereIs(anchor)]));
    const heirs = change(pointsOf(this.world.positions));
    /** Stones that are hinged overlap, so their pieces cannot be told by their places. @param {Item} item */
    const heirsOf = ({ stone }) => heirs.filter((heir) => heir.stone?.parent === stone?.label);
    /** @param {Anchor} anchor */
    const moved = (anchor) => {
      if (this.items.includes(anchor.item)) return anchor;
      const point = /** @type {Point} */ (places.get(anchor));
      const choices = heirsOf(anchor.item).map((heir) => this.anchorOn(heir, point));
      return lowest(choices, (choice) => distance(this.whereIs(choice), point), REFASTEN_REACH);
    };
    for (const anchor of pins.map((pin) => moved(pin.anchor))) if (anchor) this.pin(anchor);
    for (const tie of ties) {
      const [a, b] = tie.ends.map(moved);
      if (a && b) this.tie([a, b], tie.length);
    }
    for (const { anchor, other, drive } of hinges) {
      const own = moved(anchor);
      if (!own) continue;
      const holders = !other || this.items.includes(other) ? [other] : heirsOf(other);
      const gapOf = (/** @type {Item | undefined} */ item) =>
        item ? gapTo(this.whereIs(own), this.footprintOf(item), Infinity) : 0;
      if (holders.length) this.hinge(own, lowest(holders, gapOf), drive);
    }
  }

  /** Before each tick. */
  tick() {
    const { items, seconds } = this.waiting;
    if (items.length) this.wait(seconds - this.world.get('dt'));
    drive(this);
    this.#reel();
    this.water.tick();
  }

  #reel() {
    const { world } = this;
    if (!this.ties.length && !this.pins.length) return;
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
