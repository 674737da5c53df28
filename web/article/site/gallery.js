/** The gallery: each scene of web/article/gallery, running beside its source. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { zipSync } from 'fflate';
import { definitions } from '../../demo/element/define.js';
import { prepareScene } from '../../demo/own/index.js';
import { stillSvg } from '../../demo/paint/svg.js';
import { pictureOfSvg } from '../../demo/pictures/still.js';
import { reservation } from '../../demo/view/reservation.js';
import { renderListing } from './listing.js';
import { escapeHtml } from './parse.js';
import { shorten } from './shorten.js';

/**
 * @import { Engine } from '../../engine/engine.js'
 * @typedef {[path: string, content: Uint8Array]} File
 */

/**
 * By the name of the file and of its scene: a heading, and what the example teaches.
 * @type {Record<string, [heading: string, lesson: string]>}
 */
export const EXAMPLES = {
  'double-pendulum': [
    'A double pendulum',
    'Two rigid springs, under a solver that keeps their energy. The trail is in <code>state</code>, so it rewinds with the pendulum.',
  ],
  bridge: [
    'A bridge that breaks',
    'Each bar has a <code>strength</code>, and <code>draw</code> colours it by its <code>tension</code>. The bars under the middle are pulled hardest, and go first.',
  ],
  hammock: [
    'A hammock',
    'A rope is solid along its whole length, and a jelly can have any outline.',
  ],
  piston: [
    'A piston on a gas',
    'An obstacle that moves, and reports the force on it. In two dimensions an ideal gas presses with its energy divided by its area.',
  ],
  atoms: [
    'Lennard-Jones atoms',
    'A force of your own. Atoms that attract from afar and repel close up make a crystal, a liquid or a gas, as they are cold or hot.',
  ],
  'jelly-car': [
    'A jelly car',
    'Actions that are held, keys, wheels that roll, and a <code>view</code> that follows the car.',
  ],
  car: [
    'A car on a bridge',
    'Solids and joints. Each wheel has a slider with a spring, and a hinge with a motor. The bridge is ten hinged planks, and the plot is the <code>load</code> in its first hinge.',
  ],
  boat: [
    'A boat to load',
    'A hollow solid on a liquid. Its hull is denser than water, so it floats only while it is dry inside. The rise in the <code>level</code> tells how much water is pushed aside. As Archimedes found, that weighs as much as the boat and its load, until they sink.',
  ],
  fruit: [
    'A game of fruit',
    'Each fruit is a jelly that wears its picture, and swells into place by its <code>scale</code>. <code>pointer</code> does the aiming, and <code>emit</code> asks the page for a sound, which a rewind does not repeat.',
  ],
};

const FOLDER = 'web/article/gallery';
/** Of the picture that is printed. */
const [STILL_WIDTH, STILL_SECONDS] = [640, 1.5];

/** All that a page needs to show an example. @type {(name: string) => string} */
const tagsOf = (name) =>
  `<script type="importmap">{ "imports": { "jiggle/element": "./lib/jiggle-demo.js" } }</script>
<script type="module" src="${name}.js"></script>
<jiggle-demo scene="${name}">${EXAMPLES[name][0]}</jiggle-demo>`;

/** A site of one page, with the element as a single file. @type {(root: string, name: string, own: File[]) => Promise<Uint8Array>} */
async function zipOf(root, name, own) {
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${EXAMPLES[name][0]}</title>
${tagsOf(name)}
`;
  const files = {
    ...Object.fromEntries(own),
    'index.html': Buffer.from(page),
    'lib/jiggle-demo.js': await readFile(join(root, 'dist/lib/standalone/jiggle-demo.js')),
    'lib/LICENSES.txt': await readFile(join(root, 'dist/lib/LICENSES.txt')),
  };
  return zipSync({ [name]: files }, { mtime: '2000-01-01T00:00' }); // so that builds are alike
}

/** @type {(engine: Engine, root: string, name: string) => Promise<{ html: string, files: File[] }>} */
async function renderExample(engine, root, name) {
  const [heading, lesson] = EXAMPLES[name];
  const script = `${name}.js`;
  await import(`${pathToFileURL(join(root, FOLDER, script))}`);
  const definition = /** @type {import('../../demo/own/scene.js').Definition} */ (
    definitions().get(name)
  );
  /** @type {(path: string) => Promise<File>} */
  const read = async (path) => [path, await readFile(join(root, FOLDER, path))];
  const own = [await read(script)];
  /** @type {import('../../demo/own/scene.js').Context['images']} */
  const images = {};
  for (const [key, path] of Object.entries(definition.images ?? {})) {
    const file = await read(path);
    own.push(file);
    images[key] = await pictureOfSvg(`${file[1]}`, path);
  }
  const { start, strings } = prepareScene(engine, name, definition, { images });
  const run = start({});
  while (run.world.time < STILL_SECONDS) run.world.step();
  // This throws if the example has a mistake.
  const still = shorten(
    stillSvg(run.scene, run.draw(1), { width: STILL_WIDTH, lang: 'en', strings }),
  );
  run.world.free();
  const html = `<div class="example" id="${name}">
<h2>${heading}</h2>
<p>${lesson} <a href="${name}.zip" download>Download ${name}.zip</a></p>
<div class="running"><jiggle-demo scene="${name}" style="${reservation(run.scene)}">${heading}</jiggle-demo></div>
<img class="paper-still" src="${name}-still.svg" alt="${heading}" loading="lazy">
${renderListing(root, [`${FOLDER}/${script}`], {})}</div>`;
  return {
    html,
    files: [
      ...own,
      [`${name}-still.svg`, Buffer.from(still)],
      [`${name}.zip`, await zipOf(root, name, own)],
    ],
  };
}

/**
 * The page, its stylesheet and its examples' files, by their paths in the site.
 * @param {Engine} engine
 * @param {string} root
 * @returns {Promise<File[]>}
 */
export async function galleryFiles(engine, root) {
  const names = Object.keys(EXAMPLES);
  const examples = await Promise.all(names.map((name) => renderExample(engine, root, name)));
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Figures of your own · Jiggle</title>
<meta name="description" content="Eight live physics figures and a game, each beside the short script that makes it.">
<script>try { if (localStorage.jiggleTheme) document.documentElement.dataset.theme = localStorage.jiggleTheme; } catch {}</script>
<link rel="icon" href="../assets/icon.svg">
<link rel="stylesheet" href="../assets/style.css">
<link rel="stylesheet" href="gallery.css">
<script type="importmap">{ "imports": { "jiggle/element": "../lib/jiggle-demo.js" } }</script>
${names.map((name) => `<script type="module" src="${name}.js"></script>`).join('\n')}
<header class="bar"><a class="brand" href="../">Jiggle</a><a href="../">The article</a></header>
<main class="gallery">
<h1>Figures of your own</h1>
<p>Each figure here is the whole of the script beside it. The sliders, plots, dragging, rewind and links come with <code>defineScene</code>. Each download has the script, its pictures, the library and a page. Unzip it, run <code>python3 -m http.server</code> in its folder, and open <code>localhost:8000</code>. To show the figure in a page of your own, put those files beside it and add:</p>
<div class="listing"><pre><code>${escapeHtml(tagsOf('hammock'))}</code></pre></div>
${examples.map(({ html }) => html).join('\n')}
</main>
`;
  /** @type {File[]} */
  const files = [
    ['index.html', Buffer.from(page)],
    ['gallery.css', await readFile(join(root, 'web/article/style/gallery.css'))],
    ...examples.flatMap(({ files }) => files),
  ];
  return files.map(([path, content]) => [`gallery/${path}`, content]);
}
