// Usage: node tests/hosts/run.js [NAME]
// Follows each recipe of docs/sites.md in a fresh project, and looks at the result in Chromium.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { button, part } from '../browser/element.js';
import { launch, loadedFigure, newPage, serve } from '../browser/harness.js';
import { pack, scratch } from '../package/support.js';
import { follow, readRecipes, startServer } from './recipes.js';

const wanted = (process.argv[2] ?? '').toLowerCase();
const recipes = (await readRecipes()).filter(({ title }) => title.toLowerCase().includes(wanted));
assert.ok(recipes.length > 0, `No recipe's title contains "${wanted}"`);
const tarball = await pack(after);

/** A theme may name scripts and fonts on other sites, which are left out. */
async function visit(t, url) {
  const browser = await launch();
  t.after(() => browser.close());
  const page = await newPage(browser);
  await page.route(
    ({ hostname }) => hostname !== '127.0.0.1',
    (route) => route.fulfill({ body: '' }),
  );
  page.failures = [];
  page.on('response', (response) => {
    if (response.status() >= 400 && !/favicon/.test(response.url()))
      page.failures.push(response.url());
  });
  await page.goto(url);
  return page;
}

async function assertRuns(page, scene) {
  const selector = `jiggle-demo[scene=${scene}]`;
  // A development server may reload the page once it has found the dependencies.
  await page.waitForFunction((selector) => {
    const element = document.querySelector(selector);
    element?.scrollIntoView({ behavior: 'instant' });
    return element?.world?.time > 0.2;
  }, selector);
  const figure = await loadedFigure(page, selector);
  const colours = await part(figure, 'canvas').evaluate((canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });
  assert.ok(colours > 10, `the canvas of ${scene} has ${colours} colours`);
  assert.equal(await part(figure, 'message').textContent(), '');
  return figure;
}

async function assertShowsBoth(page) {
  await assertRuns(page, 'blob');
  const spring = await assertRuns(page, 'spring');
  await part(spring, 'plot').locator('canvas').waitFor();
  assert.deepEqual(page.failures, []);
  return spring;
}

async function assertSurvivesTheRouter(page) {
  await page.evaluate(() => Object.assign(window, { sameDocument: true }));
  await page.getByRole('link', { name: 'About' }).click();
  await page.getByRole('link', { name: 'Jelly' }).click();
  await assertShowsBoth(page);
  assert.ok(await page.evaluate(() => window.sameDocument));
}

/** On a blank page of another origin it shows the figure, and runs none of the site's own code. */
async function assertEmbedCodeWorksAlone(t, figure) {
  await button(figure, 'Copy embed code').click();
  const code = await figure.getByRole('textbox').inputValue();
  const blog = await serve({ routes: { '/': `<!doctype html>${code}<jiggle-demo scene="blob">` } });
  t.after(blog.close);
  const page = await figure.page().context().browser().newPage();
  await page.goto(blog.url);
  await assertRuns(page, 'spring');
  await page.getByText('scene="blob"').waitFor();
}

for (const { title, steps } of recipes) {
  test(title, async (t) => {
    const folder = await scratch((remove) => t.after(remove));
    for (const step of steps.filter(({ serves, writes }) => !serves && !writes)) {
      await follow(step, folder, tarball);
    }
    const check = async (t, url) => {
      const page = await visit(t, url);
      const figure = await assertShowsBoth(page);
      if (title === 'Astro') await assertSurvivesTheRouter(page);
      return figure;
    };

    await t.test('the development server', async (t) => {
      const step = steps.find(({ serves }) => serves);
      t.after(await startServer(step, folder));
      await check(t, step.serves);
    });

    await t.test('the published site, and its embed code', async (t) => {
      const step = steps.find(({ writes }) => writes);
      if (step) assert.doesNotMatch(await follow(step, folder), /warning/i);
      const headers = { 'access-control-allow-origin': '*' };
      const site = await serve({ root: join(folder, step?.writes ?? ''), headers });
      t.after(site.close);
      await assertEmbedCodeWorksAlone(t, await check(t, site.url));
    });
  });
}
