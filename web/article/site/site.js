/** Makes the whole site from the two Markdown files. Nothing is written unless both are sound. */
import { existsSync } from 'node:fs';
import { cp, mkdir, readFile, realpath, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Resvg } from '@resvg/resvg-js';
import { load } from '../../engine/index.js';
import { licencesFor } from '../../licences.js';
import { BuildError } from './errors.js';
import { ExperimentFigure, runExperiments } from './experiment.js';
import { Figure, loadScenes } from './figure.js';
import { galleryFiles } from './gallery.js';
import { fillPage, LANGUAGES } from './page.js';
import { checkParity } from './parity.js';
import { parseArticle } from './parse.js';
import { renderArticle } from './render.js';
import { writeScripts } from './scripts.js';
import { renderSketch } from './sketch.js';
import { writeStyles } from './styles.js';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const LIB = join(ROOT, 'dist/lib');
const ARTICLE = join(ROOT, 'web/article');

/** The size that sharing sites ask for. It is drawn at half that, so that lines are bold enough. */
const PREVIEW = { width: 1200, height: 630 };

/** @param {Figure} figure */
function previewOf(figure) {
  const svg = figure.still({ width: PREVIEW.width / 2, height: PREVIEW.height / 2 });
  const fitTo = /** @type {const} */ ({ mode: 'width', value: PREVIEW.width });
  return new Resvg(svg, { fitTo, font: { loadSystemFonts: false } }).render().asPng();
}

/** @param {string} address */
function siteAddress(address) {
  if (!address) return '';
  if (!/^https?:\/\//.test(address) || !URL.canParse(address)) {
    throw new BuildError(`SITE_URL "${address}" must be an http or https address`);
  }
  const { origin, pathname } = new URL(address);
  return origin + pathname.replace(/\/?(index\.html)?$/, '/');
}

/**
 * The pages, stills and preview, by their paths in the site, and the CSS that the figures need.
 * @param {(lang: string) => Promise<{ file: string, source: string }>} readSource
 * @param {string} [address] where the site will be published
 */
export async function renderSite(readSource, address = '') {
  const site = siteAddress(address);
  const sources = await Promise.all(LANGUAGES.map(({ lang }) => readSource(lang)));
  const articles = sources.map(({ file, source }) => parseArticle(file, source));
  const template = await readFile(join(ROOT, 'index.html'), 'utf8');
  const engine = await load();
  const scenes = await loadScenes(engine);
  const runs = await runExperiments(engine);

  /** @type {Figure[]} */
  const figures = [];
  /** @type {[path: string, content: string][]} */
  const stills = [];
  /** @type {[path: string, content: string][]} */
  const pages = LANGUAGES.map((language, index) => {
    const body = renderArticle(articles[index], {
      root: ROOT,
      openFigure(name, options) {
        if (figures.some(({ scene, page }) => scene.name === name && page.lang === language.lang)) {
          throw new Error(`the scene "${name}" is already shown, and links find a figure by that`);
        }
        if (!Object.hasOwn(scenes, name)) {
          throw new Error(`no scene "${name}"; there are ${Object.keys(scenes).join(', ')}`);
        }
        const title = name === 'word' && { text: articles[index].meta.title };
        const figure = new Figure(scenes[name], { ...title, ...options }, language);
        figures.push(figure);
        stills.push(...figure.files());
        return figure;
      },
      openExperiment(name) {
        const figure = new ExperimentFigure(runs, name, language);
        stills.push(...figure.files());
        return figure;
      },
      sketch(name) {
        const { html, files } = renderSketch(name, language);
        stills.push(...files);
        return html;
      },
    });
    const html = fillPage(template, language, articles[index], body, site);
    return [`${language.folder}index.html`, html];
  });
  checkParity(articles[0], articles[1]);

  /** @type {Map<string, string | Uint8Array>} */
  const files = new Map([...pages, ...stills]);
  if (figures.length > 0) files.set('assets/preview.png', previewOf(figures[0]));
  return { files, rules: [...new Set(figures.map((figure) => figure.rules()))] };
}

/**
 * @param {string} dist
 * @param {string} [address]
 */
export async function buildSite(dist, address) {
  if (!existsSync(join(LIB, 'jiggle.js'))) {
    throw new BuildError('the figures need the engine: run `make lib` first');
  }
  const { files, rules } = await renderSite(async (lang) => {
    const path = join(ARTICLE, `${lang}.md`);
    return { file: relative('.', path), source: await readFile(path, 'utf8') };
  }, address);
  for (const [path, content] of await galleryFiles(await load(), ROOT)) files.set(path, content);
  files.set('assets/icon.svg', await readFile(join(ARTICLE, 'icon.svg')));

  const assets = join(dist, 'assets');
  for (const [path, content] of files) {
    await mkdir(dirname(join(dist, path)), { recursive: true });
    await writeFile(join(dist, path), content);
  }
  const lib = join(await realpath(dist), 'lib');
  if (lib !== (await realpath(LIB))) await cp(LIB, lib, { recursive: true });
  const html = LANGUAGES.map(({ folder }) => files.get(`${folder}index.html`)).join('');
  const bundled = [...(await writeStyles(assets, html, rules)), ...(await writeScripts(assets))];
  await writeFile(join(assets, 'LICENSES.txt'), licencesFor(bundled));
}
