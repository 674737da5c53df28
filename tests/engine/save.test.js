// Saved worlds. tests/fuzz/worlds.js saves and damages random ones.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { appearance, assertSound } from '../fuzz/worlds.js';
import { block, FOLDER, fixture, largest, restored } from './saving.js';
import { assertNear, assertRefused, engine, sceneFor, worldFor } from './support.js';

const TEXT = fixture('1-everything.json');

function edited(change) {
  const saved = JSON.parse(TEXT);
  change(saved);
  return JSON.stringify(saved);
}

/** Every value of `stored` is in `now`, which a later format may have added to. */
function assertHolds(now, stored, path) {
  if (typeof stored !== 'object') return assert.equal(now, stored, path);
  for (const key of Object.keys(stored)) assertHolds(now[key], stored[key], `${path}.${key}`);
}

/** Version 2 has a column for each field of the springs, or one value for them all. */
const springRecords = (columns) =>
  columns.index.map((_, i) =>
    Object.fromEntries(
      Object.entries(columns).map(([key, column]) => [
        key,
        Array.isArray(column) ? column[i] : column,
      ]),
    ),
  );

for (const name of readdirSync(FOLDER)) {
  test(`${name} opens whole, and runs`, (t) => {
    const { jiggle, ...stored } = JSON.parse(fixture(name));
    const world = restored(t, fixture(name));
    assert.equal(`${jiggle}`, name.split('-')[0]);
    assert.deepEqual(world.positions, Float32Array.from(stored.particles.positions));
    const now = JSON.parse(world.save());
    if (jiggle === 1) now.springs = springRecords(now.springs);
    assertHolds(now, stored, name);
    world.step(120);
    assertSound(world);
    assert.equal(world.diverged, false);
  });
}

test('rigid and snapped springs, removed things and a moving obstacle come back', (t) => {
  const world = worldFor(t, { friction: 0.8 });
  const hook = world.addParticle({ x: 0, y: 5, pinned: true });
  const gone = world.addJelly({ x: 5, y: 0, width: 1, height: 1, columns: 3, rows: 3 });
  const [rod, thread] = [Infinity, 5].map((strength, i) => {
    const b = world.addParticle({ x: i - 0.5, y: 4 });
    return world.addSpring({ a: hook, b, stiffness: Infinity, strength });
  });
  // biome-ignore format: one shape
  const lift = world.addPolygon([[2, 0], [4, 0], [4, 1], [2, 1]]);
  world.addParticle({ x: 3, y: 1.25, radius: 0.25, rolls: true, spin: 1 });
  world.remove(gone);
  for (let tick = 1; tick <= 21; tick++) {
    world.advance(1.02 / 60);
    lift.moveTo({ y: tick / 100 });
  }

  const copy = restored(t, world.save());
  assert.deepEqual(appearance(copy), appearance(world));
  assert.deepEqual([copy.tension(thread), copy.save()], [null, world.save()]);
  for (const each of [world, copy]) assert.equal(each.advance(4.6 / 60), 5);
  assertNear(copy.positions, world.positions, 2e-3);
  assertNear(copy.tension(rod), world.tension(rod), 0.1);
  assert.equal(copy.obstacles[0].pose.y, 0.21);
  const [next, nextInCopy] = [world, copy].map((each) => {
    const b = each.addParticle({ x: 0, y: 0 });
    return [b, each.addSpring({ a: hook, b })];
  });
  assert.deepEqual(nextInCopy, next);
});

test('a deformed body keeps its rest shape, and goes on alike', (t) => {
  for (const model of ['springs', 'area', 'fem']) {
    const world = worldFor(t, { gravity: 0 });
    // biome-ignore format: one shape
    const jelly = world.addJelly({ outline: [[0, 0], [2, 0], [1, 0.5], [0, 2]], model });
    world.setParticle(jelly.nearest(0.3, 0.3), { vx: 5 });
    world.addRope({
      points: [
        [4, 0],
        [5, 0],
        [5, 1],
      ],
      bending: 0.01,
    });
    world.step(2);
    const copy = restored(t, world.save());
    for (const each of [world, copy]) each.step(30);
    assertNear(copy.positions, world.positions, 1e-3);
  }
});

