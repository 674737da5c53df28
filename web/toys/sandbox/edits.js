/** What each tool does to a board. Each returns whether it changed anything. */

import { clamp } from '../../demo/paint/pen.js';
import {
  between,
  boxOf,
  cross,
  distance,
  distanceToSegment,
  lowest,
  segmentsOf,
} from '../../demo/pictures/polygons.js';
import { UNIT } from './drawing.js';
import { Flesh, posed } from './jellies.js';
import { PALETTES } from './materials.js';
import { mould } from './mould.js';
import { hookOn, partCutRopes, threadRopes } from './ropes.js';
import { isNear, solidAt, solidFrom } from './solids.js';

/**
 * @import { Point, Segment } from '../../demo/pictures/polygons.js'
 * @import { Anchor, Board, Item, Pin, Tie } from './board.js'
 * @import { Material } from './drawing.js'
 * @import { Solid } from './solids.js'
 */

/** Radii, in metres. */
export const BALL = { tapped: 0.16, least: 0.08, most: 0.6 };

/** @type {(board: Board, kinds: RegExp) => ReturnType<Board['solidOf']>[]} */
const solidsOf = (board, kinds) =>
  board.items.filter(({ thing }) => kinds.test(thing.kind)).map((item) => board.solidOf(item));

/** @type {(board: Board, point: Point, reach: number, kinds?: RegExp) => Item | undefined} */
export const itemAt = (board, point, reach, kinds = /jelly|rope|ball/) =>
  solidAt(solidsOf(board, kinds), point, reach)?.item;

/** @type {(board: Board, point: Point, reach: number) => Pin | undefined} */
export const pinAt = (board, point, reach) =>
  lowest(board.pins, ({ place }) => distance(place, point), reach);

/** @type {(board: Board, tie: Tie) => Segment} */
const stringOf = (board, { ends: [a, b] }) => [
  board.positionOf(a.particle),
  board.positionOf(b.particle),
];

/** @type {(board: Board, point: Point, reach: number) => Tie | undefined} */
const tieAt = (board, point, reach) =>
  lowest(board.ties, (tie) => distanceToSegment(...point, stringOf(board, tie)), reach);

/** @param {Item} item */
const isNail = ({ thing }) => thing.kind === 'ball' && thing.radius === 0;

/** A nail is of use only while it is pinned and holds a string. @param {Board} board */
function pullIdleNails(board) {
  for (const nail of board.items.filter(isNail)) {
    const holds = board.ties.some(({ ends }) => ends.some(({ item }) => item === nail));
    if (!holds || !board.pins.some(({ anchor }) => anchor.item === nail)) board.remove(nail);
  }
}

/** Things at rest on each other overlap a little. @type {(one: Solid, other: Solid) => boolean} */
const sinksInto = (one, other) =>
  isNear(other, one.box, one.radius) &&
  one.edges.some(([point]) => solidAt([other], point, one.radius - 3 * UNIT));

/** The material's colour that is used least. @type {(board: Board, material: Material) => string} */
export const nextColour = (board, material) =>
  /** @type {string} */ (
    lowest(
      PALETTES[material],
      (colour) =>
        board.items.filter(({ thing }) => 'colour' in thing && thing.colour === colour).length,
    )
  );

/** @type {(board: Board, stroke: Point[], material: Material) => boolean} */
export function drawJelly(board, stroke, material) {
  const colour = nextColour(board, material);
  const solids = solidsOf(board, /jelly|wall|ball/).filter(({ item }) => !isNail(item));
  const items = mould(stroke, 'jelly', solids, board.bounds).map((shape) =>
    board.add({ kind: 'jelly', material, colour, ...posed(shape) }),
  );
  threadRopes(board, items);
  for (const item of items) hookOn(board, item);
  return items.length > 0;
}

/** @type {(board: Board, stroke: Point[]) => boolean} */
export function drawWall(board, stroke) {
  const solids = solidsOf(board, /jelly|ball/).filter(({ item }) => !isNail(item));
  // It may run into the board's sides, so that nothing can be wedged there.
  const bounds = board.bounds.map((edge, i) => edge + (i < 2 ? -0.05 : 0.05));
  const items = mould(stroke, 'wall', solids, bounds).map(([points]) =>
    board.add({ kind: 'wall', points }),
  );
  threadRopes(board, items);
  return items.length > 0;
}

/** It goes to the nearest place that has room, by preference above. @type {(board: Board, point: Point, radius: number) => boolean} */
export function addBall(board, [x, y], radius) {
  const [left, bottom, right, top] = board.bounds;
  const solids = solidsOf(board, /jelly|wall|ball/);
  for (let far = 0; far < 1.5; far += 0.05) {
    for (const turn of [0, 1, -1, 2, -2, 3, -3, 4]) {
      const angle = (turn * Math.PI) / 4;
      /** @type {Point} */
      const centre = [
        clamp(x + far * Math.sin(angle), left + radius, right - radius),
        clamp(y + far * Math.cos(angle), bottom + radius, top - radius),
      ];
      if (solidAt(solids, centre, radius)) continue;
      threadRopes(board, [board.add({ kind: 'ball', centre, radius })]);
      return true;
    }
  }
  return false;
}

