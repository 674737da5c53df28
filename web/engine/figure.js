// What the element and the site's build need beyond the public API.
import { INNER } from './host.js';
import { ask, World } from './world.js';

export { describeScene } from './bare-engine.js';

/** The styles of marks.h. */
export const STYLE = {
  FILLED: 1,
  DASHED: 2,
  FAINT: 4,
  BOLD: 8,
  HEAT: 16,
  POINTS: 32,
  HIDDEN: 64,
  LEFT: 128,
  RIGHT: 256,
  ABOVE: 512,
  BELOW: 1024,
};

/** In the order of jg_mark_kind. */
export const KINDS = /** @type {const} */ ([
  'discs',
  'pins',
  'segments',
  'coils',
  'arrows',
  'boxes',
  'rings',
  'path',
  'polygon',
  'solid',
  'walls',
  'jelly',
  'triangles',
  'face',
  'handles',
  'label',
  'series',
]);

/**
 * @typedef {object} Mark
 * @property {typeof KINDS[number]} kind
 * @property {number} panel
 * @property {number} style
 * @property {string | null} quantity
 * @property {string | null} text
 * @property {Float32Array} numbers A view on wasm memory: use it before the next call.
 */

/**
 * @typedef {object} Drawing
 * @property {[number, number, number, number]} view
 * @property {boolean[]} stopped Whether each panel has diverged.
 * @property {Mark[]} marks
 */

/** @type {(world: World, blend?: number) => Drawing} */
export function drawWorld(world, blend) {
  const [view, firstMark, markCount, firstNumber, ...diverged] = ask(world, 'draw', [blend]);
  const { memory, constant } = world[INNER].host;
  const { buffer } = memory;
  const words = new Int32Array(buffer, firstMark, 7 * markCount);
  const marks = [];
  for (let i = 0; i < words.length; i += 7) {
    marks.push({
      kind: KINDS[words[i]],
      panel: words[i + 1],
      style: words[i + 2],
      quantity: constant(words[i + 3]),
      text: constant(words[i + 4]),
      numbers: new Float32Array(buffer, firstNumber + 4 * words[i + 5], words[i + 6]),
    });
  }
  return { view, stopped: diverged.map(Boolean), marks };
}

/**
 * Banks elapsed seconds as `world.advance` does, but leaves the ticks for the caller to run.
 * `banked` is a part of one tick, and so is the fraction of the result.
 * @type {(world: World, banked: number, elapsed: number) => number}
 */
export const ticksDue = (world, banked, elapsed) => ask(world, 'ticksDue', [banked, elapsed])[0];

/** @type {(world: World) => World} */
export function copyWorld(world) {
  const { host, scene } = world[INNER];
  return new World(host, ask(world, 'copy')[0], scene);
}

/**
 * Makes `world` a copy of `from`, while it stays the same object to those who hold it.
 * @type {(world: World, from: World) => void}
 */
export function restoreWorld(world, from) {
  const copy = copyWorld(from);
  [world[INNER], copy[INNER]] = [copy[INNER], world[INNER]];
  copy.free();
}

/** @type {(world: World) => number} */
export const worldBytes = (world) => ask(world, 'bytes')[0];
