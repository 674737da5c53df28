/** Mouse, finger and keys on the sandbox's picture, in place of the element's own dragging. */
import { watchScreen } from '../../demo/element/host-page.js';
import { clamp } from '../../demo/paint/pen.js';
import { itemAt, pinAt } from './edits.js';
import { paintRing } from './previews.js';
import { restingTool } from './session.js';
import { heldByPen, KEYS, PATIENCE, TOOLS } from './tools.js';

/**
 * @import { Point } from '../../demo/pictures/polygons.js'
 * @import { Gesture } from './tools.js'
 */

// In CSS pixels.
const REACH = { mouse: 9, finger: 16 };
const STRIDE = { plain: 14, shifted: 3 };
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** Metres that a stroke may stray off the board. */
const STRAY = 1;
/** For these one press of Enter is the whole gesture. */
const TAPPED = /ball|pin|hinge|erase/;

/**
 * A key's letter. A layout of another script has none, and goes by the key's place. With Shift,
 * Arabic has signs there.
 * @param {KeyboardEvent} event
 */
function latinLetterOf({ key, code, shiftKey }) {
  const isLatin = (shiftKey ? /^[a-z:]$/i : /^[ -~]$/).test(key);
  return (isLatin ? key : code.replace(/^Key/, '')).toLowerCase();
}

/** Where N takes the cursor: to each thing, each tap, and the water. @type {(board: import('./board.js').Board) => Point[]} */
const placesOn = (board) => [
  ...board.items.map((item) => {
    if ('pose' in item.thing) return board.whereIs(board.anchorOn(item, item.handle.centre));
    const { edges } = board.footprintOf(item);
    return edges[edges.length >> 1][0];
  }),
  ...board.water.places,
];

/**
 * @param {import('../../demo/view/view.js').View} view
 * @param {import('./session.js').Session} session
 */
