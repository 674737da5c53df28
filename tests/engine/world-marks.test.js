// The marks that the core makes of a plain world.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drawWorld } from '../../web/engine/figure.js';
import { load } from '../../web/engine/index.js';

const engine = await load();
const square = (x, y, side) => [
  [x, y],
  [x + side, y],
  [x + side, y + side],
  [x, y + side],
];
const numbersOf = (world, kind, blend = 1) =>
  drawWorld(world, blend)
    .marks.filter((mark) => mark.kind === kind)
    .flatMap(({ numbers }) => [...numbers]);

function assertAllNear(found, expected, what) {
  assert.equal(found.length, expected.length, what);
  assert.ok(found.length > 0, what);
  for (const [i, value] of expected.entries()) {
    assert.ok(Math.abs(found[i] - value) < 1e-4, `${what}[${i}] is ${found[i]}, not ${value}`);
  }
}

test('everything is shown between where it was and where it is', () => {
  const world = engine.world();
  const obstacle = world.addPolygon(square(-5, 0, 1));
  world.addJelly({ outline: square(0, 0, 1), holes: [square(0.3, 0.3, 0.4)] }).push(3, 0, 2);
  world.addRope({
    points: [
      [2, 0],
      [3, 0],
    ],
  });
  world.addCloth({ x: 4, y: 0, columns: 3, rows: 3, spacing: 0.2, pin: 'none' });
  world.addParticle({ x: 6, y: 0, radius: 0.1, rolls: true, spin: 5 });
  world.step(10);
  const kinds = ['obstacle', 'jelly', 'rope', 'segments', 'discs', 'turns'];
  const before = kinds.map((kind) => numbersOf(world, kind));
  obstacle.moveTo({ x: 0.1, y: 0.2 });
  world.step();
  for (const [k, kind] of kinds.entries()) {
    const after = numbersOf(world, kind);
    const between = after.map((value, i) => 0.75 * before[k][i] + 0.25 * value);
    assert.notDeepEqual(after, before[k], kind);
    assertAllNear(numbersOf(world, kind, 0.25), between, kind);
  }
  const { numbers, holes } = drawWorld(world, 1).marks.find(({ kind }) => kind === 'jelly');
  assert.deepEqual([numbers, ...holes], world.bodies[0].outlines);
});

test('a mesh says where each corner was made, after a fall, a change of scale and a cut', () => {
  const world = engine.world();
  const jelly = world.addJelly({ outline: square(2, 3, 1) });
  const meshes = () => drawWorld(world, 1, true).marks.flatMap(({ mesh }) => [...(mesh ?? [])]);
  const pairs = (numbers, from) =>
    numbers.flatMap((_, i) => (i % 4 === from ? [`${numbers.slice(i, i + 2)}`] : []));
  const made = meshes();
  assert.deepEqual(pairs(made, 2), pairs(made, 0));
  jelly.set('scale', 1.2);
  world.step(30);
  const [x, y] = jelly.centre;
  assert.equal(
    world.cut([
      [x - 2, y],
      [x + 2, y + 0.1],
    ]).length,
    2,
  );
  assert.deepEqual(new Set(pairs(meshes(), 2)), new Set(pairs(made, 2)));
});

test('indices name the particles and springs that are still there', () => {
  const world = engine.world();
  world.addRope({
    points: [
      [2, 0],
      [3, 0],
    ],
  });
  const [a, b, c] = [0, 1, 2].map((y) => world.addParticle({ x: 0, y }));
  const [, kept] = [b, c].map((end) => world.addSpring({ a, b: end, stiffness: 10 }));
  world.remove({ particle: b });
  const listed = drawWorld(world, 1, true).marks.filter(({ indices }) => indices);
  assert.deepEqual(
    listed.map(({ kind, indices }) => [kind, ...indices]),
    [
      ['coils', kept],
      ['discs', a, c],
      ['pins', 0],
    ],
  );
});