/** Moves a thing with its pins, if there is room for it. Its strings are reeled in later. @type {(board: Board, item: Item, by: Point) => boolean} */
export function shift(board, item, [dx, dy]) {
  const [left, bottom, right, top] = board.bounds;
  const { edges, radius, filled } = board.solidOf(item);
  const box = boxOf(edges.flat());
  const u = clamp(dx, left + radius - box[0], right - radius - box[2]);
  const v = clamp(dy, bottom + radius - box[1], top - radius - box[3]);
  /** @type {(point: Point) => Point} */
  const moved = ([x, y]) => [x + u, y + v];
  const there = solidFrom(
    edges.map(([a, b]) => [moved(a), moved(b)]),
    radius,
    filled,
  );
  const others = solidsOf(board, /./).filter((other) => other.item !== item && !isNail(other.item));
  if (others.some((other) => sinksInto(there, other) || sinksInto(other, there))) return false;
  const first = item.handle.particle ?? item.handle.first;
  board.replace([item], () => {
    for (const [i, [x, y]] of board.nodesOf(item).map(moved).entries()) {
      board.world.setParticle(first + i, { x, y, vx: 0, vy: 0 });
    }
    return [];
  });
  return true;
}

/**
 * In kg, of an item and of all that may hang from it or lie on it.
 * @type {(board: Board, item: Item) => number}
 */
export function loadOn(board, item) {
  const reached = new Set([item]);
  const solids = solidsOf(board, /jelly|rope|ball/);
  // The loop also visits what it adds.
  for (const one of reached) {
    const { box, radius } = board.solidOf(one);
    const tied = board.ties.filter(({ ends }) => ends.some((end) => end.item === one));
    for (const end of tied.flatMap(({ ends }) => ends)) reached.add(end.item);
    for (const other of solids) if (isNear(other, box, radius + UNIT)) reached.add(other.item);
  }
  const { masses } = board.world;
  return [...reached].reduce(
    (sum, { handle }) => sum + (handle.mass ?? masses[handle.particle]),
    0,
  );
}

/** The pinned node at a point, or else the node that a pin would hold. @type {(board: Board, point: Point, reach: number) => Anchor | undefined} */
export function pinTargetAt(board, point, reach) {
  const item = itemAt(board, point, reach);
  return pinAt(board, point, reach)?.anchor ?? (item && board.anchorOn(item, point));
}

/** @type {(board: Board, anchor: Anchor) => boolean} */
export function togglePin(board, anchor) {
  const pin = board.pins.find((other) => other.anchor.particle === anchor.particle);
  if (pin) board.unpin(pin);
  else board.pin(anchor);
  pullIdleNails(board);
  return true;
}

/**
 * Ties what the stroke began on to what is at its end. An end on nothing gets a nail.
 * @type {(board: Board, from: Anchor | Point, to: Point, reach: number) => boolean}
 */
export function drawTie(board, from, to, reach) {
  const item = itemAt(board, to, reach);
  if (Array.isArray(from) && !item) return false;
  const ends = [from, item ? board.anchorOn(item, to) : to].map((end) => {
    if (!Array.isArray(end)) return end;
    const anchor = board.anchorOn(board.add({ kind: 'ball', centre: end, radius: 0 }), end);
    board.pin(anchor);
    return anchor;
  });
  const count = board.ties.length;
  board.tie(ends);
  return board.ties.length > count;
}

/** @type {(board: Board, line: Point[]) => boolean} */
export function cut(board, line) {
  const { world } = board;
  const blade = segmentsOf(line);
  /** @param {Segment} segment */
  const isCrossed = (segment) => blade.some((part) => cross(part, segment));
  const ties = board.ties.filter((tie) => isCrossed(stringOf(board, tie)));
  for (const tie of ties) board.untie(tie);
  const box = boxOf(line);
  const struck = solidsOf(board, /jelly|rope/).filter(
    (solid) => isNear(solid, box, 0) && solid.edges.some(isCrossed),
  );
  let changed = ties.length > 0;
  if (struck.length) {
    const jellies = struck.map(({ item }) => item).filter(({ thing }) => thing.kind === 'jelly');
    board.replace(jellies, (positions) => {
      const pieces = world.cut(line);
      const left = new Set(world.bodies);
      const gone = board.items.filter(({ flesh, handle }) => flesh && !left.has(handle));
      for (const item of gone) board.forget(item);
      const parents = gone.flatMap(({ flesh }) => flesh ?? []);
      changed ||= pieces.length > 0;
      return pieces.flatMap((body) => {
        const flesh = Flesh.adopt(world, body, parents, positions);
        return flesh ? board.adopt(flesh.item) : [];
      });
    });
    if (struck.length > jellies.length) changed = partCutRopes(board) || changed;
  }
  pullIdleNails(board);
  return changed;
}

/** Rubs out one thing at each point along a segment. @type {(board: Board, segment: Segment, reach: number) => boolean} */
export function erase(board, [from, to], reach) {
  const steps = Math.ceil(distance(from, to) / reach);
  let changed = false;
  for (let i = Math.min(steps, 1); i <= steps; i++) {
    const point = between(from, to, i / steps || 0);
    const pin = pinAt(board, point, reach / 2);
    // What is thin comes first, or it could never be rubbed off a jelly.
    const onString = tieAt(board, point, reach / 2);
    const onRope = itemAt(board, point, reach / 2, /rope/);
    const item = onRope ?? (onString ? undefined : itemAt(board, point, reach, /./));
    const tie = tieAt(board, point, reach);
    if (pin) board.unpin(pin);
    else if (item) board.remove(item);
    else if (tie) board.untie(tie);
    changed ||= !!(pin || item || tie);
  }
  pullIdleNails(board);
  return changed;
}
