/**
 * A scene that a script defines, under way. Its world answers to `step`, `set`, `get`, `act` and
 * `measure` as a built-in scene's does, so the rest of the element cannot tell the two apart.
 */
import * as check from '../../engine/check.js';
import { copyWorld, restoreWorld, ticksDue } from '../../engine/figure.js';
import { observable, observers } from '../../engine/operations.js';
import { SPAN } from '../play/timeline.js';
import { Easel } from './easel.js';
import { remember } from './memento.js';
import { choicesOf, optionOf, viewBox } from './tables.js';

/**
 * @import { Run } from '../play/run.js'
 * @import { Drawing, Mark, Param, Values, World } from '../types.js'
 * @import { Callback, Context, Definition } from './scene.js'
 * @import { Parsed } from './tables.js'
 */

/** Seconds between the samples of a plot, at least. */
const SAMPLE_INTERVAL = 1 / 61;

/**
 * What the figure shows of an author's mistake. The console gets the error itself, with its stack.
 * @type {(scene: string, where: string, cause: unknown) => Error}
 */
export function mistake(scene, where, cause) {
  console.error(cause);
  return new Error(`Scene "${scene}", in ${where}: ${cause}`, { cause });
}

/** @type {(param: Param, value: unknown) => number | string} */
function checkSetting({ name, options, text, min, max, whole }, value) {
  if (text) return check.string(value, name);
  if (options) {
    if (options.includes(optionOf(value))) return optionOf(value);
    throw new RangeError(`${name} must be one of ${options.join(', ')}, not ${value}`);
  }
  const number = check.number(value, name);
  if (number >= min && number <= max && !(whole && number % 1)) return number;
  throw new RangeError(
    `${name} must be a ${whole ? 'whole ' : ''}number from ${min} to ${max}, not ${value}`,
  );
}

