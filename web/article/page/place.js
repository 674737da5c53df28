/**
 * A reload, Back or a change of language keeps the reader's place. Both pages have the same sections, so a
 * place names the section, and `?at=` says how far down it the top of the window is.
 */
import { linkedFigure } from './links.js';

/** Milliseconds without scrolling after which the place is noted. */
const SCROLL_END = 150;
/** CSS pixels. */
const CLOSE_ENOUGH = 4;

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

/** How far down a place is from where the window is. @param {{ search: string, hash: string }} place */
function distanceTo({ search, hash }) {
  const fraction = Number(new URLSearchParams(search).get('at') ?? Number.NaN);
  const section = document.getElementById(hash.slice(1));
  if (!section || !(fraction >= 0 && fraction <= 1)) return Number.NaN;
  const { top, height } = section.getBoundingClientRect();
  return top + fraction * height - readingLine();
}

function returnToPlace() {
  const distance = distanceTo(location);
  if (Number.isNaN(distance)) return;
  // Without its fragment, the browser will not scroll back to the heading as the page loads.
  history.replaceState(null, '', location.pathname);
  scrollBy(0, distance);
}

/** @param {{ place?: string } | null} state */
function returnTo(state) {
  const distance = distanceTo(new URL(state?.place ?? '?', location.href));
  if (Math.abs(distance) > CLOSE_ENOUGH) scrollBy(0, distance);
}

/**
 * Some browsers lose the place on a reload or on Back. Others return to the same pixel, which is
 * another line if the first visit was set in fallback fonts. So each entry of the history keeps it.
 */
export function keepPlaceInHistory() {
  const save = () => history.replaceState({ place: currentPlace() }, '');
  let timer = 0;
  addEventListener('scroll', () => {
    clearTimeout(timer);
    timer = window.setTimeout(save, SCROLL_END);
  });
  addEventListener('click', save, { capture: true });
  // The browser has its turn first.
  addEventListener('popstate', ({ state }) => setTimeout(returnTo, 0, state));
  let arrival = history.state;
  addEventListener('load', () => setTimeout(returnTo, 0, arrival));
  for (const type of ['wheel', 'pointerdown', 'keydown']) {
    addEventListener(
      type,
      () => {
        arrival = null;
      },
      { once: true, passive: true },
    );
  }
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
