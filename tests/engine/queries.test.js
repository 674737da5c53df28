// hits, cast and within give things as the rest of the API does. tests/core has the geometry.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, assertRefused, worldFor } from './support.js';

/** One of each kind along y = 0.5, in this order, and then a wall. */
function row(t) {
  const world = worldFor(t, { gravity: 0, bounds: [-1, -5, 9, 5] });
  const things = [
    world.addSolid({ box: [1, 0, 2, 1] }),
    world.addJelly({ x: 3, y: 0, width: 1, height: 1, columns: 3, rows: 3 }),
    world.addPolygon([
      [5, 0],
      [6, 0],
      [5, 1],
    ]),
    { particle: world.addParticle({ x: 7.5, y: 0.5, radius: 0.5 }) },
    'wall',
  ];
  return { world, things };
}

const RAY = { from: [0, 0.5], to: [10, 0.5] };
const isSame = (a, b) => a === b || (a.particle !== undefined && a.particle === b.particle);

test('a cast meets each kind of thing, and ignores one or a list', (t) => {
  const { world, things } = row(t);
  for (const [i, expected] of things.entries()) {
    const ignore = i === 1 ? things[0] : things.slice(0, i);
    const { thing, point, normal, fraction } = world.cast({ ...RAY, ignore });
    assert.ok(isSame(thing, expected), `${i}`);
    assertNear([...point, ...normal, fraction], [2 * i + 1, 0.5, -1, 0, (2 * i + 1) / 10], 1e-5);
  }
  assert.equal(world.cast({ ...RAY, ignore: things }), null);
  assertNear(world.cast({ ...RAY, radius: 0.25 }).fraction, 0.075);
});

test('within takes each kind of shape, and lists any number of things', (t) => {
  const { world, things } = row(t);
  const found = (shape) => world.within(shape).map((a) => things.findIndex((b) => isSame(a, b)));
  assert.deepEqual(found({ circle: [2.5, 0.5, 0.6] }).sort(), [0, 1]);
  assert.deepEqual(found({ box: [4.5, 0, 8, 1] }).sort(), [2, 3]);
  assert.deepEqual(
    found({
      polygon: [
        [0, 2],
        [8, 2],
        [4, 3],
      ],
    }),
    [],
  );
  for (let i = 0; i < 3000; i++) world.addParticle({ x: i / 400, y: -3, radius: 0.001 });
  const discs = world.within({ box: [-0.5, -4, 8, -2] });
  assert.equal(new Set(discs.map(({ particle }) => particle)).size, 3000);
});

test('hits holds what met during the last step', (t) => {
  const world = worldFor(t, { gravity: 0 });
  const [left, right] = [0, 2].map((x) => world.addSolid({ box: [x, 0, x + 1, 1] }));
  left.place({ vx: 2 });
  assert.deepEqual(world.hits, []);
  world.step(60);
  const [{ a, b, point, normal, impulse }, ...others] = world.hits;
  assert.ok((a === left && b === right) || (a === right && b === left));
  assertNear([point[0], ...normal, impulse], [2, a === left ? -1 : 1, 0, 10], 0.05);
  assert.deepEqual(others, []);
  world.step();
  assert.deepEqual(world.hits, []);
});

test('a hit goes when either of its things is removed', (t) => {
  const world = worldFor(t);
  const floor = world.addPolygon([
    [-1, 0],
    [9, 0],
    [9, -1],
  ]);
  const things = [
    { particle: world.addParticle({ x: 1, y: 1, radius: 0.1 }) },
    world.addSolid({ box: [2, 1, 3, 2] }),
    world.addJelly({ x: 4, y: 0.1, width: 1, height: 1, columns: 3, rows: 3 }),
    floor,
  ];
  world.addSolid({ circle: [7, 1, 0.5] });
  world.step(35);
  for (const [i, thing] of things.entries()) {
    assert.equal(world.hits.length, 4 - i);
    world.remove(thing);
  }
  assert.deepEqual(world.hits, []);
});

test('a bad question is refused with its cause', (t) => {
  const [{ world, things }, elsewhere] = [row(t), row(t)];
  world.remove(things[1]);
  for (const [options, Type, pattern] of [
    [{ from: undefined }, TypeError, /from must be \[x, y\]/],
    [{ to: [0, Number.NaN] }, RangeError, /to/],
    [{ radius: -1 }, RangeError, /radius/],
    [{ ignore: 3 }, TypeError, /ignore must be a body/],
    [{ ignore: [things[0], null] }, TypeError, /ignore must be a body/],
    [{ ignore: { particle: 0.5 } }, RangeError, /index/],
    [{ ignore: things[1] }, RangeError, /this jelly has been removed/],
    [{ ignore: elsewhere.things }, RangeError, /this solid belongs to another world/],
    [{ direction: [1, 0] }, TypeError, /unknown key "direction"/],
  ])
    assertRefused(() => world.cast({ ...RAY, ...options }), Type, pattern);
  assertRefused(() => world.within([0, 0, 1, 1]), TypeError, /shape must be an object/);
  assertRefused(() => world.within({ ring: [] }), TypeError, /circle, box or polygon/);
  assertRefused(() => world.within({ circle: [0, 0, -1] }), RangeError, /radius/);
});
