import assert from 'node:assert/strict';
import { test } from 'node:test';
import { areaOf, boxOf, edgesOf, encloses, isSimple } from '../../web/demo/pictures/polygons.js';
import { footprintFrom } from '../../web/toys/sandbox/footprints.js';
import { mould, restate } from '../../web/toys/sandbox/mould.js';
import { arc, scribble, seeded, shakyBlob } from './strokes.js';

const ROOM = [-3, 0, 3, 4];
const jelly = (stroke, solids = []) => mould(stroke, 'jelly', solids, ROOM);
const covers = (shape, point) => encloses(edgesOf(shape), point);
const disc = (centre, radius) => footprintFrom([[centre, centre]], radius, false);

function only(shapes) {
  assert.equal(shapes.length, 1);
  return shapes[0];
}

for (const [name, turns] of [
  ['closed', 1],
  ['left open', 0.8],
  ['overshot', 1.2],
  ['gone round three times', 3],
]) {
  test(`a circle that is ${name} becomes a disc`, () => {
    const shape = only(jelly(arc(0, 2, 0.5, turns, 200)));
    assert.equal(shape.length, 1);
    const area = areaOf(shape[0]) / (Math.PI * 0.54 ** 2);
    assert.ok(area > 0.92 && area < 1.02, `${area}`);
  });
}

test('a five-pointed star drawn in one line is filled, middle and all', () => {
  const tips = arc(0, 2, 0.8, 2, 5);
  const shape = only(jelly(tips));
  assert.equal(shape.length, 1);
  for (const point of [[0, 2], ...tips]) assert.ok(covers(shape, point));
  assert.ok(!covers(shape, [-0.55, 2]), 'the notch between two tips');
});

test('a figure of eight keeps both its lobes, in one piece', () => {
  const eight = arc(0, 0, 1).map(([cos, sin]) => [cos, 2 + sin * cos]);
  const shape = only(jelly(eight));
  assert.ok(covers(shape, [-0.6, 2]) && covers(shape, [0.6, 2]) && !covers(shape, [0, 2.3]));
});

test('the tails past the crossing of a loop are left off', () => {
  const loop = [
    [-0.15, 1.3],
    [0.5, 1.9],
    [0.4, 2.4],
    [-0.4, 2.4],
    [-0.5, 1.9],
    [0.15, 1.3],
  ];
  const [, bottom] = boxOf(only(jelly(loop))[0]);
  assert.ok(bottom > 1.37 && bottom < 1.45, `the loop ends at ${bottom}, and crosses at 1.44`);
});

test('a line becomes a bar, an S stays an S, and a tap becomes a blob', () => {
  const bar = only(
    jelly([
      [-1, 2],
      [1, 2],
    ]),
  );
  assert.ok(Math.abs(areaOf(bar[0]) - (0.4 + Math.PI * 0.01)) < 0.02);
  const wave = arc(0, 0, 1).map(([, sin], i) => [0.4 * sin, 1 + i / 30]);
  const s = only(jelly(wave));
  assert.ok(covers(s, [0.4, 1.5]) && !covers(s, [0.1, 1.5]));
  assert.ok(areaOf(only(jelly([[0, 2]]))[0]) > 0.19);
});

test('a shape is moulded round what is in its way, and kept on the board', () => {
  const ringed = only(jelly(arc(0, 2, 0.8), [disc([0, 2], 0.3)]));
  assert.equal(ringed.length, 2);
  assert.ok(!covers(ringed, [0.29, 2]));
  const shelf = footprintFrom(
    [
      [
        [-2, 2],
        [2, 2],
      ],
    ],
    0.05,
    false,
  );
  assert.equal(jelly(arc(0, 2, 0.8), [shelf]).length, 2);
  assert.deepEqual(jelly([[0, 2]], [disc([0, 2], 0.5)]), []);
  const [left, bottom] = boxOf(only(jelly(arc(-2.8, 0.2, 0.6)))[0]);
  assert.ok(left >= -3.001 && bottom >= -0.001);
});

test('a wall is a bowl if it is open, a rock if it is closed, and a fence round a thing', () => {
  const wall = (stroke, solids = []) => only(mould(stroke, 'wall', solids, ROOM));
  assert.ok(!covers(wall(arc(0, 2, 0.8, -0.6)), [0, 1.7]));
  assert.ok(covers(wall(arc(0, 2, 0.8)), [0, 1.7]));
  const fence = wall(arc(0, 2, 0.8), [disc([0, 2], 0.2)]);
  assert.equal(fence.length, 1);
  assert.ok(!covers(fence, [0, 1.5]) && covers(fence, [0, 1.2]) && covers(fence, [0.8, 2]));
});

test('any scribble gives simple shapes that cover it', () => {
  const random = seeded(1);
  for (let i = 0; i < 100; i++) {
    const stroke = i % 10 ? scribble(random, 0, 0) : shakyBlob(random, 0, 0, 0.6, 2000);
    const shape = only(mould(stroke, 'jelly', [], [-9, -9, 9, 9]));
    assert.ok(isSimple(shape, 0.0005), `scribble ${i}`);
    assert.ok(covers(shape, stroke[stroke.length >> 1]), `scribble ${i}`);
  }
});

test('an outline that has been squashed across itself is restated as a simple one', () => {
  const shape = restate([
    [
      [0, 0],
      [1, 0],
      [1, 0.5],
      [0.5, -0.02],
      [0, 0.5],
    ],
  ]);
  assert.ok(isSimple(shape, 0.0005));
  assert.ok(Math.abs(areaOf(shape[0]) - 0.27) < 0.04);
});
