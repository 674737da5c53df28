/** How fast and how hard a board's motors turn, and when a car turns back. */
import { clamp } from '../../demo/paint/pen.js';
import { distance } from '../../demo/pictures/polygons.js';
import { assemblyOf, hingesOf, isDriven, isHeld } from './assemblies.js';
import { extentOf } from './footprints.js';
import { isWheel, radiusOf } from './stones.js';

/**
 * @import { Board, Hinge, Item } from './board.js'
 * @import { Drive } from './drawing.js'
 */

/**
 * @typedef {object} Motor
 * @property {number} parts Of the machine that its strength was chosen for.
 * @property {number} throttle From -1, which is full speed clockwise, to 1.
 * @property {number} mark How far its car had come when it last gained ground.
 * @property {number} stalled Seconds since then.
 */

/** @typedef {{ items: Item[], motors: Hinge[], wheels: Hinge[], pace: typeof PACES.hard }} Machine `wheels` are those of the motors that drive a car. */

/** m/s at a wheel's rim, and rad/s of anything else. */
const SPEED = { wheel: 1, other: 2 };
/** Seconds from rest to full speed, or it would rear up; and of patience. A machine with jelly in it sways. */
const PACES = { hard: { runUp: 0.45, patience: 0.4 }, soft: { runUp: 0.9, patience: 1.5 } };
/** The force at the rim, or at the far end, in weights of the machine and a load. */
const PULL = { car: 0.55, other: 1.5 };
const [LOAD, GRAVITY] = [2, 9.81];
/** A car that has not gained these metres in its patience turns back. */
const GAIN = 0.06;
/** So does one that runs into a wall whose slope has a greater sine than this. */
const STEEP = 0.9;

/** @type {Partial<Record<Drive, number>>} */
const SIGNS = { clockwise: -1, anticlockwise: 1 };

/** A motor barely turns until the next tick, but already shows its way. @param {Drive} drive */
export function jointOptionsOf(drive) {
  if (drive === 'fixed') return { min: 0, max: 0 };
  return drive === 'free' ? {} : { speed: 1e-3 * (SIGNS[drive] ?? 0), effort: 1e-3 };
}

/** By a board's hinges. @type {WeakMap<Hinge[], Machine[]>} */
const known = new WeakMap();

/** @param {Board} board */
function machinesOn(board) {
  const machines = known.get(board.hinges) ?? [];
  if (known.has(board.hinges)) return machines;
  for (const { anchor } of board.hinges.filter(isDriven)) {
    if (machines.some(({ items }) => items.includes(anchor.item))) continue;
    const items = assemblyOf(board, anchor.item);
    const motors = hingesOf(board, items).filter(isDriven);
    const wheels = motors.filter(({ anchor }) => isWheel(anchor.item));
    machines.push({
      items,
      motors,
      wheels,
      pace: PACES[items.some(({ flesh }) => flesh) ? 'soft' : 'hard'],
    });
  }
  known.set(board.hinges, machines);
  return machines;
}

/** Gives a motor the strength that its machine needs. @type {(board: Board, hinge: Hinge, items: Item[], isCar: boolean) => Motor} */
function start(board, { anchor, joint }, items, isCar) {
  const { item } = anchor;
  const [hub, mass] = [
    board.whereIs(anchor),
    items.reduce((sum, { handle }) => sum + handle.mass, LOAD),
  ];
  const turning = isCar ? [item] : items;
  const arms = turning
    .map((each) => board.footprintOf(each))
    .flatMap(({ edges, radius }) => edges.map(([point]) => distance(hub, point) + radius));
  joint.set('effort', PULL[isCar ? 'car' : 'other'] * mass * GRAVITY * Math.max(...arms));
  const throttle = clamp(joint.speed / topSpeedOf(item), -1, 1);
  return { parts: items.length, throttle, mark: -Infinity, stalled: 0 };
}

/** @param {Item} item */
const topSpeedOf = (item) => (isWheel(item) ? SPEED.wheel / radiusOf(item) : SPEED.other);

/** @type {(board: Board, machine: Machine, dt: number) => void} */
function turnIfStopped(board, { items, wheels, pace }, dt) {
  const [{ drive, motor }] = wheels;
  const sign = SIGNS[drive] ?? 0;
  if (motor?.throttle !== sign) return;
  const extents = items.map((item) => extentOf(board.footprintOf(item)));
  const nose = Math.max(...extents.map(([left, , right]) => (sign < 0 ? right : -left)));
  const isAloft = wheels.every(({ anchor }) => !anchor.item.handle.touching.length);
  if (isAloft || nose > motor.mark + GAIN) Object.assign(motor, { mark: nose, stalled: 0 });
  else motor.stalled += dt;
  const hasCrashed = items
    .flatMap(({ handle }) => handle.touching)
    .some(
      ({ other, normal }) =>
        (other === 'wall' || other.kind === 'obstacle') && sign * normal[0] > STEEP,
    );
  if (isAloft || (!hasCrashed && motor.stalled < pace.patience)) return;
  for (const wheel of wheels) {
    wheel.drive = sign < 0 ? 'anticlockwise' : 'clockwise';
    // Wheels that ran on while they slowed would climb the wall.
    Object.assign(wheel.motor ?? {}, { throttle: 0, mark: -Infinity, stalled: 0 });
  }
}

/** Before each tick. @param {Board} board */
export function drive(board) {
  for (const machine of machinesOn(board)) {
    const { items, motors, wheels } = machine;
    const dt = board.world.get('dt');
    const change = dt / machine.pace.runUp;
    const isCar = wheels.length > 0 && !isHeld(board, items);
    for (const hinge of motors) {
      if (hinge.motor?.parts !== items.length) {
        hinge.motor = start(board, hinge, items, isCar && wheels.includes(hinge));
      }
      const { motor, joint, anchor } = hinge;
      const wanted = SIGNS[hinge.drive] ?? 0;
      motor.throttle = clamp(wanted, motor.throttle - change, motor.throttle + change);
      joint.set('speed', motor.throttle * topSpeedOf(anchor.item));
    }
    if (isCar) turnIfStopped(board, machine, dt);
  }
}
