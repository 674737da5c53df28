/** Turns a parsed article into HTML. */
import { blame } from './errors.js';
import { ExperimentFigure } from './experiment.js';
import { renderListing } from './listing.js';
import { takeCondition, typeset } from './math.js';
import { escapeHtml, lineOf, markdown } from './parse.js';
import { quantityAttribute } from './quantity.js';
import { splitArguments } from './syntax.js';

/** @import { Token } from 'markdown-it' */
/** @import { Article, Section } from './parse.js' */
/** @import { Figure } from './figure.js' */

/**
 * @typedef {object} Setting
 * @property {string} root the folder that listings' paths start from
 * @property {(scene: string, options: Record<string, string>) => Figure} openFigure
 * @property {(name: string) => ExperimentFigure} openExperiment
 * @property {(name: string) => string} sketch gives its HTML
 */

/** @typedef {Setting & { file: string, figure?: Figure | ExperimentFigure }} Context */

/** @param {Context} context */
function figureOf({ figure }) {
  if (!figure) throw new Error('this needs a figure in its section');
  return figure;
}

/** @param {Context} context */
function sceneOf(context) {
  const figure = figureOf(context);
  if (figure instanceof ExperimentFigure) throw new Error('this needs a scene, not an experiment');
  return figure;
}

/** @type {(figure: Figure | ExperimentFigure, name: string) => boolean} */
function isReadout(figure, name) {
  /** @param {{ name: string }} row */
  const named = (row) => row.name === name;
  if (figure instanceof ExperimentFigure) return figure.experiment.readouts.some(named);
  return figure.scene.measures.some(named) && !figure.scene.params.some(named);
}

/** @type {Record<string, (token: Token, context: Context) => string>} */
const RULES = {
  math: ({ content }, context) => typeset(content, false, (name) => sceneOf(context).read(name)),

  stray() {
    throw new Error('this $ is never closed; write \\$ for a dollar sign');
  },

  formula({ content }, context) {
    const source = /^\$\$([^$]*)\$\$$/.exec(content.trim())?.[1];
    if (!source) throw new Error('a formula must end with $$ and a blank line');
    /** @param {string} name */
    const read = (name) => sceneOf(context).read(name);
    const { tex, attributes } = takeCondition(source, read);
    const html = typeset(tex, true, read);
    // Focusable, so that a keyboard can scroll one that is too wide.
    return `<div class="formula${tex.includes('\\live') ? ' live' : ''}"${attributes} tabindex="0">${html}</div>\n`;
  },

  term({ content, info }, context) {
    const words = markdown.renderInline(content, context);
    if (info.includes('=')) {
      const link = sceneOf(context).link(splitArguments(info).settings);
      return `<a class="setting" href="${escapeHtml(link)}">${words}</a>`;
    }
    return `<span class="term" tabindex="0" ${quantityAttribute(info)}>${words}</span>`;
  },

  label({ content }, context) {
    const figure = figureOf(context);
    const { text, quantity } = figure.label(content);
    const tag = quantity ? ` ${quantityAttribute(quantity)}` : '';
    return isReadout(figure, content)
      ? `<span class="label"${tag}>${escapeHtml(text)}</span>`
      : `<button type="button" class="label" data-control="${content}"${tag}>${escapeHtml(text)}</button>`;
  },

  directive({ tag, info, content }, { root, figure, sketch }) {
    const { words, settings } = splitArguments(`${info} ${content}`);
    if (tag === 'code') return renderListing(root, words, settings);
    if (tag === 'sketch') return sketch(words[0]);
    if (tag !== 'edit') {
      throw new Error(`no directive "${tag}"; there are figure, code, sketch, experiment and edit`);
    }
    if (figure instanceof ExperimentFigure) return figure.listing(settings);
    throw new Error('this needs an experiment in its section');
  },
};

for (const [type, rule] of Object.entries(RULES)) {
  markdown.renderer.rules[type] = (tokens, index, _options, env) => {
    const context = /** @type {Context} */ (/** @type {unknown} */ (env));
    const token = tokens[index];
    const html = blame(context.file, lineOf(token), () => rule(token, context));
    return type === 'math' || type === 'label' ? keepPunctuation(html, tokens[index + 1]) : html;
  };
}

/**
 * A browser would break the line between a formula or a button and its comma, so they share one span.
 * @param {string} html
 * @param {Token | undefined} next loses that punctuation
 */
function keepPunctuation(html, next) {
  const marks = next?.type === 'text' ? /^[.,:;?)，。：；？、）]+/.exec(next.content)?.[0] : '';
  if (!next || !marks) return html;
  next.content = next.content.slice(marks.length);
  return `<span class="unbroken">${html}${marks}</span>`;
}

/**
 * @param {Token[] | null} tokens
 * @param {Context} context
 */
const render = (tokens, context) =>
  markdown.renderer.render(tokens ?? [], markdown.options, context);

/**
 * @param {Token} token
 * @param {Setting & { file: string }} setting
 */
function openFigure(token, setting) {
  return blame(setting.file, lineOf(token), () => {
    const { words, settings } = splitArguments(token.info);
    if (!token.content.trim()) throw new Error('a figure needs a caption on the next line');
    if (token.tag === 'experiment') return setting.openExperiment(words[0]);
    return setting.openFigure(words[0], settings);
  });
}

/**
 * @param {Section} section
 * @param {Setting & { file: string }} setting
 * @param {string} last what ends the section
 */
function renderSection({ id, level, heading, before, figure, companion, after }, setting, last) {
  const context = { ...setting, figure: figure && openFigure(figure, setting) };
  const words = render([heading], context);
  const title = level === 1 ? words : `<a href="#${id}">${words}</a>`;
  const parts = [`<div class="before"><h${level}>${title}</h${level}>\n`, render(before, context)];
  if (figure && context.figure) {
    /** @param {Token} token */
    const captionOf = ({ children }) =>
      markdown.renderer.renderInline(children ?? [], markdown.options, context);
    const first = context.figure.html(captionOf(figure));
    const second = companion && openFigure(companion, setting).html(captionOf(companion));
    const figures = second ? `<div class="pair">${first}${second}</div>` : first;
    parts.push('</div>', figures, '<div class="after">');
    parts.push(render(after, context));
  }
  const kind = ['opening', 'part'][level - 1] ?? 'topic';
  return `<section id="${id}" class="${kind}">${parts.join('')}</div>${last}</section>\n`;
}

/** @param {Article} article */
function renderContents({ meta, sections }) {
  /** @type {{ part: string, topics: string[] }[]} */
  const parts = [];
  for (const { id, level, heading } of sections) {
    const words = (heading.children ?? []).map(({ content }) => content).join('');
    const link = `<a href="#${id}">${escapeHtml(words)}</a>`;
    if (level === 2) parts.push({ part: link, topics: [] });
    if (level === 3) parts.at(-1)?.topics.push(`<li>${link}</li>`);
  }
  const items = parts.map(({ part, topics }) => {
    return `<li>${part}${topics.length > 0 ? `<ul>${topics.join('')}</ul>` : ''}</li>`;
  });
  const title = `<h2 id="contents-title">${escapeHtml(meta.contents ?? '')}</h2>`;
  return `<nav id="contents" aria-labelledby="contents-title">${title}<ol>${items.join('')}</ol></nav>`;
}

/**
 * @param {Article} article
 * @param {Setting} setting
 */
export function renderArticle(article, setting) {
  const contents = renderContents(article);
  return article.sections
    .map((section, index) => {
      return renderSection(section, { ...setting, file: article.file }, index ? '' : contents);
    })
    .join('');
}
