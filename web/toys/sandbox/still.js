/** The sandbox as it opens, for the site's build. */
import { Board } from './board.js';
import { sandboxScene, WIDTHS } from './scene.js';
import { STARTER_NAMES, starter } from './starters.js';

/** @param {import('../../engine/bare-engine.js').BareEngine} engine */
export const prepareStill = (engine) =>
  sandboxScene(engine, {
    boardFor: (world) => new Board(world, starter(STARTER_NAMES[0], WIDTHS.wide)),
  });
