/** The sandbox as it opens, for the site's build. */
import { sandboxScene, WIDTHS } from './scene.js';
import { STARTER_NAMES, starter } from './starters.js';

/** @param {import('../../engine/bare-engine.js').BareEngine} engine */
export const prepareStill = (engine) =>
  sandboxScene(engine, { drawingFor: () => starter(STARTER_NAMES[0], WIDTHS.wide) });
