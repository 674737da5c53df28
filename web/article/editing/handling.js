/** Lets a mouse, a finger and the keyboard handle an experiment just as they do any other figure. */
import { point } from '../../demo/element/bridge.js';
import { Hand } from '../../demo/input/hand.js';
import { followKeyboard } from '../../demo/input/keyboard.js';
import { followPointer } from '../../demo/input/pointer.js';
import { listenUntil } from '../../demo/view/dom.js';

/** @import { Drawing } from '../../demo/types.js' */

/**
 * Returns the hand, and a function that paints the keyboard's cursor and says whether there is one.
 * @param {object} bench
 * @param {HTMLElement} bench.root
 * @param {import('../../demo/paint/stage.js').Stage} bench.stage
 * @param {() => import('../experiments/types.js').Run | undefined} bench.running
 * @param {() => Drawing} bench.draw
 * @param {() => void} bench.refresh
 * @param {() => void} bench.wake
 */
export function followHands({ running, wake, ...bench }) {
  const world = {
    /** @type {(x: number, y: number) => void} */
    drag: (x, y) => running()?.drag?.(x, y),
    release: () => running()?.release?.(),
  };
  /** As much of a player as a scene with no actions and no past needs. @type {any} */
  const player = {
    run: {},
    /** @type {(x: number, y: number) => boolean} */
    grab: (x, y) => !!running()?.grab?.(x, y),
    takeOver: () => world,
  };
  const hand = new Hand(player, wake);
  const { signal } = new AbortController();
  /** And as much of a view. @type {any} */
  const view = {
    ...bench,
    hand,
    signal,
    scene: { actions: [] },
    listen: listenUntil(signal),
    point: (/** @type {string | null} */ quantity) => point(bench.root, quantity),
  };
  followPointer(view);
  view.listen(bench.stage.canvas, 'pointerleave blur', () => view.point(null));
  return { hand, paintCursor: followKeyboard(view) };
}
