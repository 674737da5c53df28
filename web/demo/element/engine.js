/** The engine that a page's figures share. They download as little of it as will do. */
import { SCENES } from '#wasm/scenes';
import { BareEngine, describeScene } from '../../engine/bare-engine.js';
import { importChunk, once } from '../../engine/chunks.js';
import { INNER, instantiate } from '../../engine/host.js';
import { link } from '../../engine/link.js';
import { simdWorks, withModule } from '../../engine/module.js';
import { scenesOf } from '../../engine/scenes.js';
import { isAtHand } from '../../engine/wasm-file.js';

/** @import { Build } from '../../engine/wasm-file.js' */

/** The scenes that C defines. */
export const BUILT_IN = Object.keys(SCENES);

/** @type {Map<unknown, Promise<any>>} */
const started = new Map();

/** @returns {Promise<boolean>} */
const hasSimd = () => once(started, simdWorks, simdWorks);

/** Set as soon as a figure asks, so that those which start with it do not fetch a build of their own. */
let wantsWhole = false;

/** Any other figure is to be fast, and then built-in ones may as well be. */
const hasOnlyBuiltIn = () =>
  [...document.querySelectorAll('jiggle-demo')].every(
    (figure) => !figure.getAttribute('src') && BUILT_IN.includes(`${figure.getAttribute('scene')}`),
  );

/** @type {(simd: boolean, isBuiltIn?: boolean) => Build} */
function cheapestBuild(simd, isBuiltIn) {
  const whole = simd ? 'simd' : 'scalar';
  if (wantsWhole || isAtHand(whole)) return whole;
  if (!simd) return 'plain-scalar';
  return isBuiltIn && hasOnlyBuiltIn() && !isAtHand('plain') ? 'small' : 'plain';
}

/** @type {(build: Build) => Promise<BareEngine>} */
const loadBuild = (build) =>
  once(started, `${build}.wasm`, async () => {
    const host = await withModule(build, instantiate);
    return new BareEngine(host, host.wasm.scenes ? scenesOf(host) : []);
  });

/**
 * The engine for a figure that is not built in.
 * @param {boolean} isWhole False may leave out all that web/engine/whole.js has but saving.
 */
export async function loadEngine(isWhole) {
  wantsWhole ||= isWhole;
  const [engine, extras] = await Promise.all([
    hasSimd().then((simd) => loadBuild(cheapestBuild(simd))),
    isWhole
      ? importChunk(() => import('../../engine/whole.js'))
      : importChunk(() => import('../../engine/save.js')),
  ]);
  Object.assign(engine[INNER].host.extras, extras);
  return engine;
}

/**
 * @param {string} name One of BUILT_IN.
 * @returns {Promise<{ engine: BareEngine, scene: import('../types.js').Scene, strings: import('../strings/text.js').Strings }>}
 */
export const loadBuiltIn = (name) =>
  once(started, name, async () => {
    const simd = await hasSimd();
    const [engine, chunk] = await Promise.all([
      loadBuild(cheapestBuild(simd, true)),
      importChunk(() => SCENES[name](simd)),
    ]);
    const { host, scenes } = engine[INNER];
    if (!host.wasm.scenes) scenes.push(await link(host, chunk.default));
    return { engine, scene: describeScene(engine, name), strings: chunk.strings };
  });
