/** The marks that show any world, for a scene that has no drawing in C. */
import { LOOKS, looksOf, STYLE } from '../../engine/figure.js';
import { INNER } from '../../engine/host.js';
import { HUES } from '../paint/quantities.js';
import { paintShape } from '../paint/shape.js';
import { paintObstacle, paintRope, paintTurns } from '../paint/things.js';

/**
 * @import { Body } from '../../engine/jiggle.js'
 * @import { Mark, World } from '../types.js'
 * @import { Frame } from './frames.js'
 */

const JELLY_HUES = ['pink', 'teal', 'orange', 'indigo', 'green', 'purple', 'amber', 'blue'];
const BODY_HUES = { rope: 'brown', cloth: 'teal' };
const DISC_HUE = 'blue';
/** More springs than this are drawn as lines, not as coils. */
const MOST_COILS = 8;
/** The keyboard visits no more free particles than this. */
const MOST_HANDLES = 24;

/** @type {(kind: Mark['kind'], numbers: ArrayLike<number>, quantity?: string | null, more?: Partial<Mark>) => Mark} */
const mark = (kind, numbers, quantity = null, more = {}) => ({
  kind,
  panel: 0,
  style: 0,
  quantity,
  text: null,
  numbers: numbers instanceof Float32Array ? numbers : new Float32Array(numbers),
  ...more,
});

/** The hue of each family of jellies, a family being the pieces of one. @type {WeakMap<World, Map<unknown, string>>} */
const palettes = new WeakMap();

/** A colour that a body's label names, or else the next one for a jelly. @type {(world: World, body: Body) => string} */
function hueOf(world, body) {
  const named = body.label?.split(' ').find((word) => Object.hasOwn(HUES, word));
  if (named) return named;
  if (body.kind !== 'jelly') return BODY_HUES[body.kind];
  const palette = palettes.get(world) ?? new Map();
  palettes.set(world, palette);
  const { family, id } = /** @type {any} */ (body)[INNER];
  const key = family || `${id}`;
  if (!palette.has(key)) palette.set(key, JELLY_HUES[palette.size % JELLY_HUES.length]);
  return palette.get(key);
}

/** The particle by which the keyboard takes each body. @type {WeakMap<Body, number>} */
const grips = new WeakMap();

/** @param {Body} body */
function gripOf(body) {
  if (!grips.has(body)) grips.set(body, body.nearest(...body.centre));
  return /** @type {number} */ (grips.get(body));
}

/**
 * A rope's or a cloth's mark, from the pairs of particles that are still joined.
 * @type {(world: World, body: Body, links: number[], at: (particle: number) => number[]) => Mark}
 */
function strandMark(world, body, links, at) {
  const hue = hueOf(world, body);
  /** @type {number[]} */
  const numbers = [];
  for (let i = 0; i < links.length; i += 2) numbers.push(...at(links[i]), ...at(links[i + 1]), 0);
  if (body.kind === 'cloth') return mark('segments', numbers, hue);
  const radius = body.get('radius');
  return mark('segments', numbers, hue, { paint: (pen, rope) => paintRope(pen, rope, radius) });
}

/** @type {(world: World, frame: Frame) => Mark[]} */
export function worldMarks(world, { positions, angles, outlines }) {
  const { masses, radii, springs } = world;
  const looks = looksOf(world);
  /** @param {number} i */
  const at = (i) => [positions[2 * i], positions[2 * i + 1]];
  /** @type {Body[]} */
  const bodies = [...outlines.keys()].filter(({ kind }) => kind !== 'obstacle');
  const isStrand = bodies.map(({ kind }) => kind !== 'jelly');
  /** Each particle's place in `bodies`, or -1. */
  const owners = new Int32Array(masses.length).fill(-1);
  for (const [i, { first, count }] of bodies.entries()) owners.fill(i, first, first + count);

  /** @type {number[][]} */
  const [rods, strings, elastic, discs, anchors, turns, pins, handles, ...links] = Array.from(
    { length: 8 + bodies.length },
    () => [],
  );
  for (let i = 0; i < looks.springs.length; i++) {
    const a = springs[2 * i];
    const b = springs[2 * i + 1];
    const look = looks.springs[i];
    if (look & LOOKS.IN_BODY) {
      if (isStrand[owners[a]]) links[owners[a]].push(a, b);
    } else {
      const lines = look & LOOKS.SLACK ? strings : look & LOOKS.RIGID ? rods : elastic;
      lines.push(...at(a), ...at(b), 0);
    }
  }
  for (let i = 0; i < masses.length; i++) {
    if (!masses[i]) continue;
    const pinned = looks.particles[i] & LOOKS.PINNED;
    if (pinned) pins.push(...at(i));
    if (owners[i] >= 0 || (pinned && !radii[i])) continue;
    (pinned ? anchors : discs).push(...at(i), radii[i]);
    if (looks.particles[i] & LOOKS.ROLLS) turns.push(...at(i), radii[i], angles[i]);
    if (!pinned && handles.length < 2 * MOST_HANDLES) handles.push(...at(i));
  }

  const coiled = elastic.length <= 5 * MOST_COILS;
  const bounds = world.get('bounds');
  return [
    mark('walls', bounds ?? []),
    ...[...outlines]
      .filter(([{ kind }]) => kind === 'obstacle')
      .map(([, [corners]]) => mark('solid', corners, null, { paint: paintObstacle })),
    // Springs lie under a jelly, and show faintly through it.
    coiled
      ? mark(
          'coils',
          elastic.filter((_, i) => i % 5 < 4),
          'slate',
        )
      : mark('segments', elastic, 'slate'),
    ...bodies.map((body, i) => {
      if (body.kind !== 'jelly') return strandMark(world, body, links[i], at);
      const rings = outlines.get(body) ?? [];
      return mark('jelly', rings[0], hueOf(world, body), {
        paint: (pen, { quantity }) => paintShape(pen, rings, quantity),
      });
    }),
    mark('segments', strings, 'brown'),
    mark('segments', rods, 'slate', { style: STYLE.BOLD }),
    mark('discs', anchors),
    mark('discs', discs, DISC_HUE),
    mark('rings', turns, null, { paint: paintTurns }),
    mark('pins', pins),
    mark('handles', [...bodies.flatMap((body) => at(gripOf(body))), ...handles], null, {
      style: STYLE.HIDDEN,
    }),
    mark('path', looks.grip ?? [], null, { style: STYLE.DASHED | STYLE.FAINT }),
  ];
}