export function followInput(view, session) {
  const { stage, signal } = view;
  const { canvas } = stage;
  /** @type {Gesture | undefined} */
  let gesture;
  /** The pointer that makes it. @type {number | undefined} */
  let owner;
  /** The keyboard's cursor, while the keys are steering. @type {Point | undefined} */
  let cursor;
  let chosen = -1;

  /** @param {number} pixels */
  const metres = (pixels) => pixels / (stage.pens[0]?.scale ?? 1);

  /** @type {(point: Point, margin?: number) => Point} */
  function onBoard([x, y], margin = 0) {
    const [left, bottom, right, top] = session.board.bounds;
    return [clamp(x, left - margin, right + margin), clamp(y, bottom - margin, top + margin)];
  }

  /** @type {(point: Point, reach: number) => void} */
  function press(point, reach) {
    session.notify();
    gesture = TOOLS[session.tool]({ view, session, point, reach: metres(reach) });
    if (gesture) session.linger(PATIENCE.during);
  }

  /** @param {'end' | 'cancel'} how */
  function finish(how) {
    const ending = gesture;
    gesture = owner = undefined;
    ending?.[how]?.();
    if (ending) session.linger(PATIENCE.after);
    view.refresh();
  }
  session.interrupt = () => finish('cancel');
  session.abandon = () => {
    gesture = owner = view.hand.place = undefined;
  };

  /** Takes some of the canvas's events before the element's listeners can. @type {<E extends Event>(types: string, listener: (event: E) => unknown) => void} */
  function intercept(types, listener) {
    for (const type of types.split(' ')) {
      view.root.addEventListener(
        type,
        (event) => {
          if (event.target !== canvas || listener(/** @type {any} */ (event)) === false) return;
          event.stopPropagation();
          view.refresh();
        },
        { capture: true, signal },
      );
    }
  }

  /** @param {PointerEvent} event */
  function locate(event) {
    const place = stage.locate(event, 0);
    if (place) session.pointer = onBoard(place.point);
    return place && onBoard(place.point, STRAY);
  }

  /** @param {Point} point */
  function showCursor(point) {
    const { board, tool } = session;
    const reach = metres(REACH.mouse);
    const tap = board.water.tapAt(point, reach);
    const holds =
      tool === 'drag'
        ? tap ||
          itemAt(board, point, reach) ||
          pinAt(board, point, reach) ||
          board.water.isAt(point)
        : tool === 'draw' && (tap || heldByPen(session, point));
    const free = tool === 'drag' ? '' : 'crosshair';
    canvas.style.cursor = view.hand.place ? 'grabbing' : holds && !gesture ? 'grab' : free;
  }

  intercept('pointerdown', (/** @type {PointerEvent} */ event) => {
    cursor = undefined;
    // A second finger means a pinch or a scroll.
    if (gesture || !event.isPrimary) return finish('cancel');
    const point = locate(event);
    if (event.button || !point) return;
    press(onBoard(point), event.pointerType === 'touch' ? REACH.finger : REACH.mouse);
    if (!gesture) return;
    owner = event.pointerId;
    if (event.isTrusted) canvas.setPointerCapture(owner);
    showCursor(point);
  });

  intercept('pointermove', (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== owner) {
      const point = !gesture && event.pointerType !== 'touch' && locate(event);
      if (point) showCursor(point);
    } else if (event.buttons) {
      // A quick hand moves several times in a frame, which matters only to a stroke.
      const moves = view.hand.place ? [] : (event.getCoalescedEvents?.() ?? []);
      for (const move of [...moves.slice(0, -1), event]) {
        const point = locate(move);
        if (point) gesture?.move?.(onBoard(point), point);
      }
    } else finish('end'); // it was let go where the page could not see
  });

  intercept('pointerup pointercancel lostpointercapture', (/** @type {PointerEvent} */ event) => {
    if (event.pointerId === owner) finish(event.type === 'pointerup' ? 'end' : 'cancel');
    return false;
  });
  view.listen(canvas, 'pointerleave', () => {
    session.pointer = cursor;
    view.refresh();
  });
  // With a drawing tool the style sheet leaves only two fingers to the page. The moves of one must
  // still be cancelled, or Chromium flings on unseen, and spends the next tap on stopping that.
  view.listen(canvas, 'touchstart touchmove', (event) => {
    const isOurs = event.type === 'touchmove' ? session.tool !== 'pin' : session.tool === 'drag';
    if (gesture && isOurs && event.cancelable) event.preventDefault();
  });
  view.listen(canvas, 'contextmenu', (event) => gesture && event.preventDefault());
  view.listen(window, 'blur', session.interrupt);
  signal.addEventListener('abort', session.interrupt);
  watchScreen(canvas, '0px', signal, (onScreen) => {
    if (onScreen || restingTool() !== 'drag') return;
    session.tool = 'drag';
    view.refresh();
  });

  /** @returns {Point} */
  const middle = () => [0, 0.6 * session.board.bounds[3]];

  /** Returns whether the key was one for the picture. @param {KeyboardEvent} event */
  function steer(event) {
    const { key, code, shiftKey, repeat } = event;
    const { board } = session;
    const name = +key ? key : (/^Digit(\d)/.exec(code)?.[1] ?? latinLetterOf(event));
    const tool = Object.keys(TOOLS)[KEYS.indexOf(name)];
    if (key === 'Escape' && gesture) finish('cancel');
    else if (tool) session.pick(tool);
    else if (key === 'Enter' && !cursor) cursor = middle();
    else if (!cursor) return false;
    else if (key === 'Enter' || key === ' ') {
      if (repeat) return true;
      const wasDown = gesture;
      if (!wasDown) press(cursor, REACH.finger);
      if (wasDown || TAPPED.test(session.tool)) finish('end');
    } else if (ARROWS[key]) {
      const stride = metres(shiftKey ? STRIDE.shifted : STRIDE.plain);
      cursor = onBoard([cursor[0] + stride * ARROWS[key][0], cursor[1] + stride * ARROWS[key][1]]);
      gesture?.move?.(cursor);
    } else if (latinLetterOf(event) === 'n' && !board.isEmpty) {
      const places = placesOn(board);
      cursor = places[++chosen % places.length];
      gesture?.move?.(cursor);
    } else return false;
    session.pointer = cursor ?? session.pointer;
    return true;
  }

  intercept('keydown', (/** @type {KeyboardEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !steer(event)) return false;
    event.preventDefault();
  });
  intercept('focus blur', ({ type }) => {
    if (type === 'blur') finish('cancel');
    cursor = type === 'focus' && canvas.matches(':focus-visible') ? middle() : undefined;
  });
  view.listen(view.root, 'keydown', (/** @type {KeyboardEvent} */ event) => {
    const key = latinLetterOf(event);
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !/^[zy]$/.test(key)) return;
    event.preventDefault();
    if (key === 'y' || event.shiftKey) session.redo();
    else session.undo();
  });

  view.painters.push(() => {
    const [pen] = stage.pens;
    view.steering = !!cursor;
    if (!pen) return;
    pen.opacity = 1;
    Object.assign(pen.context, { lineCap: 'round', lineJoin: 'round' });
    gesture?.paint?.(pen);
    if (cursor) paintRing(pen, cursor, gesture ? 6 : 12);
  });
}
