// A jelly's scale, in every model and with every kind of mesh.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, assertRefused, engine, worldFor } from './support.js';

// biome-ignore format: one shape
const square = (low, high) => [[low, low], [high, low], [high, high], [low, high]];
const SIZES = {
  rectangle: (s) => ({ x: -s / 2, y: -s / 2, width: s, height: s, columns: 6, rows: 5 }),
  outline: (s) => ({
    outline: square(-s / 2, s / 2),
    holes: [square(-0.15 * s, 0.15 * s)],
    cell: 0.18 * s,
  }),
};

function areaOf({ outlines }) {
  let twice = 0;
  for (const ring of outlines) {
    for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2)
      twice += ring[j] * ring[i + 1] - ring[i] * ring[j + 1];
  }
  return twice / 2;
}

function swell(world, jelly, to, ticks) {
  const from = jelly.get('scale');
  for (let k = 1; k <= ticks; k++) {
    jelly.set('scale', from + ((to - from) * k) / ticks);
    world.step();
  }
}

function restored(t, text) {
  const world = engine.restore(text);
  t.after(() => world.free());
  return world;
}

/** In ticks, of the area after a small swelling: from its first upward crossing to its third. */
function periodOf(world, jelly) {
  const [rest, crossings] = [areaOf(jelly) * 1.01 ** 2, []];
  jelly.set('scale', jelly.get('scale') * 1.01);
  for (let tick = 0, before = areaOf(jelly); crossings.length < 3 && tick < 5000; tick++) {
    world.step();
    const now = areaOf(jelly);
    if (before < rest && now >= rest) crossings.push(tick + (rest - before) / (now - before));
    before = now;
  }
  return (crossings[2] - crossings[0]) / 2;
}

for (const [kind, sized] of Object.entries(SIZES)) {
  for (const model of ['springs', 'area', 'fem']) {
    const add = (world, more) => world.addJelly({ ...sized(1), model, ...more });

    test(`${kind}, ${model}: area and mass go as the square, and the velocity stays`, (t) => {
      const world = worldFor(t, { gravity: 0 });
      const jelly = add(world);
      const [area, mass] = [areaOf(jelly), jelly.mass];
      jelly.push(0.5 * mass, -0.25 * mass);
      for (const scale of [2, 1.2, 0.7, 1]) {
        const [positions, velocities] = [world.positions, world.velocities];
        jelly.set('scale', scale);
        assert.deepEqual([world.positions, world.velocities], [positions, velocities]);
        assert.deepEqual([jelly.get('scale'), jelly.get('density')], [scale, 10]);
        assertNear(jelly.mass / mass, scale ** 2, 1e-5);
        world.step(240);
        assertNear(areaOf(jelly) / area / scale ** 2, 1, 0.005);
        assertNear(jelly.velocity, [0.5, -0.25], 2e-3);
      }
      assert.equal(jelly.mass, mass);
    });

    test(`${kind}, ${model}: given a scale, it is like one made that large`, (t) => {
      const [scaled, made] = [{ scale: 0.5 }, sized(0.5)].map((size) => {
        const world = worldFor(t, { bounds: [-2, -0.5, 2, 2] });
        add(world, size);
        world.step(60);
        return world;
      });
      assertNear(scaled.positions, made.positions, 1e-4);
    });

    test(`${kind}, ${model}: it wakes, lifts what lies on it, and lets it down`, (t) => {
      const world = worldFor(t, { bounds: [-3, -0.5, 3, 5] });
      const jelly = add(world, { stiffness: 4000, young: 20000, viscosity: 40 });
      const lid = world.addJelly({ x: -0.3, y: 0.5, width: 0.6, height: 0.2, columns: 4, rows: 2 });
      for (const scale of [1.6, 0.6]) {
        world.step(600);
        assert.deepEqual([jelly.asleep, lid.asleep], [true, true]);
        jelly.set('scale', jelly.get('scale'));
        assert.equal(jelly.asleep, true);
        swell(world, jelly, scale, 90);
        world.step(120);
        assertNear(lid.centre[1], scale - 0.4, 0.03);
      }
    });

    test(`${kind}, ${model}: its pieces and its file keep its scale and where it was made`, (t) => {
      const world = worldFor(t, { gravity: 0 });
      const jelly = add(world);
      const [area, mass] = [areaOf(jelly), jelly.mass];
      const [{ origin }] = JSON.parse(world.save()).bodies;
      swell(world, jelly, 2, 30);
      world.step(240);
      const twin = restored(t, world.save());
      assert.equal(twin.save(), world.save());
      // biome-ignore format: one line
      twin.cut([[0.55, -3], [0.55, 3]]);
      const last = restored(t, twin.save());
      assert.equal(last.bodies.length, 2);
      for (const body of JSON.parse(last.save()).bodies)
        assert.deepEqual([body.scale, body.origin], [2, origin]);
      const sum = (of) => last.bodies.reduce((all, piece) => all + of(piece), 0);
      assertNear(sum((piece) => piece.mass) / mass, 4, 1e-4);
      for (let k = 29; k >= 0; k--) {
        for (const piece of last.bodies) piece.set('scale', 1 + k / 30);
        last.step();
      }
      last.step(240);
      assertNear([sum((piece) => piece.mass) / mass, sum(areaOf) / area], [1, 1], 0.005);
    });
  }

  for (const model of ['springs', 'fem']) {
    test(`${kind}, ${model}: its period goes as its scale`, (t) => {
      const [small, large] = [1, 2].map((scale) => {
        const world = worldFor(t, { gravity: 0, dt: 1 / 2000, sleep: false });
        const jelly = world.addJelly({ ...sized(1), model, viscosity: 10 });
        swell(world, jelly, scale, 2000);
        world.step(20000);
        jelly.set('viscosity', 0);
        return periodOf(world, jelly);
      });
      assertNear(large / small, 2, 0.02);
    });
  }
}

