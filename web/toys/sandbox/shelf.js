/**
 * The reader's drawings in the browser. Each is stored under its own text, so no write can land on
 * another drawing, whatever other tabs do. docs/drawing.md defines the format.
 */

/**
 * @typedef {object} Entry
 * @property {number} time When it was made, in ms since 1970.
 * @property {boolean} aside Whether it was put aside. If not it is a draft, which its next edit replaces.
 * @property {number[]} counts Of its things, by kind.
 */

const VERSION = 2;

/** Nothing, if storage is blocked or the text is damaged. @type {(storage: () => Storage, key: string) => any} */
export function readJson(storage, key) {
  try {
    return JSON.parse(`${storage().getItem(key)}`) ?? undefined;
  } catch {}
}

/** Returns false if storage is blocked or full. No value removes the key. @type {(storage: () => Storage, key: string, value?: object) => boolean} */
export function writeJson(storage, key, value) {
  try {
    if (value) storage().setItem(key, JSON.stringify({ version: VERSION, ...value }));
    else storage().removeItem(key);
    return true;
  } catch {
    return false;
  }
}

/** Whether a later release wrote a value, which is then not ours to change. @param {any} value */
export const isNewer = (value) => value?.version > VERSION;

export class Shelf {
  #storage;
  #prefix;
  #countsOf;
  /** What storage has yet to take, by text. @type {Map<string, Entry>} */
  #unsaved = new Map();
  /** Drafts that go at the next save, if that stores what replaces them. @type {Set<string>} */
  #replaced = new Set();

  /**
   * @param {() => Storage} storage Even asking for it may throw.
   * @param {string} key The desk's.
   * @param {(text: string) => number[]} countsOf
   */
  constructor(storage, key, countsOf) {
    this.#storage = storage;
    this.#prefix = `${key}/`;
    this.#countsOf = countsOf;
  }

  /** Newest first. @returns {(Entry & { text: string })[]} */
  get entries() {
    const texts = new Set(this.#unsaved.keys());
    try {
      for (const key of Object.keys(this.#storage())) {
        if (key.startsWith(this.#prefix)) texts.add(key.slice(this.#prefix.length));
      }
    } catch {} // `save` reports a storage that is blocked
    return [...texts]
      .map((text) => {
        const { time, aside, counts } = this.#find(text) ?? {};
        const known = Array.isArray(counts) ? counts : this.#countsOf(text);
        return { text, time: +time || 0, aside: !!aside, counts: known };
      })
      .sort((a, b) => b.time - a.time || (a.text < b.text ? 1 : -1));
  }

  /** @param {string} text */
  #find(text) {
    return this.#unsaved.get(text) ?? readJson(this.#storage, this.#prefix + text);
  }

  /** @param {string} text */
  has(text) {
    return !!this.#find(text);
  }

  /** @type {(text: string, aside: boolean, time?: number) => void} */
  keep(text, aside, time = Date.now()) {
    this.#replaced.delete(text);
    const old = this.#find(text);
    if (old && (old.aside || !aside || isNewer(old))) return;
    this.#unsaved.set(text, { time: old?.time ?? time, aside, counts: this.#countsOf(text) });
  }

  /** Lets a draft go, since the reader has carried on from it. @param {string} text */
  replace(text) {
    if (this.#unsaved.get(text)?.aside) return;
    this.#unsaved.delete(text);
    this.#replaced.add(text);
  }

  /** Only at the reader's word. @param {string} text */
  remove(text) {
    this.#unsaved.delete(text);
    writeJson(this.#storage, this.#prefix + text);
  }

  /** Returns whether everything is in storage. */
  save() {
    for (const [text, entry] of this.#unsaved) {
      // Another tab may have put it aside while it waited for room.
      const isThere = readJson(this.#storage, this.#prefix + text)?.aside;
      if (isThere || writeJson(this.#storage, this.#prefix + text, entry)) {
        this.#unsaved.delete(text);
      }
    }
    const isSaved = !this.#unsaved.size;
    for (const text of isSaved ? this.#replaced : []) {
      const stored = this.#find(text);
      if (!stored?.aside && !isNewer(stored)) this.remove(text);
    }
    this.#replaced.clear();
    return isSaved;
  }
}
