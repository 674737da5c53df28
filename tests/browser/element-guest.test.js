// The element in other people's pages.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import {
  button,
  framesRequested,
  hashOf,
  part,
  picture,
  SCRIPT,
  timeOf,
  until,
  useBlog,
} from './element.js';
import { DIST, frames, libFile, loadedFigure, serve } from './harness.js';

const blog = useBlog();
const TAG = '<jiggle-demo scene="spring">Fallback</jiggle-demo>';
const WASM = libFile('jiggle-small');
const wasm = await readFile(DIST + WASM);

async function serveFor(t, options) {
  const server = await serve(options);
  t.after(server.close);
  return server;
}

const styleOf = (locator, name) => locator.evaluate((el, key) => getComputedStyle(el)[key], name);
const paperOf = (figure) => styleOf(part(figure, 'figure'), 'backgroundColor');
const showsFallback = async (figure) => part(figure, 'fallback').isVisible();

test('figures at a sub-path share one wasm request, whatever its MIME type', async (t) => {
  const headers = { 'content-type': 'application/octet-stream' };
  const server = await serveFor(t, { routes: { [WASM]: { body: wasm, headers } } });
  const page = await blog.open(`${TAG}<jiggle-demo scene="clock"></jiggle-demo>`, { server });
  await page.waitForFunction(() => events.length === 2);
  assert.deepEqual(await page.evaluate(() => events), ['load', 'load']);
  assert.deepEqual(
    server.requests.filter((path) => path.endsWith('.wasm')),
    [WASM],
  );
  assert.equal(await showsFallback(page.locator('jiggle-demo').first()), false);
  assert.ok((await framesRequested(page)) <= 14, 'one loop serves both');
});

test('only a figure that plots fetches the plot chunk', async (t) => {
  const server = await serveFor(t);
  const plotRequests = () => server.requests.filter((path) => /jiggle-plot/.test(path)).length;
  await blog.figure('scene="clock"', { server });
  assert.equal(plotRequests(), 0);
  const { figure } = await blog.figure('scene="spring"', { server });
  await part(figure, 'plot').locator('canvas').waitFor();
  assert.equal(plotRequests(), 1);
});

test('it works, styled, under a strict Content-Security-Policy', async (t) => {
  const policy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'";
  const server = await serveFor(t, { headers: { 'content-security-policy': policy } });
  const figure = await loadedFigure(await blog.open(TAG, { server }));
  await part(figure, 'plot').locator('canvas').waitFor();
  assert.equal(await paperOf(figure), 'rgb(246, 245, 241)');
  assert.equal((await button(figure, 'Pause').boundingBox()).height, 44);
  assert.ok((await part(figure, 'canvas').boundingBox()).height > 200);
});

const FAILURES = {
  missing: [{ routes: { [WASM]: { status: 404 } } }, /jiggle-small-\w+\.wasm: HTTP 404/],
  'cut short': [{ routes: { [WASM]: wasm.subarray(0, 9000) } }, /damaged/],
  refused: [{ routes: { [WASM]: { status: 403 } } }, /HTTP 403/],
  'forbidden by policy': [
    { headers: { 'content-security-policy': "default-src 'self'" } },
    /wasm-unsafe-eval/,
  ],
};
for (const [name, [options, cause]] of Object.entries(FAILURES)) {
  test(`with the wasm ${name} it shows its fallback and the cause`, async (t) => {
    const page = await blog.open(TAG, { server: await serveFor(t, options) });
    page.mayComplain = true;
    const figure = page.locator('jiggle-demo');
    await figure.getByRole('alert').getByText(cause).waitFor();
    assert.ok(await showsFallback(figure));
    assert.deepEqual(await figure.evaluate(({ world }) => [world, events]), [null, ['error']]);
  });
}

test('the script may be included twice', async () => {
  const head = SCRIPT + SCRIPT.replace('.js', '.js?again');
  const { page, figure } = await blog.figure('scene="spring"', { head });
  await until(figure, ({ world }) => world.time > 0.1);
  assert.deepEqual(await page.evaluate(() => events), ['load']);
});

