// All that a page with one figure downloads before anyone touches it, and all that `load()` does, gzipped.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { load } from 'jiggle';
import { DIST, frames, launch, loadedFigure, newPage, serve } from '../browser/harness.js';
import { ceilingTarget, printTable } from './report.js';

/** kB */
const BUDGET = { builtIn: 139.2, toy: 130 };
/** box2d3-wasm with SIMD: 157 of wasm and 37 of script. */
const BOX2D = 194;
const AIM = 100;
const TOYS = ['word', 'picture', 'sandbox'];

const SCRIPT = `import { defineScene } from './lib/jiggle-demo.js';
  defineScene('own', { view: [0, 0, 1, 1], build() {} });`;

const gzipped = (path) => gzipSync(readFileSync(join(DIST, path)), { level: 9 }).length / 1000;
const total = (paths) => paths.reduce((sum, path) => sum + gzipped(path), 0);

/** Makes the engine's probe for SIMD fail. */
function withoutSimd() {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = (source, imports) =>
    source instanceof Uint8Array ? Promise.reject(new Error()) : instantiate(source, imports);
}

/** The figure of that name or, without one, `load()`. */
async function measure(page, site, name, label = name) {
  const figure = `<script type="module">${SCRIPT}</script><jiggle-demo scene="${name}"></jiggle-demo>`;
  site.routes['/post.html'] = `<!doctype html>${name ? figure : ''}`;
  site.requests.length = 0;
  await page.goto(`${site.url}/post.html`);
  if (name) await loadedFigure(page);
  else await page.evaluate(async () => void (await (await import('./lib/jiggle.js')).load()));
  await frames(page);
  await page.waitForLoadState('networkidle');
  const paths = site.requests.filter((path) => path.startsWith('/lib/'));
  const [all, wasm] = [total(paths), total(paths.filter((path) => path.endsWith('.wasm')))];
  return { name, label, wasm, scripts: all - wasm, all };
}

async function measureAll(page, site) {
  const builtIn = [];
  for (const { name } of (await load()).scenes) builtIn.push(await measure(page, site, name));
  builtIn.sort((a, b) => a.all - b.all);
  const [least, most] = [builtIn[0], builtIn.at(-1)];
  const own = await measure(page, site, 'own', "one's own");
  const toys = [];
  for (const name of TOYS) toys.push(await measure(page, site, name));
  const whole = await measure(page, site, '', 'load()');
  await page.addInitScript(withoutSimd);
  const scalar = await measure(page, site, most.name, `${most.name}, without SIMD`);
  return { least, most, own, toys, scalar, whole };
}

export async function size() {
  const [site, browser] = [await serve(), await launch()];
  const { least, most, own, toys, scalar, whole } = await newPage(browser)
    .then((page) => measureAll(page, site))
    .finally(() => Promise.all([browser.close(), site.close()]));

  printTable(
    `Download of one embedded figure, in gzipped kB. The aim for a built-in one is ${AIM}`,
    ['Figure', 'Scripts and scene', 'Engine wasm', 'In all'],
    [least, most, own, ...toys, scalar, whole].map(({ label, scripts, wasm, all }) => [
      label,
      ...[scripts, wasm, all].map((kB) => kB.toFixed(1)),
    ]),
  );
  return {
    targets: [
      ceilingTarget('Download of one figure', most.all, BUDGET.builtIn, ' kB'),
      ceilingTarget('Download of the whole engine', whole.all, BOX2D, ' kB'),
      ...toys.map(({ name, all }) => ceilingTarget(`Download of ${name}`, all, BUDGET.toy, ' kB')),
    ],
  };
}
