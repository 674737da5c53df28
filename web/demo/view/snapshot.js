/** Save picture: the figure as it stands, as a PNG file. */

import { makePens, paintDrawing } from '../paint/painter.js';
import { make } from './dom.js';

/** The file's width in pixels: what sites ask for in a link's preview. */
const WIDTH = 1200;
/** It is painted as if this many CSS pixels wide, so that it is the same from a phone. */
const SHOWN_WIDTH = 600;

/** @param {import('./view.js').View} view */
export function savePicture(view) {
  const { scene, theme, translate, stage } = view;
  const ratio = WIDTH / SHOWN_WIDTH;
  const height = Math.round((SHOWN_WIDTH * stage.canvas.height) / stage.canvas.width);
  const canvas = make('canvas', { width: WIDTH, height: ratio * height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.scale(ratio, ratio);
  const drawing = view.draw();
  const look = { theme, translate, width: SHOWN_WIDTH, height, ratio };
  paintDrawing(makePens(context, scene, drawing.view, look), scene, drawing);
  // The paper goes in last, since a jelly's gloss keeps to what is already painted.
  Object.assign(context, {
    globalCompositeOperation: 'destination-over',
    globalAlpha: 1,
    fillStyle: theme.paper,
  });
  context.fillRect(0, 0, SHOWN_WIDTH, height);
  make('a', { href: canvas.toDataURL(), download: `${scene.name}.png` }).click();
}
