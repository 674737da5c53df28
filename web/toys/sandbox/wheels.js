/** Gives a wheel an axle in what it is drawn on, or in what is drawn on it. */
import { lowest, segmentsOf } from '../../demo/pictures/polygons.js';
import { assemblyOf, hingesOf, isFixed, isHeld } from './assemblies.js';
import { depthOf, discAt, footprintFrom, gapTo, nearestIn, samplesOf } from './footprints.js';
import { interpret } from './mould.js';
import { footprintsOf, move, obstaclesOn, roomFor, TOUCHING, withLoad } from './placing.js';
import { isWheel } from './stones.js';

/**
 * @import { Point } from '../../demo/pictures/polygons.js'
 * @import { Board, Item } from './board.js'
 * @import { Footprint } from './footprints.js'
 */

/** As parts of a wheel's radius: an overlap that was meant, and how far it stands out below a body. A jelly sags. */
const MEANT = 0.35;
const CLEARANCE = { stone: 0.4, jelly: 0.8 };
/** Metres that a wheel, or the thing that it is put on, may move to find room. */
const REACH = 1;

/** @param {Footprint} wheel */
const hubOf = ({ edges }) => edges[0][0];

/** @type {(wheel: Footprint, body: Footprint) => boolean} */
const overlaps = (wheel, body) => depthOf(wheel, body) > MEANT * wheel.radius;

/** Many draw a car with its wheels only touching it. @type {(wheel: Footprint, body: Footprint) => boolean} */
const carries = (wheel, body) =>
  depthOf(wheel, body, 2 * TOUCHING) > -2 * TOUCHING &&
  nearestIn(body, hubOf(wheel))[1] > hubOf(wheel)[1] + wheel.radius / 2;

/**
 * How far a body must rise so that a wheel near its underside stands out. One that is drawn on a body
 * that lies on the floor could not otherwise reach below it.
 * @type {(wheel: Footprint, body: Footprint, kind: string) => number}
 */
function riseFor(wheel, body, kind) {
  const [[x, y], { radius }] = [hubOf(wheel), wheel];
  const above = samplesOf(body).filter(([u]) => Math.abs(u - x) < radius);
  const out = Math.min(...above.map(([, v]) => v)) - body.radius - (y - radius);
  const wanted = radius * CLEARANCE[kind === 'jelly' ? 'jelly' : 'stone'];
  // A jelly would buckle on stilts, so it is let down on to its wheels.
  if (kind === 'jelly' && out > wanted && out < 3 * radius) return wanted - out;
  return out > -0.6 * radius ? Math.max(wanted - out, 0) : 0;
}

/** @type {(board: Board, wheel: Item, body: Item) => void} */
const addAxle = (board, wheel, body) =>
  board.hinge({ ...board.anchorOn(wheel, wheel.handle.centre), at: [0, 0] }, body, 'free');

/** Roughly the room that a stroke will take. @type {(stroke: Point[], kind: 'jelly' | 'stone') => Footprint} */
export function sketchOf(stroke, kind) {
  const { line, radius, closed } = interpret(stroke, kind);
  return footprintFrom(segmentsOf(line), radius, closed);
}

/**
 * The loose wheels that a body is being drawn on, and what moves its points to where it clears the ground.
 * @type {(board: Board, stroke: Point[], kind: 'jelly' | 'stone') => { wheels: Item[], raised: (points: Point[]) => Point[] }}
 */
export function carriageFor(board, stroke, kind) {
  const loose = footprintsOf(board, /stone/).filter(
    ({ item }) => isWheel(item) && !hingesOf(board, [item]).length,
  );
  if (!loose.length) return { wheels: [], raised: (points) => points };
  const body = sketchOf(stroke, kind);
  // One that lies far inside is being shut in, and a body that touches only one lies on it.
  const near = loose.filter((wheel) => gapTo(hubOf(wheel), body, 0) > -1.6 * wheel.radius);
  const touched = near.filter((wheel) => overlaps(wheel, body) || carries(wheel, body));
  const wheels = touched.length > 1 ? touched : touched.filter((wheel) => overlaps(wheel, body));
  const rise = wheels.length && Math.max(...wheels.map((wheel) => riseFor(wheel, body, kind)));
  return {
    wheels: wheels.map(({ item }) => item),
    raised: (points) => points.map(([x, y]) => [x, y + rise]),
  };
}

