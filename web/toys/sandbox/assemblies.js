/** What hinges join into one. */

/** @import { Board, Hinge, Item } from './board.js' */

/** @param {Hinge} hinge */
export const isGrounded = ({ other }) => !other;

/** @param {Hinge} hinge */
export const isFixed = ({ drive }) => drive === 'fixed';

/** @param {Hinge} hinge */
export const isDriven = ({ drive }) => drive === 'clockwise' || drive === 'anticlockwise';

/** @type {(board: Board, items: Item[]) => Hinge[]} */
export const hingesOf = ({ hinges }, items) =>
  hinges.filter(({ anchor, other }) =>
    items.some((item) => item === anchor.item || item === other),
  );

/**
 * An item, and all that is joined to it, directly or through others.
 * @type {(board: Board, item: Item, counts?: (hinge: Hinge) => boolean) => Item[]}
 */
export function assemblyOf(board, item, counts = () => true) {
  const reached = new Set([item]);
  // The loop also visits what it adds.
  for (const one of reached) {
    for (const { anchor, other } of hingesOf(board, [one]).filter(counts)) {
      reached.add(anchor.item).add(other ?? one);
    }
  }
  return [...reached];
}

/** Whether any of some items is pinned or hinged to the board. @type {(board: Board, items: Item[]) => boolean} */
export const isHeld = (board, items) =>
  hingesOf(board, items).some(isGrounded) ||
  board.pins.some(({ anchor }) => items.includes(anchor.item));
