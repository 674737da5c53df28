/**
 * Water as a drawing holds it: a drop in each of some squares of the board. A pool is then a few runs
 * of squares, and not a drop is gained or lost however often it is written and read.
 */
import { clamp } from '../../demo/paint/pen.js';
import { lowest } from '../../demo/pictures/polygons.js';
import { SQUARE, squaresOn } from './drawing.js';
import { depthsIn, rubOut } from './mould.js';

/**
 * @import { Point } from '../../demo/pictures/polygons.js'
 * @import { Footprint } from './footprints.js'
 */

/** Metres from a thing, within which the middle of a square is no place for a drop. */
const CLEARANCE = 0.4 * SQUARE;

export class Squares {
  /** Its values are how far each square's middle is clear of things; 0 or less if it is not. @type {import('../../demo/pictures/trace.js').Grid} */
  #grid;

  /**
   * @param {number[]} bounds The board's.
   * @param {Footprint[]} footprints What is in the way.
   */
  constructor(bounds, footprints, clearance = CLEARANCE) {
    const { columns, rows } = squaresOn(2 * bounds[2], bounds[3]);
    const values = new Float32Array(columns * rows).fill(SQUARE);
    const corner = /** @type {Point} */ ([(-columns * SQUARE) / 2, 0]);
    this.#grid = { values, columns, rows, corner, step: [SQUARE, SQUARE] };
    rubOut(this.#grid, footprints, bounds, clearance);
  }

  /** @param {number} square */
  isOpen(square) {
    return this.#grid.values[square] > 0;
  }

  /** @type {(square: number) => Point} */
  middleOf(square) {
    const { columns, corner } = this.#grid;
    const [column, row] = [square % columns, Math.floor(square / columns)];
    return [corner[0] + (column + 0.5) * SQUARE, (row + 0.5) * SQUARE];
  }

  /** @type {(x: number, y: number) => number} */
  at(x, y) {
    const { columns, rows, corner } = this.#grid;
    const column = clamp(Math.floor((x - corner[0]) / SQUARE), 0, columns - 1);
    return clamp(Math.floor(y / SQUARE), 0, rows - 1) * columns + column;
  }

  /** The open ones in a footprint, from the bottom up. @param {Footprint} footprint */
  within(footprint) {
    const depths = depthsIn(this.#grid, footprint);
    return [...depths.keys()].filter((square) => depths[square] > 0 && this.isOpen(square));
  }

  /**
   * A square of its own for each drop, as near as may be. It has none only if the board is full.
   * @type {(drops: Point[]) => (number | undefined)[]}
   */
  share(drops) {
    const { values } = this.#grid;
    const taken = new Uint8Array(values.length);
    const homes = drops.map(([x, y]) => {
      const own = this.at(x, y);
      if (this.isOpen(own)) return own;
      // The most open of the four round it is on its own side of even a rope.
      const half = SQUARE / 2;
      const round = [-half, half].flatMap((u) => [-half, half].map((v) => this.at(x + u, y + v)));
      return lowest(round, (square) => -values[square]) ?? own;
    });
    /** @param {number} square */
    const take = (square) => this.isOpen(square) && !taken[square] && ++taken[square] > 0;
    const isHome = homes.map(take);
    /** The search that last came by. */
    const seen = new Int32Array(values.length);
    let searches = 0;
    /** Breadth first. @type {(home: number, mayGo: (from: number, to: number) => boolean) => number | undefined} */
    const search = (home, mayGo) => {
      const queue = [home];
      searches++;
      // The loop also visits what it adds.
      for (const square of queue) {
        if (take(square)) return square;
        for (const next of this.#beside(square)) {
          if (seen[next] === searches || !mayGo(square, next)) continue;
          seen[next] = searches;
          queue.push(next);
        }
      }
    };
    /** Out of things and round them, but never into one. @type {(from: number, to: number) => boolean} */
    const flows = (from, to) => values[to] > 0 || values[to] >= values[from];
    // A drop in a crevice that is finer than the squares has no such way out.
    return homes.map((home, drop) =>
      isHome[drop] ? home : (search(home, flows) ?? search(home, (_, to) => to in values)),
    );
  }

  /** Some may be off the board. @param {number} square */
  #beside(square) {
    const { columns } = this.#grid;
    const column = square % columns;
    const [left, right] = [column > 0 ? square - 1 : -1, column < columns - 1 ? square + 1 : -1];
    return [square - columns, left, right, square + columns];
  }
}
