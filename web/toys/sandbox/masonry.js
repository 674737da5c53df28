/** From a stroke to stone on the board, joined to what it was drawn across. */
import { edgesOf } from '../../demo/pictures/polygons.js';
import { assemblyOf, hingesOf, isGrounded } from './assemblies.js';
import { UNIT } from './drawing.js';
import { depthOf, footprintFrom, gapTo, samplesOf } from './footprints.js';
import { posed } from './jellies.js';
import { mould } from './mould.js';
import { footprintsOf, obstaclesOn, roomFor } from './placing.js';
import { middleOf, recognise } from './recognise.js';
import { hookOn, threadRopes } from './ropes.js';
import { isWheel } from './stones.js';
import { addWheel, carriageFor, mount, sketchOf } from './wheels.js';

/**
 * @import { Point, Shape } from '../../demo/pictures/polygons.js'
 * @import { Board, Item } from './board.js'
 */

// In metres.
/** A stone that goes this deep into another was drawn across it, and not against it. */
const ACROSS = 0.075;
/** A straight-sided stone moves this far to keep its sides, before it is moulded round what is there. */
const NUDGE = 0.2;

/** Sticks a stone to another, in the middle of their overlap. @type {(board: Board, item: Item, other: Item) => void} */
function stick(board, item, other) {
  const pair = [item, other].map((each) => board.footprintOf(each));
  const shared = pair.flatMap((one, i) =>
    samplesOf(one).filter((point) => gapTo(point, pair[1 - i], one.radius) < one.radius),
  );
  if (shared.length) board.hinge(board.anchorOn(item, middleOf(shared)), other, 'fixed');
}

/** @type {(board: Board, stroke: Point[], outline: Point[] | undefined) => Item[]} */
function addBlock(board, stroke, outline) {
  const { wheels, raised } = carriageFor(board, stroke, 'stone');
  const ring = outline && raised(outline);
  const sketch = ring ? footprintFrom(edgesOf([ring]), 0, true) : sketchOf(raised(stroke), 'stone');
  // A sail sticks to a mill's wheel, but a cabin must leave a car's wheels free.
  const crossed = footprintsOf(board, /stone/)
    .filter((other) => depthOf(sketch, other) > ACROSS)
    .map(({ item }) => item)
    .filter((item) => !isWheel(item) || hingesOf(board, [item]).some(isGrounded));
  const obstacles = obstaclesOn(board, [...wheels, ...crossed]);
  const by = ring && roomFor([sketch], obstacles, board.bounds, NUDGE);
  /** @type {(point: Point) => Point} */
  const placed = ([x, y]) => [x + (by?.[0] ?? 0), y + (by?.[1] ?? 0)];
  /** @type {Shape[]} */
  const shapes = by
    ? [
        [
          ring
            .map(placed)
            .map((point) => /** @type {Point} */ (point.map((at) => Math.round(at / UNIT) * UNIT))),
        ],
      ]
    : mould(ring ? [...ring, ring[0]] : raised(stroke), 'stone', obstacles, board.bounds);
  const items = shapes.map((shape) => board.add({ kind: 'stone', radius: 0, ...posed(shape) }));
  for (const item of items) for (const other of crossed) stick(board, item, other);
  mount(board, items, wheels);
  return items;
}

/**
 * Returns whether it made anything.
 * @param {Board} board
 * @param {Point[]} stroke
 * @param {number} [patience] Seconds for which it waits where it was drawn, for more parts.
 */
export function drawStone(board, stroke, patience = 0) {
  const { circle, outline, line = stroke } = recognise(stroke);
  const items = circle ? addWheel(board, circle) : addBlock(board, line, outline);
  threadRopes(board, items);
  for (const item of items) hookOn(board, item);
  // What is joined to something that moves must move with it.
  const still = [...items, ...board.waiting.items];
  const fresh = items.filter((item) =>
    assemblyOf(board, item).every((each) => still.includes(each)),
  );
  const isAlive = fresh.length < items.length;
  if (patience) board.wait(isAlive ? 0 : patience, fresh);
  return items.length > 0;
}
