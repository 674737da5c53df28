/** A stroke of the hand that cuts each jelly as it comes out of it. */
import { between, distance } from '../../demo/pictures/polygons.js';

/**
 * @import { Point } from '../../demo/pictures/polygons.js'
 * @import { World } from '../../demo/types.js'
 */

// In metres.
/** A shorter stroke is a tap that slipped. */
const SHORTEST = 0.15;
const STEP = 0.05;
/** In m/s. Pieces spring apart, so that the cut shows. */
const PARTING = { speed: 0.7, hop: 0.8 };

export class Knife {
  /** Since it was last in the open. @type {Point[]} */
  stroke = [];
  #world;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
  }

  /** @param {Point} point */
  #isInJelly(point) {
    return this.#world.bodies.some((body) => body === this.#world.pick(...point, 0));
  }

  /** The first point in the open, going on from an end of the stroke. @type {(end: Point, start: Point) => Point} */
  #beyond(end, start) {
    let point = end;
    for (let gone = STEP; this.#isInJelly(point); gone += STEP) {
      point = between(end, start, -gone / distance(end, start));
    }
    return point;
  }

  /** @type {(from: Point, to: Point) => void} */
  move(from, to) {
    if (!this.stroke.length) this.stroke.push(from);
    this.stroke.push(to);
    if (this.#isInJelly(to)) return;
    this.finish();
    this.stroke = [to];
  }

  /** A stroke that begins or ends inside a jelly is carried on through it. */
  finish() {
    const stroke = this.drop();
    const [first, last] = [stroke[0], stroke[stroke.length - 1]];
    if (stroke.length < 2) return;
    const length = distance(first, last);
    if (!length || (length < SHORTEST && (this.#isInJelly(first) || this.#isInJelly(last)))) return;
    const pieces = this.#world.cut([
      this.#beyond(first, last),
      ...stroke,
      this.#beyond(last, first),
    ]);
    const [nx, ny] = [(first[1] - last[1]) / length, (last[0] - first[0]) / length];
    for (const piece of pieces) {
      const [x, y] = piece.centre;
      const speed = PARTING.speed * Math.sign((x - first[0]) * nx + (y - first[1]) * ny);
      piece.push(piece.mass * speed * nx, piece.mass * (speed * ny + PARTING.hop));
    }
  }

  /** Forgets the stroke, and returns it. */
  drop() {
    return this.stroke.splice(0);
  }
}
