// A call that changes one body mends the world's arrays, so a loop over bodies takes linear time.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sceneFor, worldFor } from './support.js';

const COLUMNS = ['positions', 'velocities', 'masses', 'radii', 'angles', 'spins'];
const JELLY = { y: 0, width: 1, height: 1, columns: 3, rows: 3 };

const CHANGES = {
  push: ({ jelly }) => jelly.push(3, 4, 5),
  'pushing a solid': ({ solid }) => solid.push(3, 4, 5),
  place: ({ solid }) => solid.place({ x: 30, angle: 1, spin: 2 }),
  'removing a solid': ({ world, solid }) => world.remove(solid),
  'removing an anchor': ({ world, anchor }) => world.remove({ particle: anchor }),
  'removing a body': ({ world, jelly }) => world.remove(jelly),
  'removing a disc': ({ world, particle }) => world.remove({ particle }),
  'removing a spring': ({ world, spring }) => world.remove({ spring }),
};

for (const [name, change] of Object.entries(CHANGES)) {
  test(`after ${name}, the particles' arrays are right and were not copied again`, (t) => {
    for (const world of [worldFor(t), sceneFor(t, 'jelly')]) {
      const jelly = world.addJelly({ ...JELLY, x: 20, model: 'fem' });
      const particle = world.addParticle({ x: 9, y: 0, vx: 1, radius: 0.1, rolls: true, spin: 2 });
      const spring = world.addSpring({ a: particle, b: jelly.first });
      const solid = world.addSolid({ box: [24, 0, 25, 1] });
      const anchor = solid.anchor(24, 1);
      world.addSpring({ a: particle, b: solid.anchor(25, 1) });
      world.step();
      const read = () => [...COLUMNS, 'springs', 'triangles'].map((array) => world[array]);
      const before = read();
      change({ world, jelly, particle, spring, solid, anchor });
      const mended = read();
      for (const i of COLUMNS.keys()) assert.equal(mended[i], before[i], COLUMNS[i]);
      world.release(); // which drops them
      assert.notEqual(world.positions, mended[0]);
      assert.deepEqual(mended, read());
    }
  });
}
