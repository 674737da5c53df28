import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { boxOf, distance, lengthOf, pointsOf, resample } from '../../web/demo/pictures/polygons.js';
import { decode, encode } from '../../web/toys/sandbox/drawing.js';
import * as edits from '../../web/toys/sandbox/edits.js';
import * as hinges from '../../web/toys/sandbox/hinges.js';
import { drawStone } from '../../web/toys/sandbox/masonry.js';
import { shift } from '../../web/toys/sandbox/placing.js';
import { drawRope } from '../../web/toys/sandbox/ropes.js';
import { STARTER_NAMES, starter } from '../../web/toys/sandbox/starters.js';
import { all, census, open, pinAt, reopened, run } from './boards.js';
import { arc, box, fingerCircle, fingerPolygon, scribble, seeded, shakyBlob } from './strokes.js';

const heightOf = (board) => all(board, 'jelly')[0].handle.centre[1];
const frameOf = (body) => boxOf(pointsOf(body.outlines[0]));
const WAYS_TO_HANG = {
  'a rope drawn down to a jelly on the floor'(board) {
    edits.drawJelly(board, arc(0, 0.4, 0.3), 'soft');
    drawRope(run(board, 30), [
      [0, 3],
      [0, 0.4],
    ]);
  },
  'a rope drawn up from it'(board) {
    edits.drawJelly(board, arc(0, 0.4, 0.3), 'soft');
    drawRope(run(board, 30), [
      [0, 0.3],
      [0, 3],
    ]);
  },
  'a rope that stops just short of it'(board) {
    edits.drawJelly(board, arc(0, 0.4, 0.3), 'gooey');
    drawRope(board, [
      [0, 3],
      [0, 0.85],
    ]);
  },
  'a jelly drawn round the end of a rope'(board) {
    drawRope(board, [
      [0, 3],
      [0, 1.5],
    ]);
    edits.drawJelly(run(board, 30), arc(0, 1.4, 0.3), 'firm');
  },
  'a jelly drawn just below the end of a rope'(board) {
    drawRope(board, [
      [0, 3],
      [0, 1.7],
    ]);
    edits.drawJelly(run(board, 30), arc(0, 1.25, 0.3), 'soft');
  },
};

test('a rope lifts a jelly clear of the floor, however large and wherever it is tied', () => {
  for (const [radius, x, material] of [
    [0.2, 0, 'firm'],
    [0.7, 0.5, 'soft'],
    [0.5, -0.4, 'gooey'],
  ]) {
    const board = open();
    edits.drawJelly(board, arc(0, radius + 0.1, radius), material);
    drawRope(run(board, 60), [
      [x, 3.6],
      [x, radius],
    ]);
    const [outline] = all(run(board, 240), 'jelly')[0].handle.outlines;
    const foot = Math.min(...outline.filter((_, i) => i % 2));
    assert.ok(foot > 0.2, `one of radius ${radius} hangs down to ${foot}`);
  }
});

for (const [way, hang] of Object.entries(WAYS_TO_HANG)) {
  test(`${way} hangs it, through a reload, until the rope is cut`, () => {
    const board = open();
    hang(board);
    assert.ok(heightOf(run(board, 120)) > 0.6, `it hangs at ${heightOf(board)}`);
    const copy = run(reopened(board), 60);
    assert.equal(census(copy), 'jelly,rope; 1 pins; 1 ties');
    assert.ok(Math.abs(heightOf(copy) - heightOf(board)) < 0.15);
    assert.ok(
      edits.cut(copy, [
        [-1, 2.4],
        [1, 2.4],
      ]),
    );
    assert.ok(heightOf(run(copy, 120)) < 0.4);
    assert.equal(census(reopened(copy)), 'jelly,rope,rope; 1 pins; 1 ties');
  });
}

test('a level rope is a hammock, which holds a jelly', () => {
  const board = open();
  drawRope(board, [
    [-1, 2],
    [0, 1.6],
    [1, 2.1],
  ]);
  edits.drawJelly(board, arc(0, 2.6, 0.3), 'soft');
  assert.equal(census(board), 'jelly,rope; 2 pins; 0 ties');
  assert.ok(heightOf(run(board, 180)) > 1.5);
});

test('the pieces of a cut jelly keep their material and their pins', () => {
  const board = open();
  edits.drawJelly(board, arc(0, 2, 0.5), 'firm');
  pinAt(board, [0, 2.3], 0.1);
  assert.ok(
    !edits.cut(board, [
      [-1, 1.9],
      [0, 1.9],
    ]),
    'a cut that ends inside',
  );
  assert.ok(
    edits.cut(board, [
      [-1, 1.9],
      [1, 1.9],
    ]),
  );
  const pieces = all(run(reopened(board), 90), 'jelly');
  const [low, high] = pieces.map(({ handle }) => handle.centre[1]).sort();
  assert.ok(low < 0.4 && high > 1.9, `${low} and ${high}`);
  assert.deepEqual(
    pieces.map(({ thing }) => thing.material),
    ['firm', 'firm'],
  );
});

