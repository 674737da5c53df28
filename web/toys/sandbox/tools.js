/** The tools: what a press begins, whether by mouse, finger or key, and how it looks meanwhile. */

import { clamp } from '../../demo/paint/pen.js';
import { distance, lengthOf } from '../../demo/pictures/polygons.js';
import { drag, handleTap } from './drag.js';
import { LIMITS } from './drawing.js';
import * as edits from './edits.js';
import { hingeTargetAt, makeHinge, motorTargetAt, switchMotor } from './hinges.js';
import { drawStone } from './masonry.js';
import { PALETTES, ROPE, STONE } from './materials.js';
import { interpret, TAP } from './mould.js';
import { paintLine, paintRing } from './previews.js';
import { recognise } from './recognise.js';
import { drawRope } from './ropes.js';
import { isWheel } from './stones.js';

/**
 * @import { Point } from '../../demo/pictures/polygons.js'
 * @import { Pen } from '../../demo/paint/pen.js'
 * @import { View } from '../../demo/view/view.js'
 * @import { Session } from './session.js'
 */

/**
 * @typedef {object} Gesture
 * @property {(point: Point, free?: Point) => void} [move] `free` is not held to the board.
 * @property {() => void} [end]
 * @property {() => void} [cancel] In place of `end`, when the press is called off.
 * @property {(pen: Pen) => void} [paint]
 *
 * @typedef {{ view: View, session: Session, point: Point, reach: number }} Press
 * @typedef {(press: Press) => Gesture | undefined} Tool Nothing leaves the press to the page.
 */

/** Metres between the points that a stroke keeps. */
const FINEST = 0.01;
/** Points of the blade's trail. */
const TRAIL = 14;
/** Seconds for which a new stone waits where it was drawn: after a gesture, after a tool is picked, and at most during a gesture. */
export const PATIENCE = { after: 2, picked: 4, during: 30 };

/**
 * A gesture that collects a stroke, and makes something of it at the end.
 * @type {(press: Press, make: (board: Session['board'], stroke: Point[]) => boolean, paint: (pen: Pen, stroke: Point[]) => void) => Gesture}
 */
function stroking({ session, point }, make, paint) {
  const stroke = [point];
  const step = session.step();
  return {
    move(next) {
      if (distance(next, stroke[stroke.length - 1]) >= FINEST) stroke.push(next);
    },
    end() {
      if (!session.edit((board) => make(board, stroke), step)) session.notify(['sandbox.noRoom']);
    },
    paint: (pen) => paint(pen, stroke),
  };
}

/** Shows what a stroke would become if it ended here. @type {(kind: 'jelly' | 'stone' | 'wall', colour: string) => (pen: Pen, stroke: Point[]) => void} */
function previewOf(kind, colour) {
  /** @type {ReturnType<typeof interpret>} */
  let meant;
  let points = 0;
  return (pen, stroke) => {
    if (stroke.length !== points) [meant, points] = [interpret(stroke, kind), stroke.length];
    const { line, radius, closed } = meant;
    if (closed && line.length > 3) {
      pen.context.beginPath();
      pen.trace(line.flat());
      pen.fill(colour, 0.25);
    } else if (lengthOf(line) >= TAP) paintLine(pen, line, 2 * radius * pen.scale, colour, 0.25);
    paintLine(pen, stroke, 0.06 * pen.scale, colour);
  };
}

/** @type {Tool} */
function stone(press) {
  const { view } = press;
  const colour = view.theme.body(STONE.hue);
  const paintAsDrawn = previewOf('stone', colour);
  /** @type {ReturnType<typeof recognise>} */
  let meant = {};
  let points = 1;
  const gesture = stroking(
    press,
    (board, stroke) => drawStone(board, stroke, view.playing ? PATIENCE.after : 0),
    (pen, stroke) => {
      if (stroke.length > points + 1)
        [meant, points] = [lengthOf(stroke) < TAP ? {} : recognise(stroke), stroke.length];
      const { circle, outline } = meant;
      if (!circle && !outline) return paintAsDrawn(pen, stroke);
      pen.context.beginPath();
      if (circle)
        pen.circle(pen.x(circle.centre[0]), pen.y(circle.centre[1]), circle.radius * pen.scale);
      if (outline) pen.trace(outline.flat());
      pen.fill(colour, 0.3);
      paintLine(pen, stroke, 0.06 * pen.scale, colour);
    },
  );
  // A wheel may be drawn through the floor, and must still be round.
  return { ...gesture, move: (point, free = point) => gesture.move?.(free) };
}

