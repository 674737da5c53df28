// One wasm instance, and the other half of the conversation that host.h describes.

/** The key under which an engine or a world keeps what its users should not touch. */
export const INNER = Symbol.for('jiggle');

/** The jg_status that JS calls a TypeError. */
const BAD_FORMAT = 8;

/**
 * @typedef {object} Host
 * @property {WebAssembly.Memory} memory
 * @property {(name: string, values?: unknown[], world?: number, callback?: Function) => any[]} call
 *   Runs an exported function on a world. Returns what it gave, or throws its error. It may be
 *   called again from inside `callback`.
 * @property {(address: number) => string | null} constant Reads a C string that never changes.
 * @property {Record<string, any>} wasm Its exports.
 * @property {Record<string, any>} extras The methods that only the whole engine has (whole.js).
 * @property {Record<string, import('./options.js').Form>} forms Those that have been used.
 */

/**
 * @param {WebAssembly.Module} module
 * @returns {Promise<Host>}
 */
export async function instantiate(module) {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  /** @type {Map<number, string | null>} */
  const constants = new Map([[0, null]]);
  /**
   * The call in progress. Its `lists` are the results, and the lists that are open within them.
   * @type {{ values: any[], taken: number, lists: any[][], callback?: Function, thrown?: unknown[] }}
   */
  let now;
  const take = () => now.values[now.taken++];
  /** @param {unknown} result */
  const give = (result) => now.lists[0].push(result);

  /** @param {number} address */
  function readText(address) {
    const bytes = new Uint8Array(memory.buffer, address);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** @type {(text: string, address: number, size: number) => number} */
  function writeText(text, address, size) {
    const bytes = new Uint8Array(memory.buffer, address, size);
    // A NUL would end the text early, and might leave a valid name.
    const safe = text.slice(0, size).replaceAll('\0', '\uFFFD');
    const { written } = encoder.encodeInto(safe, bytes.subarray(0, -1));
    bytes[written] = 0;
    return written;
  }

  /** @param {number} address */
  function constant(address) {
    if (!constants.has(address)) constants.set(address, readText(address));
    return constants.get(address) ?? null;
  }

  /**
   * vsnprintf, for the %s, %c, %d and %g of the core's messages.
   * @type {(address: number, size: number, template: number, list: number) => number}
   */
  function format(address, size, template, list) {
    const view = new DataView(memory.buffer);
    let end = list;
    /** @param {number} width Each value is aligned to its own width. */
    const next = (width) => {
      end = Math.ceil(end / width + 1) * width;
      return end - width;
    };
    const text = readText(template).replace(/%(?:\.(\d+))?([scdg])/g, (_, precision, type) => {
      if (type === 'g') return formatNumber(view.getFloat64(next(8), true), Number(precision ?? 6));
      const word = view.getInt32(next(4), true);
      if (type === 'c') return String.fromCharCode(word);
      return type === 'd' ? `${word}` : readText(word).slice(0, precision);
    });
    return writeText(text, address, size);
  }

  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const host = {
    take: (otherwise) => take() ?? otherwise,
    has() {
      if (now.values[now.taken] !== undefined) return true;
      take();
      return false;
    },
    takeText: (address, size) => writeText(take(), address, size),
    takeFloats: (address) => new Float32Array(memory.buffer, address).set(take()),
    give,
    giveText: (address) => give(constant(address)),
    giveWords: (address, count) => give(memory.buffer.slice(address, address + 4 * count)),
    open: () => now.lists.unshift([]),
    close: () => give(now.lists.shift()),
    // An exception must not pass through the wasm, which would be left in the middle of a tick.
    force(...numbers) {
      try {
        now.callback?.(...numbers);
        return true;
      } catch (thrown) {
        now.thrown = [thrown];
        return false;
      }
    },
    callBack(a, b, c, d, e) {
      now.values = now.callback?.(a, b, c, d, e);
      now.taken = 0;
    },
    format,
  };
  const env = { emscripten_notify_memory_growth() {} };
  const { exports } = await WebAssembly.instantiate(module, { host, env });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const wasm = /** @type {Record<string, (world?: number) => number>} */ ({ ...exports });
  wasm._initialize();

  /** @type {Host['call']} */
  function call(name, values = [], world = 0, callback = undefined) {
    const outer = now;
    now = { values, taken: 0, lists: [[]], callback };
    wasm[name](world);
    const [status, { lists, thrown }] = [wasm.failure(), now];
    now = outer;
    if (!status) return lists[0];
    const Type = status === BAD_FORMAT ? TypeError : RangeError;
    throw thrown ? thrown[0] : new Type(readText(wasm.message()));
  }

  return { memory, call, constant, wasm, extras: {}, forms: {} };
}

/** @type {(value: number, digits: number) => string} */
function formatNumber(value, digits) {
  const rounded = Number(value.toPrecision(digits));
  return Math.abs(rounded) >= 1e10 ? rounded.toExponential() : `${rounded}`;
}
