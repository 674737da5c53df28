// Downloads that fail, releases that change under a page, and browsers that are too old.
import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { button, get, part, until, useBlog } from './element.js';
import { DIST, libFile, libFiles, loadedFigure, serve } from './harness.js';

const blog = useBlog();
const TAG = '<jiggle-demo scene="spring">Fallback</jiggle-demo>';
const LINK = '#jiggle=1&scene=spring&mass=2&end';

/** Opens a page whose server fails to give one file, until `mend` is called. */
async function openWithout(t, start, { body = TAG, status = 503, ...options } = {}) {
  const routes = Object.fromEntries(libFiles(start).map((path) => [path, { status }]));
  const server = await serve({ routes });
  t.after(server.close);
  const page = await blog.open(body, { server, ...options });
  page.mayComplain = true;
  const mend = () => {
    for (const path of libFiles(start)) delete routes[path];
  };
  return { page, server, mend, figure: page.locator('jiggle-demo').first() };
}

async function assertWhole(figure) {
  await part(figure, 'plot').locator('canvas').waitFor();
  await figure.getByRole('slider', { name: 'Stiffness' }).first().waitFor();
  await button(figure, 'Retry').waitFor({ state: 'hidden' });
  assert.equal(await part(figure, 'message').textContent(), '');
  assert.doesNotMatch(await part(figure, 'figure').innerText(), /linearPeriod/);
}

const NEEDED = { 'the wasm': 'jiggle-small', 'a scene': 'spring' };
const OPTIONAL = { 'the plots': 'jiggle-plot', 'the reader of links': 'jiggle-share' };

for (const [name, start] of Object.entries({ ...NEEDED, ...OPTIONAL })) {
  test(`when ${name} cannot be fetched it says so, and Retry mends it`, async (t) => {
    const { page, figure, mend } = await openWithout(t, start, { hash: LINK });
    await figure.getByRole('alert').getByText(`/lib/${start}-`).waitFor();
    if (name in OPTIONAL) await until(figure, ({ world }) => world?.time > 0);
    assert.equal(await part(figure, 'fallback').isVisible(), name in NEEDED);

    const failed = page.waitForResponse((response) => response.status() === 503);
    await button(figure, 'Retry').click();
    await failed;
    await figure.getByRole('alert').getByText(`/lib/${start}-`).waitFor();
    mend();
    await button(figure, 'Retry').click();
    await assertWhole(figure);
    await until(figure, ({ world }) => world.get('mass') === 2);
  });
}

test('Copy link goes on after a retry', async (t) => {
  const { page, figure, mend } = await openWithout(t, 'jiggle-share');
  await button(await loadedFigure(page), 'Copy link').click();
  await button(figure, 'Retry').waitFor();
  mend();
  await button(figure, 'Retry').click();
  assert.match(await figure.getByRole('textbox').inputValue(), /#jiggle=1&scene=spring/);
});

test('one Retry mends every figure, and fetches the wasm once more', async (t) => {
  const { page, figure, server, mend } = await openWithout(t, 'jiggle-small', { body: TAG + TAG });
  await button(page.locator('jiggle-demo').last(), 'Retry').waitFor();
  mend();
  server.requests.length = 0;
  await button(figure, 'Retry').click();
  await page.waitForFunction(() => events.filter((type) => type === 'load').length === 2);
  assert.equal(server.requests.filter((path) => path.endsWith('.wasm')).length, 1);
});

test('a figure that was reached offline starts when the device is back online', async () => {
  const page = await blog.open(`<div style="height:4000px"></div>${TAG}`);
  page.mayComplain = true;
  const figure = page.locator('jiggle-demo');
  await page.context().setOffline(true);
  await figure.evaluate((element) => element.scrollIntoView());
  await button(figure, 'Retry').waitFor();
  await page.context().setOffline(false);
  await assertWhole(figure);
  assert.equal(await get(figure, 'mass'), 1);
});

test('a damaged wasm file is not taken from the cache again', async (t) => {
  const wasm = libFile('jiggle-small');
  const headers = { 'cache-control': 'max-age=31536000, immutable' };
  const server = await serve({ routes: { [wasm]: 'cut short' }, headers });
  t.after(server.close);
  const figure = (await blog.open(TAG, { server })).locator('jiggle-demo');
  await figure.getByText('damaged').waitFor();
  delete server.routes[wasm];
  await button(figure, 'Retry').click();
  await assertWhole(figure);
});

test('a script whose files have left the server says that the site may have changed', async (t) => {
  const { figure } = await openWithout(t, 'jiggle-small', { status: 404 });
  await figure.getByText(/HTTP 404.*the site may have been updated/s).waitFor();
});

test('only the entries keep their names between releases, and no file asks for them', async () => {
  const names = (await readdir(`${DIST}/lib`)).filter((name) => /\.(js|wasm)$/.test(name));
  const stable = names.filter((name) => !/-[0-9a-f]{8}\.\w+$/.test(name));
  assert.deepEqual(stable.sort(), ['jiggle-demo.js', 'jiggle.js']);
  for (const name of names.filter((name) => name.endsWith('.js'))) {
    const code = await readFile(`${DIST}/lib/${name}`, 'utf8');
    assert.doesNotMatch(code, /["'`]\.\/jiggle(-demo|-simd|-scalar)?\.(js|wasm)/, name);
  }
});

test('the standalone script shows a figure with no other file', async (t) => {
  const script = await readFile(`${DIST}/lib/standalone/jiggle-demo.js`);
  const server = await serve({ routes: { '/one.js': script } });
  t.after(server.close);
  const head = '<link rel="icon" href="data:,"><script type="module" src="/one.js"></script>';
  const figure = await loadedFigure(await blog.open(TAG, { server, head }));
  await assertWhole(figure);
  await button(figure, 'Copy embed code').click();
  assert.ok((await figure.getByRole('textbox').inputValue()).includes(`"${server.url}/one.js"`));
  assert.deepEqual(server.requests, ['/a/b/', '/one.js']);
});

const OLD_BROWSERS = {
  'container queries': () => {
    const { supports } = CSS;
    CSS.supports = (...terms) => !/container/.test(terms) && supports(...terms);
  },
  'Array.prototype.at': () => delete Array.prototype.at,
};
for (const [name, init] of Object.entries(OLD_BROWSERS)) {
  test(`a browser without ${name} shows the fallback content, and why`, async () => {
    const page = await blog.open(TAG, { init });
    await page.waitForFunction(() => events.length > 0);
    const shown = await page.evaluate(() => {
      const { shadowRoot, world } = document.querySelector('jiggle-demo');
      const fallback = shadowRoot.querySelector('[part=fallback]');
      return [shadowRoot.textContent, fallback.offsetHeight > 0, world, events];
    });
    assert.match(shown[0], /too old: it needs Safari 16/);
    assert.deepEqual(shown.slice(1), [true, null, ['error']]);
  });
}

test('private fields are shipped as they are written', async () => {
  assert.match(await readFile(`${DIST}/lib/jiggle-demo.js`, 'utf8'), /this\.#\w/);
});
