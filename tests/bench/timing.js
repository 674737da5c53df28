// Contestants take turns, so that whatever else slows the machine slows them alike.

export const quantile = (values, q) =>
  values.toSorted((a, b) => a - b)[Math.min(Math.floor(q * values.length), values.length - 1)];

export const median = (values) => quantile(values, 0.5);

function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/**
 * Calls each of `works` `calls` times in a turn, and gives, for each, its turns' median times.
 * `after` follows every call, untimed, with the index of the work and its time.
 */
export function takeTurns(works, { turns, calls, after }) {
  const times = works.map(() => []);
  for (let turn = 0; turn < turns; turn++) {
    works.forEach((work, i) => {
      const samples = [];
      for (let call = 0; call < calls; call++) {
        samples.push(milliseconds(work));
        after?.(i, samples.at(-1));
      }
      times[i].push(median(samples));
    });
  }
  return times;
}

/** How many times as long `theirs` took as `ours`, turn by turn: the median and the quartiles. */
export function ratioOf(theirs, ours) {
  const ratios = theirs.map((time, turn) => time / ours[turn]);
  return { value: median(ratios), low: quantile(ratios, 0.25), high: quantile(ratios, 0.75) };
}
