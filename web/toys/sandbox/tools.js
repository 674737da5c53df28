/** The tools: what a press begins, whether by mouse, finger or key, and how it looks meanwhile. */

import { clamp } from '../../demo/paint/pen.js';
import { distance, lengthOf } from '../../demo/pictures/polygons.js';
import * as edits from './edits.js';
import { ROPE } from './materials.js';
import { interpret, TAP } from './mould.js';
import { drawRope, hookOn, looseEndAt } from './ropes.js';

/**
 * @import { Point } from '../../demo/pictures/polygons.js'
 * @import { Pen } from '../../demo/paint/pen.js'
 * @import { View } from '../../demo/view/view.js'
 * @import { Session } from './session.js'
 */

/**
 * @typedef {object} Gesture
 * @property {(point: Point) => void} [move]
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

/** @type {(pen: Pen, line: Point[], width: number, colour: string, alpha?: number) => void} */
function paintLine(pen, line, width, colour, alpha = 1) {
  pen.context.beginPath();
  pen.trace([line[0], ...line].flat());
  pen.context.lineWidth = width;
  pen.stroke(colour, alpha);
}

/** @type {(pen: Pen, point: Point, radius: number, colour?: string) => void} */
export function paintRing(pen, [x, y], radius, colour = pen.look.theme.ink) {
  pen.circle(pen.x(x), pen.y(y), radius);
  pen.setWidth(5);
  pen.stroke(pen.look.theme.paper, 0.8);
  pen.setWidth(2);
  pen.stroke(colour);
}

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

/** Shows what a stroke would become if it ended here. @type {(kind: 'jelly' | 'wall', colour: string) => (pen: Pen, stroke: Point[]) => void} */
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

/** With time stopped nothing can be pulled, so it is put where the hand is. @type {(press: Press, item: import('./board.js').Item) => Gesture} */
function carry({ session, point }, item) {
  const step = session.step();
  const whereIs = () => session.board.nodesOf(item)[0];
  const start = whereIs();
  return {
    move([x, y]) {
      const [u, v] = whereIs();
      step.change((board) =>
        edits.shift(board, item, [start[0] + x - point[0] - u, start[1] + y - point[1] - v]),
      );
    },
    end: step.end,
    cancel: step.cancel,
  };
}

/** Moves the hand as the pointer moves, from the point that it took hold of. @type {(press: Press, grip: Point) => Gesture['move']} */
const pulling =
  ({ view, point }, grip) =>
  ([x, y]) =>
    view.hand.move({ panel: 0, point: [x + grip[0] - point[0], y + grip[1] - point[1]] });

/** A pin comes along, and is pushed in again where it is let go. @type {(press: Press, pin: import('./board.js').Pin) => Gesture} */
function movePin(press, pin) {
  const { view, session } = press;
  const { board } = session;
  const { item, particle } = pin.anchor;
  const mass = board.world.masses[particle];
  const step = session.step();
  step.change(() => {
    board.unpin(pin);
    // The hand's strength goes by the mass that it holds.
    board.world.setParticle(particle, { mass: mass + edits.loadOn(board, item) });
    return true;
  });
  const grip = board.positionOf(particle);
  view.hand.press({ panel: 0, point: grip });
  return {
    move: pulling(press, grip),
    end() {
      view.hand.lift();
      step.change(() => {
        board.world.setParticle(particle, { mass });
        board.pin(pin.anchor);
        return true;
      });
      step.end();
    },
    cancel() {
      view.hand.lift();
      step.cancel();
    },
    paint: (pen) => paintRing(pen, board.positionOf(particle), 3.5),
  };
}

/** Holds what is at a point. @type {Tool} */
function drag(press) {
  const { view, session, point, reach } = press;
  const { hand } = view;
  const { board } = session;
  const pin = edits.pinAt(board, point, reach);
  const item = pin?.anchor.item ?? edits.itemAt(board, point, reach);
  if (!item) return;
  view.owner.wake();
  if (!view.playing) return carry(press, item);
  if (pin) return movePin(press, pin);
  const node = board.positionOf(board.anchorOn(item, point).particle);
  const grip = [point, node].find((at) => hand.press({ panel: 0, point: at }));
  if (!grip) return;
  const mayHook = !looseEndAt(board, item);
  const hook = () => mayHook && looseEndAt(board, item);
  function letGo() {
    hand.lift();
    session.played();
  }
  return {
    move: pulling(press, grip),
    end() {
      if (!hook()) return letGo();
      hand.lift();
      session.edit(() => hookOn(board, item));
    },
    cancel: letGo,
    paint(pen) {
      const end = hook();
      if (end) paintRing(pen, end.at, 9, pen.look.theme.colour('green'));
    },
  };
}

/** @type {Tool} */
function jelly(press) {
  const { view, session, point } = press;
  // Nobody begins a jelly inside another.
  if (edits.itemAt(session.board, point, 0, /jelly|ball/)) return drag({ ...press, reach: 0 });
  const colour = view.theme.body(edits.nextColour(session.board, session.material));
  return stroking(
    press,
    (board, stroke) => edits.drawJelly(board, stroke, session.material),
    previewOf('jelly', colour),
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
    paint: (pen) => paintRing(pen, session.board.positionOf(target.particle), 9),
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
      const from = anchor ? session.board.positionOf(anchor.particle) : point;
      paintLine(pen, [from, to], 2, theme.colour('brown'));
      for (const end of [from, to]) {
        if (edits.itemAt(session.board, end, reach)) paintRing(pen, end, 9, theme.colour('green'));
        else paintRing(pen, end, 3.5);
      }
    },
  };
}

/** A rope is cut as the blade passes, and a jelly when the blade comes out of it. @type {Tool} */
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
      if (!edits.itemAt(session.board, next, 2 * FINEST, /jelly/)) strike();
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
    paint: (pen) => paintRing(pen, session.pointer ?? at, reach * pen.scale),
  };
}

/** In the order of the toolbar and of the keys 1 to 9. @type {Record<string, Tool>} */
export const TOOLS = { drag, jelly, rope, wall, ball, pin, tie, cut, erase };
