import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Desk } from '../../web/toys/sandbox/desk.js';
import { seeded } from './strokes.js';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');

/** As in a browser, its keys are its own properties. */
class Storage {
  #isFull = false;
  fill(isFull) {
    this.#isFull = isFull;
  }
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    if (this.#isFull && key.length + text.length > (this[key] ? key + this[key] : '').length) {
      throw new Error('QuotaExceededError');
    }
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

function browser(items = {}) {
  const site = Object.assign(new Storage(), items);
  /** A new tab, unless it is given the storage of one. */
  const visit = (tab = new Storage()) =>
    new Desk({ site: () => site, tab: () => tab }, 'key', 'first', () => [1]);
  return { site, visit };
}
const shelved = (desk) => desk.shelf.entries.map(({ text }) => text).sort();

test('a version 1 record opens whole, however often, and even when storage is full', () => {
  const record = JSON.parse(fixture('desk-1.json'));
  for (const isFull of [false, true]) {
    const { site, visit } = browser({ key: fixture('desk-1.json') });
    site.fill(isFull);
    for (let i = 0; i < 3; i++) {
      const desk = visit();
      for (const part of ['present', 'past', 'future']) assert.deepEqual(desk[part], record[part]);
      assert.deepEqual(shelved(desk), [record.present.text, record.shelf[0].text].sort());
      assert.equal(desk.shelf.entries.at(-1).time, record.shelf[0].time);
    }
    visit().record(record.present.text, 'next');
    assert.ok(shelved(visit()).includes(record.shelf[0].text));
  }
});

test('what version 2 stored opens whole', () => {
  const items = JSON.parse(fixture('desk-2.json'));
  const texts = Object.entries(items).map(([key, value]) => [key, JSON.stringify(value)]);
  const { present, past, future, shelf } = browser(Object.fromEntries(texts)).visit();
  assert.deepEqual({ version: 2, present, past, future }, items.key);
  assert.equal(shelf.entries.length, 2);
  for (const { text, ...entry } of shelf.entries) {
    assert.deepEqual({ version: 2, ...entry }, items[`key/${text}`]);
  }
});

test('what a tab of version 1 writes meanwhile is not overwritten', () => {
  const { site, visit } = browser();
  const desk = visit();
  site.key = JSON.stringify({ version: 1, present: { text: 'old', own: true } });
  desk.record('first', 'new');
  assert.deepEqual(shelved(visit()), ['new', 'old']);
});

test('undo and redo outlast a visit, and an edit ends the way forward', () => {
  const { visit } = browser();
  visit().record('first, moved', 'a');
  visit().record('a, moved', 'b');
  visit().undo();
  assert.equal(visit().present.text, 'a, moved');
  visit().redo();
  assert.equal(visit().present.text, 'b');
  visit().undo();
  visit().record('a, moved again', 'c');
  assert.deepEqual([visit().future, shelved(visit())], [[], ['c']]);
});

test('no number of other drawings pushes one off the shelf, and edits leave one entry', () => {
  const desk = browser().visit();
  for (let i = 0; i < 50; i++) {
    for (let k = 0; k < 5; k++) desk.record(desk.shown, `${i}.${k}`);
    desk.open('a starter');
  }
  assert.deepEqual(shelved(desk), Array.from({ length: 50 }, (_, i) => `${i}.4`).sort());
});

test('a new tab starts from the last work, not from a link that was only looked at', () => {
  const { visit } = browser();
  visit().record('first', 'mine');
  const guest = visit();
  guest.open('a link', true);
  guest.play('a link, played');
  assert.equal(visit().shown, 'mine');
});

test('long steps are dropped, oldest first, to spare the storage', () => {
  const { visit, site } = browser();
  const desk = visit();
  for (let i = 0; i < 40; i++) desk.record(`${i}`.padEnd(10_000), 'last');
  assert.ok(site.key.length < 100_000);
  assert.equal(visit().past.at(-1).text.trim(), '39');
});

test('what is newer is left alone, what is damaged is passed over, and no storage is owned up to', () => {
  const items = { key: '{"version":3}', 'key/later': '{"version":3}' };
  const newer = browser(items);
  const desk = newer.visit();
  desk.record('first', 'later');
  desk.record('later', 'mine');
  for (const key in items) assert.equal(newer.site[key], items[key]);
  assert.deepEqual(shelved(newer.visit()), ['later', 'mine']);

  for (const key of ['{"version":1,"pres', '7', '{"version":1,"present":3,"past":[null]}']) {
    const damaged = browser({ key, 'key/mine': key }).visit();
    assert.deepEqual([damaged.shown, shelved(damaged)], ['first', ['mine']]);
  }

  const denied = () => assert.fail('denied');
  const blocked = new Desk({ site: denied, tab: denied }, 'key', 'first', () => [1]);
  blocked.record('first', 'mine');
  blocked.open('a link');
  assert.deepEqual([shelved(blocked), blocked.isKept], [['mine'], false]);
});

/**
 * Plays a reader with several tabs. The oracle knows nothing of storage. Each tab is a list of
 * drawings and a place in it, and a drawing is owed to the reader from the edit that makes it until
 * an edit carries on from it, takes it back as a slip, or the reader deletes it.
 */
function playReader(seed, mayFill) {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const { site, visit } = browser();
  const [owed, forGood] = [new Set(), new Set()];
  const tabs = [];
  let [count, isFull, longest] = [0, false, 0];
  const now = (tab) => tab.line[tab.at];

  function openTab(store = new Storage()) {
    const desk = visit(store);
    const line = structuredClone([...desk.past, desk.present, ...desk.future.toReversed()]);
    tabs.push({ store, desk, line, at: desk.past.length });
  }
  function stepTo(tab, sheet) {
    tab.line.splice(++tab.at, Infinity, sheet);
  }
  /** What is promised is promised only if the reader was not told otherwise. */
  const promise = (tab, set, texts) => tab.desk.isKept && texts.map((text) => set.add(text));
  const undoneOf = ({ line, at }) =>
    line.filter(({ own }, i) => i > at && own && !line[i + 1]?.own).map(({ text }) => text);

  function open(tab, text, isVisit) {
    const left = [...(now(tab).own ? [now(tab).text] : []), ...undoneOf(tab)];
    const isListed = shelved(tab.desk).includes(text);
    tab.desk.open(text, isVisit);
    if (text === now(tab).text) return void delete now(tab).played;
    promise(tab, forGood, isListed ? [text, ...left] : left);
    stepTo(tab, { text, own: false });
  }
  function travel(tab, way) {
    tab.desk[way > 0 ? 'redo' : 'undo']();
    if (!tab.line[tab.at + way]) return;
    if (tab.line[tab.at + 1]?.own) owed.delete(now(tab).text);
    tab.at += way;
    if (now(tab).own) promise(tab, owed, [now(tab).text]);
  }
  function leave(tab) {
    tab.desk.leave();
    if (now(tab).own) promise(tab, owed, [now(tab).text]);
  }
  const moves = {
    edit(tab) {
      const [before, after] = [pick([now(tab).text, `moved ${count++}`]), `edit ${count++}`];
      const [ahead, undone] = [tab.line.slice(tab.at + 1), undoneOf(tab)];
      tab.desk.record(before, after);
      if (now(tab).own) owed.delete(now(tab).text);
      if (ahead.length > 2 || ahead.some(({ own }) => !own)) promise(tab, forGood, undone);
      else for (const text of undone) owed.delete(text);
      tab.line[tab.at] = { text: before, own: now(tab).own };
      stepTo(tab, { text: after, own: true });
      promise(tab, owed, [after]);
    },
    undo: (tab) => travel(tab, -1),
    redo: (tab) => travel(tab, 1),
    link: (tab) => open(tab, `link ${count++ % 3}`, true),
    choose: (tab) => open(tab, pick(['a starter', ...shelved(tab.desk)])),
    play(tab) {
      now(tab).played = `played ${count++}`;
      tab.desk.play(now(tab).played);
    },
    reset: (tab) => open(tab, now(tab).text, true),
    discard(tab) {
      tab.desk.discard('empty');
      for (const set of [owed, forGood]) set.delete(now(tab).text);
      now(tab).own = true;
      stepTo(tab, { text: 'empty', own: false });
    },
    reload(tab) {
      leave(tab);
      // A tab that has never had anything of its own takes up the latest work.
      if (tab.store.key) tab.desk = visit(tab.store);
    },
    newTab: () => openTab(),
    duplicate: (tab) => openTab(Object.assign(new Storage(), tab.store)),
    close(tab) {
      leave(tab);
      moves.crash(tab);
    },
    crash: (tab) => tabs.splice(tabs.indexOf(tab), 1),
    fill() {
      isFull = mayFill && !isFull;
      site.fill(isFull);
    },
  };
  const names = [...Object.keys(moves), ...Array(6).fill('edit'), 'undo', 'undo', 'undo', 'redo'];
  for (let i = 0; i < 90; i++) {
    if (!tabs.length) openTab();
    const name = pick(names);
    moves[name](pick(tabs));
    const where = `seed ${seed}, move ${i} (${name})`;
    for (const { desk, line, at } of tabs) {
      assert.deepEqual([...desk.past, desk.present, ...desk.future.toReversed()], line, where);
      assert.equal(desk.past.length, at, where);
      assert.ok(desk.isKept || mayFill, where);
    }
    const listed = shelved(browser(site).visit());
    for (const text of [...owed, ...forGood]) assert.ok(listed.includes(text), `${where}: ${text}`);
    for (const text of listed) assert.match(text, /^(edit|moved) |^(link|a starter|first|empty)/);
    longest = Math.max(longest, listed.length);
  }
  return longest;
}

test('whatever a reader does in several tabs, each keeps its steps and no drawing is lost', () => {
  const seeds = +(process.env.SEEDS ?? 100);
  const lengths = Array.from({ length: seeds }, (_, seed) => playReader(seed, seed % 3 === 0));
  assert.ok(Math.max(...lengths) > 12, 'the shelf grew long');
});
