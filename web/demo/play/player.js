/** Runs a scene's world in step with real time, as far as the device can. It needs no DOM. */
import { ticksDue } from '../../engine/figure.js';
import { Timeline } from './timeline.js';
import { WallClock } from './wall-clock.js';

/** @import { Values } from '../types.js' */

const SLOW_MOTION = 0.2;
/** All but a whole tick in the bank: the picture is of the world as it is, and no tick is due. */
const SETTLED = 1 - 1e-6;
/** Milliseconds. A frame's physics that takes longer is followed by a rest of the same length. */
const LONG_WORK = 30;

/** With a button or without. @param {import('../types.js').Scene} scene */
export const actionsOf = ({ actions, buttonless = [] }) => [...actions, ...buttonless];

export class Player {
  slow = false;
  /** The part of the wanted speed that was reached in the better of the last two seconds. */
  pace = 1;
  clock = new WallClock();
  /** How far through the last tick the picture is, which is the part of a tick that is banked. */
  blend = SETTLED;
  onChange = () => {};
  /** @type {(name: string, detail: unknown) => void} */
  onEvent = () => {};
  /** A listener may act on the world, so these wait until the scene has done. @type {[string, unknown][]} */
  #events = [];
  #time = 0;
  #restUntil = 0;
  /** The second now under way: how much of it has passed, and its ticks. */
  #elapsed = 0;
  #due = 0;
  #dropped = 0;
  #paceBefore = 1;

  /** @param {import('./run.js').Run} run */
  constructor(run) {
    this.run = run;
    this.scene = run.scene;
    this.world = run.world;
    this.timeline = new Timeline(run.world, () => this.#changed(), run.remember);
    run.onMistake = () => this.onChange();
    run.onEmit = (...event) => this.timeline.pretending || this.#events.push(event);
  }

  /** The settings in force. @returns {Values} */
  get values() {
    return Object.fromEntries(this.scene.params.map(({ name }) => [name, this.world.get(name)]));
  }

  /**
   * @param {number} elapsed Real seconds.
   * @param {number} budget Milliseconds. After the first tick, none is begun that would overrun them.
   */
  advance(elapsed, budget) {
    if (this.run.mistake) return;
    const start = performance.now();
    const banked = ticksDue(this.world, this.blend, this.slow ? SLOW_MOTION * elapsed : elapsed);
    const due = Math.floor(banked);
    let left = due;
    let [now, took] = [start, 0];
    for (; left && start >= this.#restUntil && now + took - start < budget; left--) {
      const before = now;
      this.timeline.tick();
      now = performance.now();
      took = now - before;
      this.clock.step.add(took);
    }
    if (now - start > LONG_WORK) this.#restUntil = 2 * now - start;
    // A listener may also remove the figure, which is about to be painted.
    if (this.#events.length) queueMicrotask(this.#deliver);
    this.#time = this.world.time;
    this.blend = left ? SETTLED : banked - due;

    this.#elapsed += elapsed;
    this.#due += due;
    this.#dropped += left;
    if (this.#elapsed < 1) return;
    const pace = 1 - this.#dropped / (this.#due || 1);
    this.pace = Math.max(pace, this.#paceBefore);
    this.#paceBefore = pace;
    this.#elapsed = this.#due = this.#dropped = 0;
  }

  /** Shows the world as it now is, between no two ticks. */
  settle() {
    this.blend = SETTLED;
    this.onChange();
  }

  step() {
    this.timeline.tick();
    this.settle();
    this.#deliver();
  }

  /** @param {number} ago */
  seek(ago) {
    this.timeline.seek(ago);
    this.settle();
  }

  /** Starts again. @param {Values} values */
  reset(values = this.values) {
    this.run.restart(values);
    this.timeline.restart();
    this.settle();
  }

  /** @param {Values} values */
  set(values) {
    for (const [name, value] of Object.entries(values)) {
      if (this.world.get(name) !== value) this.takeOver().set(name, value);
    }
    this.clock.step.clear();
  }

  /** Returns the world, for the reader to act on. In a replay, the recorded hands first let go. */
  takeOver() {
    const { world } = this;
    if (this.timeline.rewound) {
      world.release();
      this.run.point?.('cancel');
      for (const { name, trigger } of actionsOf(this.scene)) {
        if (trigger === 'hold') world.act(name, 0);
      }
    }
    return world;
  }

  /** A touch that catches nothing must not end a replay. @type {(x: number, y: number) => boolean} */
  grab(x, y) {
    const { timeline, world } = this;
    if (timeline.rewound && !timeline.rehearse(() => world.grab(x, y))) return false;
    return this.takeOver().grab(x, y);
  }

  #deliver = () => {
    for (const event of this.#events.splice(0)) this.onEvent(...event);
  };

  #changed() {
    // A scene that has started again has no last tick to be part of the way through.
    if (this.world.time !== this.#time) this.blend = SETTLED;
    this.onChange();
    this.#deliver();
  }
}
