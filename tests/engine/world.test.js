// Every call and option of a world reaches the core, and its answer comes back.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, SOLVERS, worldFor } from './support.js';

const BLOCK = { x: 0, y: 0, width: 2, height: 1, columns: 5, rows: 3 };

const pointOf = (array, index) => [array[2 * index], array[2 * index + 1]];

function signedAreas({ positions, triangles }) {
  return Array.from({ length: triangles.length / 3 }, (_, t) => {
    const [a, b, c] = [0, 1, 2].map((corner) => pointOf(positions, triangles[3 * t + corner]));
    return ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
  });
}

test('a new world is empty and has the documented defaults', (t) => {
  const world = worldFor(t);
  const defaults = {
    gravity: 9.81,
    damping: 0,
    solver: 'auto',
    sleep: true,
    dt: 1 / 60,
    bounds: undefined,
    restitution: 0,
    friction: 0.3,
  };
  for (const [name, value] of Object.entries(defaults)) assert.equal(world.get(name), value, name);
  assert.deepEqual([world.positions, world.velocities], [new Float32Array(), new Float32Array()]);
  assert.deepEqual([world.springs, world.triangles], [new Uint32Array(), new Uint32Array()]);
  assert.deepEqual([world.time, world.diverged, world.measure('energy')], [0, false, 0]);
  assert.equal(world.grab(0, 0), false);
  world.step();
  assert.equal(world.time, 1 / 60);
});

test('each option is read back, whether given at first or set later', (t) => {
  const options = {
    gravity: -2,
    damping: 0.5,
    solver: 'rk4',
    dt: 0.01,
    substeps: 7,
    bounds: [-1, -2, 3, 4],
    restitution: 0.25,
    friction: 0,
  };
  const [given, later] = [worldFor(t, options), worldFor(t)];
  for (const [name, value] of Object.entries(options)) {
    later.set(name, value);
    assert.deepEqual([given.get(name), later.get(name)], [value, value], name);
  }
  later.set('bounds', undefined);
  later.set('substeps', undefined);
  later.set('solver', 'xpbd');
  later.set('dt', 1 / 60);
  assert.equal(later.get('bounds'), undefined);
  assert.equal(later.get('substeps'), worldFor(t).get('substeps'));
});

test('an undefined option is a missing one, and zero is a value', (t) => {
  const world = worldFor(t, { gravity: 0, friction: undefined, bounds: undefined });
  assert.deepEqual([world.get('gravity'), world.get('friction')], [0, 0.3]);
});

for (const solver of SOLVERS) {
  test(`${solver} drops a particle at g`, (t) => {
    const world = worldFor(t, { solver, substeps: 64 });
    world.addParticle({ x: 0, y: 500, vx: 2 });
    world.step(30);
    assertNear(world.velocities, [2, -4.905], 0.005);
    assertNear(world.positions, [1, 500 - 9.81 / 8], 0.005);
  });
}

test('particles are listed in order of creation, and measured', (t) => {
  const world = worldFor(t, { gravity: 10 });
  assert.equal(world.addParticle({ x: 1, y: 2, vx: 3, vy: 4, mass: 2 }), 0);
  assert.equal(world.addParticle({ x: 5, y: 6, vx: -1 }), 1);
  assert.deepEqual([...world.positions], [1, 2, 5, 6]);
  assert.deepEqual([...world.velocities], [3, 4, -1, 0]);
  assertNear(
    ['momentumX', 'momentumY', 'energy'].map((name) => world.measure(name)),
    [5, 8, 125.5],
  );
});

test('setParticle changes only what is given', (t) => {
  const world = worldFor(t);
  world.addParticle({ x: 1, y: 2, vx: 3, vy: 4 });
  const state = () => [...world.positions, ...world.velocities];
  world.setParticle(0, { y: 0, vx: 7 });
  assert.deepEqual(state(), [1, 0, 7, 4]);
  world.setParticle(0, { pinned: true });
  world.setParticle(0, { x: 9 });
  world.step(10);
  assert.deepEqual(state(), [9, 0, 0, 0]);
  world.setParticle(0, { pinned: false, vy: 1 });
  world.step(60);
  assertNear(world.velocities, [0, 1 - 9.81], 1e-3);
});

