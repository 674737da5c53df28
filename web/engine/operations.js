// The methods that change a world. Rewind records exactly these.

/** @import { World } from './world.js' */

/**
 * Takes the place of each operation on a world or on one of its handles. `call` does the operation.
 * @typedef {(call: () => unknown, values: unknown[]) => unknown} Observer
 */

/** By what has them. */
export const OPERATIONS = {
  world: [
    'addParticle',
    'setParticle',
    'addSpring',
    'setSpring',
    'addPolygon',
    'addRope',
    'addCloth',
    'addJelly',
    'addSolid',
    'addHinge',
    'addSlider',
    'addLiquid',
    'addForce',
    'cut',
    'melt',
    'remove',
    'step',
    'advance',
    'set',
    'act',
    'grab',
    'drag',
    'release',
  ],
  body: ['set', 'push'],
  solid: ['place', 'anchor'],
  joint: ['set'],
  liquid: ['set', 'add', 'drain'],
  obstacle: ['set', 'moveTo'],
};

/** @type {WeakMap<World, Observer>} */
export const observers = new WeakMap();

/**
 * Sends the operations of an object, or of a prototype's instances, through their world's observer.
 * @template {Record<string, any>} T
 * @param {T} target
 * @param {keyof typeof OPERATIONS} kind
 * @param {(receiver: T) => World} worldOf
 */
export function observable(target, kind, worldOf) {
  for (const name of OPERATIONS[kind]) {
    const method = target[name];
    /** @type {Record<string, (this: T, ...values: unknown[]) => unknown>} */ (target)[name] =
      function (...values) {
        const call = () => method.apply(this, values);
        const observer = observers.get(worldOf(this));
        return observer ? observer(call, values) : call();
      };
  }
  return target;
}