/** A stroke falls as water, and a touch puts in a tap. @type {Tool} */
function water(press) {
  const { view, session } = press;
  const gesture = stroking(
    press,
    ({ water }, stroke) => {
      if (lengthOf(stroke) >= TAP) return water.draw(stroke);
      water.addTap({ at: water.placeForTap(stroke[0]), isOn: true });
      return true;
    },
    previewOf('jelly', view.theme.body(PALETTES.water[0])),
  );
  return {
    ...gesture,
    end() {
      gesture.end?.();
      if (session.board.water.count >= LIMITS.drops) session.notify(['sandbox.flooded']);
    },
  };
}

/** What the pen takes hold of, since nobody begins a jelly inside it. @type {(session: Session, point: Point) => unknown} */
export function heldByPen({ board, material }, point) {
  const item = material !== 'stone' && edits.itemAt(board, point, 0, /jelly|ball|stone/);
  return item && !isWheel(item);
}

/** @type {Tool} */
function draw(press) {
  const { view, session, point } = press;
  const { board, material } = session;
  if (board.water.tapAt(point, press.reach)) return handleTap(press);
  if (material === 'stone') return stone(press);
  if (heldByPen(session, point)) return drag({ ...press, reach: 0 });
  if (material === 'water') return water(press);
  return stroking(
    press,
    (_, stroke) => edits.drawJelly(session.board, stroke, material),
    previewOf('jelly', view.theme.body(edits.nextColour(board, material))),
  );
}

/** @type {Tool} */
const rope = (press) =>
  stroking(press, drawRope, (pen, stroke) => {
    paintLine(pen, stroke, 2 * ROPE.radius * pen.scale, pen.look.theme.body('brown'));
    for (const end of [stroke[0], stroke[stroke.length - 1]]) {
      if (edits.itemAt(press.session.board, end, press.reach)) {
        paintRing(pen, end, 9, pen.look.theme.colour('green'));
      }
    }
  });

/** @type {Tool} */
const wall = (press) =>
  stroking(press, edits.drawWall, previewOf('wall', press.view.theme.body('slate')));

/** It is as large as the hand has gone far. @type {Tool} */
function ball(press) {
  const { tapped, least, most } = edits.BALL;
  /** @param {Point[]} stroke */
  const radiusOf = (stroke) =>
    lengthOf(stroke) < least
      ? tapped
      : clamp(distance(stroke[0], stroke[stroke.length - 1]), least, most);
  return stroking(
    press,
    (board, stroke) => edits.addBall(board, stroke[0], radiusOf(stroke)),
    (pen, stroke) => {
      pen.circle(pen.x(stroke[0][0]), pen.y(stroke[0][1]), radiusOf(stroke) * pen.scale);
      pen.fill(pen.look.theme.body('blue'), 0.6);
    },
  );
}

/** It acts when it is lifted, since a finger that comes down may be the start of a scroll. @type {Tool} */
function pin({ session, point, reach }) {
  const target = edits.pinTargetAt(session.board, point, reach);
  if (!target) return;
  return {
    end: () => void session.edit((board) => edits.togglePin(board, target)),
    paint: (pen) => paintRing(pen, session.board.whereIs(target), 9),
  };
}

/** @type {Tool} */
function tie({ session, point, reach }) {
  const item = edits.itemAt(session.board, point, reach);
  const anchor = item && session.board.anchorOn(item, point);
  let to = point;
  return {
    move(next) {
      to = next;
    },
    end() {
      const isStroke = distance(point, to) >= TAP;
      if (
        !(isStroke && session.edit((board) => edits.drawTie(board, anchor ?? point, to, reach)))
      ) {
        session.notify(['sandbox.nothingToTie']);
      }
    },
    paint(pen) {
      const { theme } = pen.look;
      const from = anchor ? session.board.whereIs(anchor) : point;
      paintLine(pen, [from, to], 2, theme.colour('brown'));
      for (const end of [from, to]) {
        if (edits.itemAt(session.board, end, reach)) paintRing(pen, end, 9, theme.colour('green'));
        else paintRing(pen, end, 3.5);
      }
    },
  };
}

