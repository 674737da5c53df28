// What JavaScript adds to joints: options, handles and refusals. tests/core has the physics.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { INNER } from '../../web/engine/host.js';
import { assertNear, assertRefused, worldFor } from './support.js';

const crate = (world, x = 0) => world.addSolid({ box: [x, 0, x + 2, 1] });
const jelly = (world) => world.addJelly({ x: 5, y: 0, width: 1, height: 1, columns: 4, rows: 4 });

test('a joint knows its kind and its bodies, and has one handle', (t) => {
  const world = worldFor(t);
  const [a, b] = [crate(world), jelly(world)];
  assert.deepEqual(world.joints, []);
  const hinge = world.addHinge({ a, at: [-1, 0] });
  const slider = world.addSlider({ a: b, b: a, at: [5.5, 0.5], axis: [1, 0] });
  const again = world.addHinge({ a: hinge.a, b: hinge.b, at: [-3, 0] });
  assert.deepEqual([hinge.kind, slider.kind, hinge.b, again.b], ['hinge', 'slider', null, null]);
  assert.ok(hinge.a === a && slider.a === b && slider.b === a);
  assert.deepEqual(
    world.joints.map((joint) => [hinge, slider, again].indexOf(joint)),
    [0, 1, 2],
  );
  assert.equal(world.pick(-1, 0), hinge);
  world.remove(hinge);
  assertRefused(() => hinge.position, RangeError, /this hinge has been removed/);
  assert.deepEqual([world.joints.length, world.pick(-1, 0)], [2, null]);
});

test('get and set take each option', (t) => {
  const world = worldFor(t);
  const given = { min: -1, max: 2, speed: 3, effort: 4, stiffness: 5, damping: 6, strength: 7 };
  const initial = [-Infinity, Infinity, 0, 0, 0, 0, Infinity];
  const names = Object.keys(given);
  const read = (joint) => names.map((name) => joint.get(name));
  const plain = world.addSlider({ a: crate(world), at: [0, 0], axis: [0, 1], turns: true });
  const tuned = world.addHinge({ a: crate(world, 3), at: [3, 0], ...given });
  assert.deepEqual([read(plain), read(tuned)], [initial, Object.values(given)]);
  for (const [i, name] of names.entries()) {
    plain.set(name, given[name]);
    tuned.set(name, initial[i]);
  }
  assert.deepEqual([read(tuned), read(plain)], [initial, Object.values(given)]);
});

test("a hinge's position counts whole turns, and its load is null once it has broken", (t) => {
  const world = worldFor(t);
  const a = crate(world);
  const hinge = world.addHinge({ a, at: [1, 0.5], speed: 10, effort: 1e6 });
  world.step(120);
  assertNear([hinge.position, hinge.speed], [20, 10], 0.1);
  assertNear(hinge.load, [0, 9.81 * a.mass], 0.5);
  hinge.set('strength', 100);
  world.step(5);
  assert.deepEqual([hinge.load, world.joints[0] === hinge], [null, true]);
});

test('a joint passes to the piece that has it', (t) => {
  const world = worldFor(t);
  const hinge = world.addHinge({ a: crate(world), at: [1.75, 0.5] });
  const pieces = world.cut([
    [1.5, -1],
    [1.5, 2],
  ]);
  assert.ok(pieces.includes(hinge.a));
  assertNear(hinge.a.centre, [1.75, 0.5], 0.01);
});

test('a joint goes with either body, and its handle is not kept', (t) => {
  const world = worldFor(t);
  const post = crate(world, 9);
  for (let i = 0; i < 200; i++) {
    const body = (i % 4 < 2 ? crate : jelly)(world);
    const [a, b] = i % 2 ? [body, post] : [post, body];
    const hinge = world.addHinge({ a, b, at: body.centre });
    world.remove(body);
    for (const use of [() => hinge.load, () => hinge.set('speed', 1), () => world.remove(hinge)])
      assertRefused(use, RangeError, /(hinge|joint) has been removed/);
  }
  assert.deepEqual(world.joints, []);
  assert.ok(world[INNER].handles.size < 10);
});

test('a bad joint is refused with its cause, and changes nothing', (t) => {
  const [world, elsewhere] = [worldFor(t), worldFor(t)];
  const [a, gone, foreign] = [crate(world), crate(world, 3), crate(elsewhere)];
  const rope = world.addRope({
    points: [
      [0, 5],
      [1, 5],
    ],
  });
  const shelf = world.addPolygon([
    [0, 7],
    [1, 7],
    [1, 8],
  ]);
  const hinge = world.addHinge({ a, at: [0, 0], min: -1, max: 1 });
  world.remove(gone);
  const before = world.hash();
  for (const [options, Type, pattern] of [
    [{ a: undefined }, TypeError, /a must be a solid or a jelly/],
    [{ a: 0 }, TypeError, /a must be a solid or a jelly/],
    [{ b: shelf }, TypeError, /b must be a solid or a jelly/],
    [{ b: rope }, RangeError, /rope|solid or a jelly/],
    [{ b: a }, RangeError, /itself/],
    [{ b: foreign }, RangeError, /this solid belongs to another world/],
    [{ a: gone }, RangeError, /this solid has been removed/],
    [{ at: undefined }, TypeError, /at must be \[x, y\]/],
    [{ at: [0, Number.NaN] }, RangeError, /at/],
    [{ min: 1, max: 0 }, RangeError, /min.*max/],
    [{ effort: -1 }, RangeError, /effort/],
    [{ strength: 0 }, RangeError, /strength/],
    [{ speed: '1' }, TypeError, /speed must be a number/],
  ]) {
    assertRefused(() => world.addHinge({ a, at: [0, 0], ...options }), Type, pattern);
    assertRefused(
      () => world.addSlider({ a, at: [0, 0], axis: [1, 0], ...options }),
      Type,
      pattern,
    );
  }
  assertRefused(() => world.addSlider({ a, at: [0, 0] }), TypeError, /axis must be/);
  assertRefused(() => world.addSlider({ a, at: [0, 0], axis: [0, 0] }), RangeError, /axis/);
  assertRefused(() => world.addHinge({ a, at: [0, 0], axis: [1, 0] }), TypeError, /key "axis"/);
  assertRefused(() => world.addHinge({ a, at: [0, 0], turns: true }), TypeError, /key "turns"/);
  assertRefused(() => hinge.set('min', 2), RangeError, /min.*max/);
  assertRefused(() => hinge.set('strength', 0), RangeError, /strength/);
  assertRefused(() => hinge.get('colour'), RangeError, /"colour"/);
  assertRefused(() => elsewhere.remove(hinge), RangeError, /this hinge belongs to another world/);
  assert.deepEqual([world.hash(), world.joints.length], [before, 1]);
});
