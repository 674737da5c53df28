/**
 * Switching language keeps the reader's place. Both pages have the same sections, so the link
 * names the section, and `?at=` says how far down it the top of the window is.
 */
import { linkedFigure } from './links.js';

/** Where reading starts, under the bar. */
const readingLine = () => document.querySelector('.bar')?.getBoundingClientRect().bottom ?? 0;

function currentPlace() {
  const line = readingLine();
  const section = [...document.querySelectorAll('section')].findLast(
    (candidate) => candidate.getBoundingClientRect().top <= line + 1,
  );
  // A link is in the address only until the reader moves on, so it still says where they are.
  if (linkedFigure()) return location.hash;
  if (!section || scrollY === 0) return '';
  const { top, height } = section.getBoundingClientRect();
  return `?at=${Math.max(0, (line - top) / height).toFixed(3)}#${section.id}`;
}

function returnToPlace() {
  const fraction = Number(new URLSearchParams(location.search).get('at') ?? Number.NaN);
  const section = document.getElementById(location.hash.slice(1));
  if (!section || !(fraction >= 0 && fraction <= 1)) return;
  // Without its fragment, the browser will not scroll back to the heading as the page loads.
  history.replaceState(null, '', location.pathname);
  const { top, height } = section.getBoundingClientRect();
  scrollBy(0, top + fraction * height - readingLine());
}

export function keepPlaceAcrossLanguages() {
  const link = /** @type {HTMLAnchorElement} */ (document.getElementById('language'));
  const page = link.href;
  // Before any way of following the link: a click, a key, or "open in new tab".
  for (const type of ['pointerdown', 'focus', 'click']) {
    link.addEventListener(type, () => {
      link.href = page + currentPlace();
    });
  }
  returnToPlace();
}
