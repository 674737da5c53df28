// The marks that the core makes of solids, joints, anchors and shelves.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { RIGID } from '../../web/demo/paint/solid.js';
import { drawWorld, STYLE } from '../../web/engine/figure.js';
import { load } from '../../web/engine/index.js';

const engine = await load();
const weightless = () => engine.world({ gravity: 0 });
const marksOf = (world, kind, blend = 1) =>
  drawWorld(world, blend, true).marks.filter((mark) => mark.kind === kind);
const pairsOf = (numbers) =>
  Array.from({ length: numbers.length / 2 }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]);
const turned = ([x, y], angle, [u, v] = [0, 0]) => [
  u + x * Math.cos(angle) - y * Math.sin(angle),
  v + x * Math.sin(angle) + y * Math.cos(angle),
];
const stylesOf = ({ style }) => Object.keys(RIGID).filter((name) => style & RIGID[name]);

function assertClose(found, expected, tolerance = 1e-4) {
  const near = (value, i) => Math.abs(found[i] - value) < tolerance;
  assert.ok(
    found.length === expected.length && expected.every(near),
    `${found} is not ${expected}`,
  );
}

const HOOK = pairsOf([0, 0, 2, 0, 2, 0.2, 0.2, 0.2, 0.2, 2, 0, 2]);
const FRAME = {
  outline: pairsOf([0, 0, 1, 0, 1, 1, 0, 1]),
  holes: [pairsOf([0.1, 0.1, 0.9, 0.1, 0.9, 0.9, 0.1, 0.9])],
};

test('between ticks a solid has a pose between the two, and keeps its shape however it spins', () => {
  for (const spin of [1, -100, 300]) {
    const world = weightless();
    const plank = world.addSolid({ box: [-1, -0.1, 1, 0.1] });
    const wheel = world.addSolid({ circle: [5, 0, 0.5], bore: 0.2 });
    const corners = pairsOf(marksOf(world, 'solid')[0].numbers);
    for (const solid of [plank, wheel]) solid.place({ vy: 6, spin });
    world.step();
    for (const blend of [0, 0.25, 0.5, 1]) {
      const [angle, y] = [(blend * spin) / 60, blend / 10];
      const expected = corners.flatMap((corner) => turned(corner, angle, [0, y]));
      assertClose(marksOf(world, 'solid', blend)[0].numbers, expected, 1e-3);
      const rim = 0.5 * Math.atan2(Math.sin(angle), Math.cos(angle));
      assertClose(marksOf(world, 'wheel', blend)[0].numbers, [5, y, 0.5, rim, 0.2], 1e-3);
    }
  }
});

test('a solid that is placed is shown there at once, and one asleep does not stir', () => {
  const world = engine.world({ bounds: [-5, 0, 5, 5] });
  const box = world.addSolid({ box: [0, 1, 1, 2] });
  const stirs = () => `${marksOf(world, 'solid', 0)[0].numbers}` !== `${box.outlines[0]}`;
  world.step(10);
  assert.ok(stirs());
  box.place({ x: 2, y: 1 });
  assert.ok(!stirs());
  world.step(240);
  assert.ok(box.asleep && !stirs());
});

test('each part has a mark, with its holes, and says whether it is pinned', () => {
  const world = weightless();
  const solid = world.addSolid({ parts: [FRAME, { circle: [1.5, 0.5, 0.5] }], pinned: true });
  const [[frame], [wheel]] = [marksOf(world, 'solid'), marksOf(world, 'wheel')];
  assert.deepEqual([frame.numbers, ...frame.holes], solid.outlines.slice(0, 2));
  assertClose(wheel.numbers, [1.5, 0.5, 0.5, 0, 0]);
  assert.equal(frame.thing, wheel.thing);
  assert.deepEqual(stylesOf(frame), ['FIXED', 'PART']);
  solid.set('pinned', false);
  assert.deepEqual(stylesOf(marksOf(world, 'wheel')[0]), ['PART']);
});

test('the mesh of a solid, and of each piece, carries a point from where it was made', () => {
  const world = weightless();
  world.addSolid({ box: [2, 3, 4, 4] }).place({ x: 0, y: 0, angle: 1 });
  assert.equal(world.cut(pairsOf([-3, 0.1, 3, 0.2])).length, 2);
  for (const { mesh } of marksOf(world, 'solid')) {
    for (let i = 0; i < 12; i += 4)
      assertClose(mesh.slice(i, i + 2), turned([mesh[i + 2] - 3, mesh[i + 3] - 3.5], 1));
  }
});

