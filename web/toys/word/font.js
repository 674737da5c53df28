/** The page's font, which may come late, or a part at a time. */
import { make, until } from '../../demo/view/dom.js';
import { fontsOf } from './glyphs.js';

/** No two fonts set these at the same width. */
const SAMPLE = 'Wilg01';

/** @param {Element} element */
export const familyOf = (element) =>
  getComputedStyle(element).getPropertyValue('--jiggle-font').trim() || 'system-ui, sans-serif';

/** A web font's letters may have to be fetched. A font that fails leaves its fallback. @type {(family: string, text: string) => Promise<unknown>} */
export const loadFont = (family, text) =>
  Promise.allSettled(fontsOf(family).map((font) => document.fonts.load(font, text)));

/**
 * Calls back whenever the word's letters may have changed their shapes. WebKit fires no
 * `loadingdone`, so a hidden sample tells of a new font, by changing its size.
 * @type {(view: import('../../demo/view/view.js').View, onChange: () => void) => void}
 */
export function watchFont({ root, player, owner, updates, signal }, onChange) {
  const sample = make('span', { class: 'sample' }, SAMPLE);
  root.querySelector('[part=stage]')?.append(sample);
  let text = player.world.get('text');
  async function check() {
    await loadFont(familyOf(owner.element), text);
    if (!signal.aborted) onChange();
  }
  until(signal, new ResizeObserver(check)).observe(sample);
  // A link's or a script's text may need a part of the font that has not been fetched.
  updates.push(() => {
    if (text === player.world.get('text')) return;
    text = player.world.get('text');
    check();
  });
}