test('a drawing holds where things are, however they have turned', () => {
  const board = open();
  edits.drawJelly(
    board,
    [
      [-1, 1],
      [0, 2.5],
    ],
    'firm',
  );
  const [now, then] = [run(board, 150), reopened(board)].map((each) =>
    each.footprintOf(each.items[0]).edges.map(([point]) => point),
  );
  for (const point of then) assert.ok(Math.min(...now.map((p) => distance(p, point))) < 0.12);
});

test('a soft block that is cut into ten opens again as the same block', () => {
  const block = [
    [-2, 0],
    [2, 0],
    [2, 1.8],
    [-2, 1.8],
    [-2, 0],
  ];
  for (let seed = 0; seed < +(process.env.SEEDS ?? 4); seed++) {
    const random = seeded(seed);
    const near = (value) => value + 0.5 * (random() - 0.5);
    const blades = seed
      ? [
          ...[-1.2, -0.4, 0.4, 1.2].map((x) => [
            [near(x), 2],
            [near(x), -0.1],
          ]),
          [
            [-2.5, near(0.85)],
            [2.5, near(0.85)],
          ],
        ]
      : Array.from({ length: 9 }, (_, i) => [-2.5, 2.5].map((x) => [x, 0.2 + 0.15 * i]));
    const board = open();
    edits.drawJelly(board, resample(block, 0.05), 'soft');
    run(board, 200);
    for (const blade of blades) edits.cut(run(board, 20), blade);
    assert.equal(board.items.length, 10);
    const copy = reopened(reopened(run(board, 100)));
    for (const [ticks, most] of [
      [0, 0.03],
      [240, 0.1],
    ]) {
      const [here, there] = [board, copy].map((each) => run(each, ticks).world.bodies);
      for (const [i, body] of here.entries()) {
        const gap = Math.max(
          ...frameOf(body).map((edge, k) => Math.abs(edge - frameOf(there[i])[k])),
        );
        assert.ok(gap < most, `seed ${seed}: piece ${i} is ${gap} m off after ${ticks} ticks`);
        assert.ok(Math.abs(there[i].mass / body.mass - 1) < 0.04, `seed ${seed}: mass of ${i}`);
        assert.equal(there[i].get('stiffness'), body.get('stiffness'));
      }
    }
  }
});

test('a link of a dozen things that lie squashed in a heap stays under 2,000 characters', () => {
  const [board, random] = [open(starter('empty', 4)), seeded(1)];
  for (let i = 0; i < 12; i++) {
    edits.drawJelly(
      board,
      shakyBlob(random, 1.2 * ((i % 3) - 1), 3.2, 0.42),
      i % 2 ? 'soft' : 'gooey',
    );
    run(board, 30);
  }
  assert.equal(board.items.length, 12);
  const { length } = encode(run(board, 120).drawing);
  assert.ok(length < 1900, `${length}`);
});

test('a rope that doubles back keeps its length, and hangs without a kink', () => {
  const sharpestTurn = (nodes) =>
    Math.max(
      ...nodes.slice(2).map(([x, y], i) => {
        const [[a, b], [u, v]] = nodes.slice(i);
        return Math.acos(Math.cos(Math.atan2(y - v, x - u) - Math.atan2(v - b, u - a)));
      }),
    );
  for (const aside of [-0.07, -0.02, 0, 0.02, 0.07]) {
    for (const stroke of [
      [
        [-1, 3.5],
        [0.5, 3.5],
        [0, 3.5 + aside],
      ],
      [
        [-1, 3.5],
        [0.4, 3.5],
        [-0.3, 3.5 + aside],
        [0.8, 3.5],
      ],
      [
        [0, 3.7],
        [0, 2.4],
        [aside, 3],
      ],
    ]) {
      const board = open();
      drawRope(board, resample(stroke, 0.02));
      for (const each of [reopened(board), board]) {
        const nodes = run(each, 400).nodesOf(each.items[0]);
        assert.ok(lengthOf(nodes) > 0.88 * lengthOf(stroke), `${stroke}: ${lengthOf(nodes)} m`);
        assert.ok(sharpestTurn(nodes) < 0.8, `${stroke}: a turn of ${sharpestTurn(nodes)}`);
      }
    }
  }
});