function hang(t, spring) {
  const world = worldFor(t, { gravity: 10, damping: 8 });
  const a = world.addParticle({ x: 0, y: 0, pinned: true });
  const b = world.addParticle({ x: 0, y: -1 });
  assert.equal(world.addSpring({ a, b, ...spring }), 0);
  assert.deepEqual([...world.springs], [a, b]);
  world.step(600);
  return -world.positions[3];
}

test('a spring has a stiffness, a cubic term and a rest length', (t) => {
  assertNear(hang(t, {}), 1.1, 1e-3);
  assertNear(hang(t, { stiffness: 1000, rest: 2 }), 2.01, 1e-3);
  assertNear(hang(t, { stiffness: 10, cubic: 40 }), 1.5, 1e-3);
  assertNear(hang(t, { stiffness: Number.POSITIVE_INFINITY }), 1, 1e-5);
});

test("a spring's damping stops its ends from parting, and keeps momentum", (t) => {
  const world = worldFor(t, { gravity: 0 });
  world.addParticle({ x: 0, y: 0 });
  world.addParticle({ x: 1, y: 0, vx: 2 });
  world.addSpring({ a: 0, b: 1, stiffness: 0, damping: 10 });
  world.step(120);
  assertNear(world.velocities, [1, 0, 1, 0], 1e-3);
});

test('discs rest on walls and on polygons', (t) => {
  const world = worldFor(t, { bounds: [-5, 0, 5, 10] });
  world.addPolygon([
    [1, 0],
    [3, 0],
    [3, 1],
    [1, 1],
  ]);
  world.addParticle({ x: -2, y: 2, radius: 0.25 });
  world.addParticle({ x: 2, y: 2, radius: 0.25 });
  world.step(120);
  assertNear(world.positions, [-2, 0.25, 2, 1.25], 0.01);
});

test('a cloth runs row by row, downward, and hangs from its pins', (t) => {
  const pinned = { top: [0, 1, 2], corners: [0, 2], none: [] };
  for (const [pin, expected] of Object.entries(pinned)) {
    const world = worldFor(t);
    const cloth = world.addCloth({
      x: 1,
      y: 5,
      columns: 3,
      rows: 2,
      spacing: 0.5,
      pin,
      stiffness: 100,
    });
    assert.deepEqual([cloth.first, cloth.count, world.springs.length], [0, 6, 2 * 7]);
    assert.deepEqual([...world.positions], [1, 5, 1.5, 5, 2, 5, 1, 4.5, 1.5, 4.5, 2, 4.5]);
    world.step(5);
    assert.deepEqual(
      [0, 1, 2].filter((i) => world.positions[2 * i + 1] === 5),
      expected,
    );
  }
});

test("a cloth's mass and stiffness set its sag, and can be retuned", (t) => {
  const world = worldFor(t, { gravity: 10, damping: 10 });
  const cloth = world.addCloth({
    x: 0,
    y: 0,
    columns: 2,
    rows: 2,
    spacing: 1,
    mass: 2,
    stiffness: 200,
  });
  world.step(300);
  assertNear(world.positions[5], -1.1, 1e-3);
  cloth.set('stiffness', 100);
  world.step(300);
  assertNear(world.positions[5], -1.2, 1e-3);
});

test('a cloth resists compression by its own stiffness', (t) => {
  const world = worldFor(t, { gravity: 0 });
  world.addCloth({ x: 0, y: 0, columns: 2, rows: 2, spacing: 1, compression: 8 });
  for (const node of [2, 3]) world.setParticle(node, { y: -0.5 });
  assertNear(world.measure('energy'), 2 * (8 / 2) * 0.5 ** 2);
});

for (const model of ['springs', 'area', 'fem']) {
  test(`a jelly of ${model} runs row by row, upward, tiled by anticlockwise triangles`, (t) => {
    const world = worldFor(t, { gravity: 0 });
    world.addParticle({ x: 9, y: 9 });
    const jelly = world.addJelly({ ...BLOCK, x: 1, y: 2, model });
    assert.deepEqual([jelly.first, jelly.count], [1, 15]);
    assertNear(
      [1, 2, 6, 15].flatMap((i) => pointOf(world.positions, i)),
      [1, 2, 1.5, 2, 1, 2.5, 3, 3],
    );
    world.step(30);
    assertNear(signedAreas(world), Array(16).fill(2 / 16), 1e-4);
  });
}

