/** Lays ropes between what is in their way, and fastens their ends as the hand meant. */

import { clamp } from '../../demo/paint/pen.js';
import { distance, lengthOf, resample } from '../../demo/pictures/polygons.js';
import { assemblyOf, isHeld } from './assemblies.js';
import { isFolded, simplifyRope } from './folds.js';
import { footprintAt, placeAt } from './footprints.js';
import { ROPE } from './materials.js';
import { TAP } from './mould.js';

/**
 * @import { Point } from '../../demo/pictures/polygons.js'
 * @import { Anchor, Board, Item } from './board.js'
 * @import { Footprint } from './footprints.js'
 */

/** A stretch of a line, and what each of its ends is up against. @typedef {{ points: Point[], stops: (Item | undefined)[] }} Stretch */

/** What a rope can lift. */
const LOOSE = /jelly|ball|stone/;

// In metres.
const STEP = 0.025;
const CLEARANCE = ROPE.radius + 0.025;
const SHORTEST = 0.15;
const LONGEST = 25;
/** An end that stops this short of something was meant to reach it. */
const REACH = 0.16;
const TAPPED_LENGTH = 1.1;
/** What lies on the ground is lifted this far clear of it by a rope from above. */
const HOIST = 0.45;
/** How much longer a jelly gets as it hangs. */
const SAG = 1.2;
/** A rope that slopes less than this is a bridge or a U, and is pinned at both ends. */
const LEVEL = 0.45;

/** @type {(line: Point[], footprints: (Footprint & { item: Item })[]) => Stretch[]} */
function freeStretches(line, footprints) {
  /** @type {Stretch[]} */
  const stretches = [{ points: [], stops: [undefined, undefined] }];
  for (const point of resample(line, STEP)) {
    const last = stretches[stretches.length - 1];
    const stop = footprintAt(footprints, point, CLEARANCE)?.item;
    if (!stop) last.points.push(point);
    else if (!last.points.length) last.stops[0] = stop;
    else {
      last.stops[1] = stop;
      stretches.push({ points: [], stops: [stop, undefined] });
    }
  }
  return stretches.filter(({ points }) => lengthOf(points) >= SHORTEST);
}

/** @param {Point[]} points */
const endsOf = (points) => [points[0], points[points.length - 1]];

/** @type {(board: Board, points: Point[]) => Item} */
const addRope = (board, points) =>
  board.add({ kind: 'rope', points: simplifyRope(points, STEP / 10) });

/** Pins a rope's end to a wall, or ties it to anything else. @type {(board: Board, anchor: Anchor, stop: Item) => void} */
function fasten(board, anchor, stop) {
  if (stop.thing.kind === 'wall') board.pin(anchor);
  else board.tie([anchor, board.anchorOn(stop, anchor.at)]);
}

/** Whether a loose thing has something under it. @type {(board: Board, item: Item, footprints: (Footprint & { item: Item })[]) => boolean} */
function liesOnSomething(board, item, footprints) {
  const anchors = [
    ...board.pins.map((pin) => pin.anchor),
    ...board.ties.flatMap((tie) => tie.ends),
  ];
  const own = footprints.find((footprint) => footprint.item === item);
  if (
    !own ||
    !LOOSE.test(item.thing.kind) ||
    anchors.some((end) => end.item === item) ||
    isHeld(board, assemblyOf(board, item))
  ) {
    return false;
  }
  const [x, y] = own.edges.flat().reduce((a, b) => (b[1] < a[1] ? b : a));
  /** @type {Point} */
  const foot = [x, y - own.radius];
  return (
    foot[1] < REACH ||
    !!footprintAt(
      footprints.filter((other) => other !== own),
      foot,
      REACH,
    )
  );
}

/** How far to raise the point by which a footprint is held. It will swing round to hang from there. @type {(footprint: Footprint, held: Point) => number} */
function liftFor({ edges, radius }, held) {
  const points = edges.flat();
  const length = Math.max(...points.map((point) => distance(point, held))) + radius;
  const foot = Math.min(...points.map(([, y]) => y)) - radius;
  return foot + HOIST + SAG * length - held[1];
}

/** @type {(board: Board, stretch: Stretch, footprints: (Footprint & { item: Item })[]) => void} */
function hang(board, stretch, footprints) {
  // From here on the first end is the upper one.
  const rises = stretch.points[0][1] < endsOf(stretch.points)[1][1];
  const points = rises ? [...stretch.points].reverse() : stretch.points;
  const ends = endsOf(points);
  const stops = (rises ? [...stretch.stops].reverse() : stretch.stops).map(
    (stop, i) => stop ?? footprintAt(footprints, ends[i], REACH)?.item,
  );
  const drop = ends[0][1] - ends[1][1];
  const dip = ends[1][1] - Math.min(...points.map(([, y]) => y));
  const isLevel = drop < LEVEL * Math.max(Math.abs(ends[0][0] - ends[1][0]), dip / 2);
  const atSide = Math.abs(ends[1][0]) > board.bounds[2] - REACH;
  const pinned = [!stops[0], !stops[1] && (isLevel || atSide)];
  const [upper, load] = stops;
  const hoists =
    (!upper || upper.thing.kind === 'wall') &&
    load &&
    !isLevel &&
    drop > 2 * HOIST &&
    liesOnSomething(board, load, footprints);

  // The string that ties the load stands in for the last of the rope, and is reeled in.
  const lift = hoists
    ? Math.min(liftFor(board.footprintOf(load), ends[1]), drop - 2 * SHORTEST)
    : 0;
  const rope = addRope(board, points.slice(0, points.length - Math.round(lift / STEP)));
  const anchors = board.endsOf(rope);
  for (const [i, stop] of stops.entries()) {
    if (hoists && i) {
      const anchor = board.anchorOn(load, ends[1]);
      const length = distance(ends[1], board.whereIs(anchor));
      board.tie([anchors[1], anchor], length);
    } else if (stop) fasten(board, anchors[i], stop);
    else if (pinned[i]) board.pin(anchors[i]);
  }
}

