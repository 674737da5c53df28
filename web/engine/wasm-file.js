// The wasm modules as files beside the script. wasm-inline.js is the other way to ship them.
import { awaitAnswer, DownloadError, once } from './chunks.js';

/**
 * Written out, so that bundlers find the files.
 * @param {boolean} simd
 * @returns {URL | string}
 */
export const wasmName = (simd) =>
  simd
    ? new URL('../../build/wasm/jiggle-simd.wasm', import.meta.url)
    : new URL('../../build/wasm/jiggle-scalar.wasm', import.meta.url);

/** The engine's script and the element's share their downloads under this key. */
const SHARED = Symbol.for('jiggle-wasm');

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
 * @param {boolean} simd
 * @param {RequestCache} cache
 * @returns {Promise<BufferSource>}
 */
export async function readWasm(simd, cache) {
  const url = new URL(wasmName(simd));
  const node = globalThis.process;
  if (url.protocol === 'file:' && node?.getBuiltinModule) {
    return node.getBuiltinModule('fs').promises.readFile(url);
  }
  const page = /** @type {{ [SHARED]?: Map<unknown, Promise<ArrayBuffer>> }} */ (globalThis);
  page[SHARED] ??= new Map();
  const started = page[SHARED];
  return awaitAnswer(url.href, (again) => {
    if (again || cache === 'reload') started.delete(url.href);
    return once(started, url.href, () => download(url, again ? 'reload' : cache));
  }).catch(({ message }) => Promise.reject(new DownloadError(message)));
}
