// What a game asks of a world. Only the whole engine has this, and its other half is in queries.c.
import { ask } from './calls.js';
import * as check from './check.js';
import { idOfThing, thingOf, WALL } from './handles.js';

/**
 * @import * as api from './jiggle.js'
 * @import { World } from './world.js'
 */

const { number, optional, optionsOf, point } = check;

// In the order of jg_shape_kind.
const SHAPES = { circle: check.circle, box: check.box, polygon: check.polygon };

/** @type {(value: unknown, name: string) => number[]} Its kind, then its numbers. */
export function shape(value, name) {
  const entries = Object.entries(check.object(value, name));
  const kind = entries.length === 1 ? Object.keys(SHAPES).indexOf(entries[0][0]) : -1;
  if (kind < 0) throw new TypeError(`${name} must have one key: circle, box or polygon`);
  const [[key, numbers]] = entries;
  return [kind, ...Object.values(SHAPES)[kind](numbers, `${name}.${key}`)];
}

/** @type {(world: World) => api.Hit[]} */
export const hits = (world) =>
  ask(world, 'hits').map(([a, b, point, normal, impulse]) => ({
    a: thingOf(world, a),
    b: thingOf(world, b),
    point,
    normal,
    impulse,
  }));

const castOptions = optionsOf({
  from: point,
  to: point,
  radius: optional(number),
  ignore: (value = []) => (Array.isArray(value) ? Array.from(value) : [value]),
});

/** @type {(world: World, options: api.CastOptions) => api.Cast | null} */
export function cast(world, options) {
  const [from, to, radius, ignore] = castOptions(options);
  const values = [...from, ...to, radius, ignore.length];
  for (const thing of ignore)
    values.push(...(thing === 'wall' ? [WALL, 0, 0, 0] : idOfThing(world, thing, 'ignore')));
  const [id, point, normal, fraction] = ask(world, 'cast', values);
  return id ? { thing: thingOf(world, id), point, normal, fraction } : null;
}

/** @type {(world: World, region: api.Shape) => api.Tangible[]} */
export const within = (world, region) =>
  ask(world, 'within', shape(region, 'shape')).map((id) => thingOf(world, id));
