// Jellies that tear, through the JavaScript API. Their physics is tested in the core.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'jiggle';
import { copyWorld, restoreWorld } from '../../web/engine/figure.js';
import { playInEngine, playNatively } from './replay.js';
import { restored } from './saving.js';
import { assertNear, assertRefused, engine, worldFor } from './support.js';

// biome-ignore format: one shape
const NOTCHED = [[-1, -0.4], [1, -0.4], [1, 0.4], [0.25, 0.4], [0.2, 0.2], [0.15, 0.4], [-1, 0.4]];

/** A notched strip whose ends fly apart. */
function bursting(t, options) {
  const world = worldFor(t, { gravity: 0 });
  const strip = world.addJelly({ outline: NOTCHED, cell: 0.1, tearStrain: 0.2, ...options });
  for (let i = 0; i < strip.count; i++) world.setParticle(i, { vx: 4 * world.positions[2 * i] });
  return { world, strip };
}

/** What a body's particles weigh, by its first and count. */
const weigh = (masses, { first, count }) =>
  masses.subarray(first, first + count).reduce((sum, mass) => sum + mass, 0);

test('the largest piece is the same object, and torn lists the rest', (t) => {
  const { world, strip } = bursting(t, { label: 'strip' });
  const { mass } = strip;
  assert.deepEqual(world.torn, []);
  while (!world.torn.length) world.step();
  assert.ok(world.torn[0].body === strip && world.torn[0].pieces.length === 0);
  world.advance(0.5);
  const [{ body, pieces }, ...others] = world.torn;
  assert.ok(body === strip && pieces.length === 1 && others.length === 0);
  assert.ok([strip, ...pieces].every((each, k) => world.bodies[k] === each));
  assert.deepEqual([pieces[0].label, pieces[0].get('tearStrain')], ['strip', 0.2]);
  assertNear([strip.mass / mass, pieces[0].mass / mass], [0.6, 0.4], 0.04);
  for (const each of world.bodies) assertNear(weigh(world.masses, each), each.mass, 1e-4);
  assert.equal(world.pick(...strip.centre), strip);
  world.step();
  assert.deepEqual(world.torn, []);

  world.remove(strip);
  assertNear(weigh(world.masses, { first: 0, count: Infinity }), pieces[0].mass, 1e-4);
  assertRefused(() => strip.mass, RangeError, /removed/);
});

test('a force reads the first and count of the moment, in the middle of a step', (t) => {
  const { world, strip } = bursting(t);
  const counts = new Set();
  world.addForce(({ masses }) => {
    counts.add(strip.count);
    assert.ok(masses.subarray(strip.first, strip.first + strip.count).every((mass) => mass > 0));
  });
  world.step(30);
  assert.ok(counts.size > 2 && counts.has(strip.count));
});

test('rewind brings back the numbering, and a replay the same pieces', (t) => {
  const { world, strip } = bursting(t);
  const numbering = () => [strip.first, strip.count];
  const [start, whole] = [copyWorld(world), numbering()];
  t.after(() => start.free());
  world.step(30);
  const [hash, torn, [, piece]] = [world.hash(), numbering(), world.bodies];
  assert.notDeepEqual(torn, whole);
  restoreWorld(world, start);
  assert.deepEqual(numbering(), whole);
  assertRefused(() => piece.mass, RangeError, /removed/);
  world.step(30);
  assert.deepEqual([world.hash(), numbering()], [hash, torn]);
  assert.equal(world.torn[0].pieces[0], piece);
});

for (const options of [{ model: 'springs' }, { model: 'fem' }, { yieldStrain: 0.1 }]) {
  test(`a world that is saved while a crack runs goes on alike: ${JSON.stringify(options)}`, (t) => {
    const { world } = bursting(t, { ...options, tearStrain: 0.15 });
    while (!world.torn.length) world.step();
    const text = world.save();
    const twin = restored(t, text);
    assert.equal(twin.hash(), world.hash());
    assert.equal(twin.save(), text);
    for (const each of [world, twin]) each.step(30);
    const masses = ({ bodies }) => bodies.map(({ mass }) => mass);
    assert.ok(world.bodies.length > 1);
    assertNear(masses(twin), masses(world), 0.05);
  });
}

test('a loop inside a jelly or a solid gives a piece and a hole', (t) => {
  const world = worldFor(t);
  world.addJelly({ outline: NOTCHED });
  world.addSolid({ outline: NOTCHED });
  // biome-ignore format: one line
  const pieces = world.cut([[-0.6, -0.2], [-0.2, -0.2], [-0.4, 0.2], [-0.6, -0.2]]);
  const rings = pieces.map(({ kind, outlines }) => `${kind} ${outlines.length}`);
  assert.deepEqual(rings.sort(), ['jelly 1', 'jelly 2', 'solid 1', 'solid 2']);
});

test('every build tears alike', async () => {
  const thrown = (x, ...material) => [
    ['jelly', x, 1, 1, 9],
    ...material.map((setting) => ['body', ...setting]),
  ];
  const script = [
    ['world'],
    ...thrown(-2, ['tearStrain', 0.2]),
    ...thrown(1, ['tearStrain', 0.25], ['yieldStrain', 0.1]),
    ['push', 0, 10, -50, 3],
    ['push', 1, -10, -50, -3],
    ...Array(12)
      .fill([['step', 10], ['hash']])
      .flat(),
  ];
  const hashes = playInEngine(engine, script);
  const tough = script.filter(([, name]) => name !== 'tearStrain');
  assert.notDeepEqual(playInEngine(engine, tough), hashes);
  assert.deepEqual(playInEngine(await load({ simd: false }), script), hashes);
  for (const build of ['native', 'native-scalar'])
    assert.deepEqual(await playNatively(build, script), hashes, build);
});
