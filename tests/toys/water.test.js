// Clay, water and taps on a board.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  areaOf,
  boxOf,
  distance,
  distanceTo,
  edgesOf,
  pointsOf,
} from '../../web/demo/pictures/polygons.js';
import { decode, encode, LIMITS, SQUARE } from '../../web/toys/sandbox/drawing.js';
import * as edits from '../../web/toys/sandbox/edits.js';
import { gapTo } from '../../web/toys/sandbox/footprints.js';
import { drawStone } from '../../web/toys/sandbox/masonry.js';
import { countsOf } from '../../web/toys/sandbox/menu.js';
import { starter } from '../../web/toys/sandbox/starters.js';
import { BRIM } from '../../web/toys/sandbox/water.js';
import { open, pinAt, reopened, run } from './boards.js';
import { arc, box, scribble, seeded } from './strokes.js';

const loop = (ring) => [...ring, ring[0]];
const boardWith = (parts) => open({ ...starter('empty', 4), ...parts });
/** Over the whole floor, 57 to a row. */
const flooded = (count, parts) => boardWith({ water: [...Array(count).keys()], ...parts });
const dropsOf = ({ water }) => pointsOf(water.liquid.positions);
const outlineOf = ({ items }) => pointsOf(items[0].handle.outlines[0]);
const tap = (x, y = 3.5) => ({ at: [x, y], isOn: true });

test('clay that is dropped stays dented, and opens again with its dent and its pin', () => {
  for (const radius of [0.2, 0.35, 0.7]) {
    const board = open();
    edits.drawJelly(board, arc(0, 3.8 - radius, radius), 'clay');
    const area = areaOf(outlineOf(board));
    run(board, 150);
    const [left, bottom, right, top] = boxOf(outlineOf(board));
    const squat = (top - bottom) / (right - left);
    assert.ok(squat > 0.4 && squat < 0.92, `${radius} m: ${squat} as high as wide`);
    pinAt(board, [0, top], 0.1);
    const copy = run(reopened(board), 60);
    const edges = edgesOf([outlineOf(board)]);
    assert.ok(outlineOf(copy).every((point) => distanceTo(point, edges) < 0.03));
    assert.ok(Math.abs(areaOf(outlineOf(copy)) / area - 1) < 0.06);
    assert.ok(distance(copy.pins[0].anchor.at, board.drawing.pins[0].at) < 0.01);
  }
});

test('clay stands under its own weight', () => {
  const board = open();
  edits.drawJelly(board, loop(box(0, 0.75, 0.7, 1.5)), 'clay');
  const [, , , top] = boxOf(outlineOf(board));
  assert.ok(boxOf(outlineOf(run(board, 180)))[3] > 0.96 * top);
});

test('what is drawn in water has its area, leaves out what is there, and joins one liquid', () => {
  const board = boardWith();
  edits.addBall(board, [0, 1], 0.3);
  assert.ok(board.water.draw(arc(0, 1, 0.8)));
  const area = Math.PI * (0.84 ** 2 - 0.33 ** 2);
  assert.ok(Math.abs((board.water.count * SQUARE ** 2) / area - 1) < 0.05);
  assert.ok(!board.water.draw(arc(0, 1, 0.7)), 'there is water there already');
  assert.ok(board.water.draw(arc(1.2, 3, 0.4)));
  assert.equal(board.world.liquids.length, 1);
  assert.ok(
    dropsOf(run(board, 300)).every(([, y]) => y < 1.3),
    'it has all landed',
  );
  board.water.draw(loop(box(0, 2, 4, 4)));
  assert.equal(board.water.count, LIMITS.drops);
});

test('water is stored drop for drop, on its own side of a wall, in a short text', () => {
  for (let seed = 0; seed < 3; seed++) {
    const random = seeded(seed);
    let board = boardWith();
    edits.drawWall(board, [
      [0.3 * random(), -0.1],
      [0.5 * random(), 4],
    ]);
    board.water.draw(loop(box(-1.1, 2.2, 1.6, 3)));
    const { count } = board.water;
    edits.drawJelly(board, scribble(random, 1.2, 1, 20), 'soft');
    for (let i = 0; i < 5; i++) {
      const text = encode(run(board, 25).drawing);
      assert.ok(text.length < 900, `${text.length} characters`);
      board = open(decode(text));
      assert.equal(board.water.count, count);
      assert.ok(dropsOf(board).every(([x]) => x < 0.5));
    }
  }
});

