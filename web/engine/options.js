// The options of each call, in the order in which world.c takes them.
import {
  boolean,
  box,
  choice,
  listOf,
  number,
  optional,
  optionsOf,
  polygon,
  string,
} from './check.js';

// biome-ignore format: one line
export const SOLVERS = ['euler', 'symplectic-euler', 'verlet', 'velocity-verlet', 'rk4', 'pbd', 'xpbd'];

export const MODELS = ['springs', 'area', 'fem'];
// biome-ignore format: one line
export const JELLY_MATERIAL = ['stiffness', 'cubic', 'viscosity', 'tension', 'density', 'young', 'poisson'];

export const maybeNumber = optional(number);
const flag = optional(boolean);

/** C writes "unbreakable" as 0. @type {(value: unknown, name: string) => number} */
export function strength(value, name) {
  if (number(value, name) > 0) return value === Infinity ? 0 : Number(value);
  throw new RangeError(`${name} must be above 0, or Infinity, not ${value}`);
}

/** @type {(...names: string[]) => Record<string, import('./check.js').Check>} */
const numbers = (...names) => Object.fromEntries(names.map((name) => [name, maybeNumber]));

/** @type {(value: unknown) => number[]} No numbers means no walls. */
export const bounds = (value) =>
  value === undefined || value === null ? [] : box(value, 'bounds');

export const view = optional((value, name) => {
  const [xmin, ymin, xmax, ymax] = box(value, name);
  const area = (xmax - xmin) * (ymax - ymin);
  if (xmax > xmin && area > 0 && area < Infinity) return [xmin, ymin, xmax, ymax];
  throw new RangeError(`${name} must have a finite width and height above 0`);
});

export const worldOptions = optionsOf({
  ...numbers('gravity', 'damping'),
  solver: optional(choice(SOLVERS)),
  ...numbers('dt', 'substeps', 'restitution', 'friction'),
  bounds,
});

export const particleOptions = optionsOf({
  x: number,
  y: number,
  ...numbers('vx', 'vy', 'mass', 'radius'),
  pinned: flag,
  rolls: flag,
  ...numbers('spin', 'group'),
});

export const particleChanges = optionsOf({
  ...numbers('x', 'y', 'vx', 'vy', 'mass', 'spin'),
  pinned: flag,
});

export const springOptions = optionsOf({
  a: number,
  b: number,
  ...numbers('stiffness', 'cubic', 'damping', 'rest'),
  strength: optional(strength),
  slack: flag,
});

export const springChanges = optionsOf(numbers('stiffness', 'damping', 'rest'));

export const pose = optionsOf(numbers('x', 'y', 'angle'));

/** The last options of every body. */
const anyBody = { group: maybeNumber, label: optional(string) };

export const ropeOptions = optionsOf({
  points: polygon,
  spacing: maybeNumber,
  pin: optional(choice(['first', 'ends', 'none'])),
  ...numbers('radius', 'mass', 'stiffness', 'bending'),
  strength: optional(strength),
  selfContact: flag,
  ...anyBody,
});

export const clothOptions = optionsOf({
  x: number,
  y: number,
  columns: number,
  rows: number,
  ...numbers('spacing', 'mass', 'stiffness', 'compression'),
  pin: optional(choice(['top', 'corners', 'none'])),
  solid: flag,
  strength: optional(strength),
  ...anyBody,
});

const anyJelly = {
  model: optional(choice(MODELS)),
  ...numbers(...JELLY_MATERIAL),
  selfContact: flag,
  ...anyBody,
};

export const jellyMaterial = optionsOf(anyJelly);

export const shapeOptions = optionsOf({
  outline: polygon,
  holes: (value = [], name) => [value?.length, ...listOf(polygon)(value, name).flat()],
  cell: maybeNumber,
  ...anyJelly,
});

export const rectangleOptions = optionsOf({
  outline: maybeNumber, // there is none
  x: number,
  y: number,
  width: number,
  height: number,
  columns: number,
  rows: number,
  ...anyJelly,
});
