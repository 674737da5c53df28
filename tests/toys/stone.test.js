// Stone, hinges and motors on a board, drawn as a finger draws them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { distance } from '../../web/demo/pictures/polygons.js';
import * as edits from '../../web/toys/sandbox/edits.js';
import { extentOf } from '../../web/toys/sandbox/footprints.js';
import * as hinges from '../../web/toys/sandbox/hinges.js';
import { drawStone } from '../../web/toys/sandbox/masonry.js';
import { shift } from '../../web/toys/sandbox/placing.js';
import { drawRope } from '../../web/toys/sandbox/ropes.js';
import { starter } from '../../web/toys/sandbox/starters.js';
import { isWheel } from '../../web/toys/sandbox/stones.js';
import { all, census, open, pinAt, reopened, run } from './boards.js';
import { arc, box, fingerCircle, fingerPolygon, seeded } from './strokes.js';

const SEEDS = +(process.env.SEEDS ?? 2);
const REACH = 0.17;
const closed = (ring) => [...ring, ring[0]];
const block = (board, ...place) => drawStone(board, closed(box(...place))) && board.items.at(-1);
const disc = (board, ...place) => drawStone(board, arc(...place)) && board.items.at(-1);
const hinge = (board, point) => hinges.makeHinge(board, hinges.hingeTargetAt(board, point, REACH));
const motor = (board, point, way) =>
  hinges.switchMotor(board, hinges.motorTargetAt(board, point, REACH), way);
const drivesOf = (board) => `${board.hinges.map(({ drive }) => drive).sort()}`;
const extent = (board, item) => extentOf(board.footprintOf(item));
const wheelsOf = (board) => board.items.filter(isWheel);
const bodyOf = (board) => board.items.find((item) => !isWheel(item) && item.thing.kind !== 'wall');

/** Each is given what draws the body with its underside at a height, and a wheel; and what lets time pass. */
const WAYS_TO_DRAW = {
  'all in the air': ({ body, wheel }) => [body(2), wheel(-1, 2), wheel(1, 2)],
  'with wheels that only touch it': ({ body, wheel }) => [body(2), wheel(-1, 1.76), wheel(1, 1.76)],
  'with wheels through the floor': ({ body, wheel, rest }) => [
    body(0.5),
    rest(),
    wheel(-1, 0.08),
    rest(),
    wheel(1, 0.08),
  ],
  'with wheels that stay above the floor': ({ body, wheel, rest }) => [
    body(0.5),
    rest(),
    wheel(-1, 0.27),
    rest(),
    wheel(1, 0.27),
  ],
  'wheels first': ({ body, wheel, rest }) => [wheel(-1, 0.4), wheel(1, 0.4), rest(), body(0.25)],
  'wheels first, and down to the floor': ({ body, wheel, rest }) => [
    wheel(-1, 0.4),
    wheel(1, 0.4),
    rest(),
    body(0.04),
  ],
};

function drawCar(way, material, seed, width = 4) {
  const [board, random] = [open(starter('empty', width)), seeded(seed)];
  const size = 0.9 + 0.25 * random();
  way({
    body(y) {
      const stroke = fingerPolygon(random, box(-0.6, y + 0.27, 1.6 * size, 0.54));
      assert.ok(
        material === 'stone' ? drawStone(board, stroke) : edits.drawJelly(board, stroke, material),
      );
    },
    wheel: (side, y) =>
      assert.ok(drawStone(board, fingerCircle(random, 0.5 * size * side - 0.6, y, 0.25))),
    rest: () => run(board, 50),
  });
  return run(board, 70);
}

/** How often it crosses the middle in ten seconds, and how far it ever tilts. */
function journeyOf(board) {
  const [{ handle }, wheels] = [bodyOf(board), wheelsOf(board)];
  let [crossings, side, tilt] = [0, -1, 0];
  for (let i = 0; i < 60; i++) {
    run(board, 10);
    if (side * handle.centre[0] < -0.4) [crossings, side] = [crossings + 1, -side];
    const [back, front] = wheels.map((wheel) => wheel.handle.centre);
    tilt = Math.max(tilt, Math.abs(Math.atan2(front[1] - back[1], front[0] - back[0])));
  }
  return { crossings, tilt };
}

for (const [name, way] of Object.entries(WAYS_TO_DRAW)) {
  test(`a car of stone or jelly, drawn ${name}, drives from wall to wall, and so does its copy`, () => {
    for (let seed = 0; seed < SEEDS; seed++) {
      for (const material of ['stone', seed % 2 ? 'firm' : 'soft']) {
        const which = `${material}, seed ${seed}`;
        const board = drawCar(way, material, seed);
        assert.equal(drivesOf(board), 'free,free', which);
        const [body, wheels] = [bodyOf(board), wheelsOf(board)];
        assert.ok(
          board.hinges.every(({ other }) => other === body),
          which,
        );
        motor(board, [body, ...wheels][seed % 3].handle.centre);
        for (const each of [reopened(board), board]) {
          const { crossings, tilt } = journeyOf(each);
          assert.ok(crossings >= 3 && tilt < 0.8, `${which}: ${crossings} crossings, tilt ${tilt}`);
          each.world.free();
        }
      }
    }
  });
}

