/** An experiment's slider, which keeps its value through a reload as a figure's settings do. */
import { slideOnPurpose } from '../../demo/input/swipe.js';
import { formatSetting, withUnit } from '../../demo/strings/text.js';
import { recallSettings, storeSettings } from '../page/stored-settings.js';

/**
 * @param {HTMLInputElement} input
 * @param {string} figure the name that it is stored under
 * @param {import('../experiments/types.js').Slider} slider
 * @param {() => void} onChange
 */
export function followSlider(input, figure, { name, min, max, unit }, onChange) {
  function show() {
    const value = Number(input.value);
    const text = withUnit(formatSetting(value), unit);
    input.parentElement?.querySelector('b')?.replaceChildren(text);
    input.setAttribute('aria-valuetext', text);
    input.style.setProperty('--filled', `${(value - min) / (max - min)}`);
  }
  const store = () => storeSettings(figure, { [name]: Number(input.value) });

  const kept = Number.parseFloat(`${new Map(recallSettings(figure)).get(name)}`);
  // The reader may have moved it before this script arrived.
  if (input.value !== input.defaultValue) store();
  else if (kept >= min && kept <= max) input.value = `${kept}`;
  show();
  slideOnPurpose(input, () => {
    show();
    store();
    onChange();
  });
}
