/** Fetches what a figure needs in order to start. */
import { importChunk } from '../../engine/chunks.js';
import { INNER } from '../../engine/host.js';
import { load } from '../../engine/index.js';
import { badChoice, tidyName } from '../settings.js';

/** @import { Message, Strings } from '../text.js' */

/**
 * @typedef {object} Loaded
 * @property {import('../../engine/engine.js').Engine} engine
 * @property {import('../types.js').Scene} scene
 * @property {Strings} strings
 */

/** The page's one engine. @type {ReturnType<typeof load> | undefined} */
let request;

/** @param {Element} element */
export const sceneNameOf = (element) => tidyName(element.getAttribute('scene') ?? '');

function loadEngine() {
  request ??= load().catch((error) => {
    request = undefined; // a later figure may have better luck
    throw error;
  });
  return request;
}

/**
 * The scene that an element names, or else what is wrong with the name.
 * @param {Element} element
 * @returns {Promise<Loaded | Message>}
 */
export async function loadScene(element) {
  const name = sceneNameOf(element);
  const words = importChunk(() => import(`../strings/scenes/${name}.js`));
  words.catch(() => {}); // only a scene that exists has any
  const engine = await loadEngine();
  const { scenes } = engine[INNER];
  const names = scenes.map((scene) => scene.name);
  const scene = scenes[names.indexOf(name)];
  return scene
    ? { engine, scene, strings: (await words).default }
    : badChoice('scene', element.getAttribute('scene') ?? '', names);
}
