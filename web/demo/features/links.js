/** Opens a figure with the settings in the page's address. */
import { importChunk } from '../../engine/chunks.js';
import { readSettings } from '../settings.js';
import { sceneNameOf } from './loading.js';

/** @import { Link } from '../link-format.js' */

const MOST_PROBLEMS = 6;

/** The page's figures of the same scene, this one among them. @param {Element} element */
export function namesakes(element) {
  const root = /** @type {ParentNode} */ (element.getRootNode());
  const all = [...root.querySelectorAll(element.localName)];
  return all.filter((other) => sceneNameOf(other) === sceneNameOf(element));
}

/**
 * The link in the page's address, if it leads to this figure.
 * @param {Element} element
 * @returns {Promise<Link | undefined>}
 */
export async function findLink(element) {
  if (!/jiggle/i.test(location.hash)) return;
  const { parseLink } = await importChunk(() => import('../parts/jiggle-share.js'));
  const link = parseLink(location.hash);
  if (!element.isConnected || link?.scene !== sceneNameOf(element)) return;
  const figures = namesakes(element);
  if ((figures[link.nth - 1] ?? figures[0]) === element) return link;
}

/**
 * A link's valid settings, and what is wrong with the rest.
 * @param {Link} link
 * @param {import('../types.js').Scene} scene
 */
export function readLink(link, scene) {
  const { values, problems } = readSettings(scene.params, link.settings);
  problems.unshift(...link.problems);
  if (problems.length) problems.unshift(['bad.link']);
  return { values, problems: problems.slice(0, 1 + MOST_PROBLEMS) };
}
