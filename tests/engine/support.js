import assert from 'node:assert/strict';
import { load } from 'jiggle';

export const engine = await load();

export const SOLVERS = [
  'euler',
  'symplectic-euler',
  'verlet',
  'velocity-verlet',
  'rk4',
  'pbd',
  'xpbd',
  'auto',
];

/** A world that is freed when the test `t` ends. */
export function worldFor(t, options) {
  const world = engine.world(options);
  t.after(() => world.free());
  return world;
}

export function sceneFor(t, name, params) {
  const world = engine.scene(name, params);
  t.after(() => world.free());
  return world;
}

/** Numbers, or lists of them, that differ by at most `tolerance`. */
export function assertNear(actual, expected, tolerance = 1e-6) {
  const [got, wanted] = [actual, expected].map((x) => (typeof x === 'number' ? [x] : [...x]));
  const near = got.every((value, i) => Math.abs(value - wanted[i]) <= tolerance);
  assert.ok(near && got.length === wanted.length, `${got} is not ${wanted} ± ${tolerance}`);
}

/** The call throws a `Type` whose message matches every pattern. */
export function assertRefused(call, Type, ...patterns) {
  assert.throws(
    call,
    (error) => {
      assert.equal(error.constructor, Type, `${call}: ${error.stack}`);
      for (const pattern of patterns) assert.match(error.message, pattern);
      assert.doesNotMatch(error.message, /%[\d.]*[a-z]/, 'a format was left unfilled');
      return true;
    },
    `${call} was accepted`,
  );
}

/** Matches `name` as a whole word. */
export const naming = (name) => new RegExp(`\\b${name}\\b`);
