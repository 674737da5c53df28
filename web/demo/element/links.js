/** Finds the figure that the page's address leads to. */
import { importChunk } from '../../engine/chunks.js';
import { sceneNameOf } from './loading.js';

/** @typedef {{ link: import('./link-format.js').Link } & typeof import('./open-link.js')} FoundLink With what opens it. */

/** The page's figures of the same scene, this one among them. @param {Element} element */
export function namesakes(element) {
  const root = /** @type {ParentNode} */ (element.getRootNode());
  const all = [...root.querySelectorAll(element.localName)];
  return all.filter((other) => sceneNameOf(other) === sceneNameOf(element));
}

/**
 * The link in the page's address, if it leads to this figure.
 * @param {Element} element
 * @returns {Promise<FoundLink | undefined>}
 */
export async function findLink(element) {
  if (!/jiggle/i.test(location.hash)) return;
  const { parseLink, opener } = await importChunk(() => import('../view/jiggle-share.js'));
  const link = parseLink(location.hash);
  if (!element.isConnected || link?.scene !== sceneNameOf(element)) return;
  const figures = namesakes(element);
  if ((figures[link.nth - 1] ?? figures[0]) === element) return { link, ...opener };
}
