/** The range of a plot's axis. */
import { nice } from 'd3-array';

/** @import { Axis, Mark } from '../types.js' */

/** The room that a fitted range leaves at each end, as a part of the data's span. */
const PADDING = 0.15;
/**
 * The least span, as a part of the data's size now and of the greatest that it has had. Any
 * closer, and the noise in a measure that has settled would fill the plot.
 */
const CLOSEST = { now: 0.02, ever: 0.001 };

/** @type {(marks: Mark[], column: number, log: boolean) => number[]} */
function extentOf(marks, column, log) {
  let [least, most] = [Infinity, -Infinity];
  for (const { numbers } of marks) {
    for (let i = column; i < numbers.length; i += 2) {
      if (!Number.isFinite(numbers[i]) || (log && numbers[i] <= 0)) continue;
      least = Math.min(least, numbers[i]);
      most = Math.max(most, numbers[i]);
    }
  }
  return [least, most];
}

/**
 * Makes a function that gives an axis's own range, or else one that fits the data. A fitted range
 * is kept while the data fills a fair part of it, so that the axis does not tremble.
 * @type {(axis: Axis, column: number) => (marks: Mark[], afresh: boolean) => number[]}
 */
export function rangeFinder({ min, max, log }, column) {
  let [range, greatest] = [[Number.NaN, Number.NaN], 0];

  /** @type {(least: number, most: number) => number[]} */
  function fit(least, most) {
    const [low, high] = range;
    if (least > most) return low < high ? range : [+log, 10];
    if (log) return [10 ** Math.floor(Math.log10(least)), 10 ** Math.floor(Math.log10(most) + 1)];
    const size = Math.max(-least, most);
    greatest = Math.max(greatest, size);
    const span = Math.max(most - least, CLOSEST.now * size, CLOSEST.ever * greatest) || 1;
    const room = PADDING * span + (span - (most - least)) / 2;
    const kept = high - low < 3 * span && high - low >= span / 2;
    if (kept && least >= low && most <= high) return range;
    // The room never takes an axis past zero.
    const from = least < 0 ? least - room : Math.max(least - room, 0);
    const to = most > 0 || !least ? most + room : Math.min(most + room, 0);
    return nice(from, to, 20);
  }

  return (marks, afresh) => {
    if (min !== max) return [min, max];
    if (afresh) greatest = 0;
    const [least, most] = extentOf(marks, column, log);
    range = fit(least, most);
    return range;
  };
}
