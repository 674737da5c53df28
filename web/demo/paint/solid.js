/** A solid is opaque and matt, with a dark edge and a chiselled bevel that the light rakes. */
import { STYLE } from '../../engine/figure.js';
import { LIGHT_X, LIGHT_Y, ringsOf, WHITE } from './jelly.js';
import { mix } from './theme.js';

/**
 * @import { Mark } from '../types.js'
 * @import { Ring } from './jelly.js'
 * @import { Pen } from './pen.js'
 */

/** The styles of solid_marks.h. */
export const RIGID = {
  FIXED: STYLE.FIXED,
  PART: 1 << 13,
  WELDED: 1 << 14,
  SPRUNG: 1 << 15,
  DRIVEN: 1 << 16,
  FORWARD: 1 << 17,
  BACKWARD: 1 << 18,
  STOPS_FIRST: 1 << 19,
  STOPS_LAST: 1 << 20,
  CLAY: 1 << 21,
};

const BLACK = '#000000';
/** The width of a bevel: as a part of the thickness, and the least and most in CSS pixels. */
const BEVEL = { part: 0.2, least: 1, most: 5 };
/** The opacity of white on a facet that faces the light, and of black on one that faces away. */
const [LIT, SHADED] = [0.45, 0.28];
/** Shades of facet on either side of the face's own. */
const FACET_STEPS = 12;
/** The same light, across a round rim. */
const RIM = ['#ffffff73', '#ffffff00', '#00000047'];
/** CSS pixels between the lines that hatch a pinned solid. */
const HATCH = 7;

/** @type {(pen: Pen, mark: Mark) => string[]} The colours of its face and its edge. */
const shadesOf = (pen, { quantity }) =>
  pen.once(`solid ${quantity}`, () => {
    const { theme } = pen.look;
    const face = mix(theme.body(quantity), theme.dark ? '#8f939c' : '#b0aea8', 0.35);
    return [face, mix(face, BLACK, theme.dark ? 0.72 : 0.6)];
  });

/** A wheel's centre, radius and bore in CSS pixels, and its angle on the screen. @type {(pen: Pen, mark: Mark) => number[]} */
const wheelOf = (pen, { numbers }) => [
  pen.x(numbers[0]),
  pen.y(numbers[1]),
  numbers[2] * pen.scale,
  numbers[4] * pen.scale,
  -numbers[3] / numbers[2],
];

/** @type {(pen: Pen, x: number, y: number, outer: number, inner: number) => void} */
function traceAnnulus(pen, x, y, outer, inner) {
  pen.circle(x, y, outer);
  if (!(inner > 0)) return;
  pen.context.moveTo(x + inner, y);
  pen.context.arc(x, y, inner, 2 * Math.PI, 0, true);
}

/** Starts a path with the edge of one part of a solid. @type {(pen: Pen, mark: Mark) => void} */
export function traceSolid(pen, mark) {
  const { context } = pen;
  if (mark.kind === 'wheel') {
    const [x, y, radius, bore] = wheelOf(pen, mark);
    return traceAnnulus(pen, x, y, radius, bore);
  }
  context.beginPath();
  for (const ring of [mark.numbers, ...(mark.holes ?? [])]) {
    pen.trace(ring);
    context.closePath();
  }
}

/** Each edge's outward normal and its length. @param {Ring} ring */
function edgesOf(ring) {
  const edges = [];
  for (let i = 0; i < ring.length; i += 2) {
    const next = (i + 2) % ring.length;
    const [dx, dy] = [ring[next] - ring[i], ring[next + 1] - ring[i + 1]];
    const length = Math.sqrt(dx * dx + dy * dy) || 1;
    edges.push({ x: ring[i], y: ring[i + 1], nx: -dy / length, ny: dx / length, length });
  }
  return edges;
}

/** @type {(thickness: number) => number} Or 0 if it is too thin to show one. */
function bevelOf(thickness) {
  const width = Math.min(BEVEL.part * thickness, BEVEL.most);
  return width >= BEVEL.least ? width : 0;
}

/** @type {(pen: Pen, mark: Mark) => void} */
function paintFacets(pen, mark) {
  const { context } = pen;
  const rings = ringsOf(pen, mark).map(edgesOf);
  // By the divergence theorem, twice the area is the sum of (p · n) × length.
  let [twiceArea, perimeter] = [0, 0];
  for (const { x, y, nx, ny, length } of rings.flat()) {
    twiceArea += (x * nx + y * ny) * length;
    perimeter += length;
  }
  const width = bevelOf(twiceArea / perimeter);
  if (!width) return;

  /** The corners of the facets of each shade. @type {number[][][]} */
  const shades = [];
  for (const edges of rings) {
    const mitres = edges.map(({ x, y, nx, ny }, i) => {
      const before = edges[(i || edges.length) - 1];
      const depth = width / Math.max(1 + nx * before.nx + ny * before.ny, 0.2);
      return [x - depth * (nx + before.nx), y - depth * (ny + before.ny)];
    });
    edges.forEach(({ x, y, nx, ny }, i) => {
      const next = (i + 1) % edges.length;
      const shade = Math.round((1 + nx * LIGHT_X + ny * LIGHT_Y) * FACET_STEPS);
      shades[shade] ??= [];
      shades[shade].push([x, y, edges[next].x, edges[next].y, ...mitres[next], ...mitres[i]]);
    });
  }
  shades.forEach((facets, shade) => {
    const light = shade / FACET_STEPS - 1;
    context.beginPath();
    for (const facet of facets) {
      context.moveTo(facet[0], facet[1]);
      for (let k = 2; k < 8; k += 2) context.lineTo(facet[k], facet[k + 1]);
    }
    pen.fill(light > 0 ? WHITE : BLACK, light * (light > 0 ? LIT : -SHADED));
  });
}

