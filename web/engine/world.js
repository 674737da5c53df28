// A world. Its methods are documented in jiggle.d.ts, and their other halves are in world.c.
import { choice, number, polygon, string } from './check.js';
import { INNER } from './host.js';
import { observable } from './operations.js';
import * as read from './options.js';

/**
 * @import * as api from './jiggle.js'
 * @import { Host } from './host.js'
 * @import { SceneTables } from './scenes.js'
 */

/**
 * @typedef {object} Inner
 * @property {Host} host
 * @property {number} address Of the jg_world; 0 once it is freed.
 * @property {SceneTables} [scene]
 * @property {any[]} arrays Copies made since the world last changed.
 */

/** @type {(world: World, name: string, values?: unknown[]) => any[]} */
export function ask(world, name, values) {
  const { host, address } = world[INNER];
  if (!address) throw new TypeError('world has been freed; make a new one');
  return host.call(name, values, address);
}

/** @type {typeof ask} */
function change(world, name, values) {
  world[INNER].arrays = [];
  return ask(world, name, values);
}

/**
 * Arrays are copied out, because a view would be emptied whenever wasm memory grew.
 * @type {<T>(world: World, which: number, Type: new (buffer: ArrayBuffer) => T) => T}
 */
function readArray(world, which, Type) {
  const { arrays } = world[INNER];
  arrays[which] ??= new Type(ask(world, 'array', [which])[0]);
  return arrays[which];
}

/** @type {(world: World, name: string, options: unknown[]) => api.Body} */
function addBody(world, name, options) {
  const [first, count] = change(world, name, options);
  /** @type {api.Body} */
  const body = {
    first,
    count,
    set(property, value) {
      change(world, 'setMaterial', [
        first,
        count,
        string(property, 'name'),
        number(value, property),
      ]);
    },
  };
  return observable(body, 'body', () => world);
}

/** @type {(world: World, name: string) => readonly string[] | undefined} */
function choicesOf(world, name) {
  const param = world[INNER].scene?.params.find((param) => param.name === name);
  return param?.options ?? (name === 'solver' ? read.SOLVERS : undefined);
}

/** @implements {api.World} */
export class World {
  /** @type {Inner} */
  [INNER];

  /**
   * @param {Host} host
   * @param {number} address
   * @param {SceneTables} [scene]
   */
  constructor(host, address, scene) {
    this[INNER] = { host, address, scene, arrays: [] };
  }

  /** @param {api.ParticleOptions} options @returns {number} */
  addParticle(options) {
    return change(this, 'addParticle', read.particleOptions(options))[0];
  }

  /** @param {number} index @param {api.ParticleChanges} changes */
  setParticle(index, changes) {
    change(this, 'setParticle', [number(index, 'index'), ...read.particleChanges(changes)]);
  }

  /** @param {api.SpringOptions} options @returns {number} */
  addSpring(options) {
    return change(this, 'addSpring', read.springOptions(options))[0];
  }

  /** @param {api.Polygon} vertices */
  addPolygon(vertices) {
    change(this, 'addPolygon', polygon(vertices, 'polygon'));
  }

  /** @param {api.ClothOptions} options */
  addCloth(options) {
    return addBody(this, 'addCloth', read.clothOptions(options));
  }

  /** @param {api.JellyOptions} options */
  addJelly(options) {
    return addBody(this, 'addJelly', read.jellyOptions(options));
  }

  step(ticks = 1) {
    change(this, 'step', [number(ticks, 'ticks')]);
  }

  /** @param {number} seconds @returns {number} */
  advance(seconds) {
    return change(this, 'advance', [number(seconds, 'seconds')])[0];
  }

  /** @returns {number} */
  get time() {
    return ask(this, 'time')[0];
  }

  get diverged() {
    return ask(this, 'diverged')[0] === 1;
  }

  /** @returns {Float32Array} */
  get positions() {
    return readArray(this, 0, Float32Array);
  }

  /** @returns {Float32Array} */
  get velocities() {
    return readArray(this, 1, Float32Array);
  }

  /** @returns {Uint32Array} */
  get springs() {
    return readArray(this, 2, Uint32Array);
  }

  /** @returns {Uint32Array} */
  get triangles() {
    return readArray(this, 3, Uint32Array);
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    const choices = choicesOf(this, string(name, 'name'));
    if (choices) {
      change(this, 'setChoice', [name, choice(choices)(value, name)]);
    } else if (name === 'bounds') {
      change(this, 'setBounds', read.bounds(value));
    } else {
      ask(this, 'get', [name]); // an unknown name matters more than a value of the wrong type
      change(this, 'set', [name, (name === 'substeps' ? read.maybeNumber : number)(value, name)]);
    }
  }

  /** @param {string} name @returns {any} */
  get(name) {
    if (name === 'bounds') return ask(this, 'getBounds')[0];
    return ask(this, choicesOf(this, name) ? 'getChoice' : 'get', [string(name, 'name')])[0];
  }

  /** @param {string} name @param {number[]} values */
  act(name, ...values) {
    string(name, 'action');
    change(this, 'act', [name, ...values.map((value) => number(value, `a value of ${name}`))]);
  }

  /** @param {string} name @returns {number} */
  measure(name) {
    return ask(this, 'measure', [string(name, 'measure')])[0];
  }

  /** @param {number} x @param {number} y */
  grab(x, y) {
    return change(this, 'grab', [number(x, 'x'), number(y, 'y')])[0] === 1;
  }

  /** @param {number} x @param {number} y */
  drag(x, y) {
    change(this, 'drag', [number(x, 'x'), number(y, 'y')]);
  }

  release() {
    change(this, 'release');
  }

  hash() {
    return ask(this, 'hash')
      .map((half) => half.toString(16).padStart(8, '0'))
      .join('');
  }

  free() {
    if (this[INNER].address) change(this, 'free');
    this[INNER].address = 0;
  }
}

observable(World.prototype, 'world', (world) => world);
