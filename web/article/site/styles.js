/** The page's one stylesheet, with the fonts that it uses and no others. */
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { paletteRules } from './quantity.js';

const SHEETS = ['theme', 'type', 'layout', 'math', 'editing', 'print'];
const EDITOR = '@import "prism-code-editor/layout.css";';

/** @param {string} rule a KaTeX rule that names a font */
const faceOf = (rule) =>
  [/KaTeX_\w+/.exec(rule)?.[0], /weight: bold/.test(rule), /style: italic/.test(rule)].join();

/**
 * KaTeX's stylesheet with only the faces that some formula calls for, and only as WOFF2.
 * @param {string} html
 */
function katexRules(html) {
  const css = readFileSync(fileURLToPath(import.meta.resolve('katex/dist/katex.css')), 'utf8');
  const classLists = [...new Set(html.match(/(?<=class=")[^"]+/g))].map((list) => list.split(' '));
  /** @param {string} selector */
  const isUsed = (selector) => {
    const wanted = /(?:\.[\w-]+)+(?=[^.]*$)/.exec(selector)?.[0].split('.').slice(1) ?? [];
    return classLists.some((list) => wanted.every((name) => list.includes(name)));
  };
  const faces = [...css.matchAll(/^(\.katex[^{}]*)\{([^}]*KaTeX_[^}]*)\}/gm)]
    .filter(([, selectors]) => selectors.split(',').some(isUsed))
    .map(([, , rule]) => faceOf(rule));
  return css.replace(/@font-face \{[^}]*\}/g, (face) =>
    faces.includes(faceOf(face))
      ? face.replace(/url\((fonts\/.*?\.woff2)\).*;/, 'url(katex/dist/$1);')
      : '',
  );
}

/**
 * Writes style.css and its fonts.
 * @param {string} folder
 * @param {string} html every page's
 * @param {string[]} rules made by the build
 */
export async function writeStyles(folder, html, rules) {
  const sheets = new URL('../style/', import.meta.url);
  const own = SHEETS.map((name) => readFileSync(new URL(`${name}.css`, sheets), 'utf8'));
  await build({
    stdin: {
      contents: [EDITOR, katexRules(html), paletteRules(), ...own, ...rules].join('\n'),
      loader: 'css',
      resolveDir: fileURLToPath(sheets),
    },
    outfile: `${folder}/style.css`,
    bundle: true,
    minify: true,
    target: ['safari15', 'firefox102'], // which flattens the nesting
    loader: { '.woff2': 'file' },
    assetNames: 'fonts/[name]',
  });
}
