/** The one engine that a page's figures share. It downloads only the scenes that they show. */
import { SCENES } from '#wasm/scenes';
import { BareEngine } from '../../engine/bare-engine.js';
import { importChunk, once } from '../../engine/chunks.js';
import { INNER, instantiate } from '../../engine/host.js';
import { link } from '../../engine/link.js';
import { simdWorks, withModule } from '../../engine/module.js';

/** The scenes that C defines. */
export const BUILT_IN = Object.keys(SCENES);

/** @type {Map<unknown, Promise<any>>} */
const started = new Map();

/** @returns {Promise<boolean>} */
const hasSimd = () => once(started, simdWorks, simdWorks);

/** As much of it as a built-in figure needs. @returns {Promise<BareEngine>} */
const loadMain = () =>
  once(started, BareEngine, async () => {
    return new BareEngine(await withModule(await hasSimd(), instantiate), []);
  });

/**
 * Joins a side module to it, once, and fetches the two together.
 * @template {{ default: import('../../engine/link.js').Packed }} Chunk
 * @param {(simd: boolean) => Promise<Chunk>} start
 * @returns {Promise<Chunk & { engine: BareEngine, scene: import('../types.js').Scene }>}
 */
export const loadWith = (start) =>
  once(started, start, async () => {
    const simd = await hasSimd();
    const [engine, chunk] = await Promise.all([loadMain(), importChunk(() => start(simd))]);
    const scenes = await link(engine[INNER].host, chunk.default);
    engine[INNER].scenes.push(...scenes);
    return { ...chunk, engine, scene: scenes[0] };
  });

/** @param {boolean} simd */
const whole = (simd) => (simd ? import('#wasm/simd/whole') : import('#wasm/scalar/whole'));

/** The whole engine, for any other figure. @returns {Promise<BareEngine>} */
export const loadEngine = async () => (await loadWith(whole)).engine;

/** @param {string} name One of BUILT_IN. */
export const loadBuiltIn = (name) => loadWith(SCENES[name]);
