/** Reads one language's Markdown into its front matter and its sections. */
import MarkdownIt from 'markdown-it';
import { ArticleError } from './errors.js';
import { articleSyntax } from './syntax.js';

/** @import { Token } from 'markdown-it' */

/**
 * A heading and all that follows it, up to the next heading of any level.
 * @typedef {object} Section
 * @property {string} id
 * @property {number} level
 * @property {Token} heading
 * @property {Token[]} before what leads up to the figure
 * @property {Token | undefined} figure
 * @property {Token} [companion] a figure beside the first, which only the word may have
 * @property {Token[]} after
 */

/**
 * @typedef {object} Article
 * @property {string} file
 * @property {Record<string, string>} meta
 * @property {Section[]} sections
 */

export const markdown = MarkdownIt({ typographer: true }).use(articleSyntax);
export const { escapeHtml } = markdown.utils;

/** @param {Token} token */
export const lineOf = (token) => (token.map?.[0] ?? 0) + 1;

/**
 * markdown-it knows the lines of blocks only; an error in a formula needs the formula's own.
 * @param {Token} token
 */
function locateChildren(token) {
  let first = lineOf(token) - 1;
  if (token.type === 'directive') {
    token.children = markdown.parseInline(token.content, {})[0].children;
    first++;
  }
  for (const child of token.children ?? []) {
    const line = first + Number(child.meta?.linesDown ?? 0);
    child.map = [line, line + 1];
  }
}

/**
 * @param {string} file
 * @param {Token} heading the inline token, which loses its `{#id}`
 * @param {Section[]} earlier
 */
function takeAnchor(file, heading, earlier) {
  const last = heading.children?.at(-1);
  const match = /\s*\{#([a-z0-9-]+)\}$/.exec(last?.content ?? '');
  if (!last || !match) {
    throw new ArticleError(file, lineOf(heading), 'a heading must end with its {#anchor}');
  }
  if (earlier.some(({ id }) => id === match[1])) {
    throw new ArticleError(file, lineOf(heading), `the anchor "${match[1]}" is already taken`);
  }
  last.content = last.content.slice(0, match.index);
  return match[1];
}

/**
 * @param {string} file
 * @param {Token[]} tokens
 */
function splitSections(file, tokens) {
  /** @type {Section[]} */
  const sections = [];
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    const section = sections.at(-1);
    if (token.type === 'heading_open') {
      const heading = tokens[i + 1];
      const id = takeAnchor(file, heading, sections);
      const level = Number(token.tag[1]);
      sections.push({ id, level, heading, before: [], figure: undefined, after: [] });
      i += 2;
    } else if (!section) {
      throw new ArticleError(file, lineOf(token), 'the article must start with a heading');
    } else if (token.type !== 'directive' || !['figure', 'experiment'].includes(token.tag)) {
      (section.figure ? section.after : section.before).push(token);
    } else if (
      section.figure?.info.trim().split(' ')[0] === 'word' &&
      !section.companion &&
      !section.after.length
    ) {
      section.companion = token;
    } else if (section.figure) {
      throw new ArticleError(file, lineOf(token), 'a second figure needs a heading of its own');
    } else {
      section.figure = token;
    }
  }
  return sections;
}

/**
 * @param {string} file
 * @param {Token[]} tokens
 * @param {Section[]} sections
 */
function checkAnchorLinks(file, tokens, sections) {
  for (const link of tokens.flatMap((token) => token.children ?? [])) {
    const href = String(link.attrGet('href'));
    if (href.startsWith('#') && !sections.some(({ id }) => `#${id}` === href)) {
      throw new ArticleError(file, lineOf(link), `no heading has the anchor "${href}"`);
    }
  }
}

/**
 * @param {string} file named in errors
 * @param {string} source
 * @returns {Article}
 */
export function parseArticle(file, source) {
  const text = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const front = /^---\n[\s\S]*?\n---\n/.exec(text)?.[0] ?? '';
  const meta = Object.fromEntries([...front.matchAll(/^(\w+): (.*)$/gm)].map((m) => m.slice(1)));
  // Blanked, not cut, so that the lines keep their numbers.
  const tokens = markdown.parse(front.replace(/.+/g, '') + text.slice(front.length), {});
  tokens.forEach(locateChildren);
  const sections = splitSections(file, tokens);
  checkAnchorLinks(file, tokens, sections);
  return { file, meta, sections };
}
