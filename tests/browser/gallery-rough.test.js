// Each example of the gallery goes on, and stays true, however its things are dragged and thrown.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, pixelAt, toClient, useBlog } from './element.js';
import { assertRunning, openExample } from './gallery-page.js';

const blog = useBlog();
const THROWS = 20;

/** What `play(figure, random, thing)` returns in the page, for each of the throws of each thing. */
async function rounds(name, things, play) {
  const figure = await openExample(blog, name);
  const results = [];
  for (const thing of things) {
    const source = `Array.from({ length: ${THROWS} }, (_, i) =>
      (${play})(document.querySelector('[scene="${name}"]'), seeded(i + 1), '${thing}'))`;
    results.push(...(await figure.page().evaluate(source)));
    await assertRunning(figure);
  }
  return results;
}

test('stirred atoms stay in their box, keep their energy, and can be cooled', async () => {
  const results = await rounds('atoms', ['atom'], ({ world }, random) => {
    const atoms = () => Array.from({ length: 48 }, (_, i) => placeOf(world, i));
    const energy = () =>
      atoms()
        .flatMap(([x, y], i, all) => all.slice(0, i).map(([u, v]) => Math.hypot(x - u, y - v)))
        .reduce((sum, r) => sum + 16 * (r ** -12 - r ** -6), world.measure('energy'));
    const cool = (ticks) => [world.act('cool', 1), world.step(ticks), world.act('cool', 0)];
    manhandle(world, random, atoms()[Math.floor(48 * random())], [-9.2, -5.7, 9.2, 5.7]);
    world.step(30);
    const hot = world.measure('temperature');
    const inside = atoms().every(([x, y]) => Math.abs(x) < 9 && Math.abs(y) < 5.5);
    cool(10); // clear of the top temperature, where heat is taken away
    const before = energy();
    world.step(60);
    const gain = energy() - before;
    cool(100);
    return { hot, inside, gain, cold: world.measure('temperature') };
  });
  for (const { hot, inside, gain, cold } of results) {
    assert.ok(inside && hot < 5.3 && cold < 0.5, JSON.stringify({ hot, inside, cold }));
    assertNear(gain, 0, 0.02 * 48 * 4, 'the gain in energy');
  }
});

test('a thrown pendulum keeps its lengths and its new energy', async () => {
  const results = await rounds('double-pendulum', [1, 2], ({ world }, random, bob) => {
    manhandle(world, random, placeOf(world, +bob), [-2.3, -2.3, 2.3, 2.2]);
    const before = world.measure('energy');
    world.step(180);
    const [[x, y], [u, v]] = [placeOf(world, 1), placeOf(world, 2)];
    const lengths = [Math.hypot(x, y), Math.hypot(u - x, v - y)];
    return { before, after: world.measure('energy'), lengths, off: world.measure('height') - v };
  });
  for (const { before, after, lengths, off } of results) {
    assertNear(after, before, 0.01 * (before + 3 * 9.81));
    for (const length of lengths) assertNear(length, 1, 0.001);
    assert.equal(off, 0);
  }
});

test('the bridge counts every broken bar, and its ball is never lost', async () => {
  const results = await rounds('bridge', ['ball', 'deck', 'joint'], (figure, random, thing) => {
    figure.reset();
    const { world } = figure;
    const [ball, bars] = [world.masses.length - 1, world.springs.length / 2];
    const held = { ball, deck: 1 + Math.floor(7 * random()), joint: 9 + Math.floor(8 * random()) };
    manhandle(world, random, placeOf(world, held[thing]), [-3.4, -1.7, 3.4, 1.1]);
    world.step(180);
    const pulls = Array.from({ length: bars }, (_, i) => world.tension(i) ?? 0);
    return {
      shown: [world.measure('broken'), world.measure('pull')],
      truth: [bars - world.springs.length / 2, Math.max(0, ...pulls)],
      x: placeOf(world, ball)[0],
    };
  });
  for (const { shown, truth, x } of results) {
    assert.deepEqual(shown, truth);
    assertNear(x, 0, 5, "the ball's place");
  }
  assert.ok(results.filter(({ truth: [broken] }) => broken > 0).length > 5);
});

test('under a load, the deck is blue and the lower chord is red', async () => {
  const figure = await openExample(blog, 'bridge');
  const middles = await figure.evaluate(({ world }) => {
    world.set('damping', 5);
    world.setParticle(world.masses.length - 1, { x: 0, vx: 0, spin: 0 });
    world.step(240);
    const middle = (a, b) => placeOf(world, a).map((at, k) => (at + placeOf(world, b)[k]) / 2);
    return [middle(2, 3), middle(12, 13)];
  });
  await assertRunning(figure);
  const [deck, chord] = await Promise.all(
    middles.map(async (point) => pixelAt(figure, await toClient(figure, ...point))),
  );
  assert.ok(deck[2] > deck[0], `the deck is ${deck}`);
  assert.ok(chord[0] > chord[2] + 50, `the chord is ${chord}`);
});

