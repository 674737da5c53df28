/** Joints, in ink on paper, much as an engineer draws them. None reaches 14 px beyond its points. */
import { clamp } from './pen.js';
import { RIGID } from './solid.js';

/**
 * @import { Mark } from '../types.js'
 * @import { Pen } from './pen.js'
 */

/** The radius of a bolt: as a part of the thickness of what it joins, and the least and most in CSS pixels. */
const BOLT = { part: 0.36, least: 1.6, most: 4.5 };
/** CSS pixels: from a bolt to its motor's arrow, and the length of an arrow's head. */
const [ORBIT, HEAD] = [4, 3.2];
const ZIGZAGS = 8;

/** @type {(pen: Pen, thickness: number) => number} */
const boltOf = (pen, thickness) => clamp(BOLT.part * thickness * pen.scale, BOLT.least, BOLT.most);

/** 1, -1, or 0 for a motor that holds still. @param {number} style */
const wayOf = (style) => (style & RIGID.FORWARD ? 1 : style & RIGID.BACKWARD ? -1 : 0);

/** Starts a path through x, y, x, y, ... in CSS pixels. @type {(pen: Pen, points: number[]) => void} */
function trace({ context }, points) {
  context.beginPath();
  for (let i = 0; i < points.length; i += 2)
    context[i ? 'lineTo' : 'moveTo'](points[i], points[i + 1]);
}

/** A halo of paper lets a line show on any body. @param {Pen} pen */
function strokeOnPaper(pen) {
  pen.context.lineWidth = 2.6;
  pen.stroke(pen.look.theme.paper, 0.7);
  pen.context.lineWidth = 1.1;
  pen.stroke();
}

/** @type {(pen: Pen, radius: number) => void} */
function fillWithPaper(pen, radius) {
  pen.context.closePath();
  pen.fill(pen.look.theme.paper);
  pen.setWidth(radius > 2.5 ? 1.2 : 0);
  pen.stroke();
}

/** The points that end a line at (x, y) with an arrow's head, along a unit vector. @type {(x: number, y: number, dx: number, dy: number) => number[]} */
function headAt(x, y, dx, dy) {
  /** @param {number} side */
  const barb = (side) => [x - HEAD * (dx + side * dy), y - HEAD * (dy - side * dx)];
  return [...barb(0.6), x, y, ...barb(-0.6)];
}

/** Points of a spiral about (x, y), anticlockwise on the screen. @type {(x: number, y: number, radii: number[], angles: number[]) => number[]} */
const spiral = (x, y, [inner, outer], [from, to]) =>
  Array.from({ length: 25 }, (_, i) => {
    const [radius, angle] = [inner + ((outer - inner) * i) / 24, from + ((to - from) * i) / 24];
    return [x + radius * Math.cos(angle), y - radius * Math.sin(angle)];
  }).flat();

/** A bolt, which is square if it welds. It may have a foot, a spiral spring, and a motor's arrow. @type {(pen: Pen, mark: Mark) => void} */
export function paintHinge(pen, { numbers, style }) {
  const [x, y] = [pen.x(numbers[0]), pen.y(numbers[1])];
  const bolt = boltOf(pen, numbers[numbers.length - 1]);
  if (style & RIGID.DRIVEN) {
    const [way, radius] = [wayOf(style), bolt + ORBIT];
    // Three quarters of a turn, open below. A brake has no head.
    const end = Math.PI / 2 + 0.75 * Math.PI * (way || 1);
    const points = spiral(x, y, [radius, radius], [Math.PI - end, end]);
    const heading = end - (way * HEAD) / (2 * radius);
    const along = /** @type {const} */ ([-way * Math.sin(heading), -way * Math.cos(heading)]);
    trace(pen, [...points, ...headAt(points[48], points[49], ...along)]);
    strokeOnPaper(pen);
  } else if (style & RIGID.SPRUNG) {
    trace(pen, spiral(x, y, [bolt, bolt + 1.5 * ORBIT], [0, 3 * Math.PI]));
    strokeOnPaper(pen);
  }
  if (style & RIGID.FIXED) {
    const [half, foot] = [1.5 + bolt, y + 2 + 2 * bolt];
    trace(pen, [x, y, x + half, foot, x - half, foot]);
    fillWithPaper(pen, bolt);
  }
  if (style & RIGID.WELDED) {
    const half = 0.85 * bolt;
    pen.context.beginPath();
    pen.context.rect(x - half, y - half, 2 * half, 2 * half);
  } else pen.circle(x, y, bolt);
  fillWithPaper(pen, bolt);
  if (bolt < 3) return;
  pen.circle(x, y, 0.3 * bolt);
  pen.fill();
}

/** A block on a rail, which has a stop at each limit. It may have a spring, and a motor's arrow. @type {(pen: Pen, mark: Mark) => void} */
export function paintSlider(pen, mark) {
  const { numbers, style } = mark;
  if (style & RIGID.WELDED) return paintHinge(pen, mark);
  const [x, y, x0, y0, x1, y1] = Array.from(numbers, (at, i) => (i % 2 ? pen.y(at) : pen.x(at)));
  const bolt = boltOf(pen, numbers[6]);
  const length = Math.hypot(x1 - x0, y1 - y0) || 1;
  const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
  /** From the block. @type {(along: number, across: number) => number[]} */
  const at = (along, across) => [x + along * dx - across * dy, y + along * dy + across * dx];
  const [first, last] = [(x0 - x) * dx + (y0 - y) * dy, (x1 - x) * dx + (y1 - y) * dy];
  const wide = bolt + 1;
  /** @type {(along: number, stops: number) => number[]} */
  const endAt = (along, stops) =>
    (stops ? [0, wide, -wide, 0] : [0]).flatMap((across) => at(along, across));

  const spring = Array.from({ length: style & RIGID.SPRUNG ? ZIGZAGS : 0 }, (_, i) =>
    at((last * (i + 0.5)) / ZIGZAGS, i % 2 ? wide : -wide),
  );
  trace(pen, [
    ...endAt(first, style & RIGID.STOPS_FIRST),
    ...at(0, 0),
    ...spring.flat(),
    ...endAt(last, style & RIGID.STOPS_LAST),
  ]);
  strokeOnPaper(pen);
  if (style & RIGID.DRIVEN) {
    const way = wayOf(style);
    const [tipX, tipY] = at((way || 1) * 6, bolt + ORBIT);
    const tail = at((way || 1) * -6, bolt + ORBIT);
    trace(pen, [...tail, tipX, tipY, ...headAt(tipX, tipY, way * dx, way * dy)]);
    strokeOnPaper(pen);
  }
  const [long, half] = [0.9 * bolt, 0.65 * bolt];
  trace(pen, [...at(long, half), ...at(-long, half), ...at(-long, -half), ...at(long, -half)]);
  fillWithPaper(pen, bolt);
}