test('a small jelly swells into place in a heap, and nothing ends up inside another', (t) => {
  const world = worldFor(t, { bounds: [0, 0, 2.2, 6] });
  const ball = (x, y, more) =>
    world.addJelly({
      outline: Array.from({ length: 24 }, (_, k) => [
        x + 0.5 * Math.cos((k * Math.PI) / 12),
        y + 0.5 * Math.sin((k * Math.PI) / 12),
      ]),
      cell: 0.2,
      stiffness: 2000,
      ...more,
    });
  const heap = [ball(0.55, 0.5), ball(1.65, 0.5), ball(1.1, 1.4)];
  world.step(180);
  const young = ball(1.1, 0.15, { scale: 0.2 });
  swell(world, young, 1, 60);
  world.step(300);
  const all = [young, ...heap];
  for (const [k, a] of all.entries()) {
    assertNear(areaOf(a), 3 * Math.sin(Math.PI / 12), 0.03);
    for (const b of all.slice(0, k))
      assert.ok(Math.hypot(a.centre[0] - b.centre[0], a.centre[1] - b.centre[1]) > 0.75);
  }
});

test('a node that was given its own mass keeps its share', (t) => {
  const world = worldFor(t);
  const jelly = world.addJelly(SIZES.rectangle(1));
  world.setParticle(3, { mass: 5 });
  jelly.set('scale', 3);
  assertNear(world.masses[3], 45, 1e-4);
});

test('a scale past its limits is refused, and those at them run', (t) => {
  const world = worldFor(t);
  const jelly = world.addJelly(SIZES.rectangle(1));
  const before = world.save();
  for (const scale of [0, -1, 0.0099, 100.1, Infinity, Number.NaN]) {
    assertRefused(() => jelly.set('scale', scale), RangeError, /scale must/);
    assertRefused(() => world.addJelly({ ...SIZES.rectangle(1), scale }), RangeError, /scale must/);
  }
  assert.equal(world.save(), before);
  for (const scale of [0.01, 100]) {
    jelly.set('scale', scale);
    world.step(10);
    assert.equal(world.diverged, false);
  }
  const heavy = world.addJelly({ ...SIZES.rectangle(1), density: 1e12 });
  assertRefused(() => heavy.set('scale', 10), RangeError, /density times the area of a cell/);
  assert.equal(heavy.get('scale'), 1);
});

test('a file without a scale or an origin opens at the size that it gives', (t) => {
  const world = worldFor(t);
  for (const sized of Object.values(SIZES)) world.addJelly(sized(1));
  const bare = (key, value) => (key === 'scale' || key === 'origin' ? undefined : value);
  const twin = restored(t, JSON.stringify(JSON.parse(world.save()), bare));
  assert.deepEqual(
    twin.bodies.map((body) => [body.get('scale'), body.mass]),
    world.bodies.map((body) => [1, body.mass]),
  );
});