// ---- Rest ----

const BIN = [0, 0, 3, 9];

const HEAPS = {
  'pile of 600 discs'(world) {
    for (let i = 0; i < 600; i++) {
      const [column, row] = [i % 25, Math.floor(i / 25)];
      const x = 0.08 + 0.116 * column + 0.04 * (row % 2);
      world.addParticle({ x, y: 0.06 + 0.115 * row, radius: 0.05 + 0.005 * Math.sin(i) });
    }
  },
  'heap of jellies'(world) {
    for (let i = 0; i < 15; i++) {
      const [column, row] = [i % 5, Math.floor(i / 5)];
      const [x, y] = [0.02 + 0.55 * column + 0.2 * (row % 2), 0.55 * row];
      world.addJelly({ x, y, width: 0.5, height: 0.5, columns: 5, rows: 5 });
    }
  },
};

/** Runs it for 5 s, through a new file in every tick if `always`. Gives the top speed and the way gone. */
function runOn(text, always) {
  let world = engine.restore(text);
  const start = world.positions;
  let speed = 0;
  for (let tick = 0; tick < 300; tick++) {
    world.step();
    speed = Math.max(speed, largest(world.velocities));
    if (!always) continue;
    const old = world;
    world = engine.restore(old.save());
    old.free();
  }
  const moved = largest(world.positions.map((x, k) => x - start[k]));
  world.free();
  return { speed, moved };
}

for (const [name, fill] of Object.entries(HEAPS)) {
  test(`a settled ${name} stays at rest, restored once or in every tick`, (t) => {
    const world = worldFor(t, { bounds: BIN, sleep: false });
    fill(world);
    world.step(1200);
    for (const always of [false, true]) {
      const { speed, moved } = runOn(world.save(), always);
      t.diagnostic(`${(1000 * speed).toFixed(3)} mm/s at most, ${(1000 * moved).toFixed(3)} mm`);
      assert.ok(speed < 0.001 && moved < 0.001, `${speed} m/s, ${moved} m`);
    }
  });

  test(`a sleeping ${name} comes back asleep, and wakes at rest`, (t) => {
    const world = worldFor(t, { bounds: BIN });
    fill(world);
    do world.step(60);
    while (world.measure('awake') > 0 && world.time < 60);
    assert.equal(world.measure('awake'), 0);
    const copy = restored(t, world.save());
    const touches = (each) => each.bodies.map((body) => [body.asleep, body.touching.length]);
    assert.deepEqual(touches(copy), touches(world));
    copy.step(10);
    assert.deepEqual([copy.measure('awake'), copy.positions], [0, world.positions]);
    assert.deepEqual(touches(copy), touches(world));
    copy.set('sleep', false);
    copy.step();
    assert.equal(copy.measure('awake'), copy.masses.length);
    assert.ok(largest(copy.velocities) < 0.001, `${largest(copy.velocities)} m/s`);
  });
}

/** A jelly on a shelf, a disc on two pegs and a weight on a spring, all asleep. */
function stillLife(t) {
  const world = worldFor(t, { damping: 2 });
  for (const x of [1.9, 2.1]) world.addParticle({ x, y: 0, radius: 0.1, pinned: true });
  world.addParticle({ x: 2, y: 0.18, radius: 0.1 });
  const [a, b] = [1, 0].map((y) => world.addParticle({ x: 4, y, pinned: y === 1 }));
  world.addSpring({ a, b, damping: 5 });
  world.addPolygon(block(-1, -1, 1, 0));
  world.addJelly({ x: 0, y: 0, width: 0.5, height: 0.5, columns: 3, rows: 3 });
  world.step(600);
  assert.equal(world.measure('awake'), 0);
  return world;
}

test('what sleeps on pegs and springs comes back asleep', (t) => {
  const copy = restored(t, stillLife(t).save());
  copy.step();
  assert.equal(copy.measure('awake'), 0);
});

