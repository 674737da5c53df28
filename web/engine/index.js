// The package's main export.
import { boolean, optional, optionsOf } from './check.js';
import { Engine } from './engine.js';
import { instantiate } from './host.js';
import { simdWorks, withModule } from './module.js';
import { scenesOf } from './scenes.js';
import * as whole from './whole.js';

const loadOptions = optionsOf({ simd: optional(boolean) });

/** @param {import('./jiggle.js').LoadOptions} options */
export async function load(options = {}) {
  const [wanted = true] = loadOptions(options);
  const simd = wanted && (await simdWorks());
  const host = await withModule(simd ? 'simd' : 'scalar', instantiate);
  Object.assign(host.extras, whole);
  return new Engine(host, scenesOf(host), simd);
}
