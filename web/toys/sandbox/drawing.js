/** A drawing as text. docs/drawing.md defines the format, which every release must still read. */
import { strFromU8, strToU8, unzlibSync, zlibSync } from 'fflate';
import { MOST_TERMS } from './bend.js';

/** @import { Point, Pose, Shape } from '../../demo/pictures/polygons.js' */

/**
 * @typedef {object} Jelly
 * @property {'jelly'} kind
 * @property {Material} material
 * @property {string} colour
 * @property {Pose} pose
 * @property {Shape} shape At rest, in its own frame.
 * @property {number} [size] For a piece, that of the jelly that it was cut from, whose stuff it is.
 * @property {Point[]} [bend] How it is squashed at this moment.
 */
/**
 * @typedef {{ kind: 'rope' | 'wall', points: Point[] }} Line
 * @typedef {{ kind: 'ball', centre: Point, radius: number }} Ball One of radius 0 is a nail.
 * @typedef {{ kind: 'stone', pose: Pose, radius: number, shape: Shape }} Stone A wheel has a radius and no rings, and any other a radius of 0.
 * @typedef {Jelly | Line | Ball | Stone} Thing
 * @typedef {{ thing: number, at: Point }} Spot On a jelly or a stone, `at` is in its own frame.
 * @typedef {{ at: Point, isOn: boolean }} Tap
 * @typedef {typeof DRIVES[number]} Drive
 * @typedef {typeof MATERIALS[number]} Material
 */
/**
 * @typedef {object} Drawing
 * @property {number} width
 * @property {number} height
 * @property {Thing[]} things
 * @property {(Spot & { place: Point })[]} pins
 * @property {{ ends: Spot[], length: number }[]} ties
 * @property {(Spot & { other?: number, drive: Drive })[]} [hinges] With no other thing, to the board.
 * @property {Tap[]} [taps]
 * @property {number[]} [water] The squares that hold a drop, in order. They count along each row, from the bottom left.
 */

const VERSION = 2;
/** Every length is a whole number of these metres, and every angle of these radians. */
export const UNIT = 0.005;
/** Metres across a square of the board, which holds one drop of water. */
export const SQUARE = 0.07;

// The text holds places in these lists, so they may only grow at their ends.
export const KINDS = /** @type {const} */ (['jelly', 'rope', 'wall', 'ball', 'stone']);
export const MATERIALS = /** @type {const} */ (['soft', 'firm', 'gooey', 'clay']);
const DRIVES = /** @type {const} */ (['free', 'fixed', 'clockwise', 'anticlockwise']);
const COLOURS = ['pink', 'orange', 'amber', 'blue', 'indigo', 'purple', 'green', 'teal', 'brown'];

export const LIMITS = {
  characters: 65536,
  bytes: 32768,
  things: 120,
  fasteners: 240,
  points: 1024,
  rings: 64,
  metres: 12,
  wheel: 2,
  drops: 1500,
  taps: 8,
};
/** What version 1 has: the metres of its widest board, and its materials and colours. */
const AT_FIRST = { width: 8, materials: MATERIALS.slice(0, 3), colours: COLOURS.slice(0, 8) };

/** As many as fit on a board. @type {(width: number, height: number) => { columns: number, rows: number }} */
export function squaresOn(width, height) {
  const [columns, rows] = [width, height].map((side) =>
    Math.floor(Math.round(side / UNIT) / Math.round(SQUARE / UNIT)),
  );
  return { columns, rows };
}

/** Why a drawing is refused. */
export class DrawingError extends Error {
  /**
   * @param {'foreign' | 'newer' | 'cut' | 'damaged' | 'long' | 'large' | 'crowded' | 'taps' | 'flooded' | 'several' | 'impossible'} fault
   * @param {string | number} [detail] For the message to quote.
   */
  constructor(fault, detail = '') {
    super(`${fault} ${detail}`);
    this.fault = fault;
    this.detail = detail;
  }
}

/** The earliest that can hold a drawing. @param {Drawing} drawing */
function versionFor({ width, things, hinges, taps, water }) {
  /** @param {Jelly} jelly */
  const isPlain = ({ size, bend, material, colour }) =>
    !size &&
    !bend?.length &&
    AT_FIRST.materials.includes(material) &&
    AT_FIRST.colours.includes(colour);
  /** @param {Thing} thing */
  const isLater = (thing) => thing.kind === 'stone' || (thing.kind === 'jelly' && !isPlain(thing));
  const hasMore = [hinges, taps, water].some((list) => list?.length);
  return width > AT_FIRST.width || hasMore || things.some(isLater) ? 2 : 1;
}

