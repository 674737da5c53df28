/** Fetches what a figure needs in order to start. */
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
 * Each scene's words are a file of their own. Without them a figure still runs, and shows names.
 * @param {string} scene
 * @returns {Promise<Strings>}
 */
async function loadStrings(scene) {
  try {
    return (await import(`../strings/scenes/${scene}.js`)).default;
  } catch {
    return {};
  }
}

/**
 * The scene that an element names, or else what is wrong with the name.
 * @param {Element} element
 * @returns {Promise<Loaded | Message>}
 */
export async function loadScene(element) {
  const name = sceneNameOf(element);
  const [engine, strings] = await Promise.all([loadEngine(), loadStrings(name)]);
  const { scenes } = engine[INNER];
  const names = scenes.map((scene) => scene.name);
  const scene = scenes[names.indexOf(name)];
  return scene
    ? { engine, scene, strings }
    : badChoice('scene', element.getAttribute('scene') ?? '', names);
}
