// Saved worlds with solids, anchors, joints and surfaces.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { appearance } from '../fuzz/worlds.js';
import { block, fixture, largest, restored } from './saving.js';
import { assertNear, assertRefused, engine, worldFor } from './support.js';

const ROOM = [-9, 0, 9, 9];
const centres = (world) => world.bodies.flatMap((body) => body.centre);

/** Runs on from a file, through a new one in every tick if `always`. `watch` sees each tick. */
function runOn(t, text, ticks, always, watch = () => {}) {
  let world = engine.restore(text);
  for (let tick = 0; tick < ticks; tick++) {
    world.step();
    watch(world);
    if (!always) continue;
    const old = world;
    world = engine.restore(old.save());
    old.free();
  }
  t.after(() => world.free());
  return world;
}

// ---- Rest ----

const STRUCTURES = {
  pyramid(world) {
    for (let row = 0; row < 8; row++) {
      for (let column = 0; column < 8 - row; column++) {
        const [x, y] = [0.55 * (column + row / 2), 0.5 * row];
        world.addSolid({ box: [x, y, x + 0.5, y + 0.5] });
      }
    }
  },
  'loaded bridge'(world) {
    const at = (i) => [0.4 * i, 4 - 0.02 * i * (10 - i)];
    let before;
    for (let i = 0; i < 10; i++) {
      const [[x0, y0], [x1, y1]] = [at(i), at(i + 1)];
      // biome-ignore format: one shape
      const outline = [[x0, y0 - 0.05], [x1, y1 - 0.05], [x1, y1 + 0.05], [x0, y0 + 0.05]];
      const plank = world.addSolid({ outline });
      world.addHinge({ a: plank, b: before, at: at(i) });
      before = plank;
    }
    world.addHinge({ a: before, at: at(10) });
    world.addSolid({ box: [1.7, 3.6, 2.3, 4], density: 40 });
  },
  'mixture on a slope'(world) {
    // biome-ignore format: one shape
    world.addPolygon([[0, 0], [6, 0], [6, 1.2]], { friction: 2 });
    world.addSolid({ box: [4, 1, 4.8, 1.3] });
    world.addJelly({ x: -3, y: 0, width: 1, height: 0.5, columns: 5, rows: 3, stiffness: 4000 });
    world.addSolid({ box: [-2.8, 0.5, -2.2, 0.7] });
    world.addSolid({ box: [-6, 0, -5, 0.2], pinned: true });
    world.addParticle({ x: -5.5, y: 0.3, radius: 0.1 });
    world.addSolid({ circle: [-8, 0.5, 0.5], bore: 0.4 });
    world.addSolid({ circle: [-8, 0.2, 0.1] });
    const sign = world.addSolid({ box: [1, 5, 2, 5.5] });
    for (const x of [1, 2]) {
      const hook = world.addParticle({ x, y: 6.5, pinned: true });
      world.addSpring({ a: hook, b: sign.anchor(x, 5.5), stiffness: 500 });
    }
  },
};

function settled(t, build, sleep) {
  const world = worldFor(t, { bounds: ROOM, sleep, damping: 3 });
  build(world);
  world.step(900);
  return world;
}

/** The net force on each body from what it touches, and each joint's load. */
const forces = (world) => [
  ...world.bodies.flatMap(({ touching }) =>
    [0, 1].map((axis) => touching.reduce((sum, { force }) => sum + force[axis], 0)),
  ),
  ...world.joints.flatMap((joint) => joint.load),
];

for (const [name, build] of Object.entries(STRUCTURES)) {
  test(`a settled ${name} stays at rest and has no hits, restored once or in every tick`, (t) => {
    const world = settled(t, build, false);
    world.set('damping', 0);
    for (const always of [false, true]) {
      let speed = 0;
      const copy = runOn(t, world.save(), 300, always, (now) => {
        speed = Math.max(speed, largest(now.bodies.flatMap((body) => body.velocity)));
        assert.deepEqual(now.hits, []);
      });
      t.diagnostic(`${(1000 * speed).toFixed(3)} mm/s at most`);
      assert.ok(speed < 0.001, `${speed} m/s`);
      assertNear(centres(copy), centres(world), 0.001);
    }
  });

  test(`a sleeping ${name} comes back asleep with its forces, and wakes at rest`, (t) => {
    const world = settled(t, build, true);
    assert.equal(world.measure('awake'), 0);
    const copy = restored(t, world.save());
    for (const ticks of [0, 10]) {
      copy.step(ticks);
      assert.deepEqual([copy.measure('awake'), centres(copy)], [0, centres(world)]);
      assertNear(forces(copy), forces(world), 0.01 * largest(forces(world)));
    }
    copy.set('sleep', false);
    copy.step();
    assert.deepEqual([copy.bodies[0].asleep, copy.hits], [false, []]);
    assert.ok(largest(copy.bodies.flatMap((body) => body.velocity)) < 0.001);
  });
}

