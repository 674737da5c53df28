// The options of surfaces reach the core, for each kind of thing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, assertRefused, worldFor } from './support.js';

const FLOOR = [
  [-50, -1],
  [50, -1],
  [50, 0],
  [-50, 0],
];
const G = 9.81;

test('an obstacle has a label, and a surface that can be changed', (t) => {
  const world = worldFor(t);
  const ice = world.addPolygon(FLOOR, { friction: 0.04, label: 'ice' });
  const disc = world.addParticle({ x: 0, y: 0.1, vx: 9, radius: 0.1, friction: 0.25 });
  assert.deepEqual([ice.label, world.obstacles[0].label], ['ice', 'ice']);
  assertNear([ice.get('friction'), ice.get('restitution')], [0.04, 0]);
  world.step(60);
  assertNear(world.velocities[2 * disc], 9 - 0.1 * G, 0.05);
  ice.set('friction', 1);
  world.step(60);
  assertNear(world.velocities[2 * disc], 9 - 0.6 * G, 0.05);
});

test('setParticle changes a surface, a radius or a gravity scale, and keeps the others', (t) => {
  const world = worldFor(t, { bounds: [-9, 0, 9, 9] });
  const disc = world.addParticle({ x: 0, y: 2, radius: 0.1, gravityScale: 0, restitution: 0.5 });
  assertNear(world.radii, [0.1]);
  world.setParticle(disc, { radius: 0.5, vy: -4 });
  assertNear(world.radii, [0.5]);
  world.step(60);
  assertNear([world.positions[1], world.velocities[1]], [0.5 + 2 * (1 - 1.5 / 4), 2], 0.05);
  world.setParticle(disc, { gravityScale: -0.5 });
  world.step(30);
  assertNear([world.velocities[1], world.radii[0]], [2 + G / 4, 0.5], 0.05);
});

test('each kind of body takes a gravity scale and a surface', (t) => {
  const world = worldFor(t);
  const given = { gravityScale: 0.5, friction: 0.75, restitution: 0.25 };
  const bodies = [
    world.addSolid({ box: [0, 0, 1, 1], ...given }),
    world.addJelly({ x: 2, y: 0, width: 1, height: 1, columns: 3, rows: 3, ...given }),
    world.addRope({
      points: [
        [4, 0],
        [5, 0],
      ],
      pin: 'none',
      ...given,
    }),
    world.addCloth({ x: 6, y: 0, columns: 3, rows: 3, pin: 'none', ...given }),
  ];
  world.step(60);
  for (const body of bodies) {
    assertNear(
      Object.keys(given).map((name) => body.get(name)),
      Object.values(given),
    );
    body.set('gravityScale', -1);
  }
  world.step(60);
  for (const body of bodies) assertNear(body.velocity, [0, G / 2], 0.02);
});

test("a shelf lets a solid up, and then holds its weight; a group's own falls through", (t) => {
  const world = worldFor(t);
  const shelf = world.addPolygon(FLOOR, { oneWay: [0, 1], group: 3 });
  const [crate, ghost] = [0, 3].map((group) => {
    const solid = world.addSolid({ box: [group, -3, group + 1, -2], group });
    solid.place({ vy: 9 });
    return solid;
  });
  world.step(240);
  assertNear(crate.centre, [0.5, 0.5], 0.02);
  assert.ok(ghost.centre[1] < -5);
  const [{ other, normal, force }] = crate.touching;
  assert.equal(other, shelf);
  assertNear(
    [...normal, ...force.map((newtons) => newtons / (G * crate.mass))],
    [0, 1, 0, 1],
    0.02,
  );
});

test('a bad surface is refused by name, and changes nothing', (t) => {
  const world = worldFor(t);
  const floor = world.addPolygon(FLOOR);
  const disc = world.addParticle({ x: 0, y: 2, radius: 0.1, rolls: true });
  const before = world.hash();
  for (const [call, Type, pattern] of [
    [() => world.addPolygon(FLOOR, 5), TypeError, /options must be an object/],
    [() => world.addPolygon(FLOOR, { gravityScale: 1 }), TypeError, /unknown key.*oneWay/],
    [() => world.addPolygon(FLOOR, { oneWay: true }), TypeError, /oneWay must be \[x, y\]/],
    [() => world.addPolygon(FLOOR, { oneWay: [0, Number.NaN] }), RangeError, /oneWay/],
    [() => world.addPolygon(FLOOR, { friction: -1 }), RangeError, /friction must/],
    [() => floor.set('restitution', 2), RangeError, /restitution must/],
    [() => floor.set('group', 2), RangeError, /"group"/],
    [() => world.setParticle(disc, { x: 5, radius: -1 }), RangeError, /radius must/],
    [() => world.setParticle(disc, { x: 5, radius: 0 }), RangeError, /radius/],
    [() => world.setParticle(disc, { gravityScale: Infinity }), RangeError, /gravityScale must/],
  ])
    assertRefused(call, Type, pattern);
  assert.deepEqual([world.hash(), world.obstacles.length], [before, 1]);
});
