/** The lines and rings with which a gesture shows what it will do. */

/**
 * @import { Point } from '../../demo/pictures/polygons.js'
 * @import { Pen } from '../../demo/paint/pen.js'
 */

/** @type {(pen: Pen, line: Point[], width: number, colour: string, alpha?: number) => void} */
export function paintLine(pen, line, width, colour, alpha = 1) {
  pen.context.beginPath();
  pen.trace([line[0], ...line].flat());
  pen.context.lineWidth = width;
  pen.stroke(colour, alpha);
}

/** @type {(pen: Pen, point: Point, radius: number, colour?: string) => void} */
export function paintRing(pen, [x, y], radius, colour = pen.look.theme.ink) {
  pen.circle(pen.x(x), pen.y(y), radius);
  pen.setWidth(5);
  pen.stroke(pen.look.theme.paper, 0.8);
  pen.setWidth(2);
  pen.stroke(colour);
}