const CHANGES = {
  'a push': (world) => world.bodies[0].push(1, 0),
  'a new material': (world) => world.bodies[0].set('stiffness', 50),
  'a shorter spring': (world) => world.setSpring(0, { rest: 0.5 }),
  'a jump of a peg': (world) => world.setParticle(0, { y: -3 }),
  'a move of a peg': (world) => world.setParticle(0, { y: 0.05 }),
  'the loss of a peg': (world) => world.remove({ particle: 0 }),
  'the loss of a shelf': (world) => world.remove(world.obstacles[0]),
  'a move of a shelf': (world) => world.obstacles[0].moveTo({ y: -0.1 }),
  'a new obstacle': (world) => world.addPolygon(block(2.05, 0.15, 3, 0.3)),
  'a change of gravity': (world) => world.set('gravity', -5),
};

for (const [name, change] of Object.entries(CHANGES)) {
  test(`${name} wakes a world, just before it is saved or just after it is restored`, (t) => {
    const world = stillLife(t);
    const [start, after] = [world.positions, restored(t, world.save())];
    for (const each of [world, after]) change(each);
    const before = restored(t, world.save());
    for (const each of [world, before, after]) each.step(8);
    assert.ok(largest(world.positions.slice(4).map((x, k) => x - start[4 + k])) > 0.005);
    for (const each of [before, after]) assertNear(each.positions, world.positions, 1e-3);
  });
}

// ---- What else is kept ----

test('automatic substeps stay automatic, and chosen ones stay chosen', (t) => {
  const counts = [undefined, 3].map((substeps) => {
    const copy = restored(t, worldFor(t, { substeps }).save());
    copy.addJelly({ x: 0, y: 0, width: 1, height: 1, columns: 9, rows: 9, stiffness: 1e5 });
    return copy.get('substeps');
  });
  assert.ok(counts[0] > 10 && counts[1] === 3, `${counts}`);
});

test('a world that blew up comes back as it stopped', (t) => {
  const world = worldFor(t, { solver: 'euler', substeps: 1 });
  const [a, b] = [0, 1].map((x) => world.addParticle({ x, y: 0 }));
  world.addSpring({ a, b, stiffness: 1e5, rest: 2 });
  world.step(600);
  assert.equal(world.diverged, true);
  assert.deepEqual(appearance(restored(t, world.save())), appearance(world));
});

test('a blow-up beside a rolling disc leaves a world that can be saved', (t) => {
  const world = restored(t, TEXT);
  world.setSpring(224, { rest: 1e12, stiffness: 1e12 }); // past the speed limit at once
  world.step();
  assert.equal(world.diverged, true);
  assert.ok(world.spins.every(Number.isFinite));
  assert.equal(restored(t, world.save()).save(), world.save());
});

test('a rope’s radius can be read, but not changed', (t) => {
  const rope = restored(t, TEXT).bodies.find(({ kind }) => kind === 'rope');
  assertRefused(() => rope.set('radius', 1), RangeError, /radius cannot be changed/);
  assertNear(rope.get('radius'), 0.02, 1e-6);
});

test('forces and the grab are left out, and a scene refuses', (t) => {
  const world = worldFor(t);
  world.addParticle({ x: 0, y: 0 });
  const plain = world.save();
  world.addForce(() => {});
  assert.ok(world.grab(0, 0));
  assert.equal(world.save(), plain);
  assertRefused(() => sceneFor(t, 'spring').save(), TypeError, /scene/);
  assertRefused(() => world.save({ view: [0, 0, 0, 1] }), RangeError, /view/);
});

test('a byte-order mark, CRLF, indentation and the order of keys change nothing', (t) => {
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const indented = JSON.stringify(JSON.parse(TEXT), reversed, '\t');
  const clean = restored(t, TEXT).save();
  for (const text of [
    `\uFEFF${TEXT}`,
    indented,
    `\uFEFF${indented.replaceAll('\n', '\r\n')}\r\n`,
  ]) {
    assert.equal(restored(t, text).save(), clean);
  }
});