test('a narrow U hangs from both its ends', () => {
  const board = open();
  drawRope(board, [
    [0, 3.5],
    [0, 2],
    [0.2, 2],
    [0.2, 3.35],
  ]);
  assert.equal(census(board), 'rope; 2 pins; 0 ties');
});

test('a nail goes with the string that it held', () => {
  const board = open();
  edits.addBall(board, [0, 2], 0.2);
  assert.ok(edits.drawTie(board, [0, 3], [0, 2], 0.1));
  assert.ok(run(board, 60).nodesOf(board.items[0])[0][1] > 1.98);
  edits.erase(
    board,
    [
      [0, 2.6],
      [0, 2.6],
    ],
    0.1,
  );
  assert.equal(census(board), 'ball; 0 pins; 0 ties');
});

test('the eraser takes a rope or a string off a jelly, and leaves the jelly', () => {
  const board = open();
  edits.drawJelly(board, arc(0, 0.6, 0.5), 'firm');
  const [, top] = board.items[0].handle.centre;
  const rubOut = (point) => edits.erase(board, [point, point], 0.2);
  edits.drawTie(board, [-2, top], [0.3, top], 0.1);
  rubOut([-0.2, top]);
  assert.equal(census(board), 'jelly; 0 pins; 0 ties');
  const points = [-0.3, 0.3].map((x) => [x, top + 0.54]);
  board.add({ kind: 'rope', points });
  rubOut([0, top + 0.45]);
  assert.equal(census(board), 'jelly; 0 pins; 0 ties');
});

test('a jelly that hangs at rest opens again without a lurch', () => {
  const board = run(open(starter('swing', 6)), 3600);
  const turnOf = (of) => of.drawing.things[1].pose.angle;
  const copy = reopened(board);
  for (let i = 0; i < 60; i++) assert.ok(Math.abs(turnOf(run(copy, 1)) - turnOf(board)) < 0.08);
});

test('every starter, and the version 1 fixture, runs with nothing lost', () => {
  const fixture = decode(readFileSync(new URL('fixtures/drawing-1.txt', import.meta.url), 'utf8'));
  const starters = STARTER_NAMES.flatMap((name) => [4, 6, 12].map((width) => starter(name, width)));
  for (const drawing of [fixture, ...starters]) {
    const board = run(open(decode(encode(drawing))), 180);
    assert.ok(!board.world.diverged);
    assert.ok(board.world.velocities.every((speed) => Math.abs(speed) < 12));
    assert.equal(census(reopened(board)), census(board));
    assert.equal(reopened(board).hinges.length, drawing.hinges?.length ?? 0);
  }
});

test('whatever is done at random, the drawing opens again with all that is on the board', () => {
  for (let seed = 0; seed < +(process.env.SEEDS ?? 6); seed++) {
    const random = seeded(seed);
    const point = () => [6 * random() - 3, 3.9 * random()];
    const stroke = () => scribble(random, ...point(), 10 + 60 * random());
    const aim = (find, act) => (board) => {
      const target = find(board, point(), 1);
      if (target) act(board, target);
    };
    const moves = [
      (board) => drawStone(board, stroke(), random()),
      (board) => drawStone(board, fingerPolygon(random, box(...point(), 1.5, 0.5))),
      (board) => drawStone(board, fingerCircle(random, ...point(), 0.4)),
      aim(hinges.hingeTargetAt, hinges.makeHinge),
      aim(hinges.motorTargetAt, hinges.switchMotor),
      (board) => board.items.length && shift(board, board.items.at(-1), [random() - 0.5, random()]),
      (board) => edits.drawJelly(board, stroke(), 'soft'),
      (board) => edits.drawJelly(board, arc(...point(), 0.4), 'gooey'),
      (board) => edits.drawJelly(board, stroke(), 'clay'),
      (board) => board.water.draw(arc(...point(), 0.4)),
      (board) => edits.drawWall(board, stroke()),
      (board) => drawRope(board, stroke()),
      (board) => edits.addBall(board, point(), 0.2),
      (board) => pinAt(board, point(), 1),
      (board) => edits.drawTie(board, point(), point(), 1),
      (board) => edits.cut(board, [point(), point()]),
      (board) => edits.erase(board, [point(), point()], 0.1),
    ];
    const board = open();
    for (let i = 0; i < 30; i++) {
      moves[Math.floor(random() * moves.length)](board);
      board.water.makeWay();
      const copy = reopened(run(board, 8));
      assert.ok(!board.world.diverged, `seed ${seed}, move ${i}`);
      assert.equal(copy.items.length, board.items.length);
      assert.equal(copy.water.count, board.water.count);
      assert.equal(board.world.bodies.length, copy.world.bodies.length);
      assert.equal(board.world.joints.length, copy.hinges.length);
      copy.world.free();
    }
  }
});
