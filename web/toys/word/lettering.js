/** Splits a text into letters, and sets them in lines as large as will fit. */

/** @import { Shape } from '../../demo/pictures/polygons.js' */

/** In ems, with y up from the baseline. @typedef {{ advance: number, pieces: Shape[] }} Glyph */
/** In metres. `line` counts from the top. @typedef {{ pieces: Shape[], line: number, x: number }} Letter */

export const MOST_CHARACTERS = 24;

// In ems.
const SPACE = 0.3;
const LEADING = 0.2;
const MARGIN = 0.2;
/** Above the top line, for it to hop in. */
const HEADROOM = 0.4;
/** As a part of the picture's height, so that a short word leaves room to throw it. */
const LARGEST = 0.46;
const MOST_LINES = 4;
/** How many times larger a line break has to make the letters, by where it is. */
const BREAK_COST = { space: 1.08, ideograph: 1.25, longWord: 1.5, word: Infinity };
/** Letters. */
const LONG_WORD = 12;

/** What joins the letter before it: marks, those of half-width kana too, Thai's and Lao's "am", and the rest of a Hangul syllable. */
const JOINER = /[\p{M}\p{Gr_Ext}\p{EMod}\u0e33\u0eb3\u1160-\u11ff\ud7b0-\ud7fb]/u.source;
/** What a reader takes for one character. Firefox has Intl.Segmenter only from version 125. */
const CHARACTER = new RegExp(`\\p{RI}{2}|\\P{M}(?:\u200d\\P{M}|${JOINER})*`, 'gu');
/** Scripts whose letters join or run leftward are traced a word at a time. */
const UNJOINED =
  /^[\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Hani}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Zyyy}\p{sc=Zinh}]+$/u;
const LEFTWARD = /^\P{L}*[\p{sc=Arab}\p{sc=Hebr}\p{sc=Syrc}\p{sc=Thaa}]/u;
/** A line may break before one of these, with no space. */
const IDEOGRAPH = /^[\p{sc=Hani}\p{sc=Hira}\p{sc=Kana}\p{ExtPict}]/u;

/** @param {string} text */
export const charactersOf = (text) => text.normalize().replace(/\s/g, '').match(CHARACTER) ?? [];

/** Each word, as the parts of it that are traced alone. @param {string} text */
export const wordsOf = (text) =>
  text
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => (UNJOINED.test(word) ? charactersOf(word) : [word]));

/** Before one of a word's parts. @type {(parts: string[], i: number) => number} */
function breakCost(parts, i) {
  if (i === 0) return BREAK_COST.space;
  if (IDEOGRAPH.test(parts[i])) return BREAK_COST.ideograph;
  return parts.length > LONG_WORD ? BREAK_COST.longWord : BREAK_COST.word;
}

/** @typedef {{ glyph: Glyph, space: number, cost: number }} Sort The space before it, and what a break there costs. */

/** @param {Sort[]} line */
const widthOf = (line) =>
  line.reduce((sum, { glyph, space }, i) => sum + glyph.advance + (i ? space : 0), 0);

/** The lowest and highest ink. @param {Sort[]} line */
function extentOf(line) {
  const ys = line.flatMap(({ glyph }) =>
    glyph.pieces.flatMap(([outer]) => outer.map(([, y]) => y)),
  );
  return [Math.min(0, ...ys), Math.max(0.5, ...ys)];
}

/** Every way to break some sorts into at most so many lines. @type {(sorts: Sort[], lines: number) => Sort[][][]} */
function breakings(sorts, lines) {
  const ways = [[sorts]];
  for (let i = 1; lines > 1 && i < sorts.length; i++) {
    for (const rest of breakings(sorts.slice(i), lines - 1))
      ways.push([sorts.slice(0, i), ...rest]);
  }
  return ways;
}

/**
 * Sets a text in a room whose floor's middle is the origin.
 * @param {string} text
 * @param {(part: string) => Glyph} glyphOf
 * @param {number} width
 * @param {number} height
 * @returns {{ letters: Letter[], em: number }}
 */
export function typeset(text, glyphOf, width, height) {
  /** @type {Sort[]} */
  const sorts = wordsOf(text).flatMap((parts) =>
    parts.map((part, i) => ({
      glyph: glyphOf(part),
      space: i ? 0 : SPACE,
      cost: breakCost(parts, i),
    })),
  );
  const [lowest, highest] = extentOf(sorts);
  let best = { lines: [sorts], em: 0, score: 0 };
  for (const lines of breakings(sorts, MOST_LINES)) {
    const widths = lines.map(widthOf);
    const tall = lines.length * (highest - lowest + LEADING) - LEADING + HEADROOM;
    const em = Math.min(
      width / (Math.max(...widths) + 2 * MARGIN),
      height / tall,
      LARGEST * height,
    );
    // Of settings that are about as large, the best has even lines, and stands on its longest.
    const widest = Math.max(...widths);
    const ragged =
      0.01 * (widest - Math.min(...widths)) + 0.03 * (widest - widths[widths.length - 1]);
    const score = lines.slice(1).reduce((left, [{ cost }]) => left / cost, em / (1 + ragged));
    if (score > best.score) best = { lines, em, score };
  }

  const { lines, em } = best;
  const way = LEFTWARD.test(text) ? -1 : 1;
  /** @type {Letter[]} */
  const letters = [];
  let floor = 0.01;
  for (const [line, row] of [...lines.entries()].reverse()) {
    const [bottom, top] = extentOf(row);
    const baseline = floor - bottom;
    let along = -widthOf(row) / 2 - row[0].space;
    const placed = row.map(({ glyph, space }) => {
      along += space + glyph.advance;
      const middle = way * (along - glyph.advance / 2);
      const left = middle - glyph.advance / 2;
      /** @type {Shape[]} */
      const pieces = glyph.pieces.map((shape) =>
        shape.map((ring) => ring.map(([x, y]) => [em * (left + x), em * (baseline + y)])),
      );
      return { pieces, line, x: em * middle };
    });
    letters.unshift(...placed);
    floor = baseline + top + LEADING;
  }
  return { letters, em };
}