const plainCar = () => drawCar(WAYS_TO_DRAW['all in the air'], 'stone', 0, 12);

test('a tap starts a wheel or a whole car, a swipe turns it round, and another tap stops it', () => {
  const board = plainCar();
  const [{ handle }, [back, front]] = [bodyOf(board), wheelsOf(board)];
  for (const [part, way, drives, speed] of [
    [back, undefined, 'clockwise,free', 1],
    [front, 'anticlockwise', 'anticlockwise,anticlockwise', -1],
    [back, undefined, 'anticlockwise,free', -1],
    [back, undefined, 'anticlockwise,anticlockwise', -1],
    [bodyOf(board), undefined, 'free,free', 0],
    [bodyOf(board), undefined, 'clockwise,clockwise', 1],
  ]) {
    motor(board, part.handle.centre, way);
    assert.equal(drivesOf(run(board, 70)), drives);
    assert.ok(Math.abs(handle.velocity[0] - speed) < 0.05, `${drives}: ${handle.velocity}`);
  }
});

test('the Hinge never takes a hinge out; the eraser does, before the wheel', () => {
  const board = plainCar();
  const hub = wheelsOf(board)[0].handle.centre;
  assert.ok(!hinge(board, [hub[0] + 0.2, hub[1]]));
  for (const [joints, stones] of [
    [1, 3],
    [1, 2],
  ]) {
    edits.erase(board, [hub, hub], REACH);
    assert.deepEqual([board.world.joints.length, board.items.length], [joints, stones]);
  }
});

test('a cabin sticks to a car and leaves its wheels free, and a jelly rides on it', () => {
  const board = plainCar();
  const [left, , , top] = extent(board, bodyOf(board));
  const cabin = block(board, left + 0.35, top + 0.05, 0.6, 0.7);
  edits.drawJelly(board, closed(box(left + 1.1, top + 0.15, 0.6, 0.35)), 'gooey');
  assert.equal(drivesOf(board), 'fixed,free,free');
  const [from] = run(board, 40).items.at(-1).handle.centre;
  motor(board, cabin.handle.centre);
  const [x, y] = run(board, 150).items.at(-1).handle.centre;
  assert.ok(x > from + 1.8 && y > top, `the jelly is at ${x}, ${y}`);
  assert.ok(Math.abs(cabin.handle.angle) < 0.03);
});

test('a new stone waits for its parts and then falls, unless it is put on something that moves', () => {
  const board = open();
  drawStone(board, closed(box(0, 2, 1.5, 0.5)), 1);
  const [{ handle }] = run(board, 50).items;
  drawStone(board, arc(0.5, 1.7, 0.25), 1);
  assert.ok(Math.abs(run(board, 50).items[0].handle.centre[1] - 2) < 1e-3);
  const [x, y] = run(board, 120).items[0].handle.centre;
  assert.ok(y < 0.6);
  drawStone(board, arc(x - 0.5, 0.1, 0.25), 1);
  assert.ok(!handle.get('pinned') && !board.items[2].handle.get('pinned'));
});

test('stones that are drawn against each other or a wall keep their sides, and are not joined', () => {
  const board = open();
  edits.drawWall(board, closed(box(0, 0.2, 3, 0.4)));
  for (let i = 0; i < 4; i++) block(board, 0, extent(board, board.items.at(-1))[3] + 0.2, 0.8, 0.5);
  disc(board, 0, extent(board, board.items.at(-1))[3] + 0.2, 0.25);
  assert.equal(drivesOf(board), '');
  assert.equal(
    `${all(board, 'stone').map(({ thing }) => thing.shape[0]?.length ?? 0)}`,
    '4,4,4,4,0',
  );
  assert.ok(run(board, 120).items[4].handle.centre[1] > 2.1);
});

test('a stone or a jelly swings from a hinge in the board, and a motor turns it right round', () => {
  for (const draw of [drawStone, (board, stroke) => edits.drawJelly(board, stroke, 'firm')]) {
    const board = open();
    draw(board, closed(box(0.5, 2.2, 1.4, 0.4)));
    hinge(board, [0, 2.2]);
    const hub = board.whereIs(board.hinges[0].anchor);
    assert.ok(run(board, 40).items[0].handle.centre[1] < 2);
    motor(board, board.items[0].handle.centre, 'anticlockwise');
    const copy = run(reopened(board), 300);
    assert.ok(copy.hinges[0].joint.position > 2 * Math.PI);
    assert.ok(distance(copy.whereIs(copy.hinges[0].anchor), hub) < 0.06);
  }
});

