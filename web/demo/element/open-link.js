/** What a figure does with a link. Only a page that was opened by one downloads this. */
import { lineage } from './host-page.js';
import { readSettings } from './settings.js';

export { default as strings } from '../strings/links.js';

/** @import { Link } from './link-format.js' */

const MOST_PROBLEMS = 6;
/** CSS pixels. A figure moves this far when margins stop collapsing through it. */
const NUDGE = 64;

/**
 * Scrolls to a figure. Those that reserved no room push it about as they load, so it is followed
 * until the reader scrolls.
 * @type {(element: Element, block: ScrollLogicalPosition, signal?: AbortSignal) => void}
 */
export function reveal(element, block, signal) {
  for (const ancestor of lineage(element)) {
    if (ancestor instanceof HTMLDetailsElement) ancestor.open = true;
  }
  element.scrollIntoView({ block });
  function placeOf() {
    const { top, bottom } = element.getBoundingClientRect();
    return [scrollY, top, bottom];
  }
  const place = placeOf();
  const { hash } = location;
  /** @param {Event} event */
  function follow({ target }) {
    if (/** @type {Element} */ (target).localName !== element.localName) return;
    document.removeEventListener('load', follow, true);
    // Which of these stays as it was depends on what the browser anchors its scrolling to.
    const stayed = placeOf().some((number, i) => Math.abs(number - place[i]) < NUDGE);
    if (stayed && hash === location.hash) reveal(element, block, signal);
  }
  if (block === 'start') document.addEventListener('load', follow, { capture: true, signal });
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
