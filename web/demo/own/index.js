/** The way in to scenes that are written in JavaScript. Only a page that shows one loads it. */
import * as check from '../../engine/check.js';
import { importChunk } from '../../engine/chunks.js';
import { languageOf } from '../element/host-page.js';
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

/**
 * The same in a page, which first fetches the definition's pictures.
 * @param {import('../../engine/bare-engine.js').BareEngine} engine
 * @param {string} name
 * @param {import('./scene.js').Definition} definition
 * @param {Element} element
 */
export async function loadOwnScene(engine, name, definition, element) {
  const addresses = addressesOf(name, definition);
  const chunk =
    addresses.length && (await importChunk(() => import('../pictures/jiggle-pictures.js')));
  const images = chunk ? await chunk.fetchPictures(addresses, languageOf(element)) : {};
  return prepareScene(engine, name, definition, { images });
}

/** @type {(name: string, definition: import('./scene.js').Definition) => [key: string, address: string][]} */
function addressesOf(name, { images = {} }) {
  try {
    return Object.entries(check.object(images, 'scene.images')).map(([key, address]) => [
      key,
      check.string(address, `scene.images.${key}`),
    ]);
  } catch (cause) {
    throw mistake(name, 'defineScene', cause);
  }
}
