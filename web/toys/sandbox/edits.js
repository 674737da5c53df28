/** What each tool does to a board. Each returns whether it changed anything. */

import {
  between,
  boxOf,
  cross,
  distance,
  distanceTo,
  distanceToSegment,
  lowest,
  segmentsOf,
} from '../../demo/pictures/polygons.js';
import { assemblyOf, isGrounded } from './assemblies.js';
import { UNIT } from './drawing.js';
import { discAt, footprintAt, isNear } from './footprints.js';
import { hingeAt, pivotOn } from './hinges.js';
import { Flesh, posed } from './jellies.js';
import { PALETTES } from './materials.js';
import { mould } from './mould.js';
import { footprintsOf, isNail, obstaclesOn, roomFor } from './placing.js';
import { hookOn, partCutRopes, threadRopes } from './ropes.js';
import { isWheel, Stone } from './stones.js';
import { carriageFor, mount } from './wheels.js';

/**
 * @import { Point, Segment } from '../../demo/pictures/polygons.js'
 * @import { Anchor, Board, Item, Pin, Tie } from './board.js'
 * @import { Material } from './drawing.js'
 */

/** Radii, and how far one may move to find room. In metres. */
export const BALL = { tapped: 0.16, least: 0.08, most: 0.6, reach: 1.5 };
/** Metres round the eraser from which it takes water. */
export const SPONGE = 0.32;

/** @type {(board: Board, point: Point, reach: number, kinds?: RegExp) => Item | undefined} */
export const itemAt = (board, point, reach, kinds = /jelly|rope|ball|stone/) =>
  footprintAt(footprintsOf(board, kinds), point, reach)?.item;

/** @type {(board: Board, point: Point, reach: number) => Pin | undefined} */
export const pinAt = (board, point, reach) =>
  lowest(board.pins, ({ place }) => distance(place, point), reach);

/** @type {(board: Board, tie: Tie) => Segment} */
const stringOf = (board, { ends: [a, b] }) => [board.whereIs(a), board.whereIs(b)];

/** @type {(board: Board, point: Point, reach: number) => Tie | undefined} */
const tieAt = (board, point, reach) =>
  lowest(board.ties, (tie) => distanceToSegment(...point, stringOf(board, tie)), reach);

/** A nail is of use only while it is pinned and holds a string. @param {Board} board */
function pullIdleNails(board) {
  for (const nail of board.items.filter(isNail)) {
    const holds = board.ties.some(({ ends }) => ends.some(({ item }) => item === nail));
    if (!holds || !board.pins.some(({ anchor }) => anchor.item === nail)) board.remove(nail);
  }
}

/** The material's colour that is used least. @type {(board: Board, material: import('./materials.js').Ink) => string} */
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
  const { wheels, raised } = carriageFor(board, stroke, 'jelly');
  const items = mould(raised(stroke), 'jelly', obstaclesOn(board, wheels), board.bounds).map(
    (shape) => board.add({ kind: 'jelly', material, colour, ...posed(shape) }),
  );
  mount(board, items, wheels);
  threadRopes(board, items);
  for (const item of items) hookOn(board, item);
  return items.length > 0;
}

/** @type {(board: Board, stroke: Point[]) => boolean} */
export function drawWall(board, stroke) {
  const footprints = obstaclesOn(board).filter(({ item }) => item.thing.kind !== 'wall');
  // It may run into the board's sides, so that nothing can be wedged there.
  const bounds = board.bounds.map((edge, i) => edge + (i < 2 ? -0.05 : 0.05));
  const items = mould(stroke, 'wall', footprints, bounds).map(([points]) =>
    board.add({ kind: 'wall', points }),
  );
  threadRopes(board, items);
  return items.length > 0;
}

/** It goes to the nearest place that has room, by preference above. @type {(board: Board, point: Point, radius: number) => boolean} */
export function addBall(board, [x, y], radius) {
  const by = roomFor([discAt([x, y], radius)], obstaclesOn(board), board.bounds, BALL.reach);
  if (!by) return false;
  threadRopes(board, [board.add({ kind: 'ball', centre: [x + by[0], y + by[1]], radius })]);
  return true;
}

/**
 * In kg, of an item and of all that may hang from it or lie on it.
 * @type {(board: Board, item: Item) => number}
 */
export function loadOn(board, item) {
  const reached = new Set([item]);
  const footprints = footprintsOf(board, /jelly|rope|ball|stone/);
  // The loop also visits what it adds.
  for (const one of reached) {
    const { box, radius } = board.footprintOf(one);
    const tied = board.ties.filter(({ ends }) => ends.some((end) => end.item === one));
    for (const end of tied.flatMap(({ ends }) => ends)) reached.add(end.item);
    for (const joined of assemblyOf(board, one)) reached.add(joined);
    for (const other of footprints) if (isNear(other, box, radius + UNIT)) reached.add(other.item);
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
  const hinge = hingeAt(board, point, reach, isGrounded);
  if (hinge?.anchor.item.stone) return hinge.anchor;
  return pinAt(board, point, reach)?.anchor ?? (item && pivotOn(board, item, point));
}

/** A pin in a stone is a hinge to the board. @type {(board: Board, anchor: Anchor) => boolean} */
export function togglePin(board, anchor) {
  const pin = board.pins.find((other) => other.anchor.particle === anchor.particle);
  const hinge = board.hinges.find((other) => other.anchor === anchor);
  if (pin) board.unpin(pin);
  else if (hinge) board.unhinge(hinge);
  else if (anchor.item.stone) board.hinge(anchor, undefined, 'free');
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
  /** @param {import('./footprints.js').Footprint & { item: Item }} footprint */
  const isStruck = ({ item, edges, radius }) =>
    isWheel(item) ? distanceTo(edges[0][0], blade) < radius : edges.some(isCrossed);
  const struck = footprintsOf(board, /jelly|rope|stone/).filter(
    (footprint) => isNear(footprint, box, 0) && isStruck(footprint),
  );
  let changed = ties.length > 0;
  if (struck.length) {
    const bodies = struck.map(({ item }) => item).filter(({ thing }) => thing.kind !== 'rope');
    board.replace(bodies, (positions) => {
      const pieces = world.cut(line);
      const left = new Set(world.bodies);
      const gone = board.items.filter(({ thing, handle }) => 'pose' in thing && !left.has(handle));
      for (const item of gone) board.forget(item);
      const parents = gone.flatMap(({ flesh }) => flesh ?? []);
      changed ||= pieces.length > 0;
      return pieces.flatMap((body) => {
        const piece =
          body.kind === 'solid'
            ? Stone.adopt(world, body)
            : Flesh.adopt(world, body, parents, positions);
        return piece ? board.adopt(piece.item) : [];
      });
    });
    if (struck.length > bodies.length) changed = partCutRopes(board) || changed;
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
    const hinge = hingeAt(board, point, 0.75 * reach);
    // What is thin comes first, or it could never be rubbed off a jelly.
    const onString = tieAt(board, point, reach / 2);
    const onRope = itemAt(board, point, reach / 2, /rope/);
    const item = onRope ?? (onString ? undefined : itemAt(board, point, reach, /./));
    const tie = tieAt(board, point, reach);
    const tap = board.water.tapAt(point, reach);
    if (tap) board.water.removeTap(tap);
    else if (pin) board.unpin(pin);
    else if (hinge) board.unhinge(hinge);
    else if (item) board.remove(item);
    else if (tie) board.untie(tie);
    else changed = board.water.mop(point, SPONGE) || changed;
    changed ||= !!(tap || pin || hinge || item || tie);
  }
  pullIdleNails(board);
  return changed;
}
