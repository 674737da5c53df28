/** A dotted heart in the empty part of the opening world, until the reader has made something. */
import { distance } from '../../demo/pictures/polygons.js';
import { nextColour } from './edits.js';

/** @import { Point } from '../../demo/pictures/polygons.js' */

/** In metres. */
const SIZE = 0.72;
const POINTS = 64;
/** About its own middle. */
const HEART = Array.from({ length: POINTS + 1 }, (_, i) => {
  const t = (2 * Math.PI * i) / POINTS;
  const up = 13 * Math.cos(t) - 5 * Math.cos(2 * t) - 2 * Math.cos(3 * t) - Math.cos(4 * t);
  return [SIZE * Math.sin(t) ** 3, (SIZE * up) / 16];
}).flat();

/** @type {(view: import('../../demo/view/view.js').View, session: import('./session.js').Session) => void} */
export function addInvitation(view, session) {
  const { stage, translate } = view;
  const isShown = () =>
    !session.home && !session.desk.past.length && /drag|draw/.test(session.tool);
  /** @returns {Point} */
  const centre = () => [0.5 * session.board.bounds[0] + 0.02, 2.85];

  view.painters.push(() => {
    const [pen] = stage.pens;
    if (!pen || !isShown()) return;
    const { context, look } = pen;
    const [x, y] = centre();
    const { board, material } = session;
    const hue = nextColour(board, material);
    context.save();
    // Behind whatever is thrown across it.
    context.globalCompositeOperation = 'destination-over';
    pen.opacity = 1;
    context.lineCap = 'round';
    context.lineWidth = 3;
    context.setLineDash([0, 8]);
    context.beginPath();
    pen.trace(HEART.map((at, i) => at + (i % 2 ? y : x)));
    pen.stroke(look.theme.body(hue), 0.8);
    const words = translate(session.tool === 'drag' ? 'sandbox.tapHere' : 'sandbox.drawHere');
    context.font = `600 ${Math.max(0.13 * pen.scale, 12)}px ${look.theme.font}`;
    context.textAlign = 'center';
    context.globalAlpha = 1;
    context.fillStyle = look.theme.colour(hue);
    context.fillText(words, pen.x(x), pen.y(y));
    context.restore();
  });

  // A swipe has to scroll the page, but a tap can pick up the pen.
  view.listen(stage.canvas, 'click', (/** @type {MouseEvent} */ event) => {
    const point = stage.locate(event)?.point;
    if (!isShown() || !point || distance(point, centre()) > 1.2 * SIZE) return;
    session.tool = 'draw';
    view.refresh();
  });
}
