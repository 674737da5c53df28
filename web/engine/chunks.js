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

/** The downloads that have had no answer yet. @type {Set<{ file: string, since: number, askAgain: () => void }>} */
export const unanswered = new Set();

/**
 * Lists a download as unanswered while it lasts. A slow one is never given up: if it is asked for
 * again, the first answer counts.
 * @template T
 * @param {string} file
 * @param {(again: boolean) => Promise<T>} ask
 * @returns {Promise<T>}
 */
export function awaitAnswer(file, ask) {
  const download = { file, since: 0, askAgain() {} };
  unanswered.add(download);
  return new Promise((resolve, reject) => {
    /** @param {boolean} again */
    function request(again) {
      download.since = Date.now();
      ask(again).then(resolve, reject);
    }
    download.askAgain = () => request(true);
    request(false);
  }).finally(() => unanswered.delete(download));
}

let retries = 0;

/**
 * Imports a file under a fresh query. Many browsers never request again an address that has failed,
 * and none does while it is unanswered.
 * @param {string} address
 */
export function importAfresh(address) {
  const url = new URL(address);
  url.searchParams.set('retry', `${++retries}`);
  return import(/* @vite-ignore */ /* webpackIgnore: true */ url.href);
}

/** The addresses of the chunks that have failed. @type {Set<string>} */
const failed = new Set();
/** @type {Map<unknown, Promise<any>>} */
const retried = new Map();

/**
 * Runs an `import()`. A file that fails twice is imported afresh.
 * @template T
 * @param {() => Promise<T>} start
 * @param {string} [file] Its address, which not every error gives.
 * @returns {Promise<T>}
 */
export async function importChunk(start, file) {
  try {
    return await start();
  } catch (cause) {
    if (cause instanceof DownloadError) throw cause;
    const { message } = /** @type {Error} */ (cause);
    const named = /imported module: (\S+)/.exec(message)?.[1];
    const address = named ?? file;
    const words = !named && file ? `Could not load ${file}: ${message}` : message;
    const error = new DownloadError(words, { cause });
    if (!address) throw error;
    if (!failed.has(address)) {
      failed.add(address);
      throw error;
    }
    return once(retried, address, () => importAfresh(address)).catch(() => Promise.reject(error));
  }
}

/**
 * Of text that has a character for each byte.
 * @param {string} text
 */
export const bytesOf = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
