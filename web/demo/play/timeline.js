/**
 * A world's recent past. The core is deterministic, so a copy of the world now and then, with the
 * calls made in between, gives back any moment exactly.
 */
import { copyWorld, restoreWorld, worldBytes } from '../../engine/figure.js';
import { observers } from '../../engine/operations.js';

/** @import { World } from '../types.js' */

/**
 * @typedef {object} Moment
 * @property {number} at Simulated seconds since the recording began.
 * @property {(() => unknown)[]} calls They lead on to the next moment, unless that has a copy.
 * @property {World} [copy]
 * @property {import('./run.js').Memento} [memento] Of what a scene holds outside its world.
 * @property {number} bytes Of the two.
 */

/** Seconds that are kept. */
export const SPAN = 10;
export const MOST_BYTES = 16 * 2 ** 20;

// A copy is taken after this much, which bounds the time that a seek takes.
const MOST_SECONDS = 1;
const MOST_MILLISECONDS = 60;
const MOST_CALLS = 256;

export class Timeline {
  /** Whether what the world is doing has happened before, or is only being tried. */
  pretending = false;
  /** The first one has a copy. @type {Moment[]} */
  #moments = [];
  #index = 0;
  #bytes = 0;
  /** The work since the last copy. */
  #seconds = 0;
  #milliseconds = 0;
  #calls = 0;
  /** Whether only a copy can stand for the latest calls. It is taken at the next tick or seek. */
  #unrepeatable = false;
  #busy = false;
  #remember;

  /**
   * Records every operation on the world, those of a page's own script included.
   * @param {World} world
   * @param {() => void} onChange
   * @param {import('./run.js').Run['remember']} [remember]
   */
  constructor(world, onChange, remember) {
    this.world = world;
    this.#remember = remember;
    observers.set(world, (call, values) => {
      if (this.#busy) return call();
      const result = this.#record(call, values);
      onChange();
      return result;
    });
    this.restart();
  }

  get rewound() {
    return this.#index < this.#moments.length - 1;
  }

  /** Seconds from the oldest moment to the newest. */
  get length() {
    return this.#end - this.#moments[0].at;
  }

  /** Seconds from the moment shown to the newest. */
  get ago() {
    return this.#end - this.#moments[this.#index].at;
  }

  get #end() {
    return this.#moments[this.#moments.length - 1].at;
  }

  /** Forgets the past. */
  restart() {
    this.#forget(0);
    this.#index = -1;
    this.#open(0, true);
  }

  /** Goes on by one tick, through what was recorded for as long as that lasts. */
  tick() {
    if (this.rewound) this.#goTo(this.#index + 1);
    else this.#record(() => this.world.step(), []);
  }

  /** Goes to the moment nearest to some seconds before the newest. @param {number} ago */
  seek(ago) {
    if (this.#unrepeatable && !this.isAt(ago)) this.#open(this.#end, true);
    this.#goTo(this.#find(ago));
  }

  /** Finds what a call would return, and leaves all as it was. @type {<T>(call: () => T) => T} */
  rehearse(call) {
    const [copy, memento] = [copyWorld(this.world), this.#remember?.()];
    try {
      return this.#unrecorded(call, true);
    } finally {
      restoreWorld(this.world, copy);
      memento?.restore();
      copy.free();
    }
  }

  /** Whether `seek` would stay where it is. @param {number} ago */
  isAt(ago) {
    return this.#find(ago) === this.#index;
  }

  /** @param {number} ago */
  #find(ago) {
    const moments = this.#moments;
    /** @param {number} i */
    const miss = (i) => Math.abs(this.#end - ago - moments[i].at);
    let best = moments.length - 1;
    for (let i = best; i >= 0 && miss(i) <= miss(best); i--) if (miss(i) < miss(best)) best = i;
    return best;
  }

  free() {
    this.#forget(0);
    this.world.free();
  }

  /** @param {number} index */
  #goTo(index) {
    if (index === this.#index) return;
    const moments = this.#moments;
    let from = moments.findLastIndex(({ copy }, i) => copy && i <= index);
    if (from <= this.#index && this.#index < index) from = this.#index;
    else {
      restoreWorld(this.world, /** @type {World} */ (moments[from].copy));
      moments[from].memento?.restore();
    }
    // The newest moment includes whatever has been done since its tick.
    const end = index === moments.length - 1 ? index + 1 : index;
    for (const { calls } of moments.slice(from, end)) {
      for (const call of calls) this.#unrecorded(call, true);
    }
    this.#index = index;
  }

  /** What an operation does by way of others is not recorded again. @type {<T>(call: () => T, pretending?: boolean) => T} */
  #unrecorded(call, pretending = false) {
    this.pretending = pretending;
    this.#busy = true;
    try {
      return call();
    } finally {
      this.#busy = this.pretending = false;
    }
  }

  /** @type {import('../../engine/operations.js').Observer} */
  #record(call, values) {
    const { world } = this;
    const [time, start] = [world.time, performance.now()];
    const result = this.#unrecorded(call);
    const seconds = Math.max(world.time - time, 0);
    const moment = this.#moments[this.#index];
    if (this.rewound) {
      this.#forget(this.#index + 1);
      moment.calls = [];
    }
    moment.calls.push(call);

    this.#seconds += seconds;
    this.#milliseconds += performance.now() - start;
    // An object, a handle or a function may not be the same by the time it is replayed.
    this.#unrepeatable ||=
      values.some((value) => value === Object(value)) || ++this.#calls > MOST_CALLS;
    if (seconds) {
      const overdue = this.#seconds >= MOST_SECONDS || this.#milliseconds > MOST_MILLISECONDS;
      this.#open(moment.at + seconds, overdue || this.#unrepeatable);
    } else if (this.#unrepeatable) moment.calls = [];
    return result;
  }

  /** Starts a new moment, and drops the oldest that are not needed. @type {(at: number, withCopy: boolean) => void} */
  #open(at, withCopy) {
    const moments = this.#moments;
    const memento = withCopy ? this.#remember?.() : undefined;
    const bytes = withCopy ? worldBytes(this.world) + (memento?.bytes ?? 0) : 0;
    if (withCopy) {
      while (moments.length) {
        const second = moments.findIndex(({ copy }, i) => copy && i > 0);
        if (this.#bytes + bytes <= MOST_BYTES && !(at - moments[second]?.at >= SPAN)) break;
        this.#forget(0, second < 0 ? moments.length : second);
      }
      this.#seconds = this.#milliseconds = this.#calls = 0;
      this.#unrepeatable = false;
    }
    const copy = withCopy && bytes <= MOST_BYTES ? copyWorld(this.world) : undefined;
    if (copy) this.#bytes += bytes;
    if (!moments[0]?.copy) moments.length = 0; // a world too large to copy has no past
    this.#index = moments.push({ at, calls: [], copy, memento, bytes }) - 1;
  }

  /** @param {number} first */
  #forget(first, count = this.#moments.length) {
    for (const { copy, bytes } of this.#moments.splice(first, count)) {
      if (copy) this.#bytes -= bytes;
      copy?.free();
    }
  }
}
