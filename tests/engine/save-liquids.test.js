import assert from 'node:assert/strict';
import { test } from 'node:test';
import { block, largest, restored } from './saving.js';
import { assertNear, assertRefused, engine, worldFor } from './support.js';

function tank(t) {
  const world = worldFor(t, { bounds: [0, 0, 1.5, 2] });
  world.addPolygon(block(-1, -1, 2, 0.1));
  world.addLiquid({ box: [0, 0.1, 1.5, 0.4], viscosity: 0.01, label: 'water' });
  world.addSolid({ box: [0.4, 0.4, 1.1, 0.6] });
  return world;
}

test('liquids come back with their drops, their materials and their labels, and go on alike', (t) => {
  const world = tank(t);
  world.addLiquid({ label: 'empty' });
  const oil = world.addLiquid({ circle: [0.3, 1, 0.2], density: 12, tension: 0.01, spacing: 0.04 });
  world.step(20);
  oil.add({ x: 1, y: 1.5, vx: 1 });
  world.liquids[0].add({ x: 1.2, y: 1.5 });

  const copy = restored(t, world.save());
  assert.equal(copy.save(), world.save());
  assert.equal(copy.hash(), world.hash());
  const summary = (liquid) => [
    [liquid.label, liquid.positions, liquid.velocities],
    ['spacing', 'density', 'viscosity', 'tension'].map((name) => liquid.get(name)),
  ];
  assert.deepEqual(copy.liquids.map(summary), world.liquids.map(summary));
  for (const each of [world, copy]) each.step(3);
  assertNear(copy.liquids[0].positions, world.liquids[0].positions, 0.005);
});

function sleeping(t) {
  const world = tank(t);
  for (let second = 0; second < 60 && !world.liquids[0].asleep; second++) world.step(60);
  assert.ok(world.liquids[0].asleep && world.bodies[0].asleep);
  return world;
}

test('a pool that slept sleeps on, and bears its load when it wakes', (t) => {
  const world = sleeping(t);
  const copy = restored(t, world.save());
  const [[water], [raft]] = [copy.liquids, copy.bodies];
  assert.equal(copy.save(), world.save());
  copy.step(30);
  assert.deepEqual([water.asleep, raft.asleep, copy.measure('awake')], [true, true, 0]);
  assert.deepEqual(water.positions, world.liquids[0].positions);
  assert.equal(water.pressure(0.7, 0.1), world.liquids[0].pressure(0.7, 0.1));
  assertNear(copy.obstacles[0].force, world.obstacles[0].force, 0);
  assertNear(copy.obstacles[0].force[1], -9.81 * (water.mass + raft.mass), 2);

  raft.push(0, 1e-6);
  copy.step(10);
  assert.equal(water.asleep, false);
  assertNear(raft.centre, world.bodies[0].centre, 0.002);
  assert.ok(largest(water.velocities) < 0.05);
});

test('what floated on a pool that has just gone falls in the copy too', (t) => {
  for (const empty of [
    (world) => world.liquids[0].drain({ box: [0, 0, 2, 2] }),
    (world) => world.remove(world.liquids[0]),
  ]) {
    const world = sleeping(t);
    empty(world);
    const copy = restored(t, world.save());
    copy.step(60);
    assertNear(copy.bodies[0].centre[1], 0.2, 0.01);
  }
});

const fileWith = (t, keys) => JSON.stringify({ ...JSON.parse(worldFor(t).save()), ...keys });

test('a file that is written by hand needs only the positions', (t) => {
  const drops = { x: [0, 0.05, 0.1], y: 1, vy: -2 };
  const [water] = restored(t, fileWith(t, { liquids: [{ density: 15 }], drops })).liquids;
  assertNear(water.positions, [0, 1, 0.05, 1, 0.1, 1]);
  assertNear(water.velocities, [0, -2, 0, -2, 0, -2]);
  assertNear(water.mass, 3 * 15 * 0.05 ** 2);
});

