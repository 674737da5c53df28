/** What the Hinge and the Motor do to a board. */
import { distance, lowest } from '../../demo/pictures/polygons.js';
import { assemblyOf, hingesOf, isDriven, isFixed, isHeld } from './assemblies.js';
import { footprintAt } from './footprints.js';
import { footprintsOf, put } from './placing.js';
import { isWheel, radiusOf } from './stones.js';
import { bodyFor } from './wheels.js';

/**
 * @import { Point } from '../../demo/pictures/polygons.js'
 * @import { Anchor, Board, Hinge, Item } from './board.js'
 * @import { Drive } from './drawing.js'
 */

/**
 * What a press means: some hinges that are there, or else where one is to go.
 * @typedef {{ hinges: Hinge[], anchor: Anchor, other?: Item }} Target
 */

/** @type {(board: Board, point: Point, reach: number, counts?: (hinge: Hinge) => boolean) => Hinge | undefined} */
export const hingeAt = (board, point, reach, counts = () => true) =>
  lowest(
    board.hinges.filter(counts),
    ({ anchor }) => distance(board.whereIs(anchor), point),
    reach,
  );

/** Near the middle of a wheel, that is its very centre. @type {(board: Board, item: Item, point: Point, part?: number) => Anchor} */
export function pivotOn(board, item, point, part = 0.5) {
  const anchor = board.anchorOn(item, point);
  return Math.hypot(...anchor.at) < part * radiusOf(item) ? { ...anchor, at: [0, 0] } : anchor;
}

/** @param {Hinge} hinge */
export const isAxle = (hinge) => isWheel(hinge.anchor.item) && !isFixed(hinge);

/** @type {(board: Board, wheel: Item) => Hinge[]} */
const axlesOf = (board, wheel) =>
  board.hinges.filter((hinge) => hinge.anchor.item === wheel && isAxle(hinge));

/** @type {(hinges: Hinge[]) => Target} */
const among = (hinges) => ({ hinges, anchor: hinges[0].anchor });

/** @type {(board: Board, point: Point, reach: number) => Target | undefined} */
export function hingeTargetAt(board, point, reach) {
  const hinge = hingeAt(board, point, reach);
  if (hinge) return among(isAxle(hinge) ? axlesOf(board, hinge.anchor.item) : [hinge]);
  const bodies = footprintsOf(board, /jelly|stone/);
  const stones = bodies.filter(({ item }) => item.stone);
  const wheels = bodies.filter(({ item }) => isWheel(item));
  const first =
    footprintAt(wheels, point, 0) ??
    footprintAt(stones, point, reach / 2) ??
    footprintAt(bodies, point, reach);
  if (!first) return;
  const { item } = first;
  const axles = axlesOf(board, item);
  if (axles.length) return among(axles);
  const anchor = pivotOn(board, item, point, 1.1);
  if (isWheel(item)) return { hinges: [], anchor, other: bodyFor(board, first, item) };
  const joined = hingesOf(board, [item]).flatMap((each) => [each.anchor.item, each.other]);
  const others = bodies.filter((body) => body !== first && !joined.includes(body.item));
  return { hinges: [], anchor, other: footprintAt(others, point, 0.75 * reach)?.item };
}

/** Anywhere on a car means all its wheels, and anywhere on a lever its hinge. @type {typeof hingeTargetAt} */
export function motorTargetAt(board, point, reach) {
  const target = hingeTargetAt(board, point, reach);
  if (!target || target.hinges.some((hinge) => !isFixed(hinge))) return target;
  const rigid = assemblyOf(board, target.anchor.item, isFixed);
  const hinges = hingesOf(board, rigid).filter((hinge) => !isFixed(hinge));
  if (hinges.some(isAxle)) return among(hinges.filter(isAxle));
  const nearest = hingeAt(board, point, Infinity, (hinge) => hinges.includes(hinge));
  return nearest ? among([nearest]) : target;
}

/** @type {(board: Board, hinges: Hinge[], drive: Drive) => void} */
function setDrive(board, hinges, drive) {
  for (const hinge of hinges.filter((each) => each.drive !== drive)) {
    board.unhinge(hinge);
    board.hinge(hinge.anchor, hinge.other, drive);
  }
}

/** It takes the place of a pin. @type {(board: Board, target: Target, drive: Drive) => void} */
function addHinge(board, { anchor, other }, drive) {
  const pin = board.pins.find((each) => each.anchor.particle === anchor.particle);
  if (pin) board.unpin(pin);
  board.hinge(anchor, other, drive);
}

/** Puts a hinge in, or lets one turn freely. Returns whether that changed anything. @type {(board: Board, target: Target) => boolean} */
export function makeHinge(board, target) {
  const { hinges } = target;
  if (hinges.length) setDrive(board, hinges, 'free');
  else addHinge(board, target, 'free');
  return !hinges.length || hinges.some(({ drive }) => drive !== 'free');
}

/**
 * Starts a motor, or stops it. The wheels of a car all turn the same way.
 * @param {Board} board
 * @param {Target} target
 * @param {Drive} [way] If given, it starts or turns round, but never stops.
 */
export function switchMotor(board, target, way) {
  const { hinges, anchor, other } = target;
  const items = assemblyOf(board, other ?? anchor.item);
  const isCar = !isHeld(board, items) && isWheel(anchor.item);
  const running = (isCar ? hingesOf(board, items).filter(isAxle) : hinges).filter(isDriven);
  board.wait(0);
  if (way || !hinges.some(isDriven)) {
    const drive = way ?? running[0]?.drive ?? 'clockwise';
    setDrive(board, [...new Set([...hinges, ...running])], drive);
    if (!hinges.length) addHinge(board, target, drive);
    return true;
  }
  setDrive(board, hinges, 'free');
  // Nothing else would stop it.
  if (running.every((hinge) => hinges.includes(hinge))) {
    for (const item of items) put(board, item, [0, 0]);
  }
  return true;
}
