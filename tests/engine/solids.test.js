// What JavaScript adds to solids: options, handles, arrays and refusals. tests/core has the physics.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { copyWorld, restoreWorld } from '../../web/engine/figure.js';
import { assertNear, assertRefused, engine, sceneFor, worldFor } from './support.js';

const BOX = { box: [0, 0, 2, 1] };
const square = (x, y, side) => [
  [x, y],
  [x + side, y],
  [x + side, y + side],
  [x, y + side],
];

for (const [name, options, mass, centre, inertia, rings] of [
  ['a box', BOX, 20, [1, 0.5], (20 * 5) / 12, 1],
  ['a circle', { circle: [3, 4, 2], density: 1 }, 4 * Math.PI, [3, 4], 8 * Math.PI, 1],
  ['a ring', { circle: [3, 4, 2], bore: 1, density: 1 }, 3 * Math.PI, [3, 4], 7.5 * Math.PI, 2],
  ['a frame', { outline: square(0, 0, 3), holes: [square(1, 1, 1)] }, 80, [1.5, 1.5], 800 / 6, 2],
  [
    'parts, each with a hole',
    {
      density: 3,
      parts: [
        { outline: square(0, 0, 3), holes: [square(1, 1, 1)] },
        { outline: square(4, 0, 3), holes: [square(5, 1, 1)], density: 1 },
      ],
    },
    32,
    [2.5, 1.5],
    (4 * 80) / 6 + 24 * 1 + 8 * 9,
    4,
  ],
]) {
  test(`${name} has the mass, the centre and the inertia of its shape`, (t) => {
    const solid = worldFor(t).addSolid(options);
    assertNear([solid.mass, ...solid.centre, solid.inertia], [mass, ...centre, inertia]);
    assert.equal(solid.outlines.length, rings);
  });
}

test('a solid is a body with no particles, and has one handle', (t) => {
  for (const world of [worldFor(t), sceneFor(t, 'jelly')]) {
    const [particles, before] = [world.masses.length, world.bodies];
    const first = world.addSolid({ box: [20, 0, 21, 1] });
    const rope = world.addRope({ points: square(30, 0, 1) });
    const crate = world.addSolid({ box: [40, 0, 41, 1], label: 'crate' });

    assert.deepEqual([crate.kind, crate.label, crate.first, crate.count], ['solid', 'crate', 0, 0]);
    assert.equal(world.masses.length, particles + rope.count);
    for (const [i, body] of [...before, first, rope, crate].entries())
      assert.equal(world.bodies[i], body);
    assert.equal(world.pick(40.5, 0.5), crate);
  }
});

test('place changes only what is given, and push adds to it', (t) => {
  const solid = worldFor(t).addSolid(BOX);
  const state = () => [...solid.centre, solid.angle, ...solid.velocity, solid.spin];
  solid.place({ x: 5, angle: 1, vy: 2 });
  assertNear(state(), [5, 0.5, 1, 0, 2, 0]);
  solid.place({ y: 3, vx: 4, spin: -1 });
  solid.place({});
  assertNear(state(), [5, 3, 1, 4, 2, -1]);
  solid.push(solid.mass, 0, 3 * solid.inertia);
  assertNear(state(), [5, 3, 1, 5, 2, 2]);
});

test('pinned and upright are true or false, through get and set', (t) => {
  const world = worldFor(t);
  const solid = world.addSolid({ ...BOX, pinned: true });
  const { set } = solid;
  assert.deepEqual([solid.get('pinned'), solid.get('upright')], [true, false]);
  world.step(10);
  assertNear(solid.centre, [1, 0.5]);
  set('pinned', false);
  set('upright', true);
  set('density', 2);
  assertRefused(() => set('pinned', 1), TypeError, /pinned must be true or false/);
  assertRefused(() => set('density', true), TypeError, /density must be a number/);
  solid.push(0, 0, 5);
  world.step(60);
  assert.deepEqual([solid.get('pinned'), solid.get('upright'), solid.mass], [false, true, 4]);
  assertNear([solid.angle, solid.velocity[1]], [0, -9.81], 1e-3);
});

test('an anchor shows in the arrays at once, rides on its solid, and goes with it', (t) => {
  const world = worldFor(t, { gravity: 0 });
  const hook = world.addParticle({ x: 2, y: 5, pinned: true });
  const solid = world.addSolid(BOX);
  assert.equal(world.positions.length, 2);
  const anchor = solid.anchor(2, 1);
  assertNear([...world.positions, world.masses[anchor]], [2, 5, 2, 1, 20]);
  solid.place({ angle: Math.PI / 2, spin: 1 });
  assertNear([...world.positions, ...world.velocities], [2, 5, 0.5, 1.5, 0, 0, -1, -0.5]);
  solid.set('density', 1);
  assert.equal(world.masses[anchor], 2);
  world.addSpring({ a: hook, b: anchor });
  assert.equal(world.springs.length, 2);
  world.remove(solid);
  assert.deepEqual([world.masses[anchor], world.springs.length], [0, 0]);
});

test('the pieces of a solid are solids with its label, and its handle is spent', (t) => {
  const world = worldFor(t);
  const [plank, other] = [
    world.addSolid({ ...BOX, label: 'plank' }),
    world.addSolid({ circle: [9, 9, 1] }),
  ];
  const pieces = world.cut([
    [0.5, -1],
    [0.5, 2],
  ]);
  assert.deepEqual(
    pieces.map(({ kind, label, mass }) => `${kind} ${label} ${mass.toFixed(1)}`).sort(),
    ['solid plank 15.0', 'solid plank 5.0'],
  );
  assert.deepEqual(
    world.bodies.map((body) => [other, ...pieces].indexOf(body)),
    [0, 1, 2],
  );
  assertRefused(() => plank.centre, RangeError, /this solid has been removed/);
});