/** Each is a number of dry squares, and of the wet ones that follow. @param {number[]} squares */
function runsOf(squares) {
  /** @type {number[][]} */
  const runs = [];
  for (const [i, square] of squares.entries()) {
    const dry = square - (squares[i - 1] ?? -1) - 1;
    if (dry || !i) runs.push([dry, 0]);
    runs[runs.length - 1][1]++;
  }
  return runs;
}

/** @type {(drawing: Drawing, version: number) => number[]} */
function toIntegers(drawing, version) {
  const { width, height, things, pins, ties, hinges = [], taps = [], water = [] } = drawing;
  /** @type {(values: number[]) => number[]} */
  const units = (values) => values.map((value) => Math.round(value / UNIT));
  /** @type {<T>(items: T[], write: (item: T, i: number, all: T[]) => number[]) => number[]} */
  const list = (items, write) => [items.length, ...items.flatMap(write)];
  /** Each point is given from the one before. @param {Point[]} points */
  const line = (points) =>
    list(points.map(units), ([x, y], i, all) => [
      x - (all[i - 1]?.[0] ?? 0),
      y - (all[i - 1]?.[1] ?? 0),
    ]);
  /** @param {Spot} spot */
  const spot = ({ thing, at }) => [thing, ...units(at)];
  /** @param {Thing} thing */
  function body(thing) {
    if (thing.kind === 'ball') return units([...thing.centre, thing.radius]);
    if ('points' in thing) return line(thing.points);
    const form = [
      ...units([thing.pose.x, thing.pose.y, thing.pose.angle]),
      ...list(thing.shape, line),
    ];
    if (thing.kind === 'stone') return [...form, ...units([thing.radius])];
    const { material, colour, size = 0, bend = [] } = thing;
    const looks = [MATERIALS.indexOf(material), COLOURS.indexOf(colour)];
    const strain = version > 1 ? [...units([size]), ...list(bend, units)] : [];
    return [...looks, ...form, ...strain];
  }
  const extras = [
    list(hinges, (hinge) => [...spot(hinge), hinge.other ?? -1, DRIVES.indexOf(hinge.drive)]),
    list(taps, ({ at, isOn }) => [...units(at), +isOn]),
    list(runsOf(water), (run) => run),
  ];
  return [
    ...units([width, height]),
    ...list(things, (thing) => [KINDS.indexOf(thing.kind), ...body(thing)]),
    ...list(pins, (pin) => [...spot(pin), ...units(pin.place)]),
    ...list(ties, ({ ends, length }) => [...ends.flatMap(spot), ...units([length])]),
    ...extras.slice(0, extras.findLastIndex(([count]) => count) + 1).flat(),
  ];
}