/** A box on a pinned plinth, and a rod that hangs from a hinge, all asleep. */
function stillLife(world) {
  world.addSolid({ box: [0, 1, 1, 2], pinned: true });
  world.addSolid({ box: [0.2, 2, 0.8, 2.5] });
  world.addHinge({ a: world.addSolid({ box: [2.9, 2, 3.1, 3] }), at: [3, 3] });
}

const CHANGES = {
  'a jump of a solid': (world) => world.bodies[1].place({ y: 4 }),
  'a jump of a plinth': (world) => world.bodies[0].place({ x: -4 }),
  'the loss of a plinth': (world) => world.remove(world.bodies[0]),
  'a plinth set free': (world) => world.bodies[0].set('pinned', false),
  'a new solid': (world) => world.addSolid({ box: [0.7, 2.1, 1.5, 2.4], pinned: true }),
  'the loss of a joint': (world) => world.remove(world.joints[0]),
  'a motor': (world) => ['speed', 'effort'].map((name) => world.joints[0].set(name, 9)),
};

for (const [name, change] of Object.entries(CHANGES)) {
  test(`${name} wakes a world, just before it is saved or just after it is restored`, (t) => {
    const world = settled(t, stillLife, true);
    const after = restored(t, world.save());
    for (const each of [world, after]) change(each);
    const [start, before] = [centres(world), restored(t, world.save())];
    for (const each of [world, before, after]) each.step(8);
    assert.ok(largest(centres(world).map((x, k) => x - start[k])) > 0.005);
    for (const each of [before, after]) assertNear(centres(each), centres(world), 1e-3);
  });
}

// ---- Motion ----

test('what moves goes on alike, with the same hits, though saved in every tick', (t) => {
  const world = worldFor(t, { bounds: ROOM, friction: 0.05 });
  world.addSolid({ box: [7, 0, 7.5, 0.5] }).place({ vx: 4 }); // along the floor, into a wall
  world.addSolid({ circle: [-8, 2, 0.3], restitution: 0.5 });
  world.addJelly({ x: -6, y: 1, width: 0.5, height: 0.5, columns: 3, rows: 3, restitution: 0.6 });
  const wheel = world.addSolid({ circle: [0, 5, 1] });
  world.addHinge({ a: wheel, at: [0, 5], speed: 20, effort: 500 });
  const lift = world.addSolid({ box: [3, 5, 4, 6] });
  world.addSlider({ a: lift, at: [3.5, 5.5], axis: [1, 2], stiffness: 200, max: 0.1 });
  const hits = [[], []];
  const copy = runOn(t, world.save(), 75, true, (now) => {
    world.step();
    for (const [k, each] of [world, now].entries()) hits[k].push(each.hits.length);
  });
  assert.deepEqual(hits[1], hits[0]);
  assert.ok(hits[0].filter(Boolean).length >= 4);
  assertNear(centres(copy), centres(world), 0.01);
  assert.ok(world.joints[0].position > 4 * Math.PI);
  assertNear(copy.joints[0].position, world.joints[0].position, 0.01);
});

test('each particle keeps its surface and its gravity, and a shelf its side', (t) => {
  const world = worldFor(t, { bounds: ROOM });
  const disc = { y: 1, radius: 0.1 };
  world.addParticle({ ...disc, x: 0, restitution: 0.8 });
  world.addParticle({ ...disc, x: 1, vx: 2, y: 0.1, friction: 0 });
  world.addParticle({ ...disc, x: -1, gravityScale: -0.5 });
  world.addPolygon(block(-2, 1.5, -0.5, 1.6), { oneWay: [0, 1], label: 'shelf' });
  // biome-ignore format: one shape
  const rope = world.addRope({ points: [[-5, 4], [-4, 4]], pin: 'none', gravityScale: 0 });
  world.setParticle(rope.first, { gravityScale: 1 });
  const copy = restored(t, world.save());
  for (const each of [world, copy]) each.step(40);
  assertNear(copy.positions, world.positions, 1e-4);
  assert.equal(copy.obstacles[0].label, 'shelf');
});

test('rings that touch at a point, far out, and pieces come back bit for bit', (t) => {
  for (const far of [0, 0.1, 37.3, 1e6]) {
    const world = worldFor(t);
    const moved = (ring) => ring.map(([x, y]) => [far + 0.3 * x, 0.7 * y - far]);
    // biome-ignore format: one shape each
    const [outline, hole] = [[[0, 0], [9, 3], [9, 9], [0, 9]], [[3, 1], [4, 4], [1, 4]]].map(moved);
    world.addSolid({ outline, holes: [hole] }).place({ angle: 0.1 });
    for (const round of [0, 1]) {
      const copy = restored(t, world.save());
      assert.deepEqual([copy.save(), appearance(copy)], [world.save(), appearance(world)]);
      // biome-ignore format: one line
      if (!round) assert.ok(world.cut(moved([[-9, 3], [20, 3.5]])).length >= 2);
    }
  }
});

