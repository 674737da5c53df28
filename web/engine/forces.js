// Runs the functions that were given to `world.addForce`, whenever the solver asks.
import { forceFunction } from './handles.js';
import { INNER } from './host.js';

/**
 * A function gets copies of the arrays, since it may keep them, or make wasm memory grow by using
 * another world. They are used again from call to call.
 * @param {import('./world.js').World} world
 * @returns {(generation: number, time: number, count: number, ...addresses: number[]) => void}
 */
export function forceRunner(world) {
  let copies = [new Float32Array()];
  return (generation, time, count, ...addresses) => {
    const inner = world[INNER];
    /** @param {number} i */
    const view = (i) =>
      new Float32Array(inner.host.memory.buffer, addresses[i], i === 2 ? count : 2 * count);
    if (copies[0].length === 2 * count) {
      for (const [i, copy] of copies.entries()) copy.set(view(i));
    } else {
      copies = addresses.map((_, i) => view(i).slice());
    }
    const [positions, velocities, masses, forces] = copies;
    const run = forceFunction(world, generation);
    inner.inForce = true;
    try {
      run({ time, positions, velocities, masses, forces });
    } finally {
      inner.inForce = false;
    }
    view(3).set(forces);
  };
}
