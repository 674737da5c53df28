/** The picture of a scene that a script defines: its world, its looks, and what its pens draw. */
import { blendFrames, takeFrame } from './frames.js';
import { makePen } from './pen.js';
import { worldMarks } from './world-marks.js';

/** @import { Drawing, Mark, World } from '../types.js' */

export class Easel {
  /** Rewind puts these back. @type {Map<unknown, object>} */
  looks = new Map();
  #world;
  /** The latest picture, and the one of an earlier time. @type {import('./frames.js').Frame[]} */
  #frames = [];

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
  }

  /** @type {import('./scene.js').Context['look']} */
  look = (thing, look) => void this.looks.set(thing, look);

  clear() {
    this.looks.clear();
    this.#frames = [];
  }

  /**
   * @param {number} blend
   * @param {Drawing['view']} view
   * @param {(layer: 'draw' | 'drawUnder', pen: import('./scene.js').Pen) => void} drawLayer
   * @returns {Drawing}
   */
  draw(blend, view, drawLayer) {
    const world = this.#world;
    /** @type {Mark[]} */
    const marks = [];
    drawLayer('draw', makePen(marks));
    const now = takeFrame(world, view, marks);
    const [latest, earlier] = this.#frames;
    const before = latest?.time === now.time ? earlier : latest;
    this.#frames = [now, before];
    // The picture lags the world by the part of a tick that is not yet banked.
    const dt = Object.getPrototypeOf(world).get.call(world, 'dt');
    const part = 1 - ((1 - blend) * dt) / (now.time - before?.time);
    const frame = part >= 0 && part < 1 ? blendFrames(before, now, part) : now;
    return {
      view: frame.view,
      stopped: [world.diverged],
      marks: [...worldMarks(world, frame), ...frame.marks],
    };
  }
}
