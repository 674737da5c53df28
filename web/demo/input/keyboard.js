/** Keys, which a figure takes only while it has the focus. */

import { clamp } from '../paint/pen.js';
import { actionsOf } from '../play/player.js';
import { handlesOf } from './hand.js';

/** @import { Place } from './hand.js' */
/** @import { Drawing } from '../types.js' */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** CSS pixels for each press of an arrow key. */
const STRIDE = { plain: 10, shifted: 2 };

/** Whether the control that has the focus does something with this key. @param {KeyboardEvent} event */
function controlUses({ target, key }) {
  const control = /** @type {Element} */ (target);
  if (control.matches('[type=range], [type=radio]')) return /^(Arrow|Page|Home|End)/.test(key);
  return !control.matches('button, [type=checkbox]') || key === ' ' || key === 'Enter';
}

/**
 * Returns a function that paints the keyboard's cursor, and says whether there is one.
 * @param {import('../view/view.js').View} view
 * @returns {(drawing: Drawing) => boolean}
 */
export function followKeyboard(view) {
  const { stage, hand, listen, scene } = view;
  const { canvas } = stage;
  const actions = actionsOf(scene);
  /** After a click the arrow keys still scroll the page. */
  let engaged = false;
  let chosen = 0;
  /** Where the cursor is, when it is on no handle. @type {Place | undefined} */
  let roaming;

  /** Whether the press lasts only for as long as Space is down. */
  let tapping = false;

  /** @type {(drawing: Drawing) => Place} */
  function cursor(drawing) {
    const [left, bottom, right, top] = drawing.view;
    /** @type {Place} */
    const middle = { panel: 0, point: [(left + right) / 2, (bottom + top) / 2] };
    return hand.place ?? roaming ?? (hand.points ? middle : (handle(drawing) ?? middle));
  }

  /** @param {Drawing} drawing */
  function handle(drawing) {
    const handles = handlesOf(drawing);
    return handles.at(chosen % handles.length);
  }

  /** @type {(place: Place, direction: number[], stride: number) => Place} */
  function moved({ panel, point }, [across, down], stride) {
    const pen = stage.pens[panel];
    const { x, y, width, height } = pen.area;
    const u = clamp(pen.x(point[0]) + across * stride, x, x + width);
    const v = clamp(pen.y(point[1]) + down * stride, y, y + height);
    return { panel, point: pen.toWorld(u, v) };
  }

  /** Returns whether the key was one for dragging. @param {KeyboardEvent} event */
  function steer({ key, shiftKey, repeat }) {
    const place = cursor(view.draw());
    if (key === 'Enter' || (engaged && key === ' ')) {
      engaged = true;
      if (repeat) return true;
      roaming = hand.tool || hand.points ? place : undefined;
      tapping = hand.points && key === ' ';
      if (hand.place) hand.lift();
      else hand.press(place);
    } else if (engaged && ARROWS[key]) {
      const next = moved(place, ARROWS[key], shiftKey ? STRIDE.shifted : STRIDE.plain);
      const holding = hand.place || (!hand.tool && !hand.points && hand.press(place));
      roaming = holding && !hand.points ? undefined : next;
      if (holding) hand.move(next);
      else hand.hover(next);
    } else if (engaged && /^n$/i.test(key)) {
      hand.lift(true);
      chosen++;
      const next = handle(view.draw());
      roaming = hand.points ? next : undefined;
      if (next) hand.hover(next);
      view.point(next?.quantity ?? null);
    } else if (key === 'Escape' && hand.place) {
      hand.lift(true);
    } else {
      return false;
    }
    return true;
  }

  listen(view.root, 'keydown keyup', (/** @type {KeyboardEvent} */ event) => {
    const down = event.type === 'keydown';
    if (down && (event.ctrlKey || event.metaKey || event.altKey)) return;
    const action = actions.find(({ keys }) => keys.includes(event.code));
    if (event.target !== canvas) {
      if (!action || !down || controlUses(event)) return;
      canvas.focus({ preventScroll: true });
    }
    // While something is held, the arrow keys drag it.
    if (tapping && !down && event.key === ' ') {
      tapping = false;
      hand.lift();
    } else if (action && !(down && engaged && hand.place)) {
      if (action.trigger === 'hold') hand.hold(action.name, event.code, down);
      else if (down && !event.repeat) hand.tap(action.name);
    } else if (!(down && stage.pens.length && steer(event))) return;
    event.preventDefault();
    event.stopPropagation();
    view.refresh();
  });

  listen(canvas, 'focus pointerdown blur', ({ type }) => {
    engaged = type === 'focus' && canvas.matches(':focus-visible');
    if (type === 'blur') hand.letGo();
    view.refresh();
  });

  const played = actions.some(({ keys }) => keys.length);
  // A control that was worked by pointer has no use for the keys, so the game gets them back.
  listen(view.root, 'pointerup', ({ target }) => {
    const control = /** @type {Element} */ (target).closest('button, [type=range]');
    if (played && control) canvas.focus({ preventScroll: true });
  });
  const aimed = hand.points && !actions.some(({ keys }) => keys.some((key) => key in ARROWS));
  return (drawing) => {
    if (!engaged || !stage.pens.length || (played && !aimed && !hand.place)) return false;
    const { panel, point } = cursor(drawing);
    const pen = stage.pens[panel];
    pen.opacity = 1;
    pen.circle(pen.x(point[0]), pen.y(point[1]), hand.place ? 8 : 14);
    pen.setWidth(5);
    pen.stroke(pen.look.theme.paper);
    pen.setWidth(2);
    pen.stroke(pen.look.theme.ink);
    return true;
  };
}
