import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Desk } from '../../web/toys/sandbox/desk.js';

function browser(kept = null) {
  const storage = {
    kept,
    getItem: () => storage.kept,
    setItem(_, text) {
      storage.kept = text;
    },
  };
  return { storage, visit: () => new Desk(() => storage, 'key', 'first') };
}
const shelved = (desk) => desk.shelf.map(({ text }) => text);

test('a version 1 record opens whole', () => {
  const text = readFileSync(new URL('fixtures/desk-1.json', import.meta.url), 'utf8');
  const { present, past, future, shelf, link } = browser(text).visit();
  assert.deepEqual({ version: 1, present, past, future, shelf, link }, JSON.parse(text));
});

test('undo and redo outlast a reload, and an edit ends the way forward', () => {
  const { visit } = browser();
  visit().record('first, moved', 'a');
  visit().record('a, moved', 'b');
  visit().undo();
  assert.equal(visit().present.text, 'a, moved');
  visit().redo();
  assert.equal(visit().present.text, 'b');
  visit().undo();
  visit().record('a, moved again', 'c');
  assert.deepEqual(visit().future, []);
});

test('own work is shelved when another drawing is opened, however long that is worked on', () => {
  const desk = browser().visit();
  desk.open('a starter');
  desk.record('a starter', 'mine');
  desk.open('a link');
  desk.open('another link');
  for (let i = 0; i < 300; i++) desk.record(`${i}`, `${i + 1}`);
  assert.deepEqual(shelved(desk), ['mine']);
});

test('two tabs lose neither drawing', () => {
  const { visit } = browser();
  const [one, other] = [visit(), visit()];
  one.record('first', 'from one');
  other.record('first', 'from the other');
  assert.deepEqual([visit().present.text, ...shelved(visit())], ['from the other', 'from one']);
});

test('long steps are dropped, oldest first, to spare the storage', () => {
  const { visit, storage } = browser();
  const desk = visit();
  for (let i = 0; i < 40; i++) desk.record(`${i}`.padEnd(10_000), 'last');
  assert.ok(storage.kept.length < 100_000);
  assert.equal(visit().past.at(-1).text.trim(), '39');
});

test('a newer record is left alone, a damaged one is passed over, and no storage is owned up to', () => {
  const newer = browser('{"version":2}');
  const desk = newer.visit();
  desk.record('first', 'mine');
  assert.deepEqual([newer.storage.kept, desk.trouble], ['{"version":2}', 'newer']);

  for (const text of ['{"version":1,"pres', '7', '{"version":1,"present":3,"past":[null]}']) {
    assert.equal(browser(text).visit().present.text, 'first');
  }

  const blocked = new Desk(() => assert.fail('denied'), 'key', 'first');
  blocked.record('first', 'mine');
  assert.deepEqual([blocked.present.text, blocked.trouble], ['mine', 'blocked']);
});