/** @type {(integers: number[], version: number) => Drawing} */
function fromIntegers(integers, version) {
  const farthest = LIMITS.metres / UNIT;
  let read = 0;
  /** @type {(value: number, min?: number, max?: number) => number} */
  function within(value, min = -farthest, max = farthest) {
    if (value >= min && value <= max) return value;
    throw new DrawingError('damaged');
  }
  /** @type {(min?: number, max?: number) => number} */
  const next = (min, max) => within(integers[read++], min, max);
  /** @type {(min?: number, max?: number) => number} */
  const measure = (min, max) => next(min && min / UNIT, max && max / UNIT) * UNIT;
  /** @type {() => Point} */
  const point = () => [measure(), measure()];
  /** @type {<T>(choices: readonly T[]) => T} */
  const choice = (choices) => choices[next(0, choices.length - 1)];
  /** @type {<T>(least: number, most: number, item: () => T, fault?: DrawingError['fault']) => T[]} */
  function list(least, most, item, fault) {
    const length = next(least, Infinity);
    if (length > most) throw new DrawingError(fault ?? 'crowded', fault ? most : LIMITS.things);
    return Array.from({ length }, item);
  }
  /** @type {(least: number) => Point[]} */
  function line(least) {
    let [x, y] = [0, 0];
    return list(least, LIMITS.points, () => {
      [x, y] = [within(x + next()), within(y + next())];
      return [x * UNIT, y * UNIT];
    });
  }
  /** @param {number} rings The least. */
  const form = (rings) => ({
    pose: { x: measure(), y: measure(), angle: measure() },
    shape: list(rings, LIMITS.rings, () => line(3)),
  });
  /** @returns {Stone} */
  function stone() {
    const [{ pose, shape }, radius] = [form(0), measure(0, LIMITS.wheel)];
    if (version < 2 || radius > 0 === shape.length > 0) throw new DrawingError('damaged');
    return { kind: 'stone', pose, shape, radius };
  }
  /** @returns {Thing} */
  function thing() {
    const kind = choice(KINDS);
    if (kind === 'stone') return stone();
    if (kind === 'ball') return { kind, centre: point(), radius: measure(0, 1) };
    if (kind !== 'jelly') return { kind, points: line(kind === 'rope' ? 2 : 3) };
    return {
      kind,
      material: choice(version > 1 ? MATERIALS : AT_FIRST.materials),
      colour: choice(version > 1 ? COLOURS : AT_FIRST.colours),
      ...form(1),
      ...(version > 1 && strain()),
    };
  }
  function strain() {
    const [size, bend] = [measure(0), list(0, MOST_TERMS, point)];
    return { ...(size > 0 && { size }), ...(bend.length > 0 && { bend }) };
  }

  const [width, height] = [measure(1, version > 1 ? LIMITS.metres : AT_FIRST.width), measure(1, 8)];
  const things = list(0, LIMITS.things, thing);
  /** @type {(index: number, kinds: RegExp) => number} */
  function among(index, kinds) {
    if (!kinds.test(things[index].kind)) throw new DrawingError('damaged');
    return index;
  }
  /** @type {(kinds?: RegExp) => Spot} */
  const spot = (kinds = /jelly|rope|ball|stone/) => ({
    thing: among(next(0, things.length - 1), kinds),
    at: point(),
  });
  const pins = list(0, LIMITS.fasteners, () => ({ ...spot(/jelly|rope|ball/), place: point() }));
  const ties = list(0, LIMITS.fasteners, () => ({ ends: [spot(), spot()], length: measure(0) }));
  function hinge() {
    const [own, other, drive] = [spot(/jelly|stone/), next(-1, things.length - 1), choice(DRIVES)];
    if (other === own.thing) throw new DrawingError('damaged');
    return { ...own, ...(other >= 0 && { other: among(other, /jelly|stone/) }), drive };
  }
  const { columns, rows } = squaresOn(width, height);
  let [square, drops] = [0, 0];
  function run() {
    const first = square + next(0, columns * rows);
    const length = next(1, columns * rows - first);
    [square, drops] = [first + length, drops + length];
    if (drops > LIMITS.drops) throw new DrawingError('flooded', LIMITS.drops);
    return Array.from({ length }, (_, i) => first + i);
  }
  /** A list that is left out if it is empty and none follows. @type {<T>(most: number, item: () => T, fault?: DrawingError['fault']) => T[]} */
  const extra = (most, item, fault) =>
    version > 1 && read < integers.length
      ? list(+(read === integers.length - 1), most, item, fault)
      : [];
  const extras = Object.entries({
    hinges: extra(LIMITS.fasteners, hinge),
    taps: extra(LIMITS.taps, () => ({ at: point(), isOn: choice([false, true]) }), 'taps'),
    water: extra(LIMITS.drops, run, 'flooded').flat(),
  }).filter(([, items]) => items.length);
  if (read !== integers.length) throw new DrawingError('damaged');
  return { width, height, things, pins, ties, ...Object.fromEntries(extras) };
}

/** Zigzag, then seven bits to a byte, as in Protocol Buffers. @param {number[]} integers */
function toVarints(integers) {
  const bytes = [];
  for (const integer of integers) {
    let rest = (integer << 1) ^ (integer >> 31);
    for (; rest > 127; rest >>= 7) bytes.push((rest & 127) | 128);
    bytes.push(rest);
  }
  return new Uint8Array(bytes);
}