test('version 1 keeps its solver, sleeps, and has no viscosity in ropes and cloth', (t) => {
  const world = restored(t, TEXT);
  const threads = world.bodies.filter(({ kind }) => kind !== 'jelly');
  assert.deepEqual([world.get('solver'), world.get('sleep')], ['xpbd', true]);
  assert.deepEqual(new Set(threads.map((body) => body.get('viscosity'))), new Set([0]));
  assert.equal(restored(t, fixture('1-spring.json')).get('solver'), 'rk4');
  assert.equal(
    restored(
      t,
      edited((s) => delete s.options.solver),
    ).get('solver'),
    'xpbd',
  );
  assert.equal(JSON.parse(world.save()).jiggle, 2);
});

test('what slept in a stored file sleeps on, and the rest moves', (t) => {
  const world = restored(t, fixture('2-everything.json'));
  world.step();
  assert.equal(world.measure('awake'), 1);
  assert.ok(world.bodies.every((body) => body.asleep));
});

test('the running state may be left out', (t) => {
  const saved = JSON.parse(fixture('2-everything.json'));
  const bare = (key, value) =>
    ['still', 'state', 'springState', 'contacts'].includes(key) ? undefined : value;
  const [whole, world] = [undefined, bare].map((how) => restored(t, JSON.stringify(saved, how)));
  assert.ok(world.bodies.every((body) => !body.asleep));
  for (const each of [whole, world]) each.step(120);
  assertNear(world.positions, whole.positions, 2e-3);
});

test('sleep, the solver auto, viscosity and a travelling pin come back', (t) => {
  const world = worldFor(t, { solver: 'auto', sleep: false });
  world.addCloth({ x: 0, y: 0, columns: 2, rows: 2, viscosity: 3 });
  const pin = world.addParticle({ x: 5, y: 0, pinned: true });
  const saved = JSON.parse(world.save());
  saved.particles.travelling.push([pin, 0.25, 0]);
  const copy = restored(t, JSON.stringify(saved));
  assert.deepEqual([copy.get('solver'), copy.get('sleep')], ['auto', false]);
  assert.equal(copy.bodies[0].get('viscosity'), 3);
  assert.deepEqual(JSON.parse(copy.save()), saved);
});

test('a rigid spring that has snapped comes back under a solver that cannot run it', (t) => {
  const world = worldFor(t);
  const [a, b] = [0, -1].map((y) => world.addParticle({ x: 0, y, pinned: y === 0 }));
  world.addSpring({ a, b, stiffness: Infinity, strength: 1 });
  world.step(5);
  world.set('solver', 'euler');
  assert.equal(restored(t, world.save()).save(), world.save());
});

test('cells that share a square and its nodes, as beside a slit, come back', (t) => {
  // biome-ignore format: one shape
  const box = (x0, y0, x1, y1) => [[x0, y0], [x1, y0], [x1, y1], [x0, y1]];
  for (const height of [0.5, 1, 3]) {
    const world = worldFor(t);
    const holes = [box(0.5, height / 2 - 0.125, 2.5, height / 2 + 0.125)];
    world.addJelly({ outline: box(0, 0, 3, height), holes, cell: 1 });
    assert.equal(restored(t, world.save()).save(), world.save());
  }
});

const meshed = (saved) => saved.bodies.find((body) => body.mesh);
const set = (find, values) => edited((saved) => Object.assign(find(saved), values));

/** The same file in the current version. */
function editedNow(change) {
  const world = engine.restore(TEXT);
  const saved = JSON.parse(world.save());
  world.free();
  change(saved);
  return JSON.stringify(saved);
}

const ring = (saved) => saved.bodies.find((body) => body.mesh?.outlines.length === 2).mesh;

