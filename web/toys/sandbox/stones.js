/** A stone of a drawing in the world: from its own frame to its place, and back. */
import { areaOf, edgesOf, pointsOf, toWorld } from '../../demo/pictures/polygons.js';
import { discAt, footprintFrom } from './footprints.js';
import { CRUMB, posed } from './jellies.js';
import { STONE, WHEEL } from './materials.js';
import { restate } from './mould.js';

/**
 * @import { Point, Pose } from '../../demo/pictures/polygons.js'
 * @import { World } from '../../demo/types.js'
 * @import { Item } from './board.js'
 */

/** Of a wheel, and otherwise 0. @param {Item} item */
export const radiusOf = ({ thing }) => (thing.kind === 'stone' ? thing.radius : 0);

/** @param {Item} item */
export const isWheel = (item) => radiusOf(item) > 0;

let made = 0;

export class Stone {
  /** Its own, which the engine hands on to its pieces. */
  label;
  /** For a piece, the label of the stone that it was cut from. @type {string | undefined} */
  parent;
  #body;
  #thing;
  /** Of mass, in its own frame. @type {Point} */
  #centre;

  /**
   * @param {World} world
   * @param {import('./drawing.js').Stone} thing
   */
  constructor(world, thing) {
    const { radius, shape, pose } = thing;
    const [outline, ...holes] = shape;
    /** @type {[number, number, number]} */
    const circle = [0, 0, radius];
    const form = radius ? { circle, friction: WHEEL.friction } : { outline, holes };
    this.label = `${radius ? WHEEL.hue : STONE.hue} stone ${++made}`;
    this.#thing = thing;
    this.#body = world.addSolid({ ...form, density: STONE.density, label: this.label });
    this.#centre = this.#body.centre;
    const [x, y] = toWorld(this.#centre, pose);
    this.#body.place({ x, y, angle: pose.angle });
  }

  /**
   * Makes a piece that the engine has just cut again, as a drawing can hold it; unless it is a crumb.
   * @type {(world: World, body: any) => Stone | undefined}
   */
  static adopt(world, body) {
    const { label, velocity, spin } = body;
    const rings = body.outlines.map(pointsOf);
    world.remove(body);
    const shape = areaOf(rings[0]) > CRUMB && restate(rings);
    if (!shape) return;
    const stone = new Stone(world, { kind: 'stone', radius: 0, ...posed(shape) });
    stone.parent = label;
    stone.#body.place({ vx: velocity[0], vy: velocity[1], spin });
    return stone;
  }

  /** @returns {Item} */
  get item() {
    return { thing: this.#thing, handle: this.#body, stone: this };
  }

  /** Of its own frame, at this moment. @returns {Pose} */
  get pose() {
    const [[u, v], angle] = [this.#body.centre, this.#body.angle % (2 * Math.PI)];
    const [x, y] = toWorld([-this.#centre[0], -this.#centre[1]], { x: u, y: v, angle });
    return { x, y, angle };
  }

  get footprint() {
    const [{ radius, shape }, { pose }] = [this.#thing, this];
    if (radius) return discAt([pose.x, pose.y], radius);
    const rings = shape.map((ring) => ring.map((point) => toWorld(point, pose)));
    return footprintFrom(edgesOf(rings), 0, true);
  }
}
