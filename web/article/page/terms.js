import { highlight, onPoint } from '../../demo/element/bridge.js';
import { followLabels } from './labels.js';
import { offerPeek } from './peek.js';

/** @param {EventTarget | null} target */
const quantityAt = (target) =>
  (target instanceof Element && target.closest('[data-quantity]')?.getAttribute('data-quantity')) ||
  null;

/**
 * Lights up a quantity everywhere in a section, wherever the reader points at it: in prose,
 * formula, code or figure.
 * @param {HTMLElement} section
 * @param {Element | null} demo
 */
export function linkTerms(section, demo) {
  const peek = demo && offerPeek(demo);
  /** @type {string | null} */
  let lit = null;

  /** @param {string | null} quantity */
  function lightText(quantity) {
    for (const term of section.querySelectorAll('[data-quantity]')) {
      term.classList.toggle('lit', term.getAttribute('data-quantity') === quantity);
    }
  }

  /** @param {string | null} quantity */
  function light(quantity) {
    if (quantity === lit) return;
    lit = quantity;
    lightText(quantity);
    if (demo) highlight(demo, quantity);
  }

  // A finger leaves as soon as it lifts, so a tap stays lit until the next one, anywhere.
  section.addEventListener('pointerover', (event) => {
    if (event.pointerType !== 'touch') light(quantityAt(event.target));
  });
  section.addEventListener('pointerleave', (event) => {
    if (event.pointerType !== 'touch') light(null);
  });
  addEventListener('pointerup', ({ target }) => {
    const tapped = target instanceof Element && section.contains(target) ? target : null;
    light(quantityAt(tapped));
    peek?.(lit && !tapped?.closest('figure, [data-editable]') ? tapped : null);
  });
  section.addEventListener('focusin', ({ target }) => {
    if (target instanceof Element && target.matches(':focus-visible')) light(quantityAt(target));
  });
  section.addEventListener('focusout', ({ target }) => {
    if (quantityAt(target) === lit) light(null);
  });
  if (!(demo && peek)) return;
  onPoint(demo, (quantity) => lightText(quantity ?? lit));
  followLabels(section, demo, peek);
}
