// The wasm modules inside the script, for tools that move a script away from its files.
// web/bundle.js puts this in the place of wasm-file.js.
import { bytesOf, importChunk } from './chunks.js';

/** @type {typeof import('./wasm-file.js').wasmName} */
export const wasmName = (build) => `jiggle-${build}.wasm`;

/** A script holds only the whole engine. @type {typeof import('./wasm-file.js').isAtHand} */
export const isAtHand = (build) => build === 'simd' || build === 'scalar';

/** @type {typeof import('./wasm-file.js').readWasm} */
export async function readWasm(build) {
  const file = await importChunk(() =>
    build === 'simd'
      ? import('../../build/wasm/jiggle-simd.wasm')
      : import('../../build/wasm/jiggle-scalar.wasm'),
  );
  return bytesOf(atob(file.default));
}
