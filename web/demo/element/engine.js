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
export const hasSimd = () => once(started, simdWorks, simdWorks);

/** @returns {Promise<BareEngine>} */
export const loadEngine = () =>
  once(started, BareEngine, async () => {
    return new BareEngine(await withModule(await hasSimd(), instantiate), []);
  });

/**
 * @param {string} name One of BUILT_IN.
 * @returns {Promise<{ engine: BareEngine, scene: import('../types.js').Scene, strings: import('../strings/text.js').Strings }>}
 */
export const loadBuiltIn = (name) =>
  once(started, name, async () => {
    const simd = await hasSimd();
    const [engine, chunk] = await Promise.all([
      loadEngine(),
      importChunk(() => SCENES[name](simd)),
    ]);
    const [scene] = await link(engine[INNER].host, chunk.default);
    engine[INNER].scenes.push(scene);
    return { engine, scene, strings: chunk.strings };
  });
