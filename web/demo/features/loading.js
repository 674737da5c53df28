/** Fetches what a figure needs in order to start. */
import { importChunk } from '../../engine/chunks.js';
import { INNER } from '../../engine/host.js';
import { load } from '../../engine/index.js';
import { definitions } from '../define.js';
import { runBuiltIn } from '../run.js';
import { badChoice, tidyName } from '../settings.js';

/** @import { Message, Strings } from '../text.js' */

/**
 * @typedef {object} Loaded
 * @property {import('../types.js').Param[]} params
 * @property {Strings} strings
 * @property {(values: import('../types.js').Values) => import('../run.js').Run} start
 */

/** The page's one engine. @type {ReturnType<typeof load> | undefined} */
let request;

/** @param {Element} element */
const srcOf = (element) => element.getAttribute('src')?.trim();

/** What links call a figure. @param {Element} element */
export const sceneNameOf = (element) =>
  srcOf(element) ? 'saved-world' : tidyName(element.getAttribute('scene') ?? '');

/** A figure loads again when this changes. @param {Element} element */
export const sourceOf = (element) => `${sceneNameOf(element)} ${srcOf(element)}`;

function loadEngine() {
  request ??= load().catch((error) => {
    request = undefined; // a later figure may have better luck
    throw error;
  });
  return request;
}

/** @type {<T>(start: () => Promise<T>) => Promise<[Awaited<ReturnType<typeof load>>, T]>} */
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
  const words = importChunk(() => import(`../strings/scenes/${name}.js`));
  words.catch(() => {}); // only a scene that exists has any
  const engine = await loadEngine();
  const { scenes } = engine[INNER];
  const names = scenes.map((scene) => scene.name);
  const scene = scenes[names.indexOf(name)];
  if (!scene) {
    const known = new Set([...definitions().keys(), ...names]);
    return badChoice('scene', element.getAttribute('scene') ?? '', [...known]);
  }
  return {
    params: scene.params,
    strings: (await words).default,
    start: (values) => runBuiltIn(engine, scene, values),
  };
}
