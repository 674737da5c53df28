/** Fetches what a figure needs in order to start. */
import { importChunk } from '../../engine/chunks.js';
import { definitions } from '../define.js';
import { runBuiltIn } from '../run.js';
import { badChoice, tidyName } from '../settings.js';
import { BUILT_IN, loadBuiltIn, loadEngine } from './engine.js';

/** @import { Message, Strings } from '../text.js' */

/**
 * @typedef {object} Loaded
 * @property {import('../types.js').Param[]} params
 * @property {Strings} strings
 * @property {(values: import('../types.js').Values) => import('../run.js').Run} start
 */

/**
 * The element's own scenes.
 * @type {Record<string, () => Promise<{ prepare: (engine: import('../../engine/bare-engine.js').BareEngine, element: Element) => Loaded | Promise<Loaded> }>>}
 */
const TOYS = {
  word: () => import('../word/index.js'),
  sandbox: () => import('../sandbox/index.js'),
};

/** @param {Element} element */
const srcOf = (element) => element.getAttribute('src')?.trim();

/** What links call a figure. @param {Element} element */
export const sceneNameOf = (element) =>
  srcOf(element) ? 'saved-world' : tidyName(element.getAttribute('scene') ?? '');

/** A figure loads again when this changes. @param {Element} element */
export const sourceOf = (element) => `${sceneNameOf(element)} ${srcOf(element)}`;

/** @type {<T>(start: () => Promise<T>) => Promise<[Awaited<ReturnType<typeof loadEngine>>, T]>} */
const withEngine = (start) => Promise.all([loadEngine(), importChunk(start)]);

/**
 * The scene that an element names, or else what is wrong with the name.
 * @param {Element} element
 * @returns {Promise<Loaded | Message>}
 */
export async function loadScene(element) {
  const name = sceneNameOf(element);
  const src = srcOf(element);
  const definition = definitions().get(name);
  if (src) {
    const [engine, chunk] = await withEngine(() => import('../own/saved-world.js'));
    return chunk.prepareSavedWorld(engine, name, src);
  }
  if (definition instanceof Error) throw definition;
  if (definition) {
    const [engine, chunk] = await withEngine(() => import('../own/index.js'));
    return chunk.prepareScene(engine, name, definition);
  }
  if (Object.hasOwn(TOYS, name)) {
    const [engine, chunk] = await withEngine(TOYS[name]);
    return chunk.prepare(engine, element);
  }
  if (!BUILT_IN.includes(name)) {
    const known = new Set([...definitions().keys(), ...BUILT_IN, ...Object.keys(TOYS)]);
    return badChoice('scene', element.getAttribute('scene') ?? '', [...known]);
  }
  const { engine, scene, strings } = await loadBuiltIn(name);
  return { params: scene.params, strings, start: (values) => runBuiltIn(engine, scene, values) };
}
