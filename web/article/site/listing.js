/** Cuts functions out of the real source and colours them. */
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createHighlighter } from 'shiki';
import { escapeHtml } from './parse.js';
import { quantityAttribute } from './quantity.js';

/** Syntax gets weight and slant only, which leaves colour to the quantities. */
const SYNTAX = [
  { mark: '#000001', className: 'comment', scope: ['comment'] },
  { mark: '#000002', className: 'keyword', scope: ['keyword.control', 'storage'] },
];

const highlighter = await createHighlighter({
  langs: ['c', 'js'],
  themes: [
    {
      name: 'marks',
      settings: SYNTAX.map(({ mark, scope }) => ({ scope, settings: { foreground: mark } })),
    },
  ],
});

/**
 * The definition of a C or JavaScript function. The sources are formatted, so it ends at the
 * first closing brace that is indented like its first line.
 * @param {string} source
 * @param {string} name
 * @returns {string | undefined}
 */
export function cutFunction(source, name) {
  const opening = `(?:[\\w*]+[ *]+)+${name}\\([^;{}]*\\) \\{|const ${name} = .*=> \\{`;
  const pattern = `^( *)(?:${opening})(?:.*\\}$|[\\s\\S]*?^\\1\\};?$)`;
  const match = new RegExp(pattern, 'm').exec(source);
  return match?.[0]
    .replace(new RegExp(`^${match[1]}`, 'gm'), '')
    .replace(/^(?:static |inline |JG_INLINE |export )+/, '');
}

/**
 * The page wraps lines to fit, so this undoes the breaks that only suited the source's width.
 * @param {string} code
 */
const reflow = (code) =>
  code.replace(/,\n +/g, ', ').replace(/^(.*\) \{) (.*;) \}$/gm, '$1\n  $2\n}');

/** What a narrow page should keep on one line: a short bracket, a parameter, a brace, a comment. */
const UNBROKEN = [
  /\((?:[^()]|\([^()]*\))*\)/g,
  /\([^()]*\)/g,
  /(?:const )?\w+ \*?\w+(?=[,)])/g,
  /[\w.]+(?: [*/] [\w.]+)+/g,
  / \{$/g,
  /\/\/.*/g,
];
const LONGEST_UNBROKEN = 33;

/**
 * @param {{ content: string, color?: string }[]} tokens
 * @param {Record<string, string>} quantities
 */
function paintLine(tokens, quantities) {
  const text = tokens.map(({ content }) => content).join('');
  const unbroken = UNBROKEN.flatMap((pattern) => [...text.matchAll(pattern)]).filter(
    ([match]) => match.length <= LONGEST_UNBROKEN,
  );
  let column = 0;
  /** @type {(piece: string, named: boolean) => string} */
  function paintPiece(piece, named) {
    const at = column;
    column += piece.length;
    const glued = unbroken.some(({ index, 0: match }) => at >= index && at < index + match.length);
    if (piece === ' ' && glued) return '<span class="glue"> </span>';
    if (piece === '(' && !glued && /\w/.test(text[at - 1])) return '(<wbr>';
    return named && Object.hasOwn(quantities, piece)
      ? `<span ${quantityAttribute(quantities[piece])}>${piece}</span>`
      : escapeHtml(piece);
  }
  const painted = tokens.map(({ content, color }) => {
    const syntax = SYNTAX.find(({ mark }) => mark === color);
    const html = (content.match(/\w+|\W/gu) ?? []).map((piece) => paintPiece(piece, !syntax));
    return syntax ? `<span class="${syntax.className}">${html.join('')}</span>` : html.join('');
  });
  const indent = text.search(/\S|$/);
  return `<span class="line" style="--indent:${indent}ch">${painted.join('')}</span>`;
}

/**
 * @param {string} code
 * @param {'c' | 'js'} lang
 * @param {Record<string, string>} quantities of identifiers
 */
export function colour(code, lang, quantities) {
  const absent = Object.keys(quantities).find((word) => !code.split(/\W+/).includes(word));
  if (absent) throw new Error(`this listing has no name "${absent}" to colour`);
  const { tokens } = highlighter.codeToTokens(code, {
    lang,
    theme: /** @type {never} */ ('marks'),
    tokenizeTimeLimit: 0, // or a busy machine would build a different page
  });
  return tokens.map((line) => paintLine(line, quantities)).join('\n');
}

/**
 * @param {string} root
 * @param {string[]} words the file's path from `root`, then the functions to show, or
 *   none for the whole file
 * @param {Record<string, string>} quantities
 */
export function renderListing(root, [path, ...names], quantities) {
  if (!statSync(join(root, path), { throwIfNoEntry: false })?.isFile()) {
    throw new Error(`there is no file "${path}"`);
  }
  const source = readFileSync(join(root, path), 'utf8').replace(/^\uFEFF|\r/g, '');
  const functions = names.map((name) => {
    const code = /^\w+$/.test(name) && cutFunction(source, name);
    if (!code) throw new Error(`${path} has no function "${name}"`);
    return code;
  });
  const code = functions.map(reflow).join('\n\n') || source.trim();
  const html = colour(code, path.endsWith('.js') ? 'js' : 'c', quantities);
  return `<div class="listing"><p>${escapeHtml(path)}</p><pre><code>${html}</code></pre></div>\n`;
}