test("a jelly's density sets its weight", (t) => {
  const world = worldFor(t, { gravity: 1 });
  world.addJelly({ ...BLOCK, density: 3 });
  world.step(60);
  assertNear(world.measure('momentumY'), -6, 1e-3);
});

const MATERIALS = [
  ...['stiffness', 'cubic', 'viscosity', 'tension', 'density'].map((name) => ['area', name, 50]),
  ['fem', 'young', 500],
  ['fem', 'poisson', 0.1],
];
for (const [model, name, value] of MATERIALS) {
  test(`a jelly's ${name} acts alike, given at first or set later`, (t) => {
    const [plain, given, later] = [0, 1, 2].map(() => worldFor(t, { bounds: [-5, -0.5, 5, 5] }));
    plain.addJelly({ ...BLOCK, model });
    given.addJelly({ ...BLOCK, model, [name]: value });
    later.addJelly({ ...BLOCK, model }).set(name, value);
    for (const world of [plain, given, later]) world.step(40);
    assert.equal(later.hash(), given.hash());
    assert.notDeepEqual(given.positions, plain.positions);
  });
}

test('advance runs the same ticks at any frame rate, and drops a backlog', (t) => {
  for (const rate of [30, 60, 120, 144]) {
    const [framed, stepped] = [worldFor(t), worldFor(t)];
    for (const world of [framed, stepped]) world.addParticle({ x: 0, y: 0, vx: 1 });
    let ticks = 0;
    for (let frame = 0; frame < 2 * rate; frame++) ticks += framed.advance(1 / rate);
    assertNear(ticks, 120, 1);
    stepped.step(ticks);
    assert.equal(framed.hash(), stepped.hash());
    assert.deepEqual([framed.advance(60), framed.advance(1 / 60), framed.advance(0)], [15, 1, 0]);
  }
});

test('grab catches a particle, or a jelly anywhere inside, until release', (t) => {
  const world = worldFor(t, { gravity: 0, damping: 5 });
  world.addParticle({ x: -3, y: 0 });
  world.addJelly({ ...BLOCK, columns: 2, rows: 2 });
  assert.equal(world.grab(-9, 9), false);
  assert.equal(world.grab(1, 0.5), true);
  assert.equal(world.grab(-3, 0), true);
  world.drag(-4, 1);
  world.step(180);
  assertNear(pointOf(world.positions, 0), [-4, 1], 0.01);
  world.release();
  world.drag(-9, 9);
  world.step(60);
  assertNear(pointOf(world.positions, 0), [-4, 1], 0.02);
});

test('an unstable solver reports that it diverged, and stays finite', (t) => {
  const world = worldFor(t, { solver: 'symplectic-euler', substeps: 1, gravity: 0 });
  world.addParticle({ x: 0, y: 0, pinned: true });
  world.addParticle({ x: 1.1, y: 0 });
  world.addSpring({ a: 0, b: 1, rest: 1, stiffness: 1e6 });
  world.step(600);
  assert.equal(world.diverged, true);
  assert.ok([...world.positions, ...world.velocities].every(Number.isFinite));
});

test('worlds are independent, and a hash tells their states apart', (t) => {
  const [a, b] = [worldFor(t), worldFor(t)];
  for (const world of [a, b]) world.addJelly(BLOCK);
  const start = b.hash();
  assert.match(start, /^[0-9a-f]{16}$/);
  a.step(3);
  assert.notEqual(a.hash(), start);
  assert.equal(b.hash(), start);
  b.step(3);
  assert.equal(a.hash(), b.hash());
});

test('a world holds 200,000 particles and 1,000,000 springs, all in one mesh', (t) => {
  const world = worldFor(t, { substeps: 1 });
  const small = worldFor(t);
  small.addParticle({ x: 1, y: 2 });
  const readBeforeGrowth = small.positions;
  world.addJelly({ ...BLOCK, width: 51, height: 51, columns: 510, rows: 510 });
  world.step();
  assert.equal(world.positions.length, 2 * 510 * 510);
  assert.ok(world.springs.length > 2 * 1_000_000);
  assertNear(world.velocities.at(-1), -9.81 / 60, 1e-3);
  assert.deepEqual([...readBeforeGrowth], [1, 2]);
});
