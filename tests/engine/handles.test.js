// Handles, what they read, and picking and removing. The physics behind them is tested in C.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { copyWorld, restoreWorld } from '../../web/engine/figure.js';
import { INNER } from '../../web/engine/host.js';
import { assertNear, assertRefused, sceneFor, worldFor } from './support.js';

const JELLY = { x: 0, y: 0, width: 2, height: 1, columns: 5, rows: 3 };
const CLOTH = { x: 5, y: 3, columns: 3, rows: 3 };
// biome-ignore format: one shape to a line
const [BLOCK, LINE] = [
  [[-4, 0], [-3, 0], [-3, 1], [-4, 1]],
  [[8, 3], [9, 3]],
];

test('a body tells its kind, label and material', (t) => {
  const world = worldFor(t);
  const bodies = [
    world.addJelly({ ...JELLY, label: '果冻', density: 4 }),
    world.addRope({ points: LINE, radius: 0.25, strength: 8 }),
    world.addCloth({ ...CLOTH, label: '' }),
  ];
  const [jelly, rope, cloth] = bodies;
  assert.ok(world.bodies.length === 3 && world.bodies.every((body, i) => body === bodies[i]));
  assert.deepEqual(
    bodies.map(({ kind, label }) => `${kind} ${label}`),
    ['jelly 果冻', 'rope undefined', 'cloth '],
  );
  assert.deepEqual(
    [jelly.get('density'), rope.get('radius'), rope.get('strength'), cloth.get('strength')],
    [4, 0.25, 8, Infinity],
  );
  const { set } = jelly;
  set('density', 8);
  rope.set('strength', Infinity);
  assert.deepEqual([jelly.mass, rope.get('strength')], [16, Infinity]);
  assertRefused(() => rope.set('strength', 0), RangeError, /strength must be above 0/);
  assertRefused(() => jelly.get('bending'), RangeError, /"bending"/, /density/);
});

test('a push gives a body that much momentum and angular momentum', (t) => {
  const world = worldFor(t, { gravity: 0 });
  const jelly = world.addJelly({ ...JELLY, stiffness: 1e5 });
  assertNear([jelly.mass, ...jelly.centre, jelly.angle, jelly.spin], [20, 1, 0.5, 0, 0]);
  jelly.push(40, -20, 5);
  const { positions: p, velocities: v, masses } = world;
  const turning = (i) => (p[2 * i] - 1) * v[2 * i + 1] - (p[2 * i + 1] - 0.5) * v[2 * i];
  assertNear(
    masses.reduce((sum, mass, i) => sum + mass * turning(i), 0),
    5,
    1e-4,
  );
  const { spin } = jelly;
  world.step(60);
  assertNear([...jelly.velocity, ...jelly.centre, jelly.angle], [2, -1, 3, -0.5, spin], 2e-3);
});

test('a jelly gives its outline and its nearest particle', (t) => {
  const world = worldFor(t);
  const cloth = world.addCloth(CLOTH);
  const jelly = world.addJelly({ ...JELLY, columns: 2, rows: 2 });
  assert.deepEqual(jelly.outlines, [Float32Array.of(0, 0, 2, 0, 2, 1, 0, 1)]);
  assert.deepEqual(cloth.outlines, []);
  assert.deepEqual([jelly.nearest(5, 3), cloth.nearest(9, -9)], [12, 8]);
});

test('an obstacle moves to a pose, and keeps what is not given', (t) => {
  const world = worldFor(t);
  const block = world.addPolygon(BLOCK);
  assert.ok(world.obstacles[0] === block);
  block.moveTo({ x: 1 });
  block.moveTo({ angle: Math.PI });
  assert.deepEqual([block.points, block.pose], [BLOCK, { x: 0, y: 0, angle: 0 }]);
  world.step();
  assert.deepEqual(block.pose, { x: 1, y: 0, angle: Math.PI });
  assertNear(block.points.flat(), [-2, 1, -3, 1, -3, 0, -2, 0]);
});

test('a body tells what it touches, as handles', (t) => {
  const world = worldFor(t, { bounds: [-9, -2, 9, 9] });
  const block = world.addPolygon(BLOCK);
  const small = { width: 0.5, height: 0.5, columns: 4, rows: 4 };
  const low = world.addJelly({ ...small, x: -3.75, y: 1 });
  const high = world.addJelly({ ...small, x: -3.75, y: 1.5 });
  const far = world.addJelly({ ...JELLY, y: -2 });
  const particle = world.addParticle({ x: 1, y: -0.8, radius: 0.2 });
  world.step(120);
  const upward = (body) =>
    new Map(body.touching.map(({ other, normal }) => [other, Math.round(normal[1])]));
  assert.deepEqual([upward(low).get(block), upward(low).get(high), upward(low).size], [1, -1, 2]);
  assert.deepEqual(upward(far), new Map([['wall', 1]]).set({ particle }, -1));
});

