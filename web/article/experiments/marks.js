/** @import { Mark } from '../../demo/types.js' */

/**
 * A mark for the figures' painter; marks.h lists the numbers of each kind.
 * @param {Mark['kind']} kind
 * @param {string | null} quantity
 * @param {number[]} numbers
 * @param {number} [style]
 * @param {string | null} [text]
 * @returns {Mark}
 */
export const mark = (kind, quantity, numbers, style = 0, text = null) => ({
  kind,
  panel: 0,
  style,
  quantity,
  text,
  numbers: Float32Array.from(numbers),
});

/** @type {(count: number, item: (index: number) => any) => any[]} */
export const times = (count, item) => Array.from({ length: count }, (_, i) => item(i));
