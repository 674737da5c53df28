/** `src="world.json"`: a saved world, as a scene with nothing to build. */
import { DownloadError } from '../../engine/chunks.js';
import { INNER } from '../../engine/host.js';
import { restore } from '../../engine/restore.js';
import { prepareScene } from './index.js';

/** @import { Scene, World } from '../types.js' */

/** Room left round a world that names no view, as a part of its longer side. */
const MARGIN = { walled: 0.02, open: 0.15 };

/** A box round the walls, or else round everything. @type {(world: World) => Scene['view']} */
function viewOf(world) {
  const { positions, masses, radii } = world;
  const walls = world.get('bounds');
  let [left, bottom, right, top] = walls ?? [Infinity, Infinity, -Infinity, -Infinity];
  /** @type {(x: number, y: number, radius?: number) => void} */
  function include(x, y, radius = 0) {
    [left, right] = [Math.min(left, x - radius), Math.max(right, x + radius)];
    [bottom, top] = [Math.min(bottom, y - radius), Math.max(top, y + radius)];
  }
  if (!walls) {
    for (const [i, mass] of masses.entries()) {
      if (mass) include(positions[2 * i], positions[2 * i + 1], radii[i]);
    }
    for (const [x, y] of world.obstacles.flatMap(({ points }) => points)) include(x, y);
    for (const ring of [...world.bodies, ...world.liquids].flatMap(({ outlines }) => outlines)) {
      for (let i = 0; i < ring.length; i += 2) include(ring[i], ring[i + 1]);
    }
    if (left > right) include(0, 0);
  }
  const margin = MARGIN[walls ? 'walled' : 'open'] * Math.max(right - left, top - bottom) || 1;
  return [left - margin, bottom - margin, right + margin, top + margin];
}

/** @param {string} address */
async function download(address) {
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return await response.text();
  } catch (cause) {
    throw new DownloadError(`Could not load ${address}: ${/** @type {Error} */ (cause).message}`, {
      cause,
    });
  }
}

/**
 * @param {import('../../engine/bare-engine.js').BareEngine} engine
 * @param {string} name
 * @param {string} address
 */
export async function prepareSavedWorld(engine, name, address) {
  const text = await download(address);
  /** @type {Scene['view']} */
  let view;
  function world() {
    const restored = restore(engine[INNER].host, text);
    view = /** @type {Scene['view'] | undefined} */ (restored[INNER].view) ?? viewOf(restored);
    return restored;
  }
  const definition = {
    title: { en: 'A saved world', zh: '保存的世界' },
    view: () => view,
    build() {},
  };
  const src = new URL(address, document.baseURI).href;
  return prepareScene(engine, name, definition, { world, tables: { own: false, src } });
}
