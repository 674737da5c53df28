// Forces of the user's own. tests/core/test_forces.c has their accuracy.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, assertRefused, engine, SOLVERS, worldFor } from './support.js';

const JELLY = { x: 2, y: 0, width: 1, height: 1, columns: 4, rows: 4, model: 'fem' };

function weigh({ masses, forces }) {
  masses.forEach((mass, i) => {
    forces[2 * i + 1] -= 9.81 * mass;
  });
}

for (const solver of SOLVERS) {
  test(`under ${solver}, a force of m g moves things as gravity does`, (t) => {
    const [real, made] = [9.81, 0].map((gravity) => {
      const world = worldFor(t, { solver, gravity, substeps: 40 });
      const a = world.addParticle({ x: 0, y: 0, pinned: true });
      world.addSpring({ a, b: world.addParticle({ x: 1, y: 0, mass: 3 }) });
      world.addJelly(JELLY);
      if (!gravity) world.addForce(weigh);
      world.step(30);
      return world.positions;
    });
    assert.ok(real[3] < -0.5);
    assertNear(made, real, 1e-4);
  });
}

test('rk4 calls a force at the time, place and speed of each stage', (t) => {
  const world = worldFor(t, { solver: 'rk4', gravity: 2, dt: 1, substeps: 1 });
  world.addParticle({ x: 0, y: 0, vx: 4, mass: 5 });
  world.step();
  const seen = [];
  world.addForce(({ time, positions, velocities, masses }) =>
    seen.push([time, positions[0], velocities[1], ...masses]),
  );
  world.step();
  assert.deepEqual(seen, [
    [1, 4, -2, 5],
    [1.5, 6, -3, 5],
    [1.5, 6, -3, 5],
    [2, 8, -4, 5],
  ]);
});

test('forces add up, and a removed one stops', (t) => {
  const world = worldFor(t, { gravity: 0 });
  world.addParticle({ x: 0, y: 0, mass: 2 });
  const [weak] = [2, 4].map((newtons) =>
    world.addForce(({ forces }) => {
      forces[0] += newtons;
    }),
  );
  world.step(60);
  assertNear(world.velocities, [3, 0], 1e-4);
  world.remove(weak);
  world.step(60);
  assertNear(world.velocities, [5, 0], 1e-4);
  assertRefused(() => world.remove(weak), RangeError, /force has been removed/);
  assertRefused(() => world.addForce(3), TypeError, /force must be a function/);
});

const mistake = new SyntaxError('mine');
const FAULTS = {
  throws: [
    () => {
      throw mistake;
    },
    (error) => error === mistake,
  ],
  'gives NaN': [({ forces }) => forces.fill(Number.NaN, 5, 6), /particle 2.*finite/],
  'overflows a float': [({ forces }) => forces.fill(1e39), /particle 0.*finite/],
  'reads its world': [(_, world) => world.positions, /must not call its world/],
  'steps its world': [(_, world) => world.step(), /must not call its world/],
  'frees its world': [(_, world) => world.free(), /must not call its world/],
};

for (const [name, [fault, expected]] of Object.entries(FAULTS)) {
  test(`a force that ${name} stops the step, and leaves the world usable`, (t) => {
    for (const solver of SOLVERS) {
      const world = worldFor(t, { solver });
      const jelly = world.addJelly(JELLY);
      const force = world.addForce((state) => state.time > 0.04 && fault(state, world));
      assert.throws(() => world.step(60), expected);
      assertNear(world.time, 3 / 60);
      assert.throws(() => world.advance(0.1), expected);
      world.remove(force);
      world.step(10);
      assert.equal(world.diverged, false);
      assertNear(jelly.velocity, [0, -9.81 * world.time], 1e-3);
    }
  });
}

test('what a force makes of a removed particle does not matter', (t) => {
  const world = worldFor(t, { gravity: 0 });
  const particle = world.addParticle({ x: 0, y: 0 });
  world.addParticle({ x: 1, y: 0 });
  world.remove({ particle });
  world.addForce(({ masses, forces }) => forces.set([1 / masses[0], 0, 1 / masses[1], 0]));
  world.step(60);
  assertNear(world.velocities, [0, 0, 1, 0], 1e-4);
});

test('a force may use another world, even if that makes memory grow', (t) => {
  const world = worldFor(t, { gravity: 0, substeps: 1 });
  world.addParticle({ x: 0, y: 0 });
  world.addForce(({ forces, positions }) => {
    const other = engine.world();
    other.addCloth({ x: 0, y: 0, columns: 300, rows: 300 });
    assert.throws(() => other.step(-1), RangeError);
    other.free();
    positions[1] = 7; // only `forces` is read back
    forces[0] += 60;
  });
  assert.equal(world.advance(2.5 / 60), 2);
  assertNear([...world.velocities, world.positions[1]], [2, 0, 0]);
});