// ---- Files ----

const TEXT = fixture('2-solids.json');

function edited(change) {
  const saved = JSON.parse(TEXT);
  change(saved);
  return JSON.stringify(saved);
}

test('a solid and a joint may be written by hand', (t) => {
  const saved = JSON.parse(worldFor(t).save());
  const parts = [{ outlines: [block(-1, -0.1, 1, 0.1)] }];
  saved.bodies.push({ kind: 'solid', index: 3, x: 0, y: 5, angle: Math.PI / 2, parts });
  saved.joints.push({ kind: 'hinge', a: { solid: 3, x: 1, y: 0 }, b: { x: 0, y: 6 } });
  const world = restored(t, JSON.stringify(saved));
  for (let i = 0; i < 5; i++) world.addSolid({ circle: [5 + i, 0, 0.1] });
  world.step(30);
  assertNear([world.bodies[0].mass, ...world.bodies[0].centre], [4, 0, 5], 1e-3);
  assertNear(world.joints[0].load, [0, 4 * 9.81], 0.1);
});

const solids = (saved) => saved.bodies.filter(({ kind }) => kind === 'solid');
const ringOf = (saved) => solids(saved)[0].parts[0].outlines[0];
const anchored = (saved) => solids(saved).find(({ anchors }) => anchors.length);
const patch = (saved) => saved.contacts.find((row) => row.length === 11);
const set = (find, values) => (saved) => Object.assign(find(saved), values);
const [solid, joint] = [(s) => solids(s)[0], (s) => s.joints[0]];

// biome-ignore format: a table
const DAMAGED = {
  'has a solid under another solver': [set((s) => s.options, { solver: 'xpbd' }), /solid needs the solver auto/],
  'has a solid with no parts': [set(solid, { parts: [] }), /bodies\[\d]: a solid needs a part/],
  'has a solid with too many parts': [set(solid, { parts: Array(257).fill({}) }), /parts in a solid.*256/],
  'has an outline that crosses itself': [(s) => ringOf(s).splice(2, 0, [-9, 0]), /parts\[0]: .*(cross|anticlockwise)/],
  'has an outline that runs backwards': [(s) => ringOf(s).reverse(), /anticlockwise/],
  'has a shape off its centre': [(s) => ringOf(s).map((point) => point[0]++), /centre of mass/],
  'has a bore as wide as its circle': [set(solid, { parts: [{ circle: [0, 0, 1], bore: 1 }] }), /bore must be below/],
  'has a solid of no density': [set(solid, { density: 0 }), /density must/],
  'has a turn of no length': [set(solid, { turn: [0, 0] }), /length of turn/],
  'has two solids in one place': [(s) => s.bodies.push(solid(s)), /index is \d, a place that is taken/],
  'has an anchor twice': [(s) => anchored(s).anchors.push(anchored(s).anchors[0]), /anchors\[0]: particle \d+ must/],
  'has a joint to nothing': [set((s) => joint(s).a, { solid: 99 }), /joints\[0]: a: there is no solid 99/],
  'has a joint of a solid to itself': [(s) => set(joint, { b: joint(s).a })(s), /joined to itself/],
  'has a joint of the ground': [set(joint, { a: { x: 0, y: 0 } }), /a must name a solid or a jelly/],
  'has crossed limits': [set(joint, { min: 1, max: 0 }), /joints\[0]: min, 1, must not be above max/],
  'has an axis of no length': [set(joint, { kind: 'slider', axisX: 0, axisY: 0 }), /axis must have a length/],
  'has a joint of no known kind': [set(joint, { kind: 'gear' }), /gear/],
  'has a patch that pulls': [set(patch, { 7: -1 }), /contacts\[\d+]: a force must/],
  'has a patch between obstacles': [set(patch, { 0: -2, 1: -1 }), /cannot touch/],
  'has a negative friction': [(s) => s.particles.friction.unshift([anchored(s).anchors[0][0], -1]), /friction\[0]: friction must/],
  'has a friction for a node': [(s) => s.particles.friction.push([0, 1]), /particle 0 has its body's friction/],
  'has too many solids': [set((s) => s, { bodies: Array(50_001).fill({ parts: [] }) }), /solids.*50000/],
  'has too many joints': [set((s) => s, { joints: Array(50_001).fill({}) }), /joints.*50000/],
};

for (const [fault, [change, pattern]] of Object.entries(DAMAGED)) {
  test(`a file that ${fault} is refused, and the engine goes on`, (t) => {
    assertRefused(() => engine.restore(edited(change)), RangeError, pattern);
    restored(t, TEXT).step();
  });
}
