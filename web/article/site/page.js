/** Fills in index.html for one language. */
import { ArticleError } from './errors.js';
import { escapeHtml } from './parse.js';

/** @typedef {typeof LANGUAGES[number]} Language */

export const LANGUAGES = [
  { lang: 'en', tag: 'en', name: 'English', folder: '', toRoot: './' },
  { lang: 'zh', tag: 'zh-Hans', name: '中文', folder: 'zh/', toRoot: '../' },
];

/** Fonts that the first screen needs, by language. @type {Record<string, number[]>} */
const PRELOADED_WEIGHTS = { en: [400, 600] };

/**
 * The figure beside the first shows its still until the reader stirs, so the first screen fetches
 * none of it. This is in the page itself, so that no move is missed. layout.css does the rest.
 */
const AWAIT_READER = `for (const type of 'scroll pointermove pointerdown keydown focusin dragenter'.split(' '))
addEventListener(type, () => document.documentElement.classList.add('stirred'), { capture: true, once: true })`;

/**
 * @param {Language} language
 * @param {string} site the site's public address, or nothing if that is not known
 */
function headLinks({ lang, folder, toRoot }, site) {
  const fonts = (PRELOADED_WEIGHTS[lang] ?? []).map((weight) => {
    const file = `${toRoot}assets/fonts/source-serif-4-latin-${weight}-normal.woff2`;
    return `<link rel="preload" href="${file}" as="font" type="font/woff2" crossorigin>`;
  });
  const alternates = LANGUAGES.map((other) => {
    return `<link rel="alternate" hreflang="${other.tag}" href="${(site || toRoot) + other.folder}">`;
  });
  return [
    `<script>${AWAIT_READER}</script>`,
    `<link rel="icon" href="${toRoot}assets/icon.svg">`,
    `<link rel="stylesheet" href="${toRoot}assets/style.css">`,
    ...fonts,
    ...alternates,
    ...(site ? [`<link rel="canonical" href="${site + folder}">`] : []),
    `<script type="module" src="${toRoot}lib/jiggle-demo.js"></script>`,
    `<script type="module" src="${toRoot}assets/page.js"></script>`,
  ].join('\n');
}

/**
 * @param {string} template
 * @param {Language} language
 * @param {import('./parse.js').Article} article whose front matter has the page's own words
 * @param {string} body
 * @param {string} site
 */
export function fillPage(template, language, { file, meta }, body, site) {
  const other = LANGUAGES.find((candidate) => candidate !== language) ?? language;
  /** @type {Record<string, string>} */
  const words = {
    ...meta,
    site: site || language.toRoot,
    otherPage: language.toRoot + other.folder,
    otherTag: other.tag,
    otherName: other.name,
  };
  /** @type {Record<string, string>} */
  const parts = { links: headLinks(language, escapeHtml(site)), article: body };
  return template
    .replace(/^\uFEFF|\r| *<!-- unbuilt[\s\S]*?\/unbuilt -->\r?\n/g, '')
    .replace('<html lang="en">', `<html lang="${language.tag}">`)
    .replace(/\{\{(\w+)\}\}|<!-- (links|article) -->/g, (_, key, part) => {
      if (part) return parts[part];
      if (!words[key]) throw new ArticleError(file, 1, `the front matter has no "${key}"`);
      return escapeHtml(words[key]);
    });
}