test('one failing figure leaves the others running', async () => {
  const page = await blog.open(`${TAG}<jiggle-demo scene="jely"></jiggle-demo>${TAG}`, {
    viewport: { width: 400, height: 2000 },
  });
  await page.waitForFunction(() => events.length === 3);
  await page
    .locator('jiggle-demo')
    .last()
    .evaluate(({ world }) => world.free());
  await page.getByText('world has been freed').waitFor();
  const first = page.locator('jiggle-demo').first();
  await until(first, ({ world }, then) => world.time > then + 0.1, await timeOf(first));
});

/** Counts the observers and the listeners on the window and the document that are still live. */
function countLeftovers() {
  window.live = new Set();
  for (const { prototype } of [ResizeObserver, IntersectionObserver, MutationObserver]) {
    const { observe, disconnect } = prototype;
    prototype.observe = function (...values) {
      live.add(this);
      observe.apply(this, values);
    };
    prototype.disconnect = function () {
      live.delete(this);
      disconnect.call(this);
    };
  }
  for (const target of [window, document]) {
    target.addEventListener = (type, listener, options) => {
      const token = {};
      live.add(token);
      options?.signal?.addEventListener('abort', () => live.delete(token));
      EventTarget.prototype.addEventListener.call(target, type, listener, options);
    };
  }
}

test('attached and detached 200 times, it leaves nothing behind and still draws', async () => {
  const page = await blog.open(TAG, { init: countLeftovers });
  await page.waitForFunction(() =>
    document.querySelector('jiggle-demo').shadowRoot?.querySelector('.chart canvas'),
  );
  const left = await page.evaluate(async () => {
    const element = document.querySelector('jiggle-demo');
    window.kept = element;
    const worlds = [element.world];
    element.remove();
    const before = live.size;
    for (let i = 0; i < 200; i++) {
      document.body.append(element);
      // It goes at once, or while it is loading, or once it has loaded.
      if (i % 10 === 1) await new Promise(requestAnimationFrame);
      if (i % 10 === 2) await new Promise((done) => element.addEventListener('load', done));
      if (element.world) worlds.push(element.world);
      element.remove();
    }
    const alive = worlds.filter((world) => {
      try {
        return world.hash();
      } catch {
        return false;
      }
    });
    return { observers: live.size - before, worlds: alive.length, world: element.world };
  });
  assert.deepEqual(left, { observers: 0, worlds: 0, world: null });
  assert.equal(await framesRequested(page), 0);

  await page.evaluate(() => document.body.append(kept));
  const figure = await loadedFigure(page);
  const first = await picture(figure);
  await until(figure, ({ world }) => world.time > 0.3);
  assert.notEqual(await picture(figure), first);
  assert.equal(await part(figure, 'figure').count(), 1);
});

test('it starts and stops when a router swaps the page', async () => {
  const { page } = await blog.figure('scene="spring"');
  await page.evaluate(() => {
    const next = new DOMParser().parseFromString(
      '<jiggle-demo scene="clock"></jiggle-demo>',
      'text/html',
    );
    document.body.replaceWith(next.body);
  });
  await (await loadedFigure(page)).getByRole('radiogroup').waitFor();
  await page.evaluate(() => document.body.replaceChildren());
  assert.equal(await framesRequested(page), 0);
});

test('it loads near the screen, and rests off screen, paused or hidden', async () => {
  const page = await blog.open(`<div style="height:4000px"></div>${TAG}`);
  await frames(page, 10);
  assert.equal(await page.locator('jiggle-demo').evaluate(({ world }) => world), null);
  const figure = await loadedFigure(page);
  await figure.scrollIntoViewIfNeeded();
  await part(figure, 'plot').locator('canvas').waitFor();
  const setHidden = (value) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  const rests = [
    [() => page.evaluate(() => scrollTo(0, 0)), () => figure.scrollIntoViewIfNeeded()],
    [() => figure.evaluate((el) => el.pause()), () => figure.evaluate((el) => el.play())],
    [() => setHidden(true), () => setHidden(false)],
  ];
  for (const [rest, resume] of rests) {
    await rest();
    assert.equal(await framesRequested(page), 0);
    await resume();
    assert.ok((await framesRequested(page)) > 0);
  }
});

