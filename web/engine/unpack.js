// Gzip does badly on wasm, whose instructions and operands alternate. So the main module travels
// with each kind of operand apart, and is put together here. web/pack-engine.js takes it apart.
//
// The code is a list of phrases: some fixed bytes, and perhaps one number from a stream.

/**
 * The streams, which are custom sections of an empty module, in this order. Those that are alike
 * lie together, so that they can share gzip's tables.
 */
export const [PHRASES, READS, WRITES, DEPTHS, OFFSETS, CONSTANTS, CALLS, SIZES, BOOK, SPELLINGS] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9,
];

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

  const code = new Uint8Array(numberOf(BOOK));
  let spelt = 0;
  const book = Array.from({ length: numberOf(BOOK) }, () => {
    const from = spelt;
    spelt += numberOf(BOOK);
    return { from, to: spelt, stream: numberOf(BOOK) };
  });

  let end = 0;
  /** @type {number[]} */
  let latest = [];
  for (const index of streams[PHRASES]) {
    const { from, to, stream } = book[index === RARE ? RARE + numberOf(BOOK) : index];
    for (let k = from; k < to; k++) code[end++] = streams[SPELLINGS][k];
    if (stream === READS || stream === WRITES) {
      let local = recall(latest, numberOf(stream));
      for (; local > 127; local >>= 7) code[end++] = local | 128;
      code[end++] = local;
    } else if (stream) {
      do code[end] = byteOf(stream);
      while (code[end++] > 127);
      if (stream === SIZES) latest = []; // a function begins
    }
  }
  return code;
}
