// Solids. Only the whole engine has this, and its other half is in solids.c.
import { ask, changeParticle } from './calls.js';
import * as check from './check.js';
import { adopt, Body, idOf, mendThing, on, worldOf } from './handles.js';
import { INNER } from './host.js';
import { observable } from './operations.js';
import { formOf, holes } from './options.js';

/**
 * @import * as api from './jiggle.js'
 * @import { World } from './world.js'
 */

const { boolean, listOf, number, optional, optionsOf } = check;

/** The options that are true or false. */
const SWITCHES = ['upright', 'pinned'];

/** @implements {api.Solid} */
export class Solid extends Body {
  kind = /** @type {const} */ ('solid');

  /** @param {string} name @param {number | boolean} value */
  set(name, value) {
    const given = SWITCHES.includes(name) ? +boolean(value, name) : value;
    return super.set(name, /** @type {number} */ (given));
  }

  /** @param {string} name @returns {any} */
  get(name) {
    const value = super.get(name);
    return SWITCHES.includes(name) ? value === 1 : value;
  }

  /** @returns {number} */
  get inertia() {
    return on(ask, this, 'body')[8];
  }

  /** @param {api.Placement} changes */
  place(changes) {
    const { world, id } = this[INNER];
    on(ask, this, 'place', ...formOf(world[INNER].host, 'placement').read(changes, 'placement'));
    mendThing(world, id);
  }

  /** @param {number} x @param {number} y */
  anchor(x, y) {
    return changeParticle(worldOf(this), 'anchor', [...idOf(this), number(x, 'x'), number(y, 'y')]);
  }
}

observable(Solid.prototype, 'solid', worldOf);

/** The first three are in the order of jg_shape_kind. */
const SHAPE = {
  circle: optional(check.circle),
  box: optional(check.box),
  outline: optional(check.polygon),
  bore: optional(number),
  holes: optional(holes),
};

/**
 * Finds which of some keys is given, and refuses the keys that go with another.
 * @type {(options: any, keys: string[], what: string) => number}
 */
export function kindOf(options, keys, what) {
  const given = keys.filter((key) => options[key] !== undefined);
  if (given.length !== 1) {
    const has = given.length ? `, not ${given.join(' and ')}` : '';
    throw new TypeError(`${what} must have one of ${keys.join(', ')}${has}`);
  }
  for (const [key, owner] of Object.entries({ bore: 'circle', holes: 'outline' })) {
    if (options[key] !== undefined && given[0] !== owner)
      throw new TypeError(`${key} goes with ${owner}, but ${what} has ${given[0]}`);
  }
  return keys.indexOf(given[0]);
}

/** What take_part takes. @type {(kind: number, shape: any[], density?: number) => unknown[]} */
const partOf = (kind, shape, density) =>
  [kind, shape[kind], shape[3], shape[4] ?? 0, density].flat();

/** @type {check.Check} */
function part(options, name) {
  const checks = Object.entries({ ...SHAPE, density: optional(number) }).map(([key, read]) => [
    key,
    (/** @type {unknown} */ value) => read(value, `${name}.${key}`),
  ]);
  const values = optionsOf(Object.fromEntries(checks))(options, name);
  return partOf(kindOf(options, ['circle', 'box', 'outline'], name), values, values[5]);
}

/** @type {(world: World, options: api.SolidOptions) => Solid} */
export function addSolid(world, options) {
  const { checks } = formOf(world[INNER].host, 'solid');
  const values = optionsOf({ ...SHAPE, parts: optional(listOf(part)), ...checks })(options);
  const kind = kindOf(options, ['circle', 'box', 'outline', 'parts'], 'a solid');
  const parts = values[5] ?? [partOf(kind, values)];
  const [id] = ask(world, 'addSolid', [...values.slice(6), parts.length, ...parts.flat()]);
  return adopt(world, id, options.label);
}
