/** A board's water, the taps that pour it, and the plughole that keeps it from filling the board. */
import { clamp } from '../../demo/paint/pen.js';
import { distance, edgesOf, lowest, pointsOf } from '../../demo/pictures/polygons.js';
import { DrawingError, LIMITS, SQUARE } from './drawing.js';
import { footprintAt, footprintFrom } from './footprints.js';
import { WATER } from './materials.js';
import { mould } from './mould.js';
import { obstaclesOn } from './placing.js';
import { Squares } from './squares.js';

/**
 * @import { Point } from '../../demo/pictures/polygons.js'
 * @import { Board } from './board.js'
 * @import { Tap } from './drawing.js'
 */

/** In metres: how far a tap's mouth is below its middle, and its size to a finger. */
export const TAP_SIZE = { mouth: 0.2, radius: 0.2 };
/** A tap pours a drop a tick, in each of this many columns in turn, at the speed that leaves a spacing between them. */
const COLUMNS = 2;
/** Above this many drops, a running tap pulls the plug. The rest of the limit is left for the pen. */
export const BRIM = 1200;
/** Metres round the plughole from which it takes water. */
export const PLUGHOLE = 0.14;
/** Ticks for which it stays in sight after it last took any. */
const GURGLE = 45;

/** Rewind puts back what is public here. */
export class Water {
  /** The engine's liquid, once there has been any water or a tap. @type {any} */
  liquid;
  /** @type {Tap[]} */
  taps = [];
  ticks = 0;
  /** While the plug is out: where, and the tick at which water last ran out. @type {{ x: number, used: number } | undefined} */
  plughole;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** Of drops. @returns {number} */
  get count() {
    return this.liquid?.count ?? 0;
  }