test('at widths of 600, 0 and 300 px the backing store settles and physics is untouched', async () => {
  const { page, figure } = await blog.figure('scene="spring" paused', { deviceScaleFactor: 2 });
  const hash = await hashOf(figure);
  for (const width of [600, 0, 300]) {
    await figure.evaluate((el, pixels) => el.style.setProperty('width', `${pixels}px`), width);
    assert.equal(await framesRequested(page), 0);
    if (width) assert.equal(await part(figure, 'canvas').evaluate((el) => el.width), 2 * width);
  }
  assert.equal(await hashOf(figure), hash);
});

test("it survives the page's CSS, and styles nothing outside itself", async () => {
  const plain = await blog.figure('scene="spring" paused');
  const expected = await plain.figure.boundingBox();
  const head = `${SCRIPT}<style>* { font: italic 40px/3 serif; letter-spacing: 4px; text-transform: uppercase;
    direction: rtl; text-indent: 3em } canvas, button, input, div { display: none !important }</style>`;
  const { page, figure } = await blog.figure('scene="spring" paused', { head });
  assert.equal((await figure.boundingBox()).height, expected.height);
  assert.equal(await picture(figure), await picture(plain.figure));
  const sheets = await page.evaluate(() => [
    document.styleSheets.length,
    document.adoptedStyleSheets.length,
  ]);
  assert.deepEqual(sheets, [1, 0]);
});

test('it has a width inside a flex row, and honours hidden', async () => {
  const figure = await loadedFigure(
    await blog.open(`<div style="display:flex;width:500px">${TAG}</div>`),
  );
  assert.equal((await part(figure, 'canvas').boundingBox()).width, 500);
  await figure.evaluate((el) => el.toggleAttribute('hidden'));
  assert.equal(await figure.isVisible(), false);
});

test('custom properties and ::part restyle it', async () => {
  const head = `${SCRIPT}<style>jiggle-demo { --jiggle-paper: #fff; --jiggle-max-height: 200px }
    jiggle-demo::part(hint) { display: none }</style>`;
  const { figure } = await blog.figure('scene="spring"', { head });
  assert.equal(await paperOf(figure), 'rgb(255, 255, 255)');
  assert.equal((await part(figure, 'canvas').boundingBox()).height, 200);
  assert.equal(await part(figure, 'hint').isVisible(), false);
});

const DARKENERS = {
  'data-theme': [
    '',
    (page) => page.evaluate(() => document.documentElement.setAttribute('data-theme', 'dark')),
  ],
  'a class': [
    '.night { color: oklch(90% 0 0) }',
    (page) => page.evaluate(() => document.body.classList.add('night')),
  ],
  'the system': [
    ':root { color-scheme: light dark }',
    (page) => page.emulateMedia({ colorScheme: 'dark' }),
  ],
  'a stylesheet': ['', (page) => page.addStyleTag({ content: 'body { color: #ccc }' })],
};
for (const [name, [css, darken]] of Object.entries(DARKENERS)) {
  test(`it follows a page that goes dark by ${name}`, async () => {
    const { page, figure } = await blog.figure('scene="spring" paused', {
      head: `${SCRIPT}<style>${css}</style>`,
    });
    const light = await picture(figure);
    await darken(page);
    await figure.locator('.dark').waitFor();
    await frames(page);
    assert.equal(await paperOf(figure), 'rgb(31, 34, 41)');
    assert.notEqual(await picture(figure), light);
  });
}

test('it inherits its language, and changes it without starting again', async () => {
  const { page, figure } = await blog.figure('scene="spring" paused', { root: 'lang="zh-CN"' });
  await button(figure, '单步').click();
  const hash = await hashOf(figure);
  await page.evaluate(() => document.documentElement.setAttribute('lang', 'fr'));
  await button(figure, 'Single step').waitFor();
  assert.equal(await hashOf(figure), hash);
});

test('importing it on a server is harmless', async () => {
  assert.deepEqual(Object.keys(await import('../../dist/lib/jiggle-demo.js')), ['defineScene']);
});
