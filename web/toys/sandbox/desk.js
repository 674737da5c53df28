/**
 * The reader's drawings: the one in hand, the steps back and forth from it, and those that were
 * put aside for another. All are kept in the browser; docs/drawing.md defines the format.
 */

/** A drawing's text, and whether the reader's own work is in it. @typedef {{ text: string, own: boolean }} Sheet */

const VERSION = 1;
const MOST_STEPS = 100;
const MOST_SHELVED = 12;
/** Of the steps that outlast a reload. A site's scripts share a few million. */
const MOST_KEPT_CHARACTERS = 150_000;

/** @param {any} list @returns {any[]} */
const withText = (list) =>
  Array.isArray(list) ? list.filter((entry) => typeof entry?.text === 'string') : [];

/** The last of some sheets, as many as are worth their room. @param {Sheet[]} sheets */
function latest(sheets) {
  let room = MOST_KEPT_CHARACTERS / 2;
  const tooMany = sheets.findLastIndex(({ text }) => {
    room -= text.length;
    return room < 0;
  });
  return sheets.slice(tooMany + 1);
}

export class Desk {
  /** @type {Sheet} */
  present;
  /** The nearest step of each is last. @type {Sheet[]} */
  past = [];
  /** @type {Sheet[]} */
  future = [];
  /** Newest first, with the time in ms since 1970. @type {{ text: string, time: number }[]} */
  shelf = [];
  /** The drawing in the link that was opened last. */
  link = '';
  /** Why nothing is being kept. @type {'blocked' | 'newer' | undefined} */
  trouble;
  #key;
  #storage;
  /** The drawing that this desk last read from storage or wrote to it. */
  #kept = '';

  /**
   * @param {() => Pick<Storage, 'getItem' | 'setItem'>} storage Even asking for it may throw.
   * @param {string} key
   * @param {string} first The drawing for a reader who has none.
   */
  constructor(storage, key, first) {
    this.#storage = storage;
    this.#key = key;
    const stored = this.#read();
    this.present = withText([stored?.present])[0] ?? { text: first, own: false };
    this.#kept = this.present.text;
    this.past = withText(stored?.past);
    this.future = withText(stored?.future);
    this.shelf = withText(stored?.shelf);
    this.link = `${stored?.link ?? ''}`;
  }

  /** Notes an edit. Things move between edits, so `before` is not the last `after`. @type {(before: string, after: string) => void} */
  record(before, after) {
    this.#stepTo({ text: after, own: true }, { ...this.present, text: before });
  }

  /** Takes up another drawing, and shelves the reader's own. @param {string} text */
  open(text) {
    if (text === this.present.text) return;
    this.#shelve(this.present);
    this.#stepTo({ text, own: false }, this.present);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @type {(from: Sheet[], to: Sheet[]) => void} */
  #travel(from, to) {
    const next = from.pop();
    if (!next) return;
    to.push(this.present);
    this.present = next;
    this.#write();
  }

  /** @type {(next: Sheet, last: Sheet) => void} */
  #stepTo(next, last) {
    this.past = [...this.past, last].slice(-MOST_STEPS);
    this.future = [];
    this.present = next;
    this.#write();
  }

  /** @param {Sheet} sheet */
  #shelve({ text, own }) {
    if (own) this.#merge([{ text, time: Date.now() }]);
  }

  /** @param {Desk['shelf']} entries */
  #merge(entries) {
    const added = entries.filter(({ text }) => !this.shelf.some((entry) => entry.text === text));
    this.shelf = [...added, ...this.shelf].sort((a, b) => b.time - a.time).slice(0, MOST_SHELVED);
  }

  #read() {
    try {
      const stored = JSON.parse(`${this.#storage().getItem(this.#key)}`);
      if (stored?.version > VERSION) this.trouble = 'newer';
      return stored?.version === VERSION ? stored : undefined;
    } catch {
      // Storage is blocked, which the first write reports, or its text is damaged.
    }
  }

  #write() {
    // Another tab may have written since.
    const stored = this.#read();
    if (this.trouble === 'newer') return;
    const [theirs] = withText([stored?.present]);
    this.#merge(withText(stored?.shelf));
    if (theirs && theirs.text !== this.#kept) this.#shelve(theirs);

    const { present, shelf, link } = this;
    const [past, future] = [this.past, this.future].map(latest);
    try {
      const record = { version: VERSION, present, past, future, shelf, link };
      this.#storage().setItem(this.#key, JSON.stringify(record));
      this.#kept = present.text;
      this.trouble = undefined;
    } catch {
      this.trouble = 'blocked';
    }
  }
}