const DAMAGED = {
  'lacks an outer outline': [
    edited((s) => ring(s).outlines.shift()),
    RangeError,
    /bodies\[\d]: the outer outline is missing/,
  ],
  'has an outer outline twice': [
    edited((s) => ring(s).outlines.push(ring(s).outlines[0])),
    RangeError,
    /outer outline is doubled/,
  ],
  'has a cell twice': [
    edited((s) => ring(s).cells.splice(3, 0, ring(s).cells[3])),
    RangeError,
    /cell 3 is doubled/,
  ],
  'has its last cell twice': [
    edited((s) => ring(s).cells.push(ring(s).cells.at(-1))),
    RangeError,
    /cell \d+ is doubled/,
  ],
  'has a rolling disc of negative mass': [
    edited(({ particles }) => Object.assign(particles.masses, { [particles.rolling[0]]: -1 })),
    RangeError,
    /particle \d+: mass must .* not -1$/,
  ],
  'has a free particle that travels': [
    edited((s) => s.particles.travelling.push([1, 0, 0.1])),
    RangeError,
    /travelling\[\d]: only a pinned/,
  ],
  'has a short column of springs': [
    editedNow((s) => s.springs.a.pop()),
    RangeError,
    /springs: a must have \d values/,
  ],
  'has an unknown column of springs': [
    editedNow((s) => Object.assign(s.springs, { colour: 1 })),
    TypeError,
    /springs.*"colour"/,
  ],
  'has null for a number': [
    editedNow((s) => Object.assign(s.springs, { stiffness: null })),
    TypeError,
    /springs\[0]: stiffness must be a number, but it is null/,
  ],
  'is cut short': [TEXT.slice(0, -40), TypeError, /cut short/],
  'is empty': ['', TypeError, /cut short or is not JSON/],
  'is other JSON': ['{"name":"jiggle"}', TypeError, /"jiggle" must be the version/],
  'is newer': ['{"jiggle":3,"things":[]}', RangeError, /version is 3.*newer/],
  'lacks a part': [set((s) => s, { bodies: undefined }), TypeError, /bodies must be an array/],
  'has an unknown key': [set((s) => s.bodies[1], { colour: 1 }), TypeError, /bodies\[1].*colour/],
  'has a bad option': [set((s) => s.options, { dt: 0 }), RangeError, /options: dt must/],
  'has a spring to nowhere': [set((s) => s.springs[1], { b: 9999 }), RangeError, /springs\[1]: b /],
  'has two springs in one place': [
    edited(({ springs }) => springs.push(springs[0])),
    RangeError,
    /springs\[\d]: index .*taken/,
  ],
  'has two bodies in one place': [
    edited(({ bodies }) => bodies.push(bodies[0])),
    RangeError,
    /bodies\[\d]: first .*taken/,
  ],
  'has a body past the end': [set((s) => s.bodies[0], { first: 9999 }), RangeError, /first must/],
  'has a cell out of range': [set((s) => meshed(s).mesh.cells[0], { 2: 9999 }), RangeError, /node/],
  'has a short column': [edited((s) => s.particles.radii.pop()), RangeError, /radii must have/],
  'has a stray pin': [edited((s) => s.particles.pinned.push(-1)), RangeError, /pinned.*-1/],
  'has a negative mass': [
    set((s) => s.particles.masses, { 3: -1 }),
    RangeError,
    /particle 3: mass/,
  ],
  'has too many particles': [
    set((s) => s.particles, { masses: Array(1_000_001).fill(1) }),
    RangeError,
    /particles.*1000000/,
  ],
  'has too many bodies': [
    set((s) => s, { bodies: Array(10_001).fill({}) }),
    RangeError,
    /bodies.*10000/,
  ],
  'is too long': [' '.repeat(5e8 + 1), RangeError, /500000000 characters/],
  'is no text': [{ jiggle: 1 }, TypeError, /text must be a string/],
};

for (const [fault, [text, Type, pattern]] of Object.entries(DAMAGED)) {
  test(`a file that ${fault} is refused, and the engine goes on`, (t) => {
    assertRefused(() => engine.restore(text), Type, pattern);
    restored(t, TEXT).step();
  });
}
