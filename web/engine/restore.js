// Builds a world from the format of docs/saving.md. The other half is in restore.c.
// Things go in through the calls that add them, so they meet the same checks.
import { change } from './calls.js';
import * as check from './check.js';
import { adopt } from './handles.js';
import { INNER } from './host.js';
import * as read from './options.js';
import { COLUMNS, checkLength, VERSION } from './save.js';
import { World } from './world.js';

/** @typedef {Record<string, any>} Fields */

const { boolean, listOf, number, object, optionsOf, point, polygon, tuple } = check;
const numbers = listOf(number);
const pose = tuple('x', 'y', 'angle');

const savedWorld = optionsOf({
  jiggle: number,
  view: read.view,
  time: number,
  banked: number,
  diverged: boolean,
  options: object,
  particles: object,
  springs: listOf(object),
  bodies: listOf(object),
  obstacles: listOf(object),
});

const savedParticles = optionsOf({
  ...Object.fromEntries([...COLUMNS, 'groups', 'pinned', 'rolling'].map((name) => [name, numbers])),
  travelling: listOf(tuple('index', 'x', 'y')),
});

const savedMesh = optionsOf({
  cellSize: point,
  cells: listOf(tuple('column', 'row', 'node', 'node', 'node', 'node', 'fill', 'outside')),
  outlines: listOf(listOf(tuple('cell', 'u', 'v'))),
});

const savedObstacle = optionsOf({ points: polygon, pose, target: pose });

/** Adds the place in the file to the message of any error. @type {<T>(place: string, work: () => T) => T} */
function within(place, work) {
  try {
    return work();
  } catch (error) {
    /** @type {Error} */ (error).message = `${place}: ${/** @type {Error} */ (error).message}`;
    throw error;
  }
}

/** @type {(name: string, list: Fields[], restoreOne: (fields: Fields) => void) => void} */
function restoreEach(name, list, restoreOne) {
  list.forEach((fields, i) => {
    for (const key of ['stiffness', 'compression', 'strength']) {
      if (fields[key] === 'Infinity') fields[key] = Infinity;
    }
    within(`${name}[${i}]`, () => restoreOne(fields));
  });
}

/** @type {Record<string, (world: World, fields: Fields, count: number) => unknown>} */
const BODIES = {
  jelly(world, { mesh, ...options }, count) {
    if (mesh === undefined) return world.addJelly(grid(options, count));
    const [cellSize, cells, rings] = savedMesh(mesh, 'mesh');
    const points = rings.flatMap((/** @type {number[][]} */ ring) =>
      ring.map((numbers, i) => [...numbers, i === ring.length - 1]),
    );
    const sizes = [count, cells.length, points.length];
    const values = [...sizes, cellSize, cells, points, read.jellyMaterial(options)].flat(2);
    return adopt(world, change(world, 'restoreJelly', values)[0], options.label);
  },
  rope(world, { spacing, direction, links, ...options }) {
    const shape = [...point(direction, 'direction'), ...numbers(links, 'links')];
    const points = [
      [0, 0],
      [number(spacing, 'spacing') * links.length, 0],
    ];
    world.addRope({ ...options, points, spacing });
    return change(world, 'restoreRope', [spacing, links.length, ...shape]);
  },
  cloth: (world, options, count) => world.addCloth(grid(options, count)),
};

/** @type {(options: Fields, count: number) => any} The particles are put in their places later. */
function grid(options, count) {
  const nodes = number(options.columns, 'columns') * number(options.rows, 'rows');
  if (nodes !== count) throw new RangeError(`count must be columns times rows, not ${count}`);
  return { ...options, x: 0, y: 0 };
}

/** @type {(world: World, fields: Fields) => void} */
function restoreBody(world, { kind, first, count, firstSpring, broken = [], ...fields }) {
  if (!Object.keys(BODIES).includes(kind)) check.refuse('kind', 'jelly, rope or cloth', kind);
  const place = [number(first, 'first'), number(count, 'count')];
  place.push(number(firstSpring, 'firstSpring'));
  change(world, 'aimBody', place);
  BODIES[kind](world, fields, count);
  change(world, 'settleBody', [...place, ...numbers(broken, 'broken')]);
}

/** @type {(world: World, fields: Fields) => void} */
function restoreSpring(world, { index, broken = false, ...options }) {
  const values = [number(index, 'index'), boolean(broken, 'broken')];
  change(world, 'restoreSpring', [...values, ...read.springOptions(options, 'a spring')]);
}

/** @type {(world: World, lists: any[][]) => void} */
function restoreParticles(world, lists) {
  const [positions, velocities, masses, radii, angles, spins, groups] = lists;
  const count = masses.length;
  [...COLUMNS, 'groups'].forEach((name, i) => {
    const [wanted, { length }] = [i < 2 ? 2 * count : count, lists[i]];
    if (length === wanted) return;
    throw new RangeError(`${name} must have ${wanted} numbers, to match masses, not ${length}`);
  });
  const [pinned, rolling] = ['pinned', 'rolling'].map((name, i) => {
    const stray = lists[7 + i].find((index) => !(masses[index] > 0));
    if (stray === undefined) return new Set(lists[7 + i]);
    throw new RangeError(`${name} must list particles, but there is no particle ${stray}`);
  });
  for (let i = 0; i < count; i++) {
    const [x, y] = [2 * i, 2 * i + 1];
    const motion = [positions[x], positions[y], velocities[x], velocities[y], angles[i], spins[i]];
    const values = [i, ...motion, masses[i], radii[i], groups[i], pinned.has(i), rolling.has(i)];
    within(`particle ${i}`, () => change(world, 'restoreParticle', values));
  }
  restoreEach('travelling', lists[9], (values) =>
    change(world, 'restoreTravel', /** @type {number[]} */ (values)),
  );
}

/** @param {string} text */
function parse(text) {
  let saved;
  try {
    saved = JSON.parse(text.trimStart()); // a byte-order mark counts as white space
  } catch (error) {
    throw new TypeError(`it is cut short or is not JSON (${/** @type {Error} */ (error).message})`);
  }
  const version = saved?.jiggle;
  if (version > VERSION) {
    throw new RangeError(`its version is ${Number(version)}, which needs a newer Jiggle`);
  }
  if (version !== VERSION) check.refuse('its field "jiggle"', `the version, ${VERSION}`, version);
  return savedWorld(saved, 'the world');
}

/** @type {(host: import('./host.js').Host, text: string) => World} */
export function restore(host, text) {
  checkLength(check.string(text, 'text'));
  return within('saved world', () => {
    const [, view, time, banked, diverged, options, particles, springs, bodies, obstacles] =
      parse(text);
    const lists = within('particles', () => savedParticles(particles, 'particles'));
    const [address] = within('options', () =>
      host.call('create', read.worldOptions(options).flat()),
    );
    const world = new World(host, address);
    world[INNER].view = view;
    try {
      const counts = [lists[2], springs, bodies, obstacles].map((list) => list.length);
      change(world, 'beginRestore', counts);
      restoreEach('bodies', bodies, (fields) => restoreBody(world, fields));
      within('particles', () => restoreParticles(world, lists));
      restoreEach('springs', springs, (fields) => restoreSpring(world, fields));
      restoreEach('obstacles', obstacles, (fields) =>
        change(world, 'restoreObstacle', savedObstacle(fields, 'an obstacle').flat()),
      );
      change(world, 'endRestore', [time, banked, diverged]);
    } catch (error) {
      world.free();
      throw error;
    }
    return world;
  });
}
