// The package's main export.
import { boolean, optional, optionsOf } from './check.js';
import { importChunk } from './chunks.js';
import { Engine } from './engine.js';
import { instantiate } from './host.js';
import { link } from './link.js';
import { simdWorks, withModule } from './module.js';

const loadOptions = optionsOf({ simd: optional(boolean) });

/** @param {import('./jiggle.js').LoadOptions} options */
export async function load(options = {}) {
  const [wanted = true] = loadOptions(options);
  const simd = wanted && (await simdWorks());
  const [host, scenes] = await Promise.all([
    withModule(simd ? 'simd' : 'scalar', instantiate),
    importChunk(() => (simd ? import('#wasm/simd/all') : import('#wasm/scalar/all'))),
  ]);
  return new Engine(host, await link(host, scenes), simd);
}