test('the Hinge joins a stone to the stone or jelly that it meets, and frees one that is stuck', () => {
  for (const [draw, drives] of [
    [(board) => block(board, 0.85, 3, 1.2, 0.3), 'fixed,free'],
    [(board) => edits.drawJelly(board, closed(box(1, 3, 1, 0.35)), 'firm'), 'free'],
  ]) {
    const board = open();
    const arm = block(board, 0, 3, 1, 0.3);
    pinAt(board, [-0.35, 3], REACH);
    draw(board);
    assert.equal(drivesOf(board), drives);
    hinge(board, [0.45, 3]);
    assert.equal(drivesOf(board), 'free,free');
    assert.deepEqual(
      new Set([board.hinges[1].anchor.item, board.hinges[1].other]),
      new Set([arm, board.items[1]]),
    );
    const copy = run(reopened(board), 120);
    assert.ok(copy.items[1].handle.centre[1] > 1.2);
    assert.ok(Math.abs(copy.hinges[1].joint.position) > 0.01);
  }
});

test('two pins hold a stone still, and the Pin pulls them out again', () => {
  const board = open();
  const { handle } = block(board, 0, 2, 2, 0.3);
  for (const x of [-0.8, 0.2]) pinAt(board, [x, 2], REACH);
  assert.ok(distance(run(reopened(board), 60).items[0].handle.centre, [0, 2]) < 0.01);
  for (const x of [-0.8, 0.2]) pinAt(board, [x, 2], REACH);
  assert.ok(run(board, 90).hinges.length === 0 && handle.centre[1] < 0.2);
});

test('a rope lifts a stone by the point that it ends on, through a reload, until it is cut', () => {
  for (const draw of [
    (board) => block(board, 0, 0.3, 0.9, 0.5),
    (board) => disc(board, 0.2, 0.3, 0.3),
  ]) {
    const board = open();
    draw(board);
    drawRope(run(board, 30), [
      [0.3, 3.5],
      [0.3, 0.3],
    ]);
    const copy = run(reopened(run(board, 120)), 60);
    assert.equal(census(copy), 'rope,stone; 1 pins; 1 ties');
    assert.ok(extent(copy, copy.items[0])[1] > 0.2);
    edits.cut(copy, [
      [-2, 2.8],
      [2, 2.8],
    ]);
    assert.ok(extent(run(copy, 90), copy.items[0])[1] < 0.02);
    copy.remove(copy.items[0]);
    const ropes = all(copy, 'rope').reduce((sum, { handle }) => sum + handle.count, 0);
    assert.equal(copy.world.masses.filter(Boolean).length, ropes, 'no anchor is left');
  }
});

test('a car that is cut keeps its mass, and each wheel stays with its own piece', () => {
  const board = plainCar();
  const massOf = ({ world }) => world.bodies.reduce((sum, { mass }) => sum + mass, 0);
  const [mass, [x]] = [massOf(board), bodyOf(board).handle.centre];
  const [hub] = wheelsOf(board)[1].handle.centre;
  for (const at of [x, hub + 0.1])
    assert.ok(
      edits.cut(board, [
        [at, 2],
        [at, -0.1],
      ]),
    );
  const copy = reopened(board);
  assert.equal(copy.items.length, 6);
  assert.ok(Math.abs(massOf(copy) / mass - 1) < 0.02);
  for (const { anchor, other } of copy.hinges) {
    const [[u], [left, bottom, right]] = [copy.whereIs(anchor), extent(copy, other)];
    assert.ok(u > left && u < right && bottom > 0.05 && extent(copy, anchor.item)[1] < 0.02);
  }
  assert.equal(copy.hinges.length, 2);
});

test('a car that is placed while paused moves whole, and not into a wall', () => {
  const board = plainCar();
  edits.drawWall(board, closed(box(3, 1, 1, 2)));
  const parts = all(board, 'stone');
  const before = parts.map(({ handle }) => handle.centre);
  assert.ok(!shift(board, parts[1], [3, 0.5]));
  assert.ok(shift(board, parts[1], [-2, 1]));
  for (const [i, [x, y]] of before.entries())
    assert.ok(distance(parts[i].handle.centre, [x - 2, y + 1]) < 1e-3);
  assert.equal(board.world.joints.length, 2);
});

test("the starter's car carries its jelly to and fro on a board of any width", () => {
  for (const width of [4, 6, 9]) {
    const board = open(starter('car', width));
    const [{ handle }, [rider]] = [board.items[0], all(board, 'jelly')];
    const xs = Array.from({ length: 20 }, () => run(board, 45) && handle.centre[0]);
    const turn = xs.findIndex((x) => x > width / 2 - 1.3);
    assert.ok(turn > 0 && Math.min(...xs.slice(turn)) < 0, `${width} m: ${xs}`);
    assert.ok(distance(rider.handle.centre, handle.centre) < 0.6);
  }
});
