/**
 * One tab's drawing, and the steps back and forth from it. Whatever the reader made is also on the
 * shelf, so nothing depends on this record but Undo. docs/drawing.md defines the format.
 */
import { isNewer, readJson, Shelf, writeJson } from './shelf.js';

/**
 * @typedef {object} Sheet
 * @property {string} text
 * @property {boolean} own Whether the reader made it, by an edit of the sheet before.
 * @property {string} [played] The same things, where the reader has since dragged them.
 */

const MOST_STEPS = 100;
/** Of the steps each way that outlast a reload. A site's scripts share a few million. */
const MOST_KEPT_CHARACTERS = 75_000;
/** An edit after this many Undos corrects a slip. After more, what was undone is put aside. */
const LONGEST_SLIP = 2;

/** @param {any} list @returns {any[]} */
const withText = (list) =>
  Array.isArray(list) ? list.filter((entry) => typeof entry?.text === 'string') : [];

/** The last of some sheets, as many as are worth their room. @param {Sheet[]} sheets */
function latest(sheets) {
  let room = MOST_KEPT_CHARACTERS;
  const tooMany = sheets.findLastIndex(({ text, played = '' }) => {
    room -= text.length + played.length;
    return room < 0;
  });
  return sheets.slice(tooMany + 1);
}

/** Of the sheets that Redo leads to, those at which a run of edits ended. @param {Sheet[]} future */
const endsOf = (future) => future.filter(({ own }, i) => own && !future[i - 1]?.own);

export class Desk {
  /** @type {Sheet} */
  present;
  /** The nearest step of each is last. @type {Sheet[]} */
  past;
  /** @type {Sheet[]} */
  future;
  shelf;
  /** Whether all the reader's drawings are in storage, which may be blocked or full. */
  isKept = true;
  #key;
  #stores;
  /** The sheet of a reader who has none. @type {Sheet} */
  #first;

  /**
   * @param {{ site: () => Storage, tab: () => Storage }} stores Even asking for one may throw.
   * @param {string} key
   * @param {string} first The drawing for a reader who has none.
   * @param {(text: string) => number[]} countsOf For the shelf.
   */
  constructor(stores, key, first, countsOf) {
    this.#stores = stores;
    this.#key = key;
    this.shelf = new Shelf(stores.site, key, countsOf);
    const shared = this.#readShared();
    const [own, stored] = [readJson(stores.tab, key), shared].map((record) =>
      isNewer(record) || !withText([record?.present]).length ? undefined : record,
    );
    const record = own ?? stored;
    this.#first = { text: first, own: false };
    this.present = record?.present ?? this.#first;
    this.past = withText(record?.past);
    this.future = withText(record?.future);
    // From now on other tabs cannot change what a reload brings back.
    if (stored && !own) this.#save(stored.version === 1);
  }

  /** What is to be shown. */
  get shown() {
    return this.present.played ?? this.present.text;
  }

  /** Takes another first drawing, if nothing has been done with the last. Returns whether it did. @param {string} text */
  startAfresh(text) {
    const { present, future } = this;
    if (present !== this.#first || future.length || text === present.text) return false;
    this.present = this.#first = { text, own: false };
    return true;
  }

  /** Notes an edit. Things move between edits, so `before` is not the last `after`. @type {(before: string, after: string) => void} */
  record(before, after) {
    const { present, future, shelf } = this;
    const isSlip = future.length <= LONGEST_SLIP && future.every(({ own }) => own);
    for (const { text } of endsOf(future)) {
      if (isSlip) shelf.replace(text);
      else shelf.keep(text, true);
    }
    if (present.own) shelf.replace(present.text);
    shelf.keep(after, false);
    this.#stepTo({ text: after, own: true }, { text: before, own: present.own });
    this.#save(true);
  }

  /**
   * Takes up another drawing, and puts the reader's own aside.
   * @param {string} text
   * @param {boolean} [isVisit] Whether it is only being looked at, and is not where a new tab starts.
   */
  open(text, isVisit) {
    const { present, future, shelf } = this;
    if (text === this.shown) return;
    if (text === present.text) return this.play();
    for (const sheet of [present, ...endsOf(future)]) if (sheet.own) shelf.keep(sheet.text, true);
    if (shelf.has(text)) shelf.keep(text, true);
    this.#stepTo({ text, own: false }, present);
    this.#save(!isVisit);
  }

  /** Notes where things have been dragged to; or with no text, that they are back. @param {string} [played] */
  play(played) {
    if (played === this.present.played) return;
    const { text, own } = this.present;
    this.present = { text, own, ...(played && { played }) };
    this.#save(readJson(this.#stores.site, this.#key)?.present?.text === text);
  }

  undo() {
    // The end of a run of edits stays on the shelf, though it is undone.
    this.#travel(this.past, this.future, !!this.future.at(-1)?.own);
  }

  redo() {
    this.#travel(this.future, this.past, !!this.future.at(-1)?.own);
  }

  /** Deletes the drawing in hand from the shelf. Undo puts it back. @param {string} next To take its place. */
  discard(next) {
    const { present, future, shelf } = this;
    for (const { text } of endsOf(future)) shelf.keep(text, true);
    shelf.remove(present.text);
    this.#stepTo({ text: next, own: false }, { ...present, own: true });
    this.#save(true);
  }

  /** The tab may be closing, and another may have carried on from the drawing that it shows. */
  leave() {
    if (this.present.own) this.shelf.keep(this.present.text, false);
    this.isKept = this.shelf.save();
  }

  /** @type {(from: Sheet[], to: Sheet[], isMidway: boolean) => void} */
  #travel(from, to, isMidway) {
    const { present, shelf } = this;
    const next = from.pop();
    if (!next) return;
    if (present.own && isMidway) shelf.replace(present.text);
    else if (present.own) shelf.keep(present.text, false);
    if (next.own) shelf.keep(next.text, false);
    to.push(present);
    this.present = next;
    this.#save(true);
  }

  /** @type {(next: Sheet, last: Sheet) => void} */
  #stepTo(next, last) {
    this.past = [...this.past, last].slice(-MOST_STEPS);
    this.future = [];
    this.present = next;
  }

  /** The record that a new tab starts from. In version 1 it held the drawings themselves. */
  #readShared() {
    const record = readJson(this.#stores.site, this.#key);
    if (record?.version !== 1) return record;
    for (const { text, time } of withText(record.shelf)) this.shelf.keep(text, true, +time || 0);
    for (const { text, own } of [
      ...withText([record.present]),
      ...endsOf(withText(record.future)),
    ]) {
      if (own) this.shelf.keep(text, false);
    }
    return record;
  }

  /** @param {boolean} shares Whether a new tab should start from here. */
  #save(shares) {
    const mayShare = shares && !isNewer(this.#readShared());
    this.isKept = this.shelf.save();
    const { present } = this;
    const record = { present, past: latest(this.past), future: latest(this.future) };
    const { site, tab } = this.#stores;
    // With no room for the steps, a reload must still not bring back an older drawing.
    for (const store of this.isKept && mayShare ? [tab, site] : [tab]) {
      if (writeJson(store, this.#key, record) || writeJson(store, this.#key, { present })) continue;
      if (store === tab) writeJson(store, this.#key);
    }
  }
}
