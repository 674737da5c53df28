// Gzip does badly on wasm, whose instructions and operands alternate. So the main module travels
// with each kind of operand apart, and is put together here. web/pack-engine.js takes it apart.
//
// The code is a list of phrases: some fixed bytes, and perhaps one number from a stream.

/**
 * The streams, which are custom sections of an empty module, in this order. Those that are alike
 * lie together, so that they can share gzip's tables.
 */
export const [PHRASES, READS, WRITES, DEPTHS, OFFSETS, CONSTANTS, CALLS, BOOK, SPELLINGS] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8,
];

/** In place of a stream. A function's size does not travel, and is put in front of it at its end. */
export const [BEGIN, END] = [9, 10];

/** A whole number in LEB128. @type {(value: number) => number[]} */
export const leb = (value) => (value > 127 ? [(value & 127) | 128, ...leb(value >>> 7)] : [value]);

/** A byte of PHRASES that stands for any of the rarer ones. The next number of BOOK says which. */
export const RARE = 255;

/**
 * A local travels as its place in a list that has the latest first. This moves one to the front.
 * @type {(latest: number[], place: number) => number}
 */
export function recall(latest, place) {
  while (latest.length <= place) latest.push(latest.length);
  const local = latest[place];
  for (let k = place; k > 0; k--) latest[k] = latest[k - 1];
  latest[0] = local;
  return local;
}

/** @type {(packed: WebAssembly.Module) => Uint8Array<ArrayBuffer>} */
export function unpack(packed) {
  const streams = WebAssembly.Module.customSections(packed, 'jiggle').map((s) => new Uint8Array(s));
  const taken = streams.map(() => 0);
  /** @param {number} stream */
  const byteOf = (stream) => streams[stream][taken[stream]++];
  /** @type {(stream: number) => number} */
  function numberOf(stream) {
    const byte = byteOf(stream);
    return byte > 127 ? (byte & 127) | (numberOf(stream) << 7) : byte;
  }

  /** Places are small, so two share a byte. @type {(stream: number) => number} */
  function placeOf(stream) {
    const at = taken[stream]++;
    const half = (streams[stream][at >> 1] >> (4 * (at & 1))) & 15;
    return half < 15 ? half : 15 + placeOf(stream);
  }

  const code = new Uint8Array(numberOf(BOOK));
  let spelt = 0;
  const book = Array.from({ length: numberOf(BOOK) }, () => {
    const from = spelt;
    spelt += numberOf(BOOK);
    return { from, to: spelt, stream: numberOf(BOOK) };
  });

  const [phrases, spellings] = [streams[PHRASES], streams[SPELLINGS]];
  let [start, end] = [0, 0];
  /** @type {number[]} */
  let latest = [];
  for (let p = 0; p < phrases.length; p++) {
    const { from, to, stream } = book[phrases[p] === RARE ? RARE + numberOf(BOOK) : phrases[p]];
    for (let k = from; k < to; k++) code[end++] = spellings[k];
    if (stream === BEGIN) {
      [start, latest] = [end, []];
    } else if (stream === END) {
      const size = leb(end - start);
      code.copyWithin(start + size.length, start, end).set(size, start);
      end += size.length;
    } else if (stream === READS || stream === WRITES) {
      let local = recall(latest, placeOf(stream));
      for (; local > 127; local >>= 7) code[end++] = local | 128;
      code[end++] = local;
    } else if (stream) {
      do code[end] = byteOf(stream);
      while (code[end++] > 127);
    }
  }
  return code;
}
