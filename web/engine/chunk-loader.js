// Fetches the chunks of dist/lib and joins them up. web/detach-chunks.js says why, and calls this.
import { awaitAnswer, importAfresh, importChunk, once } from './chunks.js';

/** @typedef {(load: typeof loadChunk, ofEntry: object) => Promise<object>} Body Runs a chunk, and gives its exports. */

/** What the chunks need of the entry. */
export const ofEntry = {};

/** By a chunk's address, and by its body. @type {Map<unknown, Promise<any>>} */
const started = new Map();

/** @param {() => Promise<{ default: Body }>} start An `import()` of one file. */
export async function loadChunk(start) {
  // Read from the code, since a site's own bundler may have renamed the file.
  const [path, base] = [/\(["'`](\.[^"'`]+)/.exec(`${start}`)?.[1], import.meta.url];
  const file = path && new URL(path, base).href;
  /** @param {boolean} again */
  const ask = (again) => importChunk(again && file ? () => importAfresh(file) : start, file);
  const chunk = await once(started, file ?? start, () => awaitAnswer(file ?? base, ask));
  return once(started, chunk.default, () => chunk.default(loadChunk, ofEntry));
}
