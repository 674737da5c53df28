// Writes a world in the format of docs/saving.md. The other half is in save.c.
import { ask } from './calls.js';
import { optionsOf } from './check.js';
import { INNER } from './host.js';
import { JELLY_MATERIAL, MODELS, view as viewBox } from './options.js';

/**
 * @import * as api from './jiggle.js'
 * @import { World } from './world.js'
 */

export const VERSION = 1;
const MOST_CHARACTERS = 1e8;

/** The arrays of a world that have numbers for each particle. */
export const COLUMNS = /** @type {const} */ ([
  'positions',
  'velocities',
  'masses',
  'radii',
  'angles',
  'spins',
]);

const OPTIONS = ['gravity', 'damping', 'solver', 'dt', 'restitution', 'friction', 'bounds'];
const MATERIALS = {
  jelly: JELLY_MATERIAL,
  rope: ['radius', 'mass', 'stiffness', 'bending', 'strength'],
  cloth: ['mass', 'stiffness', 'compression', 'strength'],
};

const saveOptions = optionsOf({ view: viewBox });

/** @param {string} text */
export function checkLength(text) {
  if (text.length <= MOST_CHARACTERS) return text;
  throw new RangeError(`a saved world may have ${MOST_CHARACTERS} characters, not ${text.length}`);
}

/** JSON has no Infinity. @param {unknown} value */
const spelt = (value) => (value === Infinity ? 'Infinity' : value);

/** The number with the fewest digits that rounds to the same 32-bit float. @param {number} value */
function short(value) {
  for (let digits = 6; value && digits <= 9; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
  return value;
}

/** @type {(owner: { get(name: string): unknown }, names: string[]) => object} */
const valuesOf = (owner, names) =>
  Object.fromEntries(names.map((name) => [name, spelt(owner.get(name))]));

/** @param {number[]} values */
function describeSpring([index, a, b, slack, broken, ...law]) {
  const [stiffness, cubic, damping, rest, strength] = law.map(short).map(spelt);
  const flags = { slack: slack > 0, broken: broken > 0 };
  return { index, a, b, stiffness, cubic, damping, rest, strength, ...flags };
}

/** @type {Record<string, (values: any[]) => object>} What each kind of body has of its own. */
const SHAPES = {
  jelly([selfContact, model, ...shape]) {
    const [width, height, columns, rows] = shape;
    const [cellSize, cells, outlines] = shape;
    /** @param {number[][]} lists */
    const shorten = (lists) => lists.map((numbers) => numbers.map(short));
    return {
      selfContact: selfContact > 0,
      model: MODELS[model],
      ...(rows
        ? { width, height, columns, rows }
        : { mesh: { cellSize, cells: shorten(cells), outlines: outlines.map(shorten) } }),
    };
  },
  rope: ([selfContact, spacing, broken, direction, links]) => ({
    selfContact: selfContact > 0,
    spacing,
    broken,
    direction,
    links: links.map(short),
  }),
  cloth: ([solid, spacing, broken, columns, rows]) => ({
    solid: solid > 0,
    broken,
    columns,
    rows,
    spacing,
  }),
};

/** @type {(body: api.Body, values: any[]) => object} */
function describeBody(body, [firstSpring, group, ...shape]) {
  const { kind, label, first, count } = body;
  const material = valuesOf(body, MATERIALS[kind]);
  return { kind, label, first, count, firstSpring, group, ...material, ...SHAPES[kind](shape) };
}

/** @type {(world: World, options: api.SaveOptions) => string} */
export function save(world, options) {
  const [view = world[INNER].view] = saveOptions(options);
  if (world[INNER].scene) throw new TypeError("a built-in scene's world cannot be saved");
  const [clock, groups, pinned, rolling, travelling, springs, bodies, obstacles] = ask(
    world,
    'save',
  );
  const [banked, substeps] = clock;
  const columns = COLUMNS.map((name) => [name, Array.from(world[name], short)]);
  const saved = {
    jiggle: VERSION,
    view,
    time: world.time,
    banked,
    diverged: world.diverged,
    options: { ...valuesOf(world, OPTIONS), substeps },
    particles: { ...Object.fromEntries(columns), groups, pinned, rolling, travelling },
    springs: springs.map(describeSpring),
    bodies: world.bodies.map((body, i) => describeBody(body, bodies[i])),
    obstacles: obstacles.map((/** @type {any[]} */ [points, pose, target]) => ({
      points,
      pose,
      target,
    })),
  };
  return checkLength(JSON.stringify(saved));
}
