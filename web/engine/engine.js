// An engine. Its methods are documented in jiggle.d.ts.
import { BareEngine } from './bare-engine.js';
import * as check from './check.js';
import { INNER } from './host.js';
import { shape } from './queries.js';
import { restore } from './restore.js';
import { toPublic } from './scenes.js';

/**
 * @import * as api from './jiggle.js'
 * @import { Host } from './host.js'
 * @import { SceneTables } from './scenes.js'
 */

/** @implements {api.Engine} */
export class Engine extends BareEngine {
  /** @param {Host} host @param {SceneTables[]} scenes @param {boolean} simd */
  constructor(host, scenes, simd) {
    super(host, scenes);
    this.simd = simd;
    this.scenes = scenes.map(toPublic);
  }

  /** @param {string} text */
  restore(text) {
    return restore(this[INNER].host, text);
  }

  /** @param {api.Shape} a @param {api.Shape} b @returns {api.Overlap | null} */
  collide(a, b) {
    const [depth, x, y] = this[INNER].host.call('collide', [...shape(a, 'a'), ...shape(b, 'b')]);
    return depth === undefined ? null : { depth, normal: [x, y] };
  }

  /** @param {ArrayLike<number>} circles @returns {Uint32Array} */
  pairs(circles) {
    if (!check.isList(circles)) check.refuse('circles', 'a Float32Array of x, y, r, ...', circles);
    const { length } = circles;
    if (length % 3) {
      throw new RangeError(
        `circles must be x, y, r, ...: its length ${length} is no multiple of 3`,
      );
    }
    // Every element of a typed array is of one type.
    const suspects = Array.isArray(circles) ? length : Math.min(length, 1);
    for (let i = 0; i < suspects; i++) check.number(circles[i], 'each value in circles');
    return new Uint32Array(this[INNER].host.call('pairs', [length / 3, circles])[0]);
  }
}