/**
 * A rope is tied to whatever it ends on or runs through, and is otherwise pinned up.
 * @type {(board: Board, stroke: Point[]) => boolean}
 */
export function drawRope(board, stroke) {
  const [left, bottom, right, top] = board.bounds;
  const [x, y] = stroke[0];
  /** @type {Point[]} */
  const drawn = lengthOf(stroke) < TAP ? [stroke[0], [x + STEP, y - TAPPED_LENGTH]] : stroke;
  /** @type {Point[]} */
  const inside = simplifyRope(drawn, STEP / 2).map(([u, v]) => [
    clamp(u, left + CLEARANCE, right - CLEARANCE),
    clamp(v, bottom + CLEARANCE, top - CLEARANCE),
  ]);
  const footprints = board.items.map((item) => board.footprintOf(item));
  const line = resample(inside, STEP).slice(0, LONGEST / STEP);
  // A fold that is exactly upright would balance for ever.
  if (isFolded(line)) for (const [i, point] of line.entries()) point[0] += (STEP * i) / line.length;
  const stretches = freeStretches(line, footprints);
  for (const stretch of stretches) hang(board, stretch, footprints);
  return stretches.length > 0;
}

/**
 * Takes out of every rope the parts that some items were drawn over, and fastens it to them.
 * @type {(board: Board, items: Item[]) => void}
 */
export function threadRopes(board, items) {
  const footprints = items.map((item) => board.footprintOf(item));
  for (const rope of board.items.filter(({ thing }) => thing.kind === 'rope')) {
    const nodes = board.nodesOf(rope);
    if (!nodes.some((node) => footprintAt(footprints, node, CLEARANCE))) continue;
    board.replace([rope], () => {
      board.remove(rope);
      return freeStretches(nodes, footprints).map(({ points, stops }) => {
        const part = addRope(board, points);
        for (const [i, stop] of stops.entries()) {
          if (stop) fasten(board, board.endsOf(part)[i], stop);
        }
        return part;
      });
    });
  }
}

/**
 * Ties an item to a rope's loose end that it is held against, and returns whether there was one.
 * @type {(board: Board, item: Item) => boolean}
 */
export function hookOn(board, item) {
  const anchor = looseEndAt(board, item);
  if (anchor) board.tie([anchor, board.anchorOn(item, anchor.at)]);
  return !!anchor;
}

/** @type {(board: Board, item: Item) => Anchor | undefined} */
export function looseEndAt(board, item) {
  if (!LOOSE.test(item.thing.kind)) return;
  const used = [...board.pins.map((pin) => pin.anchor), ...board.ties.flatMap((tie) => tie.ends)];
  // A scrap of rope that hangs from nothing is not worth being tied to.
  const ropes = board.items.filter(
    (rope) => rope.thing.kind === 'rope' && board.pins.some((pin) => pin.anchor.item === rope),
  );
  const ends = ropes
    .flatMap((rope) => board.endsOf(rope))
    .filter((end) => !used.some(({ particle }) => particle === end.particle));
  return ends.length ? placeAt(ends, board.footprintOf(item), REACH) : undefined;
}

/**
 * A rope that the engine has cut is still one body. This makes each part a rope of its own, which
 * can be erased alone, and returns whether there was any.
 * @param {Board} board
 */
export function partCutRopes(board) {
  const { world } = board;
  const { springs } = world;
  const linked = new Set();
  for (let i = 0; i < springs.length; i += 2) {
    if (Math.abs(springs[i] - springs[i + 1]) === 1)
      linked.add(Math.min(springs[i], springs[i + 1]));
  }
  let found = false;
  for (const rope of board.items.filter(({ thing }) => thing.kind === 'rope')) {
    const { first, count } = rope.handle;
    const nodes = board.nodesOf(rope);
    const starts = [...nodes.keys()].filter((i) => i === 0 || !linked.has(first + i - 1));
    if (starts.length === 1) continue;
    found = true;
    const velocities = world.velocities.slice(2 * first, 2 * (first + count));
    board.replace([rope], () => {
      board.remove(rope);
      return starts.flatMap((start, k) => {
        const points = nodes.slice(start, starts[k + 1]);
        if (lengthOf(points) < ROPE.spacing / 2) return [];
        const part = addRope(board, points);
        for (let i = 0; i < part.handle.count; i++) {
          const old = 2 * (start + Math.min(i, points.length - 1));
          world.setParticle(part.handle.first + i, {
            vx: velocities[old],
            vy: velocities[old + 1],
          });
        }
        return [part];
      });
    });
  }
  return found;
}
