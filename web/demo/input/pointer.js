/** Mouse and touch. A press that catches nothing is left to the page, which may scroll. */
import { STYLE } from '../../engine/figure.js';
import { marksAt } from '../paint/pick.js';
import { handlesOf } from './hand.js';
import { movedSideways } from './swipe.js';

/** @import { Place } from './hand.js' */

/** In CSS pixels. */
const REACH = { mouse: 7, finger: 24 };
const HOLDABLE = /handles|jelly|discs/;
/** With more discs than this, a finger cannot land without catching one. */
const CROWD = 48;
/** A finger that rests this long is not scrolling. */
const LONG_PRESS_MS = 250;

/**
 * Whether a finger here is more likely to be scrolling than to have aimed at something: among a
 * crowd of discs, or in a hidden box, by which a scene marks a part that is only tapped.
 * @type {(marks: import('../types.js').Mark[], place: Place, reach: number) => boolean}
 */
function mayScroll(marks, { point: [x, y] }, reach) {
  const tapped = marks.some(({ kind, style, numbers: [left, bottom, right, top] }) => {
    return (
      kind === 'boxes' && style & STYLE.HIDDEN && x > left && x < right && y > bottom && y < top
    );
  });
  const discs = marks
    .filter(({ kind }) => kind === 'discs')
    .flatMap(({ numbers }) => [...numbers].filter((radius, i) => i % 3 === 2 && radius > 0));
  const onJelly = marksAt(marks, x, y, reach).some(({ kind }) => kind === 'jelly');
  return tapped || (discs.length > CROWD && !onJelly);
}

/** @param {import('../view/view.js').View} view */
export function followPointer(view) {
  const { stage, hand, listen } = view;
  const { canvas } = stage;
  /** The pointer that is dragging. @type {number | undefined} */
  let owner;
  /** A finger that has not yet shown whether it is scrolling. @type {{ landing: PointerEvent, place: Place, timer: number } | undefined} */
  let undecided;

  /** @type {(event: PointerEvent, place: Place) => number} In metres. */
  const reachOf = ({ pointerType }, { panel }) =>
    REACH[pointerType === 'touch' ? 'finger' : 'mouse'] / stage.pens[panel].scale;

  /** @type {(event: PointerEvent, place?: Place) => void} */
  function hover(event, place) {
    const inPanel = view.draw().marks.filter(({ panel }) => panel === place?.panel);
    const marks = place ? marksAt(inPanel, ...place.point, reachOf(event, place)) : [];
    view.point(marks.find(({ quantity }) => quantity)?.quantity ?? null);
    const holdable = marks.some(({ kind }) => HOLDABLE.test(kind));
    canvas.style.cursor = hand.tool ? 'crosshair' : holdable ? 'grab' : '';
  }

  /** On a small screen a fingertip covers more than the world's own reach. @type {(event: PointerEvent, place: Place) => boolean} */
  function pressNear(event, place) {
    const [x, y] = place.point;
    /** @param {Place} handle */
    const distance = ({ point }) => Math.hypot(point[0] - x, point[1] - y);
    const [nearest] = handlesOf(view.draw())
      .filter((handle) => handle.panel === place.panel && distance(handle) < reachOf(event, place))
      .sort((a, b) => distance(a) - distance(b));
    return !!nearest && hand.press(nearest);
  }

  function end() {
    if (owner === undefined) return;
    owner = undefined;
    hand.lift();
    canvas.style.cursor = '';
  }

  /** @type {(event: PointerEvent, place: Place) => void} */
  function press(event, place) {
    if (!(hand.press(place) || pressNear(event, place))) return;
    owner = event.pointerId;
    if (event.isTrusted) canvas.setPointerCapture(owner);
    if (!hand.tool) canvas.style.cursor = 'grabbing';
  }

  /** @param {boolean} presses */
  function decide(presses) {
    if (!undecided) return;
    const { landing, place, timer } = undecided;
    undecided = undefined;
    clearTimeout(timer);
    if (presses && !view.signal.aborted) press(landing, place);
  }

  listen(canvas, 'pointerdown', (/** @type {PointerEvent} */ event) => {
    if (event.button || (owner !== undefined && hand.place)) return;
    const place = stage.locate(event);
    hover(event, place);
    decide(false);
    if (!place) return;
    const marks = view.draw().marks.filter(({ panel }) => panel === place.panel);
    const grabsByFinger = event.pointerType === 'touch' && !hand.tool;
    if (grabsByFinger && mayScroll(marks, place, reachOf(event, place))) {
      const timer = window.setTimeout(() => decide(true), LONG_PRESS_MS);
      undecided = { landing: event, place, timer };
    } else press(event, place);
  });

  listen(canvas, 'pointermove', (/** @type {PointerEvent} */ event) => {
    if (undecided && movedSideways(undecided.landing, event)) decide(true);
    const dragging = event.pointerId === owner;
    const place = stage.locate(event, dragging ? hand.place?.panel : undefined);
    if (dragging && !event.buttons)
      end(); // it was let go where the page could not see
    else if (dragging && place) hand.move(place);
    else if (owner === undefined && event.pointerType !== 'touch') hover(event, place);
  });

  listen(
    canvas,
    'pointerup pointercancel lostpointercapture',
    (/** @type {PointerEvent} */ event) => {
      decide(event.type === 'pointerup');
      if (event.pointerId === owner) end();
    },
  );

  // These follow pointerdown, so by now it is known whether the finger is dragging.
  listen(canvas, 'touchstart touchmove', (event) => {
    if (owner !== undefined && event.cancelable) event.preventDefault();
  });
  listen(canvas, 'contextmenu', end);
}
