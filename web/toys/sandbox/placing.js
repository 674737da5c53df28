/** Finds room for things on a board, and puts them there. */
import { clamp } from '../../demo/paint/pen.js';
import { boxOf, pointsOf } from '../../demo/pictures/polygons.js';
import { assemblyOf, isHeld } from './assemblies.js';
import { UNIT } from './drawing.js';
import { depthOf, extentOf, movedBy } from './footprints.js';

/**
 * @import { Point } from '../../demo/pictures/polygons.js'
 * @import { Board, Item } from './board.js'
 * @import { Footprint } from './footprints.js'
 */

// In metres.
/** Things at rest on each other overlap a little. */
const SLACK = 3 * UNIT;
/** From one place that is tried to the next. */
const STRIDE = 0.04;
/** Things that are nearer than this touch. */
export const TOUCHING = 0.06;

/** @param {Item} item */
export const isNail = ({ thing }) => thing.kind === 'ball' && thing.radius === 0;

/** @type {(board: Board, kinds: RegExp) => ReturnType<Board['footprintOf']>[]} */
export const footprintsOf = (board, kinds) =>
  board.items.filter(({ thing }) => kinds.test(thing.kind)).map((item) => board.footprintOf(item));

/** What a new thing must keep clear of, but for some items. A rope gives way to it. @type {(board: Board, but?: Item[], kinds?: RegExp) => ReturnType<typeof footprintsOf>} */
export const obstaclesOn = (board, but = [], kinds = /jelly|wall|ball|stone/) =>
  footprintsOf(board, kinds).filter(({ item }) => !isNail(item) && !but.includes(item));

/** The nearest to a move that keeps some footprints on the board. @type {(footprints: Footprint[], bounds: number[]) => (by: Point) => Point} */
function keeperOf(footprints, [left, bottom, right, top]) {
  const box = boxOf(pointsOf(footprints.flatMap(extentOf)));
  return ([dx, dy]) => [
    clamp(dx, left - box[0], right - box[2]),
    clamp(dy, bottom - box[1], top - box[3]),
  ];
}

/** @type {(footprints: Footprint[], by: Point, obstacles: Footprint[]) => boolean} */
const isClear = (footprints, by, obstacles) =>
  footprints.every((footprint) => {
    const there = movedBy(footprint, by);
    return obstacles.every((other) => depthOf(there, other) < SLACK);
  });

/**
 * The least move, by preference upwards, that puts some footprints on the board and clear of others.
 * @type {(footprints: Footprint[], obstacles: Footprint[], bounds: number[], reach: number) => Point | undefined}
 */
export function roomFor(footprints, obstacles, bounds, reach) {
  const [left, bottom, right, top] = boxOf(pointsOf(footprints.flatMap(extentOf)));
  if (right - left > bounds[2] - bounds[0] || top - bottom > bounds[3] - bounds[1]) return;
  const kept = keeperOf(footprints, bounds);
  const [dx, dy] = kept([0, 0]);
  for (let far = 0; far <= reach - Math.hypot(dx, dy); far += STRIDE) {
    for (const turn of far ? [0, 1, -1, 2, -2, 3, -3, 4] : [0]) {
      const angle = (turn * Math.PI) / 4;
      const by = kept([dx + far * Math.sin(angle), dy + far * Math.cos(angle)]);
      if (isClear(footprints, by, obstacles)) return by;
    }
  }
}

/** Stops an item, and moves it. @type {(board: Board, item: Item, by: Point) => void} */
export function put(board, item, [dx, dy]) {
  const { handle, stone } = item;
  if (stone) {
    const [x, y] = handle.centre;
    return handle.place({ x: x + dx, y: y + dy, vx: 0, vy: 0, spin: 0 });
  }
  const first = handle.particle ?? handle.first;
  for (const [i, [x, y]] of board.nodesOf(item).entries()) {
    board.world.setParticle(first + i, { x: x + dx, y: y + dy, vx: 0, vy: 0 });
  }
}

/** With their pins and hinges. Their strings are reeled in later. @type {(board: Board, items: Item[], by: Point) => void} */
export function move(board, items, by) {
  board.replace(items, () => {
    for (const item of items) put(board, item, by);
    return [];
  });
}

/** Moves a thing and what is hinged to it, if there is room. @type {(board: Board, item: Item, by: Point) => boolean} */
export function shift(board, item, wanted) {
  const items = assemblyOf(board, item);
  const footprints = items.map((each) => board.footprintOf(each));
  const by = keeperOf(footprints, board.bounds)(wanted);
  if (!isClear(footprints, by, obstaclesOn(board, items, /./))) return false;
  move(board, items, by);
  return true;
}

/** An assembly, and the loose things that lie on it. @type {(board: Board, item: Item) => Item[]} */
export function withLoad(board, item) {
  const reached = new Set(assemblyOf(board, item));
  const others = obstaclesOn(board, [], /jelly|ball|stone/);
  // The loop also visits what it adds.
  for (const one of reached) {
    const under = board.footprintOf(one);
    for (const other of others) {
      if (reached.has(other.item) || depthOf(under, other, TOUCHING) < -TOUCHING) continue;
      const load = assemblyOf(board, other.item);
      if (extentOf(other)[1] < extentOf(under)[1] + TOUCHING || isHeld(board, load)) continue;
      for (const each of load) reached.add(each);
    }
  }
  return [...reached];
}