test('pick finds the nearest thing within reach', (t) => {
  const world = worldFor(t);
  const [jelly, cloth, block] = [
    world.addJelly(JELLY),
    world.addCloth(CLOTH),
    world.addPolygon(BLOCK),
  ];
  const rope = world.addRope({ points: LINE, spacing: 1, radius: 0.1 });
  const a = world.addParticle({ x: 0, y: 5, radius: 0.5 });
  const b = world.addParticle({ x: 4, y: 5 });
  const spring = world.addSpring({ a, b });
  const tack = world.addParticle({ x: 1.7, y: 0.7, radius: 0.1 });
  assert.ok(world.pick(0.3, 0.2, 0) === jelly && world.pick(2.1, 0.5) === jelly);
  assert.ok(world.pick(5.05, 2.95, 0) === cloth && world.pick(-3.5, 0.5, 0) === block);
  assert.ok(world.pick(8.5, 3.09, 0) === rope && world.pick(-2, 0.5, 5) === block);
  assert.deepEqual(world.pick(0.4, 5, 0), { particle: a });
  assert.deepEqual(world.pick(4.05, 5.05), { particle: b });
  assert.deepEqual(world.pick(2, 5.1), { spring });
  assert.deepEqual(world.pick(1.7, 0.7), { particle: tack });
  assert.deepEqual([world.pick(2.1, 0.5, 0.09), world.pick(8.5, 3.11, 0)], [null, null]);
  world.remove({ particle: b });
  assert.deepEqual([world.pick(4, 5), world.pick(2, 5)], [null, null]);
});

test('removing a thing takes its ties, and moves no other index', (t) => {
  const world = worldFor(t);
  const hook = world.addParticle({ x: 0, y: 3, pinned: true });
  const jelly = world.addJelly(JELLY);
  const weight = world.addParticle({ x: -1, y: 3, mass: 7 });
  const tie = world.addSpring({ a: hook, b: jelly.first });
  const rod = world.addSpring({ a: hook, b: weight, rest: 0.5 });
  world.remove(jelly);
  assert.deepEqual([...world.masses], [1, ...Array(15).fill(0), 7]);
  assert.deepEqual([[...world.springs], [...world.triangles]], [[hook, weight], []]);
  world.step();
  assertNear(world.tension(rod), 50, 1);
  assertRefused(() => world.tension(tie), RangeError, /removed/);
  assertRefused(() => world.setParticle(3, { x: 1 }), RangeError, /removed/);
  assertRefused(() => world.addSpring({ a: hook, b: 3 }), RangeError, /\bb\b.*removed/);

  assert.equal(world.addCloth(CLOTH).first, 1);
  assert.equal(world.addJelly(JELLY).first, 17);
  assert.equal(world.addParticle({ x: 0, y: 0 }), 10);
});

test('a removed handle throws, whatever has taken its place', (t) => {
  const world = worldFor(t);
  const [jelly, block] = [world.addJelly(JELLY), world.addPolygon(BLOCK)];
  for (const thing of [jelly, block]) world.remove(thing);
  const [heir] = [world.addJelly(JELLY), world.addPolygon(BLOCK)];
  assert.equal(heir.first, jelly.first);
  for (const use of [
    () => jelly.centre,
    () => jelly.outlines,
    () => jelly.touching,
    () => jelly.set('density', 1),
    () => jelly.push(1, 1),
    () => block.points,
    () => block.moveTo({ x: 1 }),
    () => world.remove(jelly),
    () => world.remove(block),
  ]) {
    assertRefused(use, RangeError, /has been removed/);
  }
  assertRefused(() => worldFor(t).remove(heir), RangeError, /another world/);
  assertRefused(() => world.remove({ particle: 2 }), RangeError, /belongs to a body/);
  assertRefused(() => world.remove({ spring: 2 }), RangeError, /belongs to a body/);
  for (const thing of [null, 3, 'wall', {}, { particle: 0, spring: 0 }]) {
    assertRefused(() => world.remove(thing), TypeError, /thing must be a body/);
  }
});

