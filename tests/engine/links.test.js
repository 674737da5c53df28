// Links as they arrive after mail and chat programs have handled them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { makeLink, parseLink } from '../../web/demo/element/link-format.js';

const hashOf = (values) => new URL(makeLink('https://example.org/', 'word', values)).hash;

test('a value may hold the characters that separate fields', () => {
  for (const text of ['R&D', 'a&b=c', '100%', '%26', 'the&end', '&amp;', '果冻 & jelly']) {
    const hash = hashOf({ text, 'end-mass': 2 });
    for (const sent of [hash, `#${encodeURIComponent(hash.slice(1))}`]) {
      const { settings, problems } = parseLink(sent);
      assert.deepEqual([Object.fromEntries(settings), problems], [{ text, 'end-mass': '2' }, []]);
    }
  }
});

test('separators that were escaped in part, and punctuation after the end, do no harm', () => {
  for (const rest of ['%26mass=2%26end', '&mass=2&end_', '&mass=2&end--see', '&Amp;mass=2&end']) {
    assert.deepEqual(parseLink(`#jiggle=1&scene=spring${rest}`), {
      scene: 'spring',
      nth: 1,
      settings: [['mass', '2']],
      problems: [],
    });
  }
});
