// The wasm modules inside the script, for tools that move a script away from its files.
// web/bundle.js puts this in the place of wasm-file.js.
import { bytesOf, importChunk } from './chunks.js';

/** @type {typeof import('./wasm-file.js').wasmName} */
export const wasmName = (build) => `jiggle-${build}.wasm`;

/** A script has no room for a third copy. @type {typeof import('./wasm-file.js').cheapestBuild} */
export const cheapestBuild = () => 'simd';

/** @type {typeof import('./wasm-file.js').readWasm} */
export async function readWasm(build) {
  const file = await importChunk(() =>
    build === 'simd'
      ? import('../../build/wasm/jiggle-simd.wasm')
      : import('../../build/wasm/jiggle-scalar.wasm'),
  );
  return bytesOf(file.default);
}
