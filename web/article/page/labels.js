/** A control's name in the text works that control. */
import { adjust } from '../../demo/element/bridge.js';
import { whenLoaded } from './links.js';

/**
 * Presses a button or picks an option. A slider, a switch or a menu gets the focus.
 * @param {Element} figure
 * @param {string} name
 */
function work(figure, name) {
  const root = figure.shadowRoot ?? figure;
  const control = root.querySelector(`[name="${name}"], [value="${name}"]`);
  if (control instanceof HTMLOptionElement) {
    control.selected = true;
    control.parentElement?.dispatchEvent(new Event('change'));
  } else if (control instanceof HTMLElement) {
    if (control.matches(`button, [value="${name}"]`)) return control.click();
    const more = /** @type {HTMLElement | null} */ (root.querySelector('[aria-expanded=false]'));
    if (control.closest('[hidden]')) more?.click();
    control.focus();
  }
}

/**
 * @param {HTMLElement} section
 * @param {Element} figure
 * @param {(label: Element) => void} peek floats a copy of the picture, if it is out of view
 */
export function followLabels(section, figure, peek) {
  for (const label of section.querySelectorAll('[data-control]')) {
    const name = `${label.getAttribute('data-control')}`;
    function act() {
      adjust(figure, { settings: [] });
      work(figure, name);
      peek(label);
    }
    label.addEventListener('click', () => {
      // Further down, the text goes on to show what changes, so the reader stays with it.
      if (label.closest('.before')) figure.scrollIntoView({ block: 'nearest' });
      const demo = section.querySelector('jiggle-demo');
      if (demo) whenLoaded(demo, act);
      else act();
    });
  }
}
