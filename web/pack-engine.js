// Usage: node web/pack-engine.js IN EXPORTS OUT
// Takes a main module apart into the streams that web/engine/unpack.js describes.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import {
  BEGIN,
  BOOK,
  CALLS,
  CONSTANTS,
  DEPTHS,
  END,
  leb,
  OFFSETS,
  PHRASES,
  RARE,
  READS,
  recall,
  SPELLINGS,
  unpack,
  WRITES,
} from './engine/unpack.js';
import {
  CODE,
  CUSTOM,
  counted,
  EXPORT,
  moduleOf,
  Reader,
  sectionsOf,
  withNumberedNames,
} from './wasm-format.js';

/** An instruction that is met so often with one operand becomes a phrase of its own. */
const OFTEN = 50;

/** @typedef {{ fixed: Uint8Array, stream: number, operand: number[] }} Piece */

/** @param {number} stream */
const isLocal = (stream) => stream === READS || stream === WRITES;

/**
 * Reads an instruction up to the number that goes to a stream, and returns that stream. If it has
 * no such number, reads all of it and returns 0.
 * @param {Reader} code
 */
function readOpcode(code) {
  const [op] = code.take(1);
  /** @type {(numbers: number, stream?: number) => number} */
  function skip(numbers, stream = 0) {
    for (let k = 0; k < numbers; k++) code.digits();
    return stream;
  }
  if (op === 0x20) return READS;
  if (op === 0x21 || op === 0x22) return WRITES;
  if (op === 0x0c || op === 0x0d) return DEPTHS;
  if (op === 0x10) return CALLS;
  if (op === 0x41 || op === 0x42) return CONSTANTS;
  if (op >= 0x28 && op <= 0x3e) return skip(1, OFFSETS);
  if ([0x02, 0x03, 0x04, 0x23, 0x24, 0x3f, 0x40].includes(op)) return skip(1);
  if (op === 0x0e) return skip(code.number() + 1); // br_table
  if (op === 0x11) return skip(2); // call_indirect
  if (op === 0x43 || op === 0x44) code.take(op === 0x43 ? 4 : 8); // a float
  if (op === 0xfc) return skip({ 10: 2, 11: 1 }[code.number()] ?? 0); // memory.copy and fill
  if (op !== 0xfd) return 0;

  const simd = code.number();
  if (simd <= 11 || simd === 92 || simd === 93) return skip(1, OFFSETS);
  if (simd === 12 || simd === 13) code.take(16); // a constant or a shuffle
  return skip(simd >= 84 && simd <= 91 ? 3 : Number(simd >= 21 && simd <= 34)); // those with a lane
}

/** @type {(body: Uint8Array) => Generator<Piece>} */
function* piecesOfFunction(body) {
  const [code, none] = [new Reader(body), new Uint8Array()];
  /** @type {number[]} */
  const latest = [];
  yield { fixed: none, stream: BEGIN, operand: [] };
  const declared = 1 + 2 * new Reader(body).number(); // the counts and types of its locals
  for (let k = 0; k < declared; k++)
    yield { fixed: none, stream: DEPTHS, operand: [...code.digits()] };
  while (!code.done) {
    const [from, stream] = [code.at, readOpcode(code)];
    const fixed = body.subarray(from, code.at);
    if (isLocal(stream)) {
      const local = code.number();
      const place = local < latest.length ? latest.indexOf(local) : local;
      recall(latest, place);
      yield { fixed, stream, operand: [...Array(Math.floor(place / 15)).fill(15), place % 15] };
    } else {
      yield { fixed, stream, operand: stream ? [...code.digits()] : [] };
    }
  }
  yield { fixed: none, stream: END, operand: [] };
}

/** What comes before the functions is one phrase, and so is what follows them. @param {Uint8Array} module */
function piecesOf(module) {
  const { body } = sectionsOf(module).filter(({ id }) => id === CODE)[0];
  const [code, start] = [new Reader(body), body.byteOffset - module.byteOffset];
  const count = code.number();
  /** @type {(from: number, to?: number) => Piece} */
  const verbatim = (from, to) => ({ fixed: module.subarray(from, to), stream: 0, operand: [] });
  return [
    verbatim(0, start + code.at),
    ...Array.from({ length: count }, () => [...piecesOfFunction(code.counted())]).flat(),
    verbatim(start + body.length),
  ];
}

/** @type {(pieces: Piece[], keyOf: (piece: Piece) => string) => Map<string, Piece[]>} */
function groupBy(pieces, keyOf) {
  const groups = new Map(pieces.map((piece) => [keyOf(piece), /** @type {Piece[]} */ ([])]));
  for (const piece of pieces) groups.get(keyOf(piece))?.push(piece);
  return groups;
}

/** @param {Piece[]} pieces */
function fixCommonOperands(pieces) {
  const open = pieces.filter(({ fixed, stream }) => fixed.length && !isLocal(stream));
  for (const alike of groupBy(open, ({ fixed, operand }) => `${fixed} ${operand}`).values()) {
    if (alike.length < OFTEN) continue;
    const fixed = Uint8Array.from([...alike[0].fixed, ...alike[0].operand]);
    for (const piece of alike) Object.assign(piece, { fixed, stream: 0, operand: [] });
  }
}

/** @param {Uint8Array} module */
function pack(module) {
  const pieces = piecesOf(module);
  fixCommonOperands(pieces);
  const phrases = [...groupBy(pieces, ({ fixed, stream }) => `${fixed} ${stream}`).values()];
  phrases.sort((a, b) => b.length - a.length);
  // The rare ones take as long to name in any order, and in this one they spell alike.
  phrases.push(...phrases.splice(RARE).sort(([a], [b]) => Buffer.compare(a.fixed, b.fixed)));
  const indices = new Map(phrases.flatMap((uses, index) => uses.map((piece) => [piece, index])));

  const streams = Array.from({ length: SPELLINGS + 1 }, () => /** @type {number[]} */ ([]));
  streams[BOOK].push(...leb(module.length), ...leb(phrases.length));
  for (const [{ fixed, stream }] of phrases) {
    streams[BOOK].push(...leb(fixed.length), stream);
    for (const byte of fixed) streams[SPELLINGS].push(byte);
  }
  for (const piece of pieces) {
    const index = Number(indices.get(piece));
    streams[PHRASES].push(Math.min(index, RARE));
    if (index >= RARE) streams[BOOK].push(...leb(index - RARE));
    for (const byte of piece.operand) streams[piece.stream].push(byte);
  }
  for (const stream of [READS, WRITES]) {
    const halves = streams[stream];
    streams[stream] = halves.flatMap((half, k) => (k % 2 ? [] : half + 16 * (halves[k + 1] ?? 0)));
  }
  const name = counted(Buffer.from('jiggle'));
  return moduleOf(streams.map((own) => ({ id: CUSTOM, body: Uint8Array.from(name.concat(own)) })));
}

const [from, exports, to] = process.argv.slice(2);
const names = readFileSync(exports, 'utf8').match(/(?<==).*/g) ?? [];
const module = withNumberedNames(readFileSync(from), EXPORT, names);
const packed = pack(module);
const unpacked = unpack(new WebAssembly.Module(packed));
assert.ok(Buffer.from(module).equals(unpacked), `${from} does not unpack whole`);
writeFileSync(to, packed);
