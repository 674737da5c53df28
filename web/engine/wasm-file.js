// The wasm modules as files beside the script. wasm-inline.js is the other way to ship them.
import { awaitAnswer, DownloadError, once } from './chunks.js';

/** @typedef {'simd' | 'scalar' | 'plain' | 'plain-scalar' | 'small'} Build wasm.mk describes them. */

/**
 * Written out, so that bundlers find the files.
 * @param {Build} build
 * @returns {URL | string}
 */
export const wasmName = (build) =>
  ({
    simd: new URL('../../build/wasm/jiggle-simd.wasm', import.meta.url),
    small: new URL('../../build/wasm/jiggle-small.wasm', import.meta.url),
    scalar: new URL('../../build/wasm/jiggle-scalar.wasm', import.meta.url),
    plain: new URL('../../build/wasm/jiggle-plain.wasm', import.meta.url),
    'plain-scalar': new URL('../../build/wasm/jiggle-plain-scalar.wasm', import.meta.url),
  })[build];

/** The engine's script and the element's share their downloads under this key. */
const SHARED = Symbol.for('jiggle-wasm');
const page = /** @type {{ [SHARED]?: Map<unknown, Promise<ArrayBuffer>> }} */ (globalThis);

/** Whether the page has asked for it already. @param {Build} build */
export const isAtHand = (build) => Boolean(page[SHARED]?.has(`${wasmName(build)}`));

/** @type {(url: URL, cache: RequestCache) => Promise<ArrayBuffer>} */
async function download(url, cache) {
  const failed = () => {
    throw new Error('the request failed (network, CORS or Content-Security-Policy)');
  };
  const response = await fetch(url, { cache }).catch(failed);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.arrayBuffer().catch(failed);
}

/**
 * @param {Build} build
 * @param {RequestCache} cache
 * @returns {Promise<BufferSource>}
 */
export async function readWasm(build, cache) {
  const url = new URL(wasmName(build));
  const node = globalThis.process;
  if (url.protocol === 'file:' && node?.getBuiltinModule) {
    return node.getBuiltinModule('fs').promises.readFile(url);
  }
  page[SHARED] ??= new Map();
  const started = page[SHARED];
  return awaitAnswer(url.href, (again) => {
    if (again || cache === 'reload') started.delete(url.href);
    return once(started, url.href, () => download(url, again ? 'reload' : cache));
  }).catch(({ message }) => Promise.reject(new DownloadError(message)));
}
