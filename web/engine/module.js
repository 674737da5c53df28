// Chooses, fetches and compiles a wasm module.
import { DownloadError, once } from './chunks.js';
import { unpack } from './unpack.js';
import { readWasm, wasmName } from './wasm-file.js';

/** @import { Build } from './wasm-file.js' */

const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

// biome-ignore format: one section or instruction to a line
const PROBE = [
  ...HEADER,
  1, 7, 1, 0x60, 2, 0x7d, 0x7d, 1, 0x7d, // a type, (f32, f32) -> f32
  3, 2, 1, 0, // a function of that type
  7, 5, 1, 1, 0x66, 0, 0, // exported as "f"
  10, 33, 1, 31, 0, // its code:
  0x20, 0, 0xfd, 0x13, // a in every lane
  0x20, 1, 0xfd, 0x20, 2, // b in lane 2
  0xfd, 0xe3, 1, // square root
  0x20, 0, 0xfd, 0x13, 0xfd, 0xe6, 1, // times a
  0x20, 1, 0xfd, 0x13, 0xfd, 0xe5, 1, // minus b
  0xfd, 0x1f, 2, 0x0b, // return lane 2
];

/** Some browsers have accepted SIMD and then miscalculated, so ask for a known answer. */
export async function simdWorks() {
  try {
    const { instance } = await WebAssembly.instantiate(new Uint8Array(PROBE));
    return /** @type {Function} */ (instance.exports.f)(5, 9) === 6;
  } catch {
    return false;
  }
}

/** After a failure the browser's cache is passed by, since it may hold the damaged file. @type {RequestCache} */
let cache = 'default';

/** @param {Build} build */
async function compile(build) {
  if (!globalThis.WebAssembly) throw new Error('WebAssembly is turned off or not supported');
  await WebAssembly.compile(new Uint8Array(HEADER)).catch(() => {
    throw new Error("the page's Content-Security-Policy forbids it; allow 'wasm-unsafe-eval'");
  });
  // From bytes, because streaming fails on hosts that send the wrong MIME type.
  return unpack(await readWasm(build, cache))
    .then((bytes) => WebAssembly.compile(bytes))
    .catch(() => Promise.reject(new DownloadError('the file is damaged or is not WebAssembly')));
}

/** @type {Map<unknown, Promise<WebAssembly.Module>>} */
const modules = new Map();

/**
 * Compiles a module once, and starts it.
 * @template T
 * @param {Build} build
 * @param {(module: WebAssembly.Module) => Promise<T>} start
 */
export async function withModule(build, start) {
  try {
    return await start(await once(modules, build, () => compile(build)));
  } catch (cause) {
    cache = 'reload';
    const message = `Could not load ${wasmName(build)}: ${/** @type {Error} */ (cause).message}`;
    throw new (cause instanceof DownloadError ? DownloadError : Error)(message, { cause });
  }
}
