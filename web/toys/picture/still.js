/** The picture for the site's build: the cat at rest, as one image, which is far smaller than a skin. */
import { prepareScene } from '../../demo/own/index.js';
import { pictureOfSvg } from '../../demo/pictures/still.js';
import { layout, Room } from '../room.js';
import { PATHS, SIDE } from './cat.js';
import { widthIn } from './scene.js';
import strings from './strings.js';

/** @param {import('../../engine/bare-engine.js').BareEngine} engine */
export async function prepareStill(engine) {
  const paths = PATHS.map(([path, colour, width]) => {
    const paint = width ? `stroke="${colour}" stroke-width="${width}"` : `fill="${colour}"`;
    return `<path d="${path}" ${paint}/>`;
  });
  const style = 'fill="none" stroke-linecap="round" stroke-linejoin="round"';
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${SIDE} ${SIDE}" ${style}>${paths.join('')}</svg>`;
  const cat = await pictureOfSvg(svg, 'cat');
  const room = new Room(0);
  const width = widthIn(room.width, cat);
  const [left, bottom, right] = cat.opaque;
  const [x, y] = [(left + right) / 2, bottom].map((part) => (0.5 - part) * width);
  /** @type {import('../../demo/own/scene.js').Definition} */
  const definition = {
    view: room.view,
    build: ({ world }) => world.set('bounds', room.bounds),
    draw: ({ pen }) => pen.image(cat, x, y, { width }),
  };
  return prepareScene(engine, 'picture', definition, { strings, tables: { own: false, layout } });
}
