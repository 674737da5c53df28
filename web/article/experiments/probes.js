/**
 * Whatever calls the reader's code. On the page it runs in a worker, so a probe takes and gives
 * plain data. Each is handed `program`, which runs the listing afresh and gives its names.
 */
import { Fault } from './fault.js';

/** @typedef {() => Record<string, any>} Program */

/** The spring that steps are tried on, in rad/s. It starts at rest at x = 1. */
export const OMEGA = 2;
/** Metres. An error this small is rounding. */
const ROUNDING = 1e-13;
const MOST_POINTS = 5000;

/**
 * The source of a Program. The listing starts on its second line.
 * @param {string} code
 * @param {string[]} needs
 */
export function programSource(code, needs) {
  const names = needs.map((name) => `${name}: typeof ${name} === 'undefined' ? null : ${name}`);
  return `() => { 'use strict';\n${code}\n;return { ${names} }; }`;
}

/** @type {(names: Record<string, any>, name: string) => Function} */
function functionIn(names, name) {
  if (typeof names[name] !== 'function') throw new Fault('missing', name);
  return names[name];
}

/** @type {(program: Program, dt: number, seconds: number) => { xs: number[], vs: number[], calls: number }} */
function swing(program, dt, seconds) {
  const step = functionIn(program(), 'step');
  const steps = Math.round(seconds / dt);
  const [xs, vs] = [[1], [0]];
  let calls = 0;
  /** @param {number} x */
  const accel = (x) => {
    calls++;
    return -OMEGA * OMEGA * x;
  };
  for (let i = 0; i < steps; i++) {
    const next = step(xs[i], vs[i], dt, accel);
    const isPair = Array.isArray(next) && [0, 1].every((k) => typeof next[k] === 'number');
    // Later on, NaN is what an explosion comes to.
    if (!isPair || (i === 0 && Number.isNaN(next[0] + next[1]))) throw new Fault('badStep');
    xs.push(next[0]);
    vs.push(next[1]);
  }
  return { xs, vs, calls: calls / steps };
}

/** The greatest distance from the exact motion in one second. @type {(program: Program, dt: number) => number} */
const errorAt = (program, dt) =>
  Math.max(...swing(program, dt, 1).xs.map((x, i) => Math.abs(x - Math.cos(OMEGA * i * dt))));

/** The jelly that is running, for each program. @type {WeakMap<Program, Record<string, any>>} */
const jellies = new WeakMap();

export const PROBES = {
  swing,

  /** Halving the step divides the error by 2 to this power. @param {Program} program */
  order(program) {
    const [long, short] = [errorAt(program, 1 / 64), errorAt(program, 1 / 128)];
    return short < ROUNDING ? Number.POSITIVE_INFINITY : Math.log2(long / short);
  },

  /** @type {(program: Program, stretches: number[], speeds: number[]) => number[][]} */
  forces(program, stretches, speeds) {
    const force = functionIn(program(), 'force');
    return speeds.map((v) =>
      stretches.map((dx) => {
        const newtons = force(dx, v);
        if (Number.isFinite(newtons)) return newtons;
        throw new Fault('badForce', `force(${+dx.toFixed(3)}, ${+v.toFixed(3)}) = ${newtons}`);
      }),
    );
  },

  /** Returns the number of points along a side. @param {Program} program */
  makeJelly(program) {
    const names = program();
    const { N, points } = names;
    functionIn(names, 'tick');
    const isSquares = Number.isInteger(N) && N > 1 && Array.isArray(points) && points.length > 0;
    if (!isSquares || points.length % (N * N)) throw new Fault('badPoints');
    if (points.length > MOST_POINTS) throw new Fault('manyPoints', `${MOST_POINTS}`);
    jellies.set(program, names);
    return /** @type {number} */ (N);
  },

  /** @type {(program: Program, ticks: number, hand?: { holds: number, x: number, y: number }) => [number, number][]} */
  tickJelly(program, ticks, hand) {
    const { points, tick } = jellies.get(program) ?? {};
    for (let i = 0; i < ticks; i++) tick(hand);
    return points.slice(0, MOST_POINTS).map((/** @type {any} */ point) => {
      if (!(Number.isFinite(point?.x) && Number.isFinite(point?.y))) throw new Fault('blewUp');
      return [point.x, point.y];
    });
  },
};
