/** Readings of real time on this device, which the core, knowing only its ticks, cannot take. */

const SAMPLES = 60;

/** The last second or so of some duration, in milliseconds. */
class Durations {
  /** @type {number[]} */
  #samples = [];

  /** @param {number} milliseconds */
  add(milliseconds) {
    if (this.#samples.push(milliseconds) > SAMPLES) this.#samples.shift();
  }

  clear() {
    this.#samples = [];
  }

  /** NaN until there is a sample. */
  get mean() {
    return this.#samples.reduce((sum, sample) => sum + sample, 0) / this.#samples.length;
  }

  /** The standard deviation. */
  get spread() {
    const { mean } = this;
    return Math.hypot(...this.#samples.map((s) => s - mean)) / Math.sqrt(this.#samples.length);
  }
}

/** Which scenes show which readings. @type {Record<string, ('timer' | 'frame' | 'step')[]>} */
export const WALL_CLOCK = { clock: ['timer', 'frame'], grid: ['step'] };

export class WallClock {
  timer = new Durations();
  frame = new Durations();
  step = new Durations();
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #interval;

  /** Asks setInterval for 60 Hz and notes what it delivers. @param {boolean} on */
  runTimer(on) {
    if (on === (this.#interval !== undefined)) return;
    clearInterval(this.#interval);
    this.#interval = undefined;
    if (!on) return;
    let last = performance.now();
    this.#interval = setInterval(() => {
      const now = performance.now();
      this.timer.add(now - last);
      last = now;
    }, 1000 / 60);
  }
}
