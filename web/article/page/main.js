/** What the page adds to its text. The text is whole without any of it. */
import { watchLinks } from './links.js';
import { offerEditing } from './listings.js';
import { showLiveNumbers } from './live.js';
import { keepPlaceAcrossLanguages, keepPlaceInHistory } from './place.js';
import { keepSettings } from './settings.js';
import { linkTerms } from './terms.js';
import { offerThemes } from './theme.js';

/** A figure taller than the window must stick by its foot, and only a script can tell. */
const heights = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    /** @type {HTMLElement} */ (target).style.setProperty('--height', `${contentRect.height}px`);
  }
});

for (const section of document.querySelectorAll('section')) {
  const demo = section.querySelector('jiggle-demo');
  const [listing, bench, figure] = ['[data-editable]', '.bench', 'figure'].map(
    (selector) => /** @type {HTMLElement | null} */ (section.querySelector(selector)),
  );
  linkTerms(section, demo ?? bench);
  if (figure) heights.observe(figure);
  if (listing && bench) offerEditing(listing, bench);
  if (!demo) continue;
  showLiveNumbers(section, demo);
  // The sandbox keeps the reader's work itself.
  if (demo.getAttribute('scene') !== 'sandbox') keepSettings(demo);
}
offerThemes();
keepPlaceAcrossLanguages();
keepPlaceInHistory();
watchLinks();

// Stills load lazily, and not every browser fetches them for paper by itself. Chrome does, and
// waits for them, unless they are asked for as early as `beforeprint`.
matchMedia('print').addEventListener('change', () => {
  for (const image of document.images) image.loading = 'eager';
});
