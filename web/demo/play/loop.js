/** The page's one frame loop. It runs only while some figure has work to do. */

/**
 * Does a frame's work, and returns whether it wants another.
 * @typedef {(elapsed: number, budget: number) => boolean} Task
 */

/** Milliseconds of each frame that all the figures together may spend on physics. */
const BUDGET = 10;

/** @type {Set<Task>} */
const figures = new Set();
let request = 0;
/** @type {number | undefined} */
let last;

/** @param {number} now In milliseconds. */
function frame(now) {
  request = requestAnimationFrame(frame);
  // The first frame has no earlier one.
  const elapsed = (now - (last ?? now)) / 1000;
  last = now;
  for (const update of figures) {
    const busy = update(elapsed, BUDGET / figures.size);
    if (!busy) unschedule(update);
  }
}

/** @param {Task} task */
export function schedule(task) {
  figures.add(task);
  request ||= requestAnimationFrame(frame);
}

/** @param {Task} task */
export function unschedule(task) {
  figures.delete(task);
  if (figures.size) return;
  cancelAnimationFrame(request);
  request = 0;
  last = undefined;
}
