// What the tests of the sandbox's boards share.
import { load } from '../../dist/lib/jiggle.js';
import { Board } from '../../web/toys/sandbox/board.js';
import { decode, encode } from '../../web/toys/sandbox/drawing.js';
import * as edits from '../../web/toys/sandbox/edits.js';
import { starter } from '../../web/toys/sandbox/starters.js';

const engine = await load();
export const open = (drawing = starter('empty', 6)) => new Board(engine.world(), drawing);
export const reopened = (board) => open(decode(encode(board.drawing)));
export const all = (board, kind) => board.items.filter(({ thing }) => thing.kind === kind);
export const census = ({ items, pins, ties }) =>
  `${items.map(({ thing }) => thing.kind).sort()}; ${pins.length} pins; ${ties.length} ties`;

export function pinAt(board, point, reach) {
  const target = edits.pinTargetAt(board, point, reach);
  if (target) edits.togglePin(board, target);
}

export function run(board, ticks) {
  for (let i = 0; i < ticks; i++) {
    board.tick();
    board.world.step();
  }
  return board;
}
