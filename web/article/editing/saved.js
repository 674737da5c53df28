/** The reader's edits, in localStorage. docs/article.md defines the format. */

const VERSION = 1;

/** @param {string} name */
const keyOf = (name) => `jiggleListing:${name}`;

/**
 * @param {string} name
 * @returns {{ code?: string, unreadable?: boolean }}
 */
export function readEdit(name) {
  let text = null;
  try {
    text = localStorage.getItem(keyOf(name));
    const { version, code } = JSON.parse(`${text}`);
    if (version === VERSION && typeof code === 'string') return { code };
  } catch {
    // Nothing is saved, storage is blocked, or the text is not JSON.
  }
  return { unreadable: text !== null };
}

/**
 * Returns whether the browser let it.
 * @param {string} name
 * @param {string | undefined} code nothing, to forget the edit
 */
export function saveEdit(name, code) {
  try {
    if (code === undefined) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), JSON.stringify({ version: VERSION, code }));
    return true;
  } catch {
    return false;
  }
}
