// The wasm modules as files beside the script. wasm-inline.js is the other way to ship them.
import { DownloadError } from './chunks.js';

/**
 * Written out, so that bundlers find the files. web/bundle.js puts in their hashed names.
 * @param {boolean} simd
 * @returns {URL | string}
 */
export const wasmName = (simd) =>
  simd
    ? new URL('../../build/wasm/jiggle-simd.wasm', import.meta.url)
    : new URL('../../build/wasm/jiggle-scalar.wasm', import.meta.url);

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
  const failed = () => {
    throw new DownloadError('the request failed (network, CORS or Content-Security-Policy)');
  };
  const response = await fetch(url, { cache }).catch(failed);
  if (!response.ok) throw new DownloadError(`HTTP ${response.status}`);
  return response.arrayBuffer().catch(failed);
}
