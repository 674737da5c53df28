/** A picture as a scene. It needs no DOM, so the site's build takes its still from here. */
import { prepareScene } from '../../demo/own/index.js';
import { HEIGHT, layout } from '../room.js';
import { Knife } from './knife.js';
import strings from './strings.js';

/**
 * @import { Picture } from '../../demo/pictures/picture.js'
 * @import { Scene } from '../../demo/types.js'
 */

const SURROUNDINGS = { friction: 0.6, damping: 0.2 };
const MATERIAL = { density: 5, stiffness: 520, viscosity: 2.2, cell: 0.17 };
/** The most that a picture takes of the room, which leaves space to throw it. */
const FILL = { across: 0.66, up: 0.62 };
/** In metres, from its top to the ceiling. */
const HEADROOM = 0.25;

/** Of the whole picture, whatever its margins. @type {(room: number, picture: Picture) => number} */
export const widthIn = (room, { opaque: [left, bottom, right, top], width, height }) =>
  Math.min(
    (FILL.across * room) / (right - left),
    (FILL.up * HEIGHT * width) / (height * (top - bottom)),
  );

/** In the middle of the room, under the ceiling. @type {(picture: Picture, room: number) => ReturnType<Picture['place']>} */
function hang(picture, room) {
  const [left, , right, top] = picture.opaque;
  const width = widthIn(room, picture);
  return picture.place({
    x: (-width * (left + right)) / 2,
    y: HEIGHT - HEADROOM - (top * width * picture.height) / picture.width,
    width,
  });
}

/**
 * @param {import('../../engine/bare-engine.js').BareEngine} engine
 * @param {import('../room.js').Room} room
 * @param {() => Picture} picture
 * @param {Partial<Scene>} tables
 * @returns {import('../../demo/element/loading.js').Loaded}
 */
export function pictureScene(engine, room, picture, tables) {
  /** @param {unknown} state */
  const knifeOf = (state) => /** @type {Knife} */ (state);
  return prepareScene(
    engine,
    'picture',
    {
      view: () => room.view,
      build({ world, look }) {
        for (const [name, value] of Object.entries({ ...SURROUNDINGS, bounds: room.bounds })) {
          world.set(name, value);
        }
        const { shapes, skin } = hang(picture(), room.width);
        for (const shape of shapes) look(world.addJelly({ ...shape, ...MATERIAL }), { skin });
        return new Knife(world);
      },
      draw({ pen, state }) {
        const { stroke } = knifeOf(state);
        if (stroke.length < 2) return;
        pen.path(stroke, { colour: '#ffffff', width: 5 });
        pen.path(stroke, { colour: 'red', width: 2 });
      },
      actions: {
        slice: {
          button: false,
          run({ state, values }) {
            const [x0, y0, x1, y1] = /** @type {number[]} */ (values);
            knifeOf(state).move([x0, y0], [x1, y1]);
          },
        },
        finish: { button: false, run: ({ state }) => knifeOf(state).finish() },
        sheathe: { button: false, run: ({ state }) => void knifeOf(state).drop() },
      },
    },
    { strings, tables: { own: false, layout, ...tables } },
  );
}
