/**
 * TeX to HTML and MathML. Three commands are the article's own:
 *
 *   \q{mass}{m_1}             tags a term with its quantity
 *   \live{stretch}{-0.00}     a parameter or measure of the section's figure, in that shape
 *   \onlyif{meets}{\text{Why}}  blanks the live numbers, saying why, while that measure is 0
 */
import katex from 'katex';
import { printSlots } from '../page/numbers.js';
import { escapeHtml } from './parse.js';
import { quantityAttribute } from './quantity.js';
import { findSums } from './sums.js';

/** The symbols that always mean one quantity. */
const SYMBOLS = {
  '\\x': '\\q{position}{x}',
  '\\v': '\\q{velocity}{v}',
  '\\a': '\\q{acceleration}{a}',
  '\\F': '\\q{force}{F}',
  '\\m': '\\q{mass}{m}',
  '\\dt': '\\q{time}{\\Delta t}',
  '\\dx': '\\q{stretch}{\\Delta x}',
  '\\k': '\\q{stiffness}{k}',
  '\\b': '\\q{cubic}{b}',
  '\\mA': '\\q{self}{m_1}',
  '\\vA': '\\q{self}{v_1}',
  '\\mB': '\\q{other}{m_2}',
  '\\vB': '\\q{other}{v_2}',
  '\\vAafter': "\\q{self}{v_1'}",
  '\\vBafter': "\\q{other}{v_2'}",
  '\\mS': '\\q{self}{m_\\text{self}}',
  '\\vS': '\\q{self}{v_\\text{self}}',
  '\\mO': '\\q{other}{m_\\text{other}}',
  '\\vO': '\\q{other}{v_\\text{other}}',
};

/** Widths in KaTeX's font, in em; a digit is 0.5. @type {Record<string, number>} */
const WIDTHS = { '-': 0.778, '.': 0.278, ',': 0.278 };

/** KaTeX sets this number, plus an index, where a live one will go. */
const PLACEHOLDER = 70707000;

/** @typedef {{ value: number, source: 'get' | 'measure', quantity?: string | null }} Reading */

/**
 * Swaps one placeholder for its number, in both the HTML and the MathML.
 * @param {string} html
 * @param {number} placeholder
 * @param {Reading & import('../page/numbers.js').Slot} live
 * @param {string} text
 */
function fillLive(html, placeholder, { name, shape, sum, source, quantity }, text) {
  const data = `data-live="${source} ${name} ${shape}"`;
  const width = [...shape].reduce((sum, character) => sum + (WIDTHS[character] ?? 0.5), 0);
  const tag = quantity ? ` ${quantityAttribute(quantity)}` : '';
  return html
    .replace(
      `<mn>${placeholder}</mn>`,
      `<mn ${data}${sum ? ` data-sum="${sum}"` : ''}>${text}</mn>`,
    )
    .replace(
      `${placeholder}</span>`,
      `<span ${data}${tag} style="width:${width.toFixed(2)}em">${text}</span></span>`,
    );
}

/**
 * @param {string} tex
 * @param {boolean} displayMode
 * @param {(name: string) => Reading} read
 */
export function typeset(tex, displayMode, read) {
  for (const [, name] of tex.matchAll(/\\q\{([^}]*)\}/g)) quantityAttribute(name);

  /** @type {Parameters<typeof fillLive>[2][]} */
  const lives = [];
  const prepared = tex.replace(/\\live\{([\w-]+)\}\{(-?[0,]+(?:\.0+)?)\}/g, (_, name, shape) => {
    return `{${PLACEHOLDER + lives.push({ ...read(name), name, shape }) - 1}}`;
  });
  const html = katex.renderToString(prepared, {
    displayMode,
    macros: { ...SYMBOLS, '\\q': '{\\htmlData{quantity=#1}{#2}}' },
    trust: ({ command }) => command === '\\htmlData',
    strict: (code) => (code === 'htmlExtension' ? 'ignore' : 'error'),
  });
  // The TeX annotation is of no use to anyone without these macros.
  const lean = html.replace(/<annotation [\s\S]*<\/annotation>|<\/?semantics>| xmlns="[^"]*"/g, '');
  if (lives.length === 0) return lean;

  const mathml = lives.reduce(
    (text, _, index) => text.replace(`${PLACEHOLDER + index}`, `#${index}`),
    lean.slice(lean.indexOf('<math'), lean.indexOf('</math>') + '</math>'.length),
  );
  for (const [index, sum] of findSums(mathml)) lives[index].sum = sum;
  const values = lives.map(({ value }) => value);
  return printSlots(lives, values).reduce(
    (page, text, index) => fillLive(page, PLACEHOLDER + index, lives[index], text),
    lean,
  );
}

/**
 * Takes `\onlyif` out of a formula, and gives the attributes that stand for it.
 * @param {string} tex
 * @param {(name: string) => Reading} read
 */
export function takeCondition(tex, read) {
  const [command = '', name, reason] = /\\onlyif\{(\w+)\}\{\\text\{([^}]*)\}\}/.exec(tex) ?? [];
  if (command) read(name);
  const attributes = command && ` data-only-if="${name}" data-otherwise="${escapeHtml(reason)}"`;
  return { tex: tex.replace(command, ''), attributes };
}