test('the hammock weighs what lies in it, and not what fell out', async () => {
  const results = await rounds('hammock', ['jelly', 'rope'], (figure, random, thing) => {
    figure.reset();
    const { world } = figure;
    world.step(60);
    world.act('drop');
    world.step(60);
    const [rope, jelly] = world.bodies;
    const node = rope.first + Math.floor(rope.count * random());
    const point = thing === 'jelly' ? jelly.centre : placeOf(world, node);
    manhandle(world, random, point, [-2.4, -0.1, 2.4, 2.8]);
    world.set('damping', 3);
    world.step(300);
    const carried = world.bodies.filter(({ centre }) => centre[1] > 0.5);
    return {
      shown: world.measure('weight'),
      truth: carried.reduce((sum, { mass }) => sum + 9.81 * mass, 0),
      fallen: world.bodies.length - carried.length,
      // A post takes a share of whatever leans on it.
      leans: carried.some(({ touching }) =>
        touching.some(({ other }) => other.kind === 'obstacle'),
      ),
    };
  });
  const hanging = results.filter(({ leans }) => !leans);
  for (const { shown, truth } of hanging) assertNear(shown, truth, 0.03 * truth);
  assert.ok(hanging.length > 30 && hanging.some(({ fallen }) => fallen > 0));
});

test('a stirred gas stays in its cylinder, and presses as its energy says', async () => {
  const results = await rounds('piston', ['disc'], ({ world }, random) => {
    manhandle(world, random, placeOf(world, Math.floor(150 * random())), [-0.1, -0.1, 5, 2.1]);
    const before = world.measure('energy');
    world.step(480);
    return {
      kept: world.measure('energy') / before,
      ratio: world.measure('pressure') / world.measure('ideal'),
      inside: world.positions.every((at, i) => at > 0 && at < (i % 2 ? 2 : 4)),
    };
  });
  for (const { kept, ratio, inside } of results) {
    assert.ok(inside);
    assertNear(kept, 1, 0.01);
    assertNear(ratio, 1.08, 0.25); // the discs take up room, and their blows come at random
  }
});

test('a thrown car keeps its wheels below, and drives on once lifted by its roof', async () => {
  const results = await rounds('jelly-car', ['body', 'wheel'], (figure, random, thing) => {
    figure.reset();
    const { world } = figure;
    const [car] = world.bodies;
    const wheels = [car.count, car.count + 1];
    const roof = car.nearest(-0.1, 1.1);
    const point = thing === 'body' ? car.centre : placeOf(world, wheels[Math.round(random())]);
    world.set('stiffness', 200 * 20 ** random());
    manhandle(world, random, point, [-2.7, -0.7, 3.5, 2.5]);
    world.step(180);

    // A soft car is squashed by its weight and by each bump, so it is measured with neither.
    const gravity = world.get('gravity');
    world.set('gravity', 0);
    world.set('damping', 3);
    world.step(120);
    const depths = wheels.map((wheel) => {
      const [dx, dy] = placeOf(world, wheel).map((at, k) => at - car.centre[k]);
      return dx * Math.sin(car.angle) - dy * Math.cos(car.angle);
    });
    world.set('gravity', gravity);
    world.step(120);

    // A shake, since it could balance on the hand upside down.
    const [x, y] = placeOf(world, roof);
    world.grab(x, y);
    for (const aside of [0, 2, 1, 1]) {
      world.drag(x + aside, y + 2);
      world.step(60);
    }
    world.release();
    world.step(120);
    world.set('damping', 0);
    const [start] = car.centre;
    world.act('drive', 1);
    world.step(180);
    world.act('drive', 0);
    return { depths, driven: car.centre[0] - start };
  });
  for (const { depths, driven } of results) {
    assert.ok(Math.min(...depths) > 0.15, `the wheels are ${depths} m below its centre`);
    assert.ok(driven > 2, `it drove ${driven} m`);
  }
});

