/** The engine that a page's figures share. It downloads only the scenes that they show. */
import { SCENES } from '#wasm/scenes';
import { BareEngine } from '../../engine/bare-engine.js';
import { importChunk, once } from '../../engine/chunks.js';
import { INNER, instantiate } from '../../engine/host.js';
import { link } from '../../engine/link.js';
import { simdWorks, withModule } from '../../engine/module.js';
import { cheapestBuild } from '../../engine/wasm-file.js';

/** The scenes that C defines. */
export const BUILT_IN = Object.keys(SCENES);

/** @type {Map<unknown, Promise<any>>} */
const started = new Map();

/** @returns {Promise<boolean>} */
const hasSimd = () => once(started, simdWorks, simdWorks);

/** @type {(build: import('../../engine/wasm-file.js').Build) => Promise<BareEngine>} */
const loadMain = (build) =>
  once(
    started,
    `${build}.wasm`,
    async () => new BareEngine(await withModule(build, instantiate), []),
  );

/** Any other figure needs the fast build, and then built-in ones may as well share it. */
const hasOnlyBuiltIn = () =>
  [...document.querySelectorAll('jiggle-demo')].every(
    (figure) => !figure.getAttribute('src') && BUILT_IN.includes(`${figure.getAttribute('scene')}`),
  );

/**
 * Joins a side module to it, once, and fetches the two together.
 * @template {{ default: import('../../engine/link.js').Packed }} Chunk
 * @param {(simd: boolean) => Promise<Chunk>} start
 * @param {boolean} isBuiltIn
 * @returns {Promise<Chunk & { engine: BareEngine, scene: import('../types.js').Scene }>}
 */
const loadWith = (start, isBuiltIn = false) =>
  once(started, start, async () => {
    const simd = await hasSimd();
    const withSimd = isBuiltIn && hasOnlyBuiltIn() ? cheapestBuild() : 'simd';
    const [engine, chunk] = await Promise.all([
      loadMain(simd ? withSimd : 'scalar'),
      importChunk(() => start(simd)),
    ]);
    const scenes = await link(engine[INNER].host, chunk);
    engine[INNER].scenes.push(...scenes);
    return { ...chunk, engine, scene: scenes[0] };
  });

/** @param {boolean} simd */
const plain = (simd) => (simd ? import('#wasm/simd/plain') : import('#wasm/scalar/plain'));
/** @param {boolean} simd */
const whole = (simd) => (simd ? import('#wasm/simd/whole') : import('#wasm/scalar/whole'));

/**
 * The engine for a figure that is not built in.
 * @param {boolean} isWhole False leaves out solids, joints, hits, cast, within and restoring.
 * @returns {Promise<BareEngine>}
 */
export const loadEngine = async (isWhole) =>
  (await Promise.all([loadWith(plain), isWhole && loadWith(whole)]))[0].engine;

/** @param {string} name One of BUILT_IN. */
export const loadBuiltIn = (name) => loadWith(SCENES[name], true);