/** @type {Tool} */
function hinge({ session, point, reach }) {
  const target = hingeTargetAt(session.board, point, reach);
  if (!target) return { end: () => session.notify(['sandbox.nothingToHinge']) };
  return {
    end() {
      if (!session.edit((board) => makeHinge(board, target))) session.notify(['sandbox.hinged']);
      else if (!target.hinges.length && !target.other) session.notify(['sandbox.grounded']);
    },
    paint: (pen) => paintRing(pen, session.board.whereIs(target.anchor), 9),
  };
}

/** A tap starts or stops it, and a swipe sends it that way. @type {Tool} */
function motor({ session, point, reach }) {
  // What it is aimed at may be on the move.
  const target =
    motorTargetAt(session.board, point, reach) ?? motorTargetAt(session.board, point, 2 * reach);
  if (!target) return { end: () => session.notify(['sandbox.nothingToDrive']) };
  let pulled = 0;
  return {
    move([x]) {
      pulled = Math.abs(x - point[0]) > 1.5 * reach ? x - point[0] : 0;
    },
    end() {
      const way = pulled > 0 ? 'clockwise' : 'anticlockwise';
      session.edit((board) => switchMotor(board, target, pulled ? way : undefined));
    },
    paint(pen) {
      const [x, y] = session.board.whereIs(target.anchor);
      const [colour, barb] = [pen.look.theme.colour('green'), Math.sign(pulled) * 0.1];
      paintRing(pen, [x, y], 12, colour);
      if (!pulled) return;
      const tip = x + pulled;
      paintLine(
        pen,
        [
          [x, y],
          [tip, y],
          [tip - barb, y + barb],
          [tip, y],
          [tip - barb, y - barb],
        ],
        3,
        colour,
      );
    },
  };
}

/** A rope is cut as the blade passes, and a jelly or a stone when the blade comes out of it. @type {Tool} */
function cut({ session, point }) {
  const step = session.step();
  const trail = [point];
  let blade = [point];
  function strike() {
    if (blade.length > 1) step.change((board) => edits.cut(board, blade));
    blade = blade.slice(-1);
  }
  return {
    move(next) {
      if (distance(next, trail[trail.length - 1]) < FINEST) return;
      trail.push(next);
      blade.push(next);
      if (!edits.itemAt(session.board, next, 2 * FINEST, /jelly|stone/)) strike();
    },
    end() {
      strike();
      step.end();
    },
    cancel: step.cancel,
    paint(pen) {
      const shown = trail.slice(-Math.max(TRAIL, blade.length));
      for (let i = 1; i < shown.length; i++) {
        const width = 0.5 + (3 * i) / shown.length;
        paintLine(pen, shown.slice(i - 1, i + 1), width, pen.look.theme.colour('red'));
      }
    },
  };
}

/** Like a pin it waits, until it is lifted or begins to rub. @type {Tool} */
function erase({ session, point, reach }) {
  const step = session.step();
  let at = point;
  let isRubbing = false;
  /** @param {Point} to */
  function rub(to) {
    step.change((board) => edits.erase(board, [at, to], reach));
    [at, isRubbing] = [to, true];
  }
  return {
    move(next) {
      // A hand that only trembles must not go on to what lay underneath.
      if (distance(at, next) < reach) return;
      if (!isRubbing) rub(at);
      rub(next);
    },
    end() {
      if (!isRubbing) rub(at);
      step.end();
    },
    cancel: step.cancel,
    paint(pen) {
      const middle = session.pointer ?? at;
      const isWet = session.board.water.isAt(middle, edits.SPONGE + reach);
      paintRing(pen, middle, (isWet ? edits.SPONGE : reach) * pen.scale);
    },
  };
}

/** In the order of the toolbar. @type {Record<string, Tool>} */
export const TOOLS = { drag, draw, rope, wall, ball, pin, tie, hinge, motor, cut, erase };

/** The key of each. */
export const KEYS = [...'1234567hm89'];
