/** The gallery: each scene of web/article/gallery, running beside its source. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { definitions } from '../../demo/element/define.js';
import { prepareScene } from '../../demo/own/index.js';
import { reservation } from '../../demo/view/reservation.js';
import { renderListing } from './listing.js';

/** By the name of the file and of its scene: a heading, and what the example teaches. */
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
};

const BLANK_PAGE = `&lt;script type="importmap"&gt;{ "imports": { "jiggle/element": "./lib/jiggle-demo.js" } }&lt;/script&gt;
&lt;script type="module" src="hammock.js"&gt;&lt;/script&gt;
&lt;jiggle-demo scene="hammock"&gt;A hammock&lt;/jiggle-demo&gt;`;

/** @type {(engine: import('../../engine/engine.js').Engine, root: string, name: string, words: string[]) => Promise<string>} */
async function renderExample(engine, root, name, [heading, lesson]) {
  const path = `web/article/gallery/${name}.js`;
  await import(`${pathToFileURL(join(root, path))}`);
  const definition = /** @type {import('../../demo/own/scene.js').Definition} */ (
    definitions().get(name)
  );
  const run = prepareScene(engine, name, definition).start({});
  run.draw(1); // which throws if the example has a mistake
  run.world.free();
  return `<div class="example" id="${name}">
<h2>${heading}</h2>
<p>${lesson} <a href="${name}.js" download>Download ${name}.js</a></p>
<div class="running"><jiggle-demo scene="${name}" style="${reservation(run.scene)}">${heading}</jiggle-demo></div>
${renderListing(root, [path], {})}</div>`;
}

/**
 * The page, its stylesheet and its scripts, by their paths in the site.
 * @param {import('../../engine/engine.js').Engine} engine
 * @param {string} root
 * @returns {Promise<[path: string, content: string][]>}
 */
export async function galleryFiles(engine, root) {
  const names = Object.keys(EXAMPLES);
  const examples = await Promise.all(
    Object.entries(EXAMPLES).map(([name, words]) => renderExample(engine, root, name, words)),
  );
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Figures of your own · Jiggle</title>
<meta name="description" content="Six live physics figures, each beside the few dozen lines that make it.">
<script>try { if (localStorage.jiggleTheme) document.documentElement.dataset.theme = localStorage.jiggleTheme; } catch {}</script>
<link rel="icon" href="../assets/icon.svg">
<link rel="stylesheet" href="../assets/style.css">
<link rel="stylesheet" href="gallery.css">
<script type="importmap">{ "imports": { "jiggle/element": "../lib/jiggle-demo.js" } }</script>
${names.map((name) => `<script type="module" src="${name}.js"></script>`).join('\n')}
<header class="bar"><a class="brand" href="../">Jiggle</a><a href="../">The article</a></header>
<main class="gallery">
<h1>Figures of your own</h1>
<p>Each figure here is the whole of the script beside it. The sliders, plots, dragging, rewind and links come with <code>defineScene</code>. To start from one, copy its file and the <code>lib</code> folder to your site, and add to a page:</p>
<div class="listing"><pre><code>${BLANK_PAGE}</code></pre></div>
${examples.join('\n')}
</main>
`;
  /** @type {(path: string, source: string) => Promise<[string, string]>} */
  const copy = async (path, source) => [
    `gallery/${path}`,
    await readFile(join(root, source), 'utf8'),
  ];
  return [
    ['gallery/index.html', page],
    await copy('gallery.css', 'web/article/style/gallery.css'),
    ...(await Promise.all(
      names.map((name) => copy(`${name}.js`, `web/article/gallery/${name}.js`)),
    )),
  ];
}
