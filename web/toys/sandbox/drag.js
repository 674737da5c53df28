/** The Drag tool, which throws things, places them while paused, stirs water, and moves pins and taps. */
import { distance } from '../../demo/pictures/polygons.js';
import { isGrounded } from './assemblies.js';
import * as edits from './edits.js';
import { hingeAt } from './hinges.js';
import { shift } from './placing.js';
import { paintRing } from './previews.js';
import { hookOn, looseEndAt } from './ropes.js';

/**
 * @import { Point } from '../../demo/pictures/polygons.js'
 * @import { Anchor, Board } from './board.js'
 * @import { Gesture, Press, Tool } from './tools.js'
 * @typedef {{ anchor: Anchor, pull: () => void, push: () => void }} Fixture
 */

/** With time stopped nothing can be pulled, so it is put where the hand is. @type {(press: Press, item: import('./board.js').Item) => Gesture} */
function carry({ session, point }, item) {
  const step = session.step();
  const whereIs = () => session.board.footprintOf(item).edges[0][0];
  const start = whereIs();
  return {
    move([x, y]) {
      const [u, v] = whereIs();
      step.change((board) =>
        shift(board, item, [start[0] + x - point[0] - u, start[1] + y - point[1] - v]),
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

/** The hand's strength goes by the mass that it holds. Returns what takes the load off again. @type {(board: Board, anchor: Anchor) => () => void} */
function addLoad(board, { item, particle }) {
  const [{ world }, { handle }, load] = [board, item, edits.loadOn(board, item)];
  const [own, density] = item.stone
    ? [handle.mass, handle.get('density')]
    : [world.masses[particle]];
  /** @param {number} mass */
  const weigh = (mass) =>
    item.stone
      ? handle.set('density', density * (mass / own))
      : world.setParticle(particle, { mass });
  weigh(own + load);
  return () => weigh(own);
}

/** The pin at a point, or the hinge to the board. @type {(board: Board, point: Point, reach: number) => Fixture | undefined} */
function fixtureAt(board, point, reach) {
  const pin = edits.pinAt(board, point, reach);
  if (pin)
    return { anchor: pin.anchor, pull: () => board.unpin(pin), push: () => board.pin(pin.anchor) };
  const hinge = hingeAt(board, point, reach, isGrounded);
  return (
    hinge && {
      anchor: hinge.anchor,
      pull: () => board.unhinge(hinge),
      push: () => board.hinge(hinge.anchor, undefined, hinge.drive),
    }
  );
}

/** It comes along, and is pushed in again where it is let go. @type {(press: Press, fixture: Fixture) => Gesture} */
function moveFixture(press, { anchor, pull, push }) {
  const { view, session } = press;
  const { board } = session;
  let unload = () => {};
  const step = session.step();
  step.change(() => {
    pull();
    unload = addLoad(board, anchor);
    return true;
  });
  const grip = board.whereIs(anchor);
  view.hand.press({ panel: 0, point: grip });
  return {
    move: pulling(press, grip),
    end() {
      view.hand.lift();
      step.change(() => {
        unload();
        push();
        return true;
      });
      step.end();
    },
    cancel() {
      view.hand.lift();
      step.cancel();
    },
    paint: (pen) => paintRing(pen, board.whereIs(anchor), 3.5),
  };
}

/** A tap comes along with the hand. One that is only touched is turned off or on. @type {Tool} */
export function handleTap({ session, point, reach }) {
  const { water } = session.board;
  const tap = water.tapAt(point, reach);
  if (!tap) return;
  const [step, from] = [session.step(), tap.at];
  /** @param {Partial<typeof tap>} change */
  const alter = (change) => step.change(() => !!Object.assign(tap, change));
  return {
    move([x, y]) {
      if (tap.at === from && distance(point, [x, y]) < reach / 2) return;
      alter({ at: water.placeForTap([from[0] + x - point[0], from[1] + y - point[1]]) });
    },
    end() {
      if (tap.at === from) alter({ isOn: !tap.isOn });
      step.end();
    },
    cancel: step.cancel,
  };
}

/** @type {Tool} */
function stir(press) {
  const { view, session, point } = press;
  if (!view.playing || !session.board.water.isAt(point)) return;
  if (!view.hand.press({ panel: 0, point })) return;
  view.owner.wake();
  session.linger(0);
  function letGo() {
    view.hand.lift();
    session.played();
  }
  return { move: pulling(press, point), end: letGo, cancel: letGo };
}

/** Holds what is at a point. @type {Tool} */
export function drag(press) {
  const { view, session, point, reach } = press;
  const { hand } = view;
  const { board } = session;
  if (board.water.tapAt(point, reach)) return handleTap(press);
  const fixture = fixtureAt(board, point, reach);
  const item = fixture?.anchor.item ?? edits.itemAt(board, point, reach);
  if (!item) return stir(press);
  view.owner.wake();
  session.linger(0);
  if (!view.playing) return carry(press, item);
  if (fixture) return moveFixture(press, fixture);
  const node = board.whereIs(board.anchorOn(item, point));
  // Beside a thing that floats, the engine would take hold of the water.
  const grips = board.water.isAt(point) ? [node, point] : [point, node];
  const grip = grips.find((at) => hand.press({ panel: 0, point: at }));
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
