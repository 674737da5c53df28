// The wasm modules inside the script, for tools that move a script away from its files.
// web/bundle.js puts this in the place of wasm-file.js.
import { bytesOf, importChunk } from './chunks.js';

/** @type {typeof import('./wasm-file.js').wasmName} */
export const wasmName = (simd) => (simd ? 'jiggle-simd.wasm' : 'jiggle-scalar.wasm');

/** @type {typeof import('./wasm-file.js').readWasm} */
export async function readWasm(simd) {
  const file = await importChunk(() =>
    simd
      ? import('../../build/wasm/jiggle-simd.wasm')
      : import('../../build/wasm/jiggle-scalar.wasm'),
  );
  return bytesOf(file.default);
}