test('a damaged file is refused, with the place', (t) => {
  const [x, y] = [[0, 1], 0];
  // biome-ignore format: one case to a line
  for (const [keys, Type, words] of [
    [{ liquids: {} }, TypeError, /liquids must be an array/],
    [{ liquids: [{ spacing: -1 }] }, RangeError, /liquids\[0\]: spacing must/],
    [{ liquids: [{ box: [] }] }, TypeError, /liquids\[0\]: unknown key "box"/],
    [{ liquids: Array(101).fill({}) }, RangeError, /too many liquids/],
    [{ liquids: [], drops: { x, y } }, RangeError, /drops\[0\]: there is no liquid 0/],
    [{ liquids: [], pools: [{}] }, RangeError, /pools, but no liquids/],
    [{ drops: [] }, TypeError, /drops must be an object/],
    [{ drops: { x: 0, y } }, TypeError, /drops: x must be an array/],
    [{ drops: { x } }, TypeError, /drops\[0\]: y must be a number, but it is missing/],
    [{ drops: { x, y: [0] } }, RangeError, /drops: y must have 2 values/],
    [{ drops: { x, y: [0, null] } }, TypeError, /drops\[1\]: y must be a number/],
    [{ drops: { x, y, z: 0 } }, TypeError, /drops: unknown key "z"/],
    [{ drops: { x, y, vx: 1e300 } }, RangeError, /drops\[0\]: vx must/],
    [{ drops: { x, y, compression: -1 } }, RangeError, /compression must/],
    [{ drops: { x, y, liquid: [0, 1] } }, RangeError, /drops\[1\]: there is no liquid 1/],
    [{ drops: { x, y, pool: 2 }, pools: [{}] }, RangeError, /there is no pool 2/],
    [{ drops: { x: Array(500_001).fill(0), y } }, RangeError, /too many drops/],
    [{ pools: Array(257).fill({}) }, RangeError, /too many pools/],
    [{ pools: [{ modulus: -1 }] }, RangeError, /pools\[0\]: modulus must/],
    [{ pools: [{ loads: [[0, 0, -1]] }] }, RangeError, /pools\[0\]: an obstacle must/],
    [{ options: { solver: 'xpbd' } }, RangeError, /a liquid needs the solver auto, not xpbd/],
  ]) {
    const text = fileWith(t, { liquids: [{}], ...keys });
    assertRefused(() => engine.restore(text), Type, /^saved world: /, words);
  }
});

test('a file may have more pools than drops', (t) => {
  for (const drops of [undefined, { x: [0], y: 0, pool: 256 }]) {
    const pools = Array(256).fill({ still: 1e9 });
    const world = restored(t, fileWith(t, { liquids: [{}], drops, pools }));
    world.liquids[0].add({ x: 5, y: 0 });
    world.step(2);
    assert.ok(world.liquids[0].positions.at(-1) < 0);
  }
});

test('whichever number of a file is spoiled, it is refused or runs', (t) => {
  const world = worldFor(t, { bounds: [0, 0, 1, 1] });
  world.addPolygon(block(-1, -1, 2, 0.1));
  world.addLiquid({ box: [0.4, 0.1, 0.55, 0.2] }).add({ x: 0.9, y: 0.9 });
  world.step(10);
  const saved = JSON.parse(world.save());
  const placesIn = (object) =>
    Object.entries(object)
      .slice(0, Array.isArray(object) ? 3 : undefined)
      .flatMap(([key, value]) => (typeof value === 'object' ? placesIn(value) : [[object, key]]));
  for (const [object, key] of [saved.liquids, saved.drops, saved.pools].flatMap(placesIn)) {
    const good = object[key];
    for (const bad of [0, 2, -1, 1e-30, 1e6, 1e15, 1e29, null]) {
      object[key] = bad;
      let copy;
      try {
        copy = engine.restore(JSON.stringify(saved));
      } catch ({ message }) {
        assert.match(message, /^saved world: (liquids|drops|pools)/);
        continue;
      }
      copy.step(2);
      assert.ok(copy.liquids[0].positions.every(Number.isFinite), `${key}: ${bad}`);
      engine.restore(copy.save()).free();
      copy.free();
    }
    object[key] = good;
  }
});