test('a pool at rest opens again as level, with what floats in it', () => {
  const board = flooded(800);
  edits.drawJelly(board, loop(box(0, 1.3, 1, 0.5)), 'firm');
  const copy = reopened(run(board, 400));
  assert.ok(encode(board.drawing).length < 300);
  for (let i = 0; i < 6; i++) {
    run(copy, 10);
    assert.ok(Math.abs(copy.items[0].handle.centre[1] - board.items[0].handle.centre[1]) < 0.1);
    assert.ok(dropsOf(copy).every(([, y]) => y < 1.4));
  }
});

test('jellies float; clay, stones and balls sink; a stone boat floats, and stays dry', () => {
  const board = flooded(850);
  edits.drawJelly(board, arc(-1.5, 1.5, 0.3), 'soft');
  edits.drawJelly(board, arc(-0.5, 1.5, 0.3), 'clay');
  drawStone(board, loop(box(0.5, 1.5, 0.5, 0.5)));
  edits.addBall(board, [1.5, 1.5], 0.2);
  const feet = run(board, 300).items.map((item) => {
    const { box, radius } = board.footprintOf(item);
    return box[1] - radius;
  });
  assert.deepEqual(
    feet.map((y) => y > 0.3),
    [true, false, false, false],
    `${feet}`,
  );

  const harbour = run(open(starter('boat', 4)), 300);
  const hull = harbour.footprintOf(harbour.items[0]);
  assert.ok(hull.box[1] > 0.5);
  const [x, y] = harbour.items[0].handle.centre;
  assert.ok(!harbour.water.isAt([x, y + 0.15], 0.15));
});

test('a thing that is drawn under water makes it rise', () => {
  const board = run(flooded(800), 10);
  assert.ok(!board.water.makeWay());
  edits.drawWall(board, loop(box(0, 0.4, 1.5, 0.5)));
  assert.ok(board.water.makeWay());
  assert.equal(board.water.count, 800);
  const rock = board.footprintOf(board.items[0]);
  assert.ok(dropsOf(board).every((drop) => gapTo(drop, rock, 1) > 0));
  const level = (800 * SQUARE ** 2 + areaOf(board.items[0].thing.points)) / 4;
  assert.ok(Math.abs(run(board, 240).water.liquid.level(0) - level) < 0.1);
});

test('a tap pours while it is on and its mouth is free, and Erase takes it and then the water', () => {
  const board = boardWith({ taps: [tap(0), { ...tap(1), isOn: false }, tap(-1, 2)] });
  edits.drawWall(board, loop(box(-1, 1.7, 0.5, 0.4)));
  assert.equal(run(board, 40).water.count, 40);
  assert.deepEqual(countsOf(encode(board.drawing)), [0, 0, 1, 0, 0, 0, 3, 1]);
  assert.ok(
    edits.erase(
      board,
      [
        [0, 3.5],
        [0, 3.5],
      ],
      0.1,
    ),
  );
  assert.equal(run(board, 300).water.count, 40);
  assert.ok(
    edits.erase(
      board,
      [
        [-2, 0.1],
        [2, 0.1],
      ],
      0.1,
    ),
  );
  assert.equal(board.water.count, 0);
});

test('taps never pass the limit: the plughole takes the rest, or else they wait', () => {
  const board = flooded(BRIM, { taps: [tap(-1)] });
  for (let i = 0; i < 8; i++) assert.ok(Math.abs(run(board, 30).water.count - BRIM) < 60);
  assert.ok(board.water.plughole && board.water.isAt([-1, 2.5], 0.2), 'it still runs');
  board.water.taps[0].isOn = false;
  assert.equal(run(board, 60).water.plughole, undefined);

  const tank = boardWith({ taps: [-1.5, -0.5, 0.5, 1.5].map((x) => tap(x)) });
  edits.drawWall(tank, loop(box(0, 0.05, 4.2, 0.3)));
  tank.water.draw(loop(box(0, 1.1, 4, 1.7)));
  assert.equal(run(tank, 120).water.count, LIMITS.drops);
});

test('the tap turns the water wheel', () => {
  const board = run(open(starter('mill', 4)), 420);
  assert.ok(board.hinges[0].joint.position < -2, `${board.hinges[0].joint.position} rad`);
});
