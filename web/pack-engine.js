// Usage: node web/pack-engine.js TRANSCODER IN OUT [EXPORTS]
// Makes of a main module the file that web/engine/unpack.js describes.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { transcode, unpack } from './engine/unpack.js';
import {
  CODE,
  CUSTOM,
  counted,
  EXPORT,
  leb,
  moduleOf,
  Reader,
  sectionsOf,
  withNumberedNames,
} from './wasm-format.js';

/** In three bytes, so that it can be filled in once its function is known. @param {number} size */
const padded = (size) => [(size & 127) | 128, ((size >> 7) & 127) | 128, size >> 14];

/** Returns the module with such sizes, and where its functions start and end. @param {Uint8Array} original */
function layOut(original) {
  const sections = sectionsOf(original);
  const place = sections.findIndex(({ id }) => id === CODE);
  const code = new Reader(sections[place].body);
  const bodies = Array.from({ length: code.number() }, () => code.counted());
  const functions = bodies.flatMap((body) => [...padded(body.length), ...body]);
  sections[place].body = Uint8Array.from(leb(bodies.length).concat(functions));
  const end = moduleOf(sections.slice(0, place + 1)).length;
  return { module: moduleOf(sections), start: end - functions.length, end };
}

const [transcoderPath, from, to, exports] = process.argv.slice(2);
const names = (exports && readFileSync(exports, 'utf8').match(/(?<==).*/g)) || [];
const { module, start, end } = layOut(withNumberedNames(readFileSync(from), EXPORT, names));

const code = readFileSync(transcoderPath);
const { instance } = await WebAssembly.instantiate(code);
const transcoder = /** @type {import('./engine/unpack.js').Transcoder} */ (instance.exports);
const bytes = new Uint8Array(transcoder.memory.buffer);
bytes.set(module, transcoder.module());
new Uint32Array(bytes.buffer, transcoder.packed()).set([start, end, module.length]);
const packed = bytes.subarray(transcoder.packed(), await transcode(transcoder, true));

const body = Buffer.concat([Uint8Array.from(counted(Buffer.from('jiggle'))), packed]);
const file = moduleOf([...sectionsOf(code), { id: CUSTOM, body }]);
assert.ok(Buffer.from(module).equals(await unpack(file)), `${from} does not unpack whole`);
writeFileSync(to, file);
