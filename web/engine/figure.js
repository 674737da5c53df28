// What the element and the site's build need beyond the public API.
import { ask } from './calls.js';
import { INNER } from './host.js';
import { World } from './world.js';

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

/** The flags that `looksOf` gives particles, and those that it gives springs. */
export const LOOKS = { PINNED: 1, ROLLS: 2, IN_BODY: 1, RIGID: 2, SLACK: 4 };

/**
 * What a painter needs of a plain world beyond its arrays: flags for each particle and for each of
 * `world.springs`, and while something is held, x and y of the grip and then of the pointer.
 * @type {(world: World) => { particles: Uint32Array, springs: Uint32Array, grip?: number[] }}
 */
export function looksOf(world) {
  const [count, buffer, grip] = ask(world, 'looks');
  const flags = new Uint32Array(buffer);
  return { particles: flags.subarray(0, count), springs: flags.subarray(count), grip };
}

/**
 * Banks elapsed seconds as `world.advance` does, but leaves the ticks for the caller to run.
 * `banked` is a part of one tick, and so is the fraction of the result.
 * @type {(world: World, banked: number, elapsed: number) => number}
 */
export const ticksDue = (world, banked, elapsed) => ask(world, 'ticksDue', [banked, elapsed])[0];

/**
 * A copy to go back to with `restoreWorld`. The handles and forces in it are still `world`'s.
 * @type {(world: World) => World}
 */
export function copyWorld(world) {
  const inner = world[INNER];
  inner.past ??= new Map();
  for (const [id, handle] of inner.past) if (!handle.deref()) inner.past.delete(id);
  const copy = new World(inner.host, 0);
  const [address] = ask(world, 'copy');
  copy[INNER] = { ...inner, address, arrays: [], handles: new Map(inner.handles) };
  return copy;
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