/** @implements {Run} */
export class OwnRun {
  /** All that changes outside the world. Rewind puts it back. */
  #memory = {
    /** As attributes and links have them. @type {Values} */
    settings: {},
    /** As the author has them. @type {Context['params']} */
    params: {},
    /** @type {any} */
    state: {},
    seed: 0,
    banked: 0,
    /** Hold actions that are down, and those that went down since the last tick. */
    held: new Set(),
    pressed: new Set(),
    /** For each series: time, value, time, value, ... @type {number[][]} */
    samples: [],
  };
  /** Asks for a picture, which is where a mistake comes to light. */
  onMistake = () => {};
  #definition;
  #parsed;
  /** The world before `build`. */
  #blank;
  /** The engine's own methods, which this scene's stand in front of. @type {World} */
  #plain;
  /** Whether one of the author's functions is running, to which the world is a plain one. */
  #inside = false;
  /** The first mistake. It ends the scene, and `draw` throws it. @type {Error | undefined} */
  #mistake;
  #easel;
  #images;

  /**
   * @param {World} world
   * @param {Definition} definition
   * @param {Parsed} parsed
   * @param {Values} values
   * @param {Context['images']} images
   */
  constructor(world, definition, parsed, values, images) {
    this.world = world;
    this.#images = images;
    this.#easel = new Easel(world);
    this.#definition = definition;
    this.#parsed = parsed;
    this.#blank = copyWorld(world);
    this.#plain = Object.getPrototypeOf(world);
    this.#equip();
    this.restart(values);
    /** @type {Run['scene']} */
    this.scene = { ...parsed.tables, view: this.#view() };
  }

  get state() {
    return this.#memory.state;
  }

  /** @param {Values} values */
  restart(values) {
    for (const param of this.#parsed.tables.params)
      this.#choose(param, values[param.name] ?? param.default);
    this.#build();
  }

  remember = () => remember([this.#memory, this.#easel.looks]);

  /** @type {Run['draw']} */
  draw(blend) {
    const drawing = this.#easel.draw(blend, this.#view(), (layer, pen) =>
      this.#read(layer, this.#definition[layer], { pen }),
    );
    if (this.#mistake) throw this.#mistake;
    drawing.marks.push(...this.#seriesMarks());
    return drawing;
  }

  /** Puts the scene's methods on its world. */
  #equip() {
    const { world } = this;
    const plain = this.#plain;
    const { tables, measures } = this.#parsed;
    /** @param {string} name */
    const paramNamed = (name) =>
      this.#inside ? undefined : tables.params.find((param) => param.name === name);
    /** @type {Partial<World>} */
    const methods = {
      step: (ticks = 1) => {
        if (this.#inside || !(Number.isInteger(ticks) && ticks > 0))
          return plain.step.call(world, ticks);
        for (let i = 0; i < ticks && !this.#mistake; i++) this.#tick();
      },
      advance: (seconds) => {
        if (this.#inside || !(seconds >= 0)) return plain.advance.call(world, seconds);
        const banked = ticksDue(world, this.#memory.banked, seconds);
        this.#memory.banked = banked % 1;
        world.step(Math.floor(banked));
        return Math.floor(banked);
      },
      set: (name, value) => {
        const param = paramNamed(name);
        if (!param) return plain.set.call(world, name, value);
        this.#choose(param, value);
        const { tune } = this.#definition;
        if (tune) this.#call('tune', tune);
        else this.#build();
      },
      get: (name) => (paramNamed(name) ? this.#memory.settings[name] : plain.get.call(world, name)),
      act: (name, ...values) => this.#act(name, values),
      measure: (name) =>
        measures.has(name) && !this.#inside ? this.#measure(name) : plain.measure.call(world, name),
      free: () => {
        plain.free.call(this.#blank);
        plain.free.call(world);
      },
    };
    observable(Object.assign(world, methods), 'world', () => world);
  }

  /** @type {(param: Param, value: unknown) => void} */
  #choose(param, value) {
    const { name, options } = param;
    const setting = checkSetting(param, value);
    const choices = options && choicesOf(/** @type {any} */ (this.#definition.params)[name]);
    this.#memory.settings[name] = setting;
    this.#memory.params[name] = choices ? choices[options.indexOf(`${setting}`)] : setting;
  }

  #build() {
    const memory = this.#memory;
    restoreWorld(this.world, this.#blank);
    this.#easel.clear();
    memory.seed = memory.banked = 0;
    memory.state = undefined;
    memory.samples = this.#parsed.series.map(() => []);
    memory.state = this.#call('build', this.#definition.build) ?? {};
    this.#sample();
  }

  #tick() {
    const { held, pressed } = this.#memory;
    for (const [name, { run }] of this.#parsed.actions) {
      // A tap that falls between two ticks still counts once.
      if (pressed.delete(name) || held.has(name)) this.#call(`actions.${name}`, run);
    }
    this.#call('tick', this.#definition.tick);
    this.#call('a force given to addForce', ({ world }) => world.step());
    this.#sample();
  }

  /** A value of 0 is the letting go of a key or a button. @type {(name: string, values: unknown[]) => void} */
  #act(name, values) {
    const { actions } = this.#parsed;
    const { held, pressed } = this.#memory;
    const action = actions.get(name);
    if (!action)
      throw new RangeError(
        `unknown action "${name}"; use one of ${[...actions.keys()].join(', ')}`,
      );
    if (values.length === 1 && values[0] === 0) {
      held.delete(name);
    } else if (action.hold) {
      held.add(name);
      pressed.add(name);
    } else {
      this.#call(`actions.${name}`, action.run, { values });
    }
  }

  /** @param {string} name */
  #measure(name) {
    /** @type {Callback<number>} */
    const read = (context) => {
      const value = this.#parsed.measures.get(name)?.read(context);
      return value === null ? Number.NaN : check.number(value, 'what it returns');
    };
    return this.#read(`measures.${name}`, read) ?? Number.NaN;
  }

  #view() {
    const { view } = this.#definition;
    /** @type {Callback<Drawing['view']>} */
    const read = (context) =>
      viewBox(typeof view === 'function' ? view(context) : view, 'what it returns');
    return this.#read('view', read) ?? [0, 0, 1, 1];
  }

  #sample() {
    const { time } = this.world;
    for (const [i, samples] of this.#memory.samples.entries()) {
      if (time - samples[samples.length - 2] < SAMPLE_INTERVAL) continue;
      samples.push(time, this.#measure(this.#parsed.series[i].name));
      while (samples[0] < time - SPAN) samples.splice(0, 2);
    }
  }

  /** @returns {Mark[]} */
  #seriesMarks() {
    const { time } = this.world;
    return this.#parsed.series.map(({ name, plot, quantity }, index) => ({
      kind: 'series',
      panel: plot,
      style: 0,
      quantity,
      text: name,
      numbers: new Float32Array(
        this.#memory.samples[index].map((value, i) => (i % 2 ? value : value - time)),
      ),
    }));
  }

  /** Mulberry32. */
  #random = () => {
    const seed = (this.#memory.seed + 0x6d2b79f5) | 0;
    this.#memory.seed = seed;
    let bits = Math.imul(seed ^ (seed >>> 15), seed | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };

  /**
   * Runs one of the author's functions. What it throws is kept, since the caller may be a button or
   * a replay, which could do nothing about it.
   * @type {<T>(where: string, callback: Callback<T> | undefined, more?: Partial<Context>) => T | undefined}
   */
  #call(where, callback, more) {
    if (!callback || this.#mistake) return;
    const { world } = this;
    const { params, state } = this.#memory;
    const wasInside = this.#inside;
    this.#inside = true;
    try {
      const given = { random: this.#random, look: this.#easel.look, images: this.#images };
      const result = callback(/** @type {Context} */ ({ world, params, state, ...given, ...more }));
      if (result instanceof Promise) throw new TypeError('it must not be async');
      return result;
    } catch (cause) {
      this.#mistake ??= mistake(this.#parsed.tables.name, where, cause);
      this.onMistake();
    } finally {
      this.#inside = wasInside;
    }
  }

  /**
   * The same for a function that only looks. It runs at no fixed times, so a replay could not
   * repeat what it did.
   * @type {<T>(where: string, callback: Callback<T> | undefined, more?: Partial<Context>) => T | undefined}
   */
  #read(where, callback, more) {
    const { world } = this;
    const observer = observers.get(world);
    observers.set(world, refuseChange);
    const result = this.#call(where, callback, {
      random: refuseChange,
      look: refuseChange,
      ...more,
    });
    if (observer) observers.set(world, observer);
    else observers.delete(world);
    return result;
  }
}

/** @returns {never} */
function refuseChange() {
  throw new TypeError('it may only read; change the world and call random in tick');
}
