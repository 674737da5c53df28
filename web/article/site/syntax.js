/**
 * What the article adds to Markdown, as markdown-it rules. Each makes one kind of token:
 *
 *   $x$                          math       a formula in the line
 *   $$ ... $$                    formula    one set apart
 *   [speed]{velocity}            term       words that name a quantity
 *   [try this]{dt=0.5}           term       a link that sets the section's figure
 *   {{squash}}                   label      a control's name, as the figure spells it
 *   ::: figure scene ...         directive  the lines up to a blank one are its caption
 *   ::: experiment name          directive  the same, for the figure of an editable listing
 *   ::: edit                     directive  that listing
 *   ::: sketch name              directive  a small diagram
 *   ::: code path function ...   directive  a listing cut from the source
 */

/** @import { MarkdownIt, StateBlock, StateInline } from 'markdown-it' */

/** @type {[type: string, pattern: RegExp][]} */
const INLINE = [
  ['math', /\$([^$]+)\$/y],
  ['stray', /(\$)/y],
  ['term', /\[([^\]]+)\]\{([^}]+)\}/y],
  ['label', /\{\{([\w-]+)\}\}/y],
];

/**
 * @param {StateInline} state
 * @param {boolean} silent
 */
function inlineRule(state, silent) {
  for (const [type, pattern] of INLINE) {
    pattern.lastIndex = state.pos;
    const match = pattern.exec(state.src);
    if (!match) continue;
    if (!silent) {
      const token = state.push(type, '', 0);
      token.content = match[1];
      token.info = match[2] ?? '';
      token.meta = { linesDown: state.src.slice(0, state.pos).split('\n').length - 1 };
    }
    state.pos = pattern.lastIndex;
    return true;
  }
  return false;
}

/**
 * Both kinds of block run to the next blank line, so a forgotten `$$` spoils only its own.
 * @param {StateBlock} state
 * @param {number} start
 * @param {number} end
 * @param {boolean} silent
 */
function blockRule(state, start, end, silent) {
  const first = state.getLines(start, start + 1, state.blkIndent, false);
  const directive = /^::: *(\S*) *(.*)/.exec(first);
  if (!directive && !first.startsWith('$$')) return false;
  if (silent) return true;

  state.line = start + 1;
  while (state.line < end && !state.isEmpty(state.line)) state.line++;
  const token = state.push(directive ? 'directive' : 'formula', '', 0);
  token.map = [start, state.line];
  token.content = state.getLines(directive ? start + 1 : start, state.line, state.blkIndent, false);
  if (directive) [, token.tag, token.info] = directive;
  return true;
}

/** @param {MarkdownIt} markdown */
export function articleSyntax(markdown) {
  markdown.inline.ruler.before('link', 'article', inlineRule);
  markdown.block.ruler.before('fence', 'article', blockRule, { alt: ['paragraph'] });
}

/**
 * Splits `one two name=value` into its plain words and its settings.
 * @param {string} text
 */
export function splitArguments(text) {
  const parts = text.trim().split(/\s+/);
  return {
    words: parts.filter((part) => !part.includes('=')),
    /** @type {Record<string, string>} */
    settings: Object.fromEntries(
      parts.filter((part) => part.includes('=')).map((part) => part.split('=')),
    ),
  };
}