/** @type {(pen: Pen, mark: Mark) => void} */
function paintRim(pen, mark) {
  const [x, y, radius, bore] = wheelOf(pen, mark);
  const width = bevelOf(radius - bore);
  if (!width) return;
  // The wall of a bore faces the other way.
  for (const edge of bore ? [radius, -bore] : [radius]) {
    const outer = edge > 0 ? radius : bore + width;
    traceAnnulus(pen, x, y, outer, outer - width);
    const [u, v] = [edge * LIGHT_X, edge * LIGHT_Y];
    pen.fillGradient(RIM, x + u, y + v, -2 * u, -2 * v);
  }
}

/** Two dark quarters show a wheel's turn. @type {(pen: Pen, mark: Mark) => void} */
function paintQuarters(pen, mark) {
  const { context } = pen;
  const [x, y, radius, bore, angle] = wheelOf(pen, mark);
  context.beginPath();
  for (const start of [angle, angle + Math.PI]) {
    context.moveTo(x + bore * Math.cos(start), y + bore * Math.sin(start));
    context.arc(x, y, radius, start, start + Math.PI / 2);
    context.arc(x, y, bore, start + Math.PI / 2, start, true);
  }
  pen.fill(BLACK, 0.26);
}

/** As on an engineer's drawing, what is fixed is hatched. The lines turn with it. @type {(pen: Pen, mark: Mark, colour: string) => void} */
function paintHatching(pen, mark, colour) {
  const { context, area } = pen;
  const { kind, numbers } = mark;
  const [x, y] = [pen.x(numbers[0]), pen.y(numbers[1])];
  const turn =
    kind === 'wheel'
      ? wheelOf(pen, mark)[4]
      : Math.atan2(numbers[1] - numbers[3], numbers[2] - numbers[0]);
  const [cos, sin] = [Math.cos(turn - Math.PI / 4), Math.sin(turn - Math.PI / 4)];
  let reach = kind === 'wheel' ? numbers[2] * pen.scale : 0;
  for (let i = 2; kind === 'solid' && i < numbers.length; i += 2)
    reach = Math.max(reach, Math.hypot(pen.x(numbers[i]) - x, pen.y(numbers[i + 1]) - y));

  // Only the lines that cross the picture, since a floor may be far longer.
  const middle = (area.y + area.height / 2 - y) * cos - (area.x + area.width / 2 - x) * sin;
  const seen = Math.hypot(area.width, area.height) / 2;
  const first = HATCH * Math.ceil(Math.max(-reach, middle - seen) / HATCH);
  context.save();
  traceSolid(pen, mark);
  context.clip();
  context.beginPath();
  for (let across = first; across < Math.min(reach, middle + seen); across += HATCH) {
    const [u, v] = [x - across * sin, y + across * cos];
    context.moveTo(u - reach * cos, v - reach * sin);
    context.lineTo(u + reach * cos, v + reach * sin);
  }
  pen.setWidth(0);
  pen.stroke(colour, Math.min(0.4 * pen.look.ratio, 0.8));
  context.restore();
}

/** One of a crowd: no bevel, and an edge of one device pixel, which is far the quickest. @type {(pen: Pen, mark: Mark) => void} */
export function paintFlatSolid(pen, mark) {
  const [face, edge] = shadesOf(pen, mark);
  traceSolid(pen, mark);
  pen.fill(face);
  pen.setWidth(0);
  pen.stroke(edge);
  if (mark.style & RIGID.FIXED) paintHatching(pen, mark, edge);
  else if (mark.kind === 'wheel') paintQuarters(pen, mark);
}

/** @type {(pen: Pen, mark: Mark) => void} */
export function paintSolid(pen, mark) {
  const [face, edge] = shadesOf(pen, mark);
  const isWheel = mark.kind === 'wheel';
  traceSolid(pen, mark);
  pen.fill(face);
  if (mark.style & RIGID.FIXED) paintHatching(pen, mark, edge);
  else if (isWheel) paintQuarters(pen, mark);
  (isWheel ? paintRim : paintFacets)(pen, mark);
  if (!(mark.style & RIGID.PART)) paintSolidEdge(pen, mark);
}

/** The edges of several parts lie under them all, so that only the outside of the whole shows. @type {(pen: Pen, mark: Mark) => void} */
export function paintSolidEdge(pen, mark) {
  traceSolid(pen, mark);
  pen.setWidth(mark.style & RIGID.PART ? 2 : 1);
  pen.stroke(shadesOf(pen, mark)[1]);
}
