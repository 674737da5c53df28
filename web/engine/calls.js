// How a world and its handles reach the wasm, and the arrays that are kept between calls.
import { INNER } from './host.js';

/**
 * @import { Handle } from './handles.js'
 * @import { Host } from './host.js'
 * @import { SceneTables } from './scenes.js'
 * @import { World } from './world.js'
 */

/**
 * @typedef {object} Inner
 * @property {Host} host
 * @property {number} address Of the jg_world; 0 once it is freed.
 * @property {SceneTables} [scene]
 * @property {any[]} arrays Copies made since the world last changed, numbered as in world.c.
 * @property {Map<string, Handle>} handles Those of the things that live, by their ids.
 * @property {Map<string, WeakRef<Handle>>} [past] Those that a replay may make again.
 * @property {number} [sweepAt] How many there may be before joints.js looks for dead ones.
 * @property {(...addresses: number[]) => void} [onForce] Runs one of the user's force functions.
 * @property {boolean} [inForce] Whether one of them is running.
 * @property {number[]} [view] What a saved world asked to be shown.
 */

/** @type {(world: World, name: string, values?: unknown[], callback?: Function) => any[]} */
export function ask(world, name, values, callback) {
  const { host, address, inForce, onForce } = world[INNER];
  if (!address) throw new TypeError('world has been freed; make a new one');
  if (inForce) throw new TypeError('a force must not call its world; use the arrays it is given');
  return host.call(name, values, address, callback ?? onForce);
}

/** @type {typeof ask} */
export function change(world, name, values) {
  world[INNER].arrays = [];
  return ask(world, name, values);
}

/**
 * Runs a method that only the whole engine has.
 * @type {(world: World, name: string, ...values: unknown[]) => any}
 */
export function extra(world, name, ...values) {
  const method = world[INNER].host.extras[name];
  if (method) return method(world, ...values);
  throw new TypeError(`${name} needs the whole engine, which this figure lacks; use defineScene`);
}

/** The first arrays have these many numbers for each particle. Springs and triangles follow. */
const WIDTHS = [2, 2, 1, 1, 1, 1];

/**
 * Arrays are copied out, because a view would be emptied whenever wasm memory grew.
 * @type {(world: World, which: number) => any}
 */
export function readArray(world, which) {
  const { arrays } = world[INNER];
  arrays[which] ??= new (WIDTHS[which] ? Float32Array : Uint32Array)(
    ask(world, 'array', [which])[0],
  );
  return arrays[which];
}

/**
 * Makes a call that adds or changes one particle, and mends the arrays rather than drop them, so
 * that writing and reading in turn costs no more than the writing.
 * @type {(world: World, name: string, values: unknown[]) => number} The particle's index.
 */
export function changeParticle(world, name, values) {
  const [index] = ask(world, name, values);
  const { arrays } = world[INNER];
  if (!arrays.some(Boolean)) return index;
  const numbers = ask(world, 'particle', [index]);
  let column = 0;
  WIDTHS.forEach((width, which) => {
    column += width;
    if (!arrays[which]) return;
    arrays[which] = lengthened(arrays[which], width * (index + 1));
    for (let k = 0; k < width; k++) arrays[which][width * index + k] = numbers[column - width + k];
  });
  return index;
}

/** @type {(array: Float32Array, length: number) => Float32Array} */
export function lengthened(array, length) {
  if (length <= array.length) return array;
  if (4 * length <= array.buffer.byteLength) return new Float32Array(array.buffer, 0, length);
  const roomy = new Float32Array(2 * length);
  roomy.set(array);
  return roomy.subarray(0, length);
}

/**
 * Brings the arrays up to date after a call that changed only these particles, which are one body's
 * or a single one. It costs no more than they do.
 * @type {(world: World, first: number, count: number) => void}
 */
export function mendArrays(world, first, count) {
  const { arrays } = world[INNER];
  let column = 0;
  WIDTHS.forEach((width, which) => {
    const own = () => ask(world, 'columns', [column, width, first, count])[0];
    arrays[which]?.set(new Float32Array(own()), width * first);
    column += width;
  });
}

/** Makes a call that changes springs, and no particle. @type {typeof ask} */
export function changeSprings(world, name, values) {
  world[INNER].arrays.length = WIDTHS.length;
  return ask(world, name, values);
}
