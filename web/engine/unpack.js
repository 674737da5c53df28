// A file of the engine is a small module that unpacks the real one, which it holds in a custom
// section. web/packing is its source, and web/pack-engine.js puts the two together.

/**
 * @typedef {object} Transcoder
 * @property {WebAssembly.Memory} memory
 * @property {() => number} module
 * @property {() => number} packed
 * @property {(packing: boolean) => void} start
 * @property {() => number} advance
 */

/** Lets the page have a turn. A timer would be held back in a hidden tab. */
function pause() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  }).then(() => port1.close());
}

/**
 * Returns the end of the result.
 * @type {(transcoder: Transcoder, packing: boolean) => Promise<number>}
 */
export async function transcode({ start, advance }, packing) {
  start(packing);
  for (;;) {
    const end = advance();
    if (end) return end;
    await pause();
  }
}

/** @type {(file: BufferSource) => Promise<Uint8Array<ArrayBuffer>>} */
export async function unpack(file) {
  const { module, instance } = await WebAssembly.instantiate(file);
  const transcoder = /** @type {Transcoder} */ (instance.exports);
  const bytes = new Uint8Array(transcoder.memory.buffer);
  const [packed] = WebAssembly.Module.customSections(module, 'jiggle');
  bytes.set(new Uint8Array(packed), transcoder.packed());
  return bytes.subarray(transcoder.module(), await transcode(transcoder, false));
}
