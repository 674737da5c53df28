/** Links, for a page that knows which figures it holds. */

import strings from '../strings/links.js';
import { translator } from '../strings/text.js';
import { parseLink } from './link-format.js';
import { badChoice } from './settings.js';

export { makeEmbedCode, makeLink, parseLink } from './link-format.js';

/**
 * Why no figure on a page can open a link, or null if one can or it is some other kind of link.
 * @param {string} hash
 * @param {string[]} scenes Those on the page.
 * @param {string} lang
 */
export function linkProblem(hash, scenes, lang) {
  const link = parseLink(hash);
  if (!link || scenes.includes(link.scene)) return null;
  const translate = translator(lang, strings);
  /** @type {import('../strings/text.js').Message[]} */
  const messages = [['bad.link'], ...link.problems, badChoice('scene', link.scene, scenes)];
  return messages.map((message) => translate(...message)).join(' ');
}