test('the car and its bridge hold together, and it crosses once lifted by its roof', async () => {
  const things = ['car', 'wheel', 'jelly', 'plank'];
  const results = await rounds('car', things, (figure, random, thing) => {
    figure.reset();
    const { world } = figure;
    const planks = world.bodies.slice(0, 10);
    const [car, rear, , front, , jelly] = world.bodies.slice(10);
    const [madeX, madeY] = car.centre;
    /** Where a point of the car, as it was made, is now. */
    function onCar(x, y) {
      const [cos, sin] = [Math.cos(car.angle), Math.sin(car.angle)];
      const [u, v] = [x - madeX, y - madeY];
      return [car.centre[0] + u * cos - v * sin, car.centre[1] + u * sin + v * cos];
    }
    const oneOf = (list) => list[Math.floor(list.length * random())];
    const point = {
      car: [2 * random() - 0.95, 0.68],
      wheel: oneOf([rear, front]).centre.map((at) => at - 0.12),
      jelly: jelly.centre,
      plank: oneOf(planks).centre,
    }[thing];
    manhandle(world, random, point, [-2.7, -1.3, 7, 2.3]);
    world.step(240);

    const apart = ([x, y], [u, v]) => Math.hypot(x - u, y - v);
    const wheels = [apart(rear.centre, onCar(-0.75, 0.45)), apart(front.centre, onCar(0.7, 0.45))];
    const gaps = planks.slice(1).map(({ centre }, i) => apart(centre, planks[i].centre));
    const lowest = Math.min(...world.bodies.map(({ centre }) => centre[1]));
    const pull = [world.measure('pull'), Math.hypot(...world.joints[0].load)];

    // A shake, since it could balance on the hand upside down.
    world.remove(jelly);
    const [x] = onCar(0.4, 1.3);
    world.grab(...onCar(0.4, 1.3));
    world.set('damping', 3);
    for (const to of [
      [x, 3],
      [1, 3],
      [-1, 3],
      [-1, 1.5],
    ]) {
      world.drag(...to);
      world.step(90);
    }
    world.release();
    world.step(60);
    world.set('damping', 0);
    world.act('drive', 1);
    world.step(300);
    world.act('drive', 0);
    return { wheels, gaps, lowest, pull, reached: car.centre[0] };
  });
  for (const { wheels, gaps, lowest, pull, reached } of results) {
    assert.ok(
      Math.max(...wheels) < 0.16,
      `the wheels are ${wheels} m from the middle of their travel`,
    );
    assert.ok(Math.max(...gaps) < 0.52, `the planks are ${gaps} m apart`);
    assert.ok(lowest > -0.8, `something is under the bridge, at ${lowest} m`);
    assert.equal(pull[0], pull[1]);
    assert.ok(reached > 8, `it reached ${reached} m`);
  }
});

test('the boat loses no water and no crate, and Archimedes holds afloat and sunk', async () => {
  const figure = await openExample(blog, 'boat');
  let readings = 0;
  for (let seed = 1; seed <= 12; seed++) {
    const { inside, shown, truth, dams } = await figure.evaluate((element, seed) => {
      element.reset();
      const { world } = element;
      for (let i = 0; i < 2; i++) world.step(40) ?? world.act('load');
      const [[boat, crate], [water]] = [world.bodies, world.liquids];
      const [hull] = boat.outlines;
      // Halfway between a corner of its outside and the same corner of its inside.
      const keel = [0, 1].map((k) => (hull[k] + hull[10 + k]) / 2);
      const point = [keel, crate.centre, [1.2, 0.5]][seed % 3];
      manhandle(world, seeded(seed), point, [-1.6, -0.1, 1.6, 1.7]);
      world.set('damping', 1);
      world.step(720);
      world.set('damping', 0);
      const places = [...water.positions, ...world.bodies.flatMap(({ centre }) => centre)];
      const weight = world.bodies.reduce((sum, { mass }) => sum + 9.81 * mass, 0);
      // What floats pushes aside its weight, and what has sunk its area.
      const share = (body) => (body.centre[1] > 0.55 ? 1 : 20 / body.get('density'));
      const displaced = world.bodies.reduce((sum, it) => sum + 9.81 * it.mass * share(it), 0);
      return {
        inside: places.every((at, i) => (i % 2 ? at > -0.001 && at < 1.6 : Math.abs(at) < 1.501)),
        shown: [world.measure('weight'), world.measure('displaced')],
        truth: [weight, displaced],
        dams: boat.outlines[0].some((at, i) => (i % 2 ? at < 0.1 : Math.abs(at) > 1.4)),
      };
    }, seed);
    await assertRunning(figure);
    assert.ok(inside, `seed ${seed}`);
    assertNear(shown[0], truth[0], 1e-9);
    if (dams && Number.isNaN(shown[1])) continue;
    readings++;
    // A quarter of a spacing in the level, over the tank's 3 m.
    assertNear(shown[1], truth[1], 0.0125 * 3 * 20 * 9.81, `with seed ${seed}, the water's weight`);
  }
  assert.ok(readings > 6);
});
