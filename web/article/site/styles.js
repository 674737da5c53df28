/** The page's one stylesheet, with the fonts that it uses and no others. */
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import subsetFont from 'subset-font';
import { paletteRules } from './quantity.js';

const SHEETS = ['theme', 'type', 'layout', 'math', 'editing', 'print'];
const EDITOR = '@import "prism-code-editor/layout.css";';

/** @param {string} rule a KaTeX rule that names a font */
const faceOf = (rule) =>
  [/KaTeX_\w+/.exec(rule)?.[0], /weight: bold/.test(rule), /style: italic/.test(rule)].join();

/**
 * KaTeX's stylesheet with only the rules and faces that some formula calls for, the faces as WOFF2.
 * @param {string} html
 */
function katexRules(html) {
  const whole = readFileSync(fileURLToPath(import.meta.resolve('katex/dist/katex.css')), 'utf8');
  const classLists = [...new Set(html.match(/(?<=class=")[^"]+/g))].map((list) => list.split(' '));
  /** @param {string} selector */
  const isUsed = (selector) => {
    const needed = selector.replace(/:not\(.*?\)/g, '');
    const wanted = /(?:\.[\w-]+)+(?=[^.]*$)/.exec(needed)?.[0].split('.').slice(1) ?? [];
    return classLists.some((list) => wanted.every((name) => list.includes(name)));
  };
  const css = whole.replace(/^(\.katex[^{}]*)\{[^}]*\}/gm, (rule, selectors) =>
    selectors.split(',').some(isUsed) ? rule : '',
  );
  const faces = [...css.matchAll(/^\.katex[^{}]*\{([^}]*KaTeX_[^}]*)\}/gm)].map(([, rule]) =>
    faceOf(rule),
  );
  return css.replace(/@font-face \{[^}]*\}/g, (face) =>
    faces.includes(faceOf(face))
      ? face.replace(/url\((fonts\/.*?\.woff2)\).*;/, 'url(katex/dist/$1);')
      : '',
  );
}

/** Those that a browser applies unasked, and the even digits of the experiments' numbers. */
const FONT_FEATURES = ['ccmp', 'locl', 'liga', 'kern', 'mark', 'mkmk', 'tnum'];

/**
 * The MathML has a formula's ASCII, but for what HTML escapes. It may spell other symbols otherwise.
 * @param {string} html
 */
function formulaText(html) {
  const spelt = `${html.match(/<math[\s\S]*?<\/math>/g)}`.replace(/<[^>]*>/g, '');
  return `${spelt}<>'"${html.replace(/[!-~]/g, '')}`;
}

/** All that the pages can show in a font, live numbers included. @type {(font: string, html: string) => string} */
function textFor(font, html) {
  if (/source-serif.*-italic\.woff2$/.test(font)) return `${html.match(/<em>[\s\S]*?<\/em>/g)}'"`;
  return `${/KaTeX_/.test(font) ? formulaText(html) : html}0123456789.,−?e#`;
}

/**
 * Cuts each font down to the characters that it has to show.
 * @param {string} html
 * @returns {import('esbuild').Plugin}
 */
function fontsFor(html) {
  return {
    name: 'fonts',
    setup({ onLoad }) {
      onLoad({ filter: /\.woff2$/ }, async ({ path }) => ({
        contents: await subsetFont(readFileSync(path), [...new Set(textFor(path, html))].join(''), {
          targetFormat: 'woff2',
          noHinting: true,
          keepFeatures: FONT_FEATURES,
        }),
        loader: 'file',
      }));
    },
  };
}

/**
 * Writes style.css and its fonts, and returns the files that went into them.
 * @param {string} folder
 * @param {string} html every page's
 * @param {string[]} rules made by the build
 */
export async function writeStyles(folder, html, rules) {
  const sheets = new URL('../style/', import.meta.url);
  const own = SHEETS.map((name) => readFileSync(new URL(`${name}.css`, sheets), 'utf8'));
  const { metafile } = await build({
    metafile: true,
    stdin: {
      contents: [EDITOR, katexRules(html), paletteRules(), ...own, ...rules].join('\n'),
      loader: 'css',
      resolveDir: fileURLToPath(sheets),
    },
    outfile: `${folder}/style.css`,
    bundle: true,
    minify: true,
    target: ['safari15', 'firefox102'], // which flattens the nesting
    plugins: [fontsFor(html)],
    assetNames: 'fonts/[name]',
  });
  return Object.keys(metafile.inputs);
}
