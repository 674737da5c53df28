import { onFrame } from '../../demo/element/bridge.js';
import { formatLive } from './numbers.js';

/** Digits that change faster than this cannot be read, and cost a layout each time. */
const INTERVAL_MS = 100;

/**
 * Keeps the numbers in a section's formulas equal to its figure's.
 * @param {HTMLElement} section
 * @param {HTMLElementTagNameMap['jiggle-demo']} demo
 */
export function showLiveNumbers(section, demo) {
  const slots = [...section.querySelectorAll('[data-live]')];
  if (slots.length === 0) return;
  let waiting = false;

  function update() {
    waiting = false;
    if (!demo.world) return;
    for (const formula of section.querySelectorAll('[data-only-if]')) {
      const holds = demo.world.measure(`${formula.getAttribute('data-only-if')}`);
      formula.classList.toggle('void', !holds);
    }
    for (const slot of slots) {
      const [source, name, shape] = String(slot.getAttribute('data-live')).split(' ');
      const value = Number(demo.world[source === 'get' ? 'get' : 'measure'](name));
      const text = slot.closest('.void') ? '?' : formatLive(value, shape);
      if (slot.textContent !== text) slot.replaceChildren(text);
    }
  }

  // After the frame and not at it, so that the last frame before a pause is never skipped.
  onFrame(demo, () => {
    if (!waiting) setTimeout(update, INTERVAL_MS);
    waiting = true;
  });
}