test('the pieces of a jelly replace it, and inherit its label', (t) => {
  const world = worldFor(t);
  const bystander = world.addJelly({ ...JELLY, y: 5, label: 'bread' });
  const jelly = world.addJelly({ ...JELLY, label: 'cheese' });
  const slice = (x) =>
    world.cut([
      [x, -1],
      [x, 2],
    ]);
  assert.deepEqual([slice(3).length, slice(0.7).length, slice(1.4).length], [0, 2, 2]);
  assert.deepEqual(
    world.bodies.map(({ label }) => label),
    ['bread', 'cheese', 'cheese', 'cheese'],
  );
  assert.ok(world.bodies[0] === bystander);
  assertRefused(() => jelly.mass, RangeError, /removed/);
});

test('handles and forces come back with a copy, and through a replay', (t) => {
  const world = worldFor(t, { gravity: 0 });
  const jelly = world.addJelly({ ...JELLY, label: 'first' });
  const force = world.addForce(({ forces }) => forces.fill(1));
  const copy = copyWorld(world);
  t.after(() => copy.free());
  const later = world.addCloth(CLOTH);
  for (const thing of [jelly, force]) world.remove(thing);

  restoreWorld(world, copy);
  world.step(60);
  assert.ok(world.bodies.length === 1 && world.bodies[0] === jelly);
  assertNear(jelly.velocity, [0.75, 0.75], 1e-3);
  assertRefused(() => later.mass, RangeError, /removed/);
  assert.ok(world.addCloth(CLOTH) === later);

  restoreWorld(world, copy);
  assert.equal(world.addCloth({ ...CLOTH, label: 'another' }).label, 'another');
  assertRefused(() => later.mass, RangeError, /removed/);
});

test('a copy replays exactly through sleep and waking', (t) => {
  const world = worldFor(t, { bounds: [-4, 0, 4, 4], damping: 2 });
  world.addJelly({ x: 0, y: 0, width: 1, height: 1, columns: 4, rows: 4 });
  const play = (from, each) => {
    for (let tick = from; tick < 900; tick++) {
      each(tick, `${world.hash()} ${world.measure('awake')}`);
      if (tick === 400) world.addParticle({ x: -1, y: 0.5, vx: 5, radius: 0.1 });
      world.step();
    }
  };
  const [seen, copies] = [[], new Map()];
  play(0, (tick, state) => {
    seen.push(state);
    if (tick % 75 === 0) copies.set(tick, copyWorld(world));
  });
  const isAsleep = (tick) => seen[tick].endsWith(' 0');
  assert.deepEqual([10, 399, 420, 899].map(isAsleep), [false, true, false, true]);
  for (const [from, copy] of copies) {
    restoreWorld(world, copy);
    copy.free();
    play(from, (tick, state) => assert.equal(state, seen[tick], `tick ${tick}, from ${from}`));
  }
});

test("a scene's own bodies have handles too", (t) => {
  const world = sceneFor(t, 'platformer');
  const [player] = world.bodies;
  world.step(30);
  assertNear(player.centre, [world.measure('x'), world.measure('y')]);
  assert.ok(world.pick(...player.centre) === player);
  assert.ok(world.obstacles.includes(player.touching[0].other));
});

test('writing particles and reading the arrays in turn copies no array again', (t) => {
  const world = worldFor(t);
  const names = ['positions', 'velocities', 'masses', 'radii', 'angles', 'spins'];
  const read = () => names.map((name) => world[name]);
  const buffers = new Set();
  for (let i = 0; i < 1000; i++) {
    world.addParticle({ x: i, y: 0.1, radius: 0.25, rolls: true });
    world.setParticle(i >> 1, { y: i / 3, vx: -i, mass: i + 1, spin: 2, pinned: i % 7 === 0 });
    if (i) world.addSpring({ a: i - 1, b: i });
    buffers.add(read()[0].buffer);
  }
  assert.ok(buffers.size < 12, `${buffers.size} copies`);
  const mended = read();
  world[INNER].arrays = [];
  assert.deepEqual(mended, read());
});

test('a jelly that is cut while it is dragged: the piece in hand stays in hand', (t) => {
  for (const x of [0.2, 0.93, 1.13, 1.8]) {
    const world = worldFor(t, { gravity: 0 });
    world.addJelly({ x: 0, y: 0, width: 2, height: 1, columns: 9, rows: 5 });
    world.addParticle({ x: 9, y: 9 });
    assert.ok(world.grab(x, 0.5));
    world.drag(x + Math.sign(x - 1.03), 0.5);
    // biome-ignore format: one shape
    const pieces = world.cut([[1.03, -1], [1.03, 2]]).sort((a, b) => a.centre[0] - b.centre[0]);
    const [held, other] = x < 1.03 ? pieces : pieces.reverse();
    const before = [held.centre[0], other.centre[0]];
    world.step(120);
    assertNear(held.centre[0] - before[0], Math.sign(x - 1.03), 0.1);
    assertNear(other.centre[0], before[1], 0.2);
  }
});
