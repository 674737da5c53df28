// Downloads that may fail, and be asked for again.

/** A file that did not arrive whole. Asking again may help. */
export class DownloadError extends Error {}

/**
 * Gives every caller the promise of one call of `start`, but forgets a failure.
 * @template T
 * @param {Map<unknown, Promise<T>>} started
 * @param {unknown} key
 * @param {() => Promise<T>} start
 */
export function once(started, key, start) {
  const promise = started.get(key) ?? start();
  started.set(key, promise);
  promise.catch(() => started.get(key) === promise && started.delete(key));
  return promise;
}

/** The addresses of the chunks that have failed. @type {Set<string>} */
const failed = new Set();
/** @type {Map<unknown, Promise<any>>} */
const retried = new Map();
let retries = 0;

/**
 * Runs an `import()`. Many browsers remember that an address has failed and never request it again,
 * so when one fails twice the file is requested under a fresh query.
 * @template T
 * @param {() => Promise<T>} start
 * @returns {Promise<T>}
 */
export async function importChunk(start) {
  try {
    return await start();
  } catch (cause) {
    const { message } = /** @type {Error} */ (cause);
    const address = /imported module: (\S+)/.exec(message)?.[1];
    const error = new DownloadError(message, { cause });
    if (!address) throw error;
    if (!failed.has(address)) {
      failed.add(address);
      throw error;
    }
    const url = new URL(address);
    url.searchParams.set('retry', `${++retries}`);
    const again = () => import(/* @vite-ignore */ /* webpackIgnore: true */ url.href);
    return once(retried, address, again).catch(() => Promise.reject(error));
  }
}

/**
 * A wasm module travels inside a chunk as a character for each byte, which gzips better than base 64.
 * @param {string} text
 */
export const bytesOf = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