  get #drops() {
    return this.count ? pointsOf(this.liquid.positions) : [];
  }

  /** Of each tap, and of a drop half way up the water. */
  get places() {
    const drops = this.#drops.sort((a, b) => a[1] - b[1]);
    return [...this.taps.map(({ at }) => at), ...drops.splice(drops.length >> 1, 1)];
  }

  get #footprints() {
    return obstaclesOn(this.#board, [], /./);
  }

  /** @param {number} [clearance] */
  #squares(clearance) {
    return new Squares(this.#board.bounds, this.#footprints, clearance);
  }

  /** Those that it fills at this moment, in order. */
  get squares() {
    const shared = this.count ? this.#squares().share(this.#drops) : [];
    return shared.filter((square) => square !== undefined).sort((a, b) => a - b);
  }

  #connect() {
    this.liquid ??= this.#board.world.addLiquid({ ...WATER, spacing: SQUARE, label: 'water' });
    return this.liquid;
  }

  /** Puts each drop in a square of its own. @type {(squares: Squares, drops: Point[], velocities?: Point[]) => void} */
  #lay(squares, drops, velocities = []) {
    for (const [i, square] of squares.share(drops).entries()) {
      if (square === undefined) continue;
      const [[x, y], [vx, vy] = [0, 0]] = [squares.middleOf(square), velocities[i]];
      this.#connect().add({ x, y, vx, vy });
    }
  }

  /** Takes a drawing's water. Things open a little off where they were, so it may lie closer to them. @param {number[]} filled */
  open(filled) {
    if (!filled.length) return;
    const squares = this.#squares(0);
    this.#lay(
      squares,
      filled.map((square) => squares.middleOf(square)),
    );
  }

  /** Fills a stroke's shape where it is dry, as far as the limit allows. Returns whether it added any. @param {Point[]} stroke */
  draw(stroke) {
    const squares = this.#squares();
    // The squares beside a drop would be too near it.
    const near = [-0.49 * SQUARE, 0.49 * SQUARE];
    const wet = new Set(
      this.#drops.flatMap(([x, y]) =>
        near.flatMap((u) => near.map((v) => squares.at(x + u, y + v))),
      ),
    );
    const dry = mould(stroke, 'jelly', [], this.#board.bounds)
      .flatMap((shape) => squares.within(footprintFrom(edgesOf(shape), 0, true)))
      .filter((square) => !wet.has(square))
      .slice(0, LIMITS.drops - this.count);
    this.#lay(
      squares,
      dry.map((square) => squares.middleOf(square)),
    );
    return dry.length > 0;
  }

  /** If a thing has been put where water was, the water rises round it. Returns whether it did. */
  makeWay() {
    const drops = this.#drops;
    if (!drops.length) return false;
    const [squares, footprints] = [this.#squares(), this.#footprints];
    /** @param {Point} drop */
    const isBuried = (drop) =>
      !squares.isOpen(squares.at(...drop)) && footprintAt(footprints, drop, 0);
    if (!drops.some(isBuried)) return false;
    const velocities = pointsOf(this.liquid.velocities);
    const box = this.#board.bounds.map((edge, i) => edge + (i < 2 ? -1 : 1));
    this.liquid.drain({ box });
    this.#lay(squares, drops, velocities);
    return true;
  }

  /** Whether there is any within reach of a point. @type {(point: Point, reach?: number) => boolean} */
  isAt([x, y], reach = SQUARE) {
    const xy = this.count ? this.liquid.positions : [];
    for (let i = 0; i < xy.length; i += 2) {
      if ((xy[i] - x) ** 2 + (xy[i + 1] - y) ** 2 < reach * reach) return true;
    }
    return false;
  }

  /** Returns whether there was any. @type {(point: Point, radius: number) => boolean} */
  mop(point, radius) {
    return this.isAt(point, radius) && this.liquid.drain({ circle: [...point, radius] }) > 0;
  }

  /** @param {Tap} tap */
  addTap({ at, isOn }) {
    if (this.taps.length >= LIMITS.taps) throw new DrawingError('taps', LIMITS.taps);
    this.#connect();
    this.taps.push({ at, isOn });
  }

  /** The nearest place to a point at which a tap can be seen whole, and can pour. @type {(point: Point) => Point} */
  placeForTap([x, y]) {
    const [left, , right, top] = this.#board.bounds;
    return [clamp(x, left + 0.35, right - 0.15), clamp(y, 2 * TAP_SIZE.mouth, top - 0.3)];
  }

  /** @param {Tap} tap */
  removeTap(tap) {
    this.taps = this.taps.filter((other) => other !== tap);
  }

  /** @type {(point: Point, reach: number) => Tap | undefined} */
  tapAt(point, reach) {
    return lowest(this.taps, ({ at }) => distance(at, point), TAP_SIZE.radius + reach / 2);
  }

  /** Before each tick. */
  tick() {
    const running = this.taps.filter(({ isOn }) => isOn);
    this.ticks++;
    if (running.length && this.count > BRIM) this.#runOut(running[0]);
    if (this.plughole && this.ticks - this.plughole.used > GURGLE) this.plughole = undefined;
    for (const tap of running) this.#pour(tap);
  }

  /** A tap waits while the board is full, or while water or a thing stops its mouth. @param {Tap} tap */
  #pour({ at }) {
    const { world, bounds } = this.#board;
    const x = at[0] + ((this.ticks % COLUMNS) - (COLUMNS - 1) / 2) * SQUARE;
    const y = at[1] - TAP_SIZE.mouth;
    const isOnBoard = Math.abs(x) < bounds[2] && y > 0 && y < bounds[3];
    if (!isOnBoard || this.count >= LIMITS.drops || this.isAt([x, y], 0.8 * SQUARE)) return;
    if (world.within({ circle: [x, y, 0.3 * SQUARE] }).length) return;
    this.liquid.add({ x, y, vy: -SQUARE / (COLUMNS * world.get('dt')) });
  }

  /** The plughole opens under water that lies on the floor, as far from a tap as there is any. @param {Tap} tap */
  #runOut({ at }) {
    if (!this.plughole) {
      if (this.ticks % GURGLE) return;
      const onFloor = this.#drops.filter(([, y]) => y < SQUARE);
      const inside = this.#board.bounds[2] - 3 * PLUGHOLE;
      const [x] = lowest(onFloor, ([u]) => (Math.abs(u) < inside ? -Math.abs(u - at[0]) : 0)) ?? [];
      if (x === undefined) return;
      this.plughole = { x, used: this.ticks };
    }
    if (this.mop([this.plughole.x, 0], PLUGHOLE)) this.plughole.used = this.ticks;
  }
}
