/** The word as a scene. It needs no DOM, so the site's build takes its still from here. */
import { prepareScene } from '../../demo/own/index.js';
import { HEIGHT, layout } from '../room.js';
import { typeset } from './lettering.js';
import { Sign } from './sign.js';
import strings from './strings.js';

/** @import { Scene } from '../../demo/types.js' */

export const DEFAULT_TEXT = 'Jiggle';
/** In metres. */
const REACH = 0.15;

/**
 * @param {import('../../engine/bare-engine.js').BareEngine} engine
 * @param {object} hooks
 * @param {(part: string) => import('./lettering.js').Glyph} hooks.glyphOf
 * @param {import('../room.js').Room} hooks.room
 * @param {Scene['mount']} [hooks.mount]
 * @returns {import('../../demo/element/loading.js').Loaded}
 */
export function wordScene(engine, { glyphOf, room, mount }) {
  /** @param {unknown} state */
  const signOf = (state) => /** @type {Sign} */ (state);
  /** @param {unknown[]} values */
  const pointOf = (values) => /** @type {[number, number]} */ (values);
  /** @type {Sign} */
  let sign;
  const loaded = prepareScene(
    engine,
    'word',
    {
      view: () => room.view,
      build({ world, params, look }) {
        sign = new Sign(world, typeset(`${params.text}`, glyphOf, room.width, HEIGHT), room, look);
        return sign;
      },
      tick: ({ state }) => signOf(state).tick(),
      actions: {
        loosen: {
          button: false,
          run: ({ state, values }) => signOf(state).loosenAt(...pointOf(values), REACH),
        },
        tickle: {
          button: false,
          run: ({ state, values }) => signOf(state).tickle(...pointOf(values)),
        },
        toss: { button: false, run: ({ state, random }) => signOf(state).toss(random) },
      },
    },
    {
      strings,
      texts: { text: DEFAULT_TEXT },
      tables: { own: false, layout, mount },
    },
  );
  return {
    ...loaded,
    start(values) {
      const run = loaded.start(values);
      const { world } = run;
      const [draw, grab] = [run.draw.bind(run), world.grab.bind(world)];
      run.draw = (blend) => {
        const picture = draw(blend);
        return { ...picture, marks: picture.marks.filter(({ kind }) => kind !== 'pins') };
      };
      world.grab = (x, y) => {
        const body = sign.pieceAt(x, y, REACH);
        if (!body) return false;
        world.act('loosen', x, y);
        // At a letter's edge, its nodes may be out of reach, or its neighbour's mesh in the way.
        const node = 2 * body.nearest(x, y);
        return grab(world.positions[node], world.positions[node + 1]);
      };
      return run;
    },
  };
}