/** @param {Uint8Array} bytes */
function fromVarints(bytes) {
  const integers = [];
  let [value, shift] = [0, 0];
  for (const byte of bytes) {
    value |= (byte & 127) << shift;
    shift += 7;
    if (shift > 21) throw new DrawingError('damaged');
    if (byte > 127) continue;
    integers.push((value >> 1) ^ -(value & 1));
    value = shift = 0;
  }
  if (shift) throw new DrawingError('damaged');
  return integers;
}

/** Throws a DrawingError if the text would be one that `decode` refuses. @param {Drawing} drawing */
export function encode(drawing) {
  const version = versionFor(drawing);
  const integers = toIntegers(drawing, version);
  fromIntegers(integers, version);
  const bytes = toVarints(integers);
  if (bytes.length > LIMITS.bytes) throw new DrawingError('large', LIMITS.bytes);
  const base64 = btoa(strFromU8(zlibSync(bytes, { mem: 4 }), true));
  return `${version}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** Editors and mail programs add line breaks and a byte-order mark. @param {string} text */
export const withoutSpace = (text) => text.replace(/\s/g, '');

/** fflate's code for a stream that ends too soon. */
const UNEXPECTED_END = 0;
/** Two of header and four of checksum. */
const ZLIB_BYTES = 6;

/** @param {string} base64 */
const bytesOf = (base64) => strToU8(atob(base64.replaceAll('-', '+').replaceAll('_', '/')), true);

/** What a stream holds, and the checksum that should end it. @param {Uint8Array} packed */
function inflate(packed) {
  if (packed.length <= ZLIB_BYTES) throw new DrawingError('cut');
  let bytes;
  try {
    // What does not fit in `out` is not kept.
    bytes = unzlibSync(packed, { out: new Uint8Array(LIMITS.bytes + 1) });
  } catch (error) {
    if (error instanceof RangeError) throw new DrawingError('large', LIMITS.bytes);
    throw new DrawingError(Object(error).code === UNEXPECTED_END ? 'cut' : 'damaged');
  }
  if (bytes.length > LIMITS.bytes) throw new DrawingError('large', LIMITS.bytes);
  // fflate writes the checksum, but does not check it.
  return { bytes, checksum: strFromU8(zlibSync(bytes, { level: 0 }).slice(-4), true) };
}

/** Throws a DrawingError. @param {string} text */
export function decode(text) {
  if (text.length > LIMITS.characters) throw new DrawingError('long', LIMITS.characters);
  const [, version, body] = /^(\d{1,6})\.(.*)/.exec(withoutSpace(text)) ?? [];
  if (!(+version >= 1)) throw new DrawingError('foreign');
  if (+version > VERSION) throw new DrawingError('newer', version);
  if (/[^\w-]/.test(body)) throw new DrawingError('damaged');
  if (body.length % 4 === 1) throw new DrawingError('cut');
  const packed = bytesOf(body);
  const { bytes, checksum } = inflate(packed);
  if (checksum !== strFromU8(packed.slice(-4), true)) throw new DrawingError('damaged');
  return fromIntegers(fromVarints(bytes), +version);
}

/** A version, and a zlib header in base64. What follows may be wrapped, and quoted as in a reply. */
const START = /(?<!\d)(\d{1,6})\.\s*(?=(e\s*[AFJN](?:[\w-]|\s[\s>]*)*))/g;

/** A stream, without the words that may have run into its end. @param {string} base64 */
function trimmed(base64) {
  const packed = bytesOf(base64.length % 4 === 1 ? base64.slice(0, -1) : base64);
  try {
    const at = strFromU8(packed, true).indexOf(inflate(packed).checksum, 2);
    return at < 0 ? base64 : base64.slice(0, Math.ceil(((at + 4) * 4) / 3));
  } catch {
    return base64; // `decode` names the fault
  }
}

/**
 * The one drawing in a text that may hold more: a title, a signature, or a link or a tag round it.
 * Throws a DrawingError.
 * @param {string} text
 */
export function drawingIn(text) {
  const found = new Set(
    [...text.matchAll(START)].map(
      ([, version, body]) => `${version}.${trimmed(body.replace(/[\s>]/g, ''))}`,
    ),
  );
  if (found.size > 1) throw new DrawingError('several', found.size);
  // Alone, it need not begin as ours do.
  const [drawing = /^\d+\.[\w-]{12}[\w\s-]*$/.test(text.trim()) && text] = found;
  if (!drawing) throw new DrawingError('foreign');
  return withoutSpace(drawing);
}
