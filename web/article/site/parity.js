/** Checks that two languages have the same headings, figures, formulas and listings. */
import { ArticleError } from './errors.js';
import { lineOf } from './parse.js';

/** @import { Token } from 'markdown-it' */
/** @import { Article, Section } from './parse.js' */

/** @typedef {{ key: string, what: string, line: number }} Item */

/**
 * Words inside a formula are translated, and the punctuation that ends it differs.
 * @param {string} tex
 */
const mathOnly = (tex) => tex.replace(/\\text\{[^}]*\}|[\s$]/g, '').replace(/[.,]$/, '');

/**
 * @param {Token} token
 * @returns {Item[]}
 */
function itemsOf(token) {
  const { type, tag, info, content } = token;
  const line = lineOf(token);
  const items = (token.children ?? []).flatMap(itemsOf);
  if (type === 'math' || type === 'formula') {
    const what = `the formula ${content.replaceAll('$', '').trim().split('\n')[0]}`;
    items.push({ key: `${type} ${mathOnly(content)}`, what, line });
  } else if (type === 'directive') {
    items.push({ key: `${tag} ${info.trim()}`, what: `the ${tag} "${info.trim()}"`, line });
  } else if (type === 'term' && info.includes('=')) {
    items.push({ key: info, what: `the link to "${info}"`, line });
  }
  return items;
}

/** @param {Section} section */
const contentsOf = ({ heading, before, figure, companion, after }) =>
  [heading, ...before, figure, companion, ...after].flatMap((token) =>
    token ? itemsOf(token) : [],
  );

/**
 * Order within a section is free: sentences turn round in translation.
 * @param {Article} article
 * @param {Article} other
 */
function checkAgainst(article, other) {
  article.sections.forEach((section, index) => {
    const twin = other.sections[index];
    if (twin?.id !== section.id) {
      const message = `the section "${section.id}" is not at this place in ${other.file}`;
      throw new ArticleError(article.file, lineOf(section.heading), message);
    }
    const keys = new Set(contentsOf(twin).map(({ key }) => key));
    const lone = contentsOf(section).find(({ key }) => !keys.has(key));
    if (lone) {
      const message = `${lone.what} is missing from ${other.file}:${lineOf(twin.heading)}`;
      throw new ArticleError(article.file, lone.line, message);
    }
  });
}

/**
 * @param {Article} a
 * @param {Article} b
 */
export function checkParity(a, b) {
  // The longer goes first, so that an extra section is blamed where it stands.
  const [longer, shorter] = a.sections.length >= b.sections.length ? [a, b] : [b, a];
  checkAgainst(longer, shorter);
  checkAgainst(shorter, longer);
}
