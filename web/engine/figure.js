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
  BLOCK: 2048,
  FIXED: 4096,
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
  'obstacle',
  'walls',
  'jelly',
  'triangles',
  'face',
  'handles',
  'label',
  'series',
  'rope',
  'turns',
  'solid',
  'wheel',
  'hinge',
  'slider',
  'liquid',
  'hole',
  'mesh',
  'indices',
]);

/**
 * @typedef {object} Mark
 * @property {typeof KINDS[number]} kind
 * @property {number} panel
 * @property {number} style
 * @property {string | null} quantity
 * @property {string | null} text
 * @property {Float32Array} numbers
 * @property {number} [thing] The generation of the body, obstacle, joint or liquid that it shows.
 * @property {Float32Array[]} [holes] These three are the numbers of the marks that followed it.
 * @property {Float32Array} [mesh]
 * @property {Float32Array} [indices]
 */

/**
 * @typedef {object} Drawing
 * @property {[number, number, number, number]} view
 * @property {boolean[]} stopped Whether each panel has diverged.
 * @property {Mark[]} marks
 */

/**
 * A scene's figure, or all that a plain world holds, which has no view.
 * @type {(world: World, blend?: number, detailed?: boolean) => Drawing}
 */
export function drawWorld(world, blend, detailed = false) {
  const draw = world[INNER].scene ? 'draw' : 'drawPlain';
  const [view, firstMark, count, buffer, ...diverged] = ask(world, draw, [+detailed, blend]);
  const { memory, constant } = world[INNER].host;
  const words = new Int32Array(memory.buffer, firstMark, 8 * count);
  /** @type {Mark[]} */
  const marks = [];
  for (let i = 0; i < words.length; i += 8) {
    const kind = KINDS[words[i]];
    const numbers = new Float32Array(buffer, 4 * words[i + 5], words[i + 6]);
    const last = marks[marks.length - 1];
    if (kind === 'hole') last.holes = [...(last.holes ?? []), numbers];
    else if (kind === 'mesh' || kind === 'indices') last[kind] = numbers;
    else {
      marks.push({
        kind,
        panel: words[i + 1],
        style: words[i + 2],
        quantity: constant(words[i + 3]),
        text: constant(words[i + 4]),
        numbers,
        thing: words[i + 7],
      });
    }
  }
  return { view, stopped: diverged.map(Boolean), marks };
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