test('a removed solid is refused by name, whatever takes its place', (t) => {
  const [world, elsewhere] = [worldFor(t), worldFor(t)];
  const solid = world.addSolid(BOX);
  elsewhere.addSolid(BOX);
  assertRefused(() => elsewhere.remove(solid), RangeError, /this solid belongs to another world/);
  world.remove(solid);
  assert.notEqual(world.addSolid(BOX), solid);
  for (const use of [
    () => solid.inertia,
    () => solid.place({ x: 1 }),
    () => solid.anchor(0, 0),
    () => solid.get('pinned'),
    () => world.remove(solid),
  ])
    assertRefused(use, RangeError, /this solid has been removed/);
});

test('going back to a copy brings back the handles that lived then', (t) => {
  const world = worldFor(t);
  const solid = world.addSolid(BOX);
  const hinge = world.addHinge({ a: solid, at: [0, 0] });
  const copy = copyWorld(world);
  t.after(() => copy.free());
  world.step(20);
  world.remove(solid);
  const later = world.addSolid(BOX);
  restoreWorld(world, copy);
  assert.ok(world.bodies[0] === solid && world.joints[0] === hinge && hinge.a === solid);
  assertNear([...solid.centre, hinge.position], [1, 0.5, 0]);
  assertRefused(() => later.mass, RangeError, /removed/);
});

const many = (count, item) => Array.from({ length: count }, () => item);

test('a bad solid is refused with its cause, and changes nothing', (t) => {
  const world = worldFor(t);
  const solid = world.addSolid(BOX);
  const before = world.hash();
  for (const [options, Type, pattern] of [
    [undefined, TypeError, /options must be an object/],
    [{}, TypeError, /one of circle, box, outline, parts/],
    [{ ...BOX, circle: [0, 0, 1] }, TypeError, /not circle and box/],
    [{ polygon: square(0, 0, 1) }, TypeError, /unknown key "polygon".*outline/],
    [{ box: [0, 0, 1] }, TypeError, /box must be \[xmin/],
    [{ box: [0, 0, 0, 1] }, RangeError, /box has zero area/],
    [{ box: [0, 0, Number.NaN, 1] }, RangeError, /box/],
    [{ ...BOX, bore: 0.1 }, TypeError, /bore goes with circle/],
    [{ parts: [BOX], holes: [] }, TypeError, /holes goes with outline/],
    [{ circle: [0, 0, 1], bore: 1 }, RangeError, /bore must be below/],
    [{ circle: [0, 0, -1] }, RangeError, /radius/],
    [
      {
        outline: [
          [0, 0],
          [1, 1],
          [1, 0],
          [0, 1],
        ],
      },
      RangeError,
      /cross/,
    ],
    [{ outline: square(0, 0, 1), holes: [square(5, 5, 1)] }, RangeError, /hole/],
    [{ outline: many(20_000, [0, 0]) }, RangeError, /points/],
    [{ ...BOX, density: 0 }, RangeError, /density/],
    [{ ...BOX, pinned: 1 }, TypeError, /pinned must be true or false/],
    [{ ...BOX, label: 5 }, TypeError, /label must be a string/],
    [{ ...BOX, restitution: 2 }, RangeError, /restitution/],
    [{ parts: [] }, RangeError, /needs a box, a circle, an outline or parts/],
    [{ parts: BOX }, TypeError, /parts must be an array/],
    [{ parts: [BOX, {}] }, TypeError, /parts\[1\] must have one of/],
    [{ parts: [BOX, { box: [0, 0, '1', 1] }] }, TypeError, /parts\[1\]\.box xmax/],
    [{ parts: [{ ...BOX, pinned: true }] }, TypeError, /unknown key "pinned" in parts\[0\]/],
    [{ parts: [{ ...BOX, density: 0 }] }, RangeError, /density/],
    [{ parts: many(257, BOX) }, RangeError, /parts/],
    [{ parts: many(200, { outline: many(100, [0, 0]) }) }, RangeError, /points/],
    [{ parts: many(200, { outline: square(0, 0, 1), holes: many(100, []) }) }, RangeError, /holes/],
  ])
    assertRefused(() => world.addSolid(options), Type, pattern);
  assertRefused(() => solid.place({ x: 3, angle: Number.NaN }), RangeError, /angle/);
  assertRefused(() => solid.place({ z: 3 }), TypeError, /unknown key "z" in placement/);
  assertRefused(() => solid.anchor(0), TypeError, /y must be a number/);
  assertRefused(() => solid.anchor(Infinity, 0), RangeError, /x must/);
  assertRefused(() => solid.nearest(0, 0), RangeError, /anchor/);
  assertRefused(() => world.set('solver', 'rk4'), RangeError, /solid/);
  assert.deepEqual([world.hash(), world.bodies.length, world.masses.length], [before, 1, 0]);
  assertRefused(() => worldFor(t, { solver: 'xpbd' }).addSolid(BOX), RangeError, /xpbd/, /auto/);
});

test('a freed world refuses its solids', () => {
  const world = engine.world();
  const solid = world.addSolid(BOX);
  world.free();
  for (const use of [() => solid.centre, () => solid.place({}), () => world.addSolid(BOX)])
    assertRefused(use, TypeError, /freed/);
});
