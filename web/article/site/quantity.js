import { QUANTITIES } from '../../demo/paint/quantities.js';

/**
 * The attribute that gives an element a quantity's colour and lets it light up.
 * @param {string} name
 */
export function quantityAttribute(name) {
  if (!Object.hasOwn(QUANTITIES, name)) {
    throw new Error(`no quantity "${name}"; there are ${Object.keys(QUANTITIES).join(', ')}`);
  }
  return `data-quantity="${name}"`;
}

/** The palette as CSS; the stylesheet picks `--on-light` or `--on-dark`. */
export const paletteRules = () =>
  Object.entries(QUANTITIES)
    .map(([name, [light, dark]]) => {
      return `[${quantityAttribute(name)}]{--on-light:${light};--on-dark:${dark}}`;
    })
    .join('\n');