test("the keyboard's handle is on the solid, whatever its shape, and can turn one that is hinged", () => {
  const shapes = [
    { box: [0, 0, 1, 1] },
    { circle: [0, 0, 1], bore: 0.8 },
    { outline: HOOK },
    FRAME,
  ];
  for (const shape of shapes) {
    const world = weightless();
    const solid = world.addSolid(shape);
    solid.place({ angle: 2 });
    assert.equal(world.pick(...marksOf(world, 'handles')[0].numbers, 0), solid);
  }
  const world = weightless();
  const seesaw = world.addSolid({ box: [-1, -0.1, 1, 0.1] });
  assertClose(marksOf(world, 'handles')[0].numbers, [0, 0]);
  world.addHinge({ a: seesaw, at: [0, 0] });
  assert.ok(Math.abs(marksOf(world, 'handles')[0].numbers[0]) > 0.9);
  seesaw.set('pinned', true);
  assert.deepEqual(marksOf(world, 'handles'), []);
});

test('a hinge rides on its solid between ticks, shows what it has, and is gone once broken', () => {
  const world = weightless();
  const [a, b] = [0, 1].map((x) => world.addSolid({ box: [x, 0, x + 1, 0.2] }));
  const hinge = world.addHinge({ a, b, at: [1, 0] });
  a.push(0, 20);
  world.step(5);
  for (const blend of [0, 0.5, 1]) {
    const [x, y] = marksOf(world, 'hinge', blend)[0].numbers;
    const corners = pairsOf(marksOf(world, 'solid', blend)[0].numbers);
    assert.ok(corners.some(([u, v]) => Math.hypot(u - x, v - y) < 1e-4));
  }
  const changes = [
    ['speed', -2, []],
    ['effort', 1, ['DRIVEN', 'BACKWARD']],
    ['speed', 2, ['DRIVEN', 'FORWARD']],
    ['speed', 0, ['DRIVEN']],
    ['stiffness', 5, ['SPRUNG', 'DRIVEN']],
  ];
  for (const [name, value, styles] of changes) {
    hinge.set(name, value);
    assert.deepEqual(stylesOf(marksOf(world, 'hinge')[0]), styles);
  }
  hinge.set('strength', 1);
  a.push(-50, 50);
  world.step(2);
  assert.equal(hinge.load, null);
  assert.deepEqual(marksOf(world, 'hinge'), []);
  world.addHinge({ a, at: a.centre, min: 0, max: 0 });
  assert.deepEqual(stylesOf(marksOf(world, 'hinge')[0]), ['FIXED', 'WELDED']);
});

test("a slider's rail runs between its limits, turns with b, and ends towards b's middle", () => {
  for (const way of [1, -1]) {
    const world = weightless();
    const a = world.addSolid({ circle: [0, 0, 0.1] });
    const b = world.addSolid({ box: [-1, 0.5, 1, 1], pinned: true });
    const [min, max] = way > 0 ? [-0.1, 0.4] : [-0.4, 0.1];
    world.addSlider({ a, b, at: [0, 0], axis: [0, 3 * way], min, max, effort: 1, speed: way });
    b.place({ x: -0.75, y: 0, angle: Math.PI / 2 });
    const [slider] = marksOf(world, 'slider');
    assertClose(slider.numbers.slice(0, 6), [0, 0, 0.1, 0, -0.4, 0]);
    assert.deepEqual(stylesOf(slider), ['DRIVEN', 'FORWARD', 'STOPS_FIRST', 'STOPS_LAST']);
  }
});

test('a hinge on a jelly stays at its place in the flesh', () => {
  const world = engine.world();
  const a = world.addJelly({ outline: FRAME.outline });
  const b = world.addSolid({ box: [0.5, 0.4, 2, 0.6] });
  world.addHinge({ a, b, at: [0.5, 0.5] });
  world.step(20);
  for (const blend of [0, 1]) {
    const [{ numbers }] = marksOf(world, 'hinge', blend);
    const top = Math.max(...pairsOf(marksOf(world, 'jelly', blend)[0].numbers).map(([, y]) => y));
    assertClose(numbers.slice(0, 2), [0.5, top - 0.5], 5e-3);
  }
});

test('an anchor is an eyelet that moves with its solid, and is no disc, pin or handle', () => {
  const world = engine.world();
  const solid = world.addSolid({ box: [0, 0, 1, 1] });
  const index = solid.anchor(0, 0);
  world.step(10);
  const { marks } = drawWorld(world, 0.5, true);
  assert.deepEqual(
    marks.map(({ kind }) => kind),
    ['solid', 'handles', 'rings'],
  );
  const bottom = Math.min(...pairsOf(marks[0].numbers).map(([, y]) => y));
  assertClose(marks[2].numbers, [0, bottom, 0]);
  assertClose(marks[2].indices, [index]);
});

test('a shelf is faint, and firm along the side that stops things', () => {
  const world = engine.world();
  world.addPolygon(HOOK);
  world.addPolygon(FRAME.outline, { oneWay: [0, 2] });
  const faint = marksOf(world, 'obstacle').map(({ style }) => !!(style & STYLE.FAINT));
  assert.deepEqual(faint, [false, true]);
  assertClose(
    marksOf(world, 'path').flatMap(({ numbers }) => [...numbers]),
    [1, 1, 0, 1],
  );
});