/** Hinges each wheel to the nearest of some bodies. @type {(board: Board, bodies: Item[], wheels: Item[]) => void} */
export function mount(board, bodies, wheels) {
  for (const wheel of wheels) {
    const body = lowest(bodies, (item) =>
      gapTo(wheel.handle.centre, board.footprintOf(item), Infinity),
    );
    if (body) addAxle(board, wheel, body);
  }
}

/** The stone or jelly that a wheel belongs to: by preference a stone, above it, and no wheel. @type {(board: Board, wheel: Footprint, but?: Item) => Item | undefined} */
export function bodyFor(board, wheel, but) {
  const bodies = obstaclesOn(board, but && [but], /jelly|stone/).filter((body) =>
    isWheel(body.item)
      ? gapTo(hubOf(wheel), body, 0) < 0
      : overlaps(wheel, body) || carries(wheel, body),
  );
  /** @param {(typeof bodies)[number]} body */
  const claimOf = (body) =>
    Math.min(depthOf(wheel, body, 2 * TOUCHING) / wheel.radius, 1) +
    +!!body.item.stone / 2 +
    +(body.item.handle.centre[1] > hubOf(wheel)[1]) -
    4 * +isWheel(body.item);
  return lowest(bodies, (body) => -claimOf(body))?.item;
}

/**
 * Where there is room for a wheel on some bodies. If the ground is in the way, they are jacked up.
 * @type {(board: Board, wheel: Footprint, bodies: Item[]) => Point | undefined}
 */
function makeRoom(board, wheel, bodies) {
  const [x, y] = hubOf(wheel);
  if (bodies.length && !isHeld(board, assemblyOf(board, bodies[0]))) {
    const lifted = withLoad(board, bodies[0]);
    const footprints = lifted.map((item) => board.footprintOf(item));
    const own = footprints.filter(({ item }) => !bodies.includes(item));
    // Two wheels that touched would jam each other.
    const aside = roomFor(
      [discAt([x, y], wheel.radius + TOUCHING)],
      own,
      [-Infinity, -Infinity, Infinity, Infinity],
      REACH,
    );
    const there = aside && discAt([x + aside[0], y + aside[1]], wheel.radius);
    const others = obstaclesOn(board, lifted, /./);
    const by = there && roomFor([there, ...footprints], others, board.bounds, REACH);
    if (by) {
      if (by[0] || by[1]) move(board, lifted, by);
      return [hubOf(there)[0] + by[0], hubOf(there)[1] + by[1]];
    }
  }
  const by = roomFor([wheel], obstaclesOn(board, bodies), board.bounds, REACH);
  return by && [x + by[0], y + by[1]];
}

/** @type {(board: Board, circle: import('./recognise.js').Circle) => Item[]} */
export function addWheel(board, { centre, radius }) {
  const drawn = discAt(centre, radius);
  const body = bodyFor(board, drawn);
  const drop = body ? riseFor(drawn, board.footprintOf(body), body.thing.kind) : 0;
  const wheel = discAt([centre[0], centre[1] - drop], radius);
  // It must not rub on a cabin that is stuck to the body either.
  const bodies = (body ? assemblyOf(board, body, isFixed) : []).filter(
    (item) => item === body || depthOf(wheel, board.footprintOf(item)) > 0,
  );
  const place = makeRoom(board, wheel, bodies);
  if (!place) return [];
  const pose = { x: place[0], y: place[1], angle: 0 };
  const item = board.add({ kind: 'stone', pose, radius, shape: [] });
  for (const each of bodies) addAxle(board, item, each);
  return [item];
}
