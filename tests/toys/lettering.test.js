import assert from 'node:assert/strict';
import { test } from 'node:test';
import { boxOf } from '../../web/demo/pictures/polygons.js';
import { inkOf } from '../../web/toys/word/glyphs.js';
import { typeset, wordsOf } from '../../web/toys/word/lettering.js';

const block = (part) => {
  const right = 0.7 * [...part].length;
  return {
    advance: right + 0.05,
    pieces: [
      [
        [
          [0, 0],
          [right, 0],
          [right, 0.7],
          [0, 0.7],
        ],
      ],
    ],
  };
};

function linesOf(text, width) {
  const parts = wordsOf(text).flat();
  const lines = [];
  for (const [i, { line }] of typeset(text, block, width, 3).letters.entries()) {
    lines[line] = (lines[line] ?? '') + parts[i];
  }
  return lines;
}

test('a letter keeps its accents, an emoji its parts, and a joined script its words', () => {
  assert.deepEqual(wordsOf(' e\u0301a\t果冻 '), [
    ['é', 'a'],
    ['果', '冻'],
  ]);
  assert.deepEqual(wordsOf('👩🏽‍🔬🇳🇿'), [['👩🏽‍🔬', '🇳🇿']]);
  assert.deepEqual(wordsOf('سلام नमस्ते'), [['سلام'], ['नमस्ते']]);
});

test('Thai, half-width kana and Hangul are split as Unicode splits them', () => {
  const texts = ['น้ำทำงาน', 'ｶﾞｷﾞﾊﾟﾝ', '한글'.normalize('NFD'), '\u1112\u119e\u11ab\u1100\u1173'];
  for (const text of texts) {
    const letters = [...new Intl.Segmenter().segment(text)].map(({ segment }) =>
      segment.normalize(),
    );
    assert.deepEqual(wordsOf(text), [letters]);
  }
});

test('lines break between words or ideographs, and inside a word only if it is very long', () => {
  assert.deepEqual(linesOf('How to Make Jelly', 3.2), ['Howto', 'Make', 'Jelly']);
  assert.deepEqual(
    linesOf('怎样做一块果冻', 3.2).map((line) => line.length),
    [3, 4],
  );
  assert.deepEqual(linesOf('Wobbliness', 3.2), ['Wobbliness']);
  assert.ok(linesOf('Supercalifragilistic', 3.2).length > 1);
});

test('every letter is in the room, and clear of the others', () => {
  for (const text of ['I', 'How to Make Jelly', 'a b c d e f g h i j k l', 'W'.repeat(24)]) {
    const boxes = typeset(text, block, 3.2, 3).letters.map(({ pieces }) => boxOf(pieces.flat(2)));
    for (const a of boxes) {
      assert.ok(a[0] > -1.6 && a[1] > 0 && a[2] < 1.6 && a[3] < 3, text);
      const meets = (b) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
      assert.equal(boxes.filter(meets).length, 1, text);
    }
  }
});

test('the words of a leftward script start from the right', () => {
  const { letters } = typeset('אב גד', block, 20, 3);
  assert.ok(letters[0].x > letters[1].x);
});

test('an emoji’s dark details are holes, but a dark glyph stays whole', () => {
  const PIXELS = { y: [255, 200, 0, 255], k: [40, 20, 0, 255], ' ': [0, 0, 0, 0] };
  const inked = (row) =>
    Array.from(inkOf({ data: [...row].flatMap((pixel) => PIXELS[pixel]) }), (ink) =>
      ink > 0 ? '#' : ' ',
    ).join('');
  assert.equal(inked(' ykyky '), ' # # # ');
  assert.equal(inked(' kkykk '), ' ##### ');
});
