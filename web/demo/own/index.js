/** The way in to scenes that are written in JavaScript. Only a page that shows one loads it. */
import { mistake, OwnRun } from './run.js';
import { readDefinition } from './tables.js';

/**
 * @param {import('../../engine/bare-engine.js').BareEngine} engine
 * @param {string} name
 * @param {import('./scene.js').Definition} definition
 * @param {import('./scene.js').Extras} [extras]
 * @returns {import('../element/loading.js').Loaded}
 */
export function prepareScene(engine, name, definition, extras = {}) {
  try {
    const parsed = readDefinition(name, definition, extras);
    return {
      params: parsed.tables.params,
      strings: parsed.strings,
      start: (values) =>
        new OwnRun(
          extras.world?.() ?? engine.world(),
          definition,
          parsed,
          values,
          extras.images ?? {},
        ),
    };
  } catch (cause) {
    throw mistake(name, 'defineScene', cause);
  }
}
