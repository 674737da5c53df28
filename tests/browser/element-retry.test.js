// Each file that a figure fetches, failing once or never answering.
import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { button, part, SCRIPT, until, useBlog } from './element.js';
import { DIST, libFile, loadedFigure, serve } from './harness.js';
import { eventually } from './time-limit.js';

const blog = useBlog();
const ENTRY = '/lib/jiggle-demo.js';
const OWN = `<script type="module">import { defineScene } from '${ENTRY}';
  defineScene('own', { view: [0, 0, 1, 1], build() {} });</script>`;
const PAGES = {
  spring: { hash: '#jiggle=1&scene=spring&mass=2&end' },
  own: { head: OWN },
  word: {},
  sandbox: {},
};

/** A page's clock runs, but may be put forward. */
function shiftableClock() {
  const { now } = Date;
  window.shift = 0;
  Date.now = () => now() + window.shift;
}

async function open(t, scene, routes) {
  const server = await serve({ routes });
  t.after(server.close);
  const tag = `<jiggle-demo scene="${scene}">Fallback</jiggle-demo>`;
  const page = await blog.open(tag, {
    head: SCRIPT,
    ...PAGES[scene],
    server,
    init: shiftableClock,
  });
  page.mayComplain = true;
  return { page, server, figure: page.locator('jiggle-demo') };
}

async function assertMended(figure) {
  await until(
    figure,
    ({ world, shadowRoot }) => world && !shadowRoot.querySelector('[part=plot]:empty'),
  );
  await button(figure, 'Retry').waitFor({ state: 'hidden' });
  assert.equal(await part(figure, 'message').textContent(), '');
  assert.equal(await part(figure, 'fallback').isVisible(), false);
}

async function assertShowsSomething(figure) {
  const shown = ({ world, shadowRoot }) =>
    !!world || shadowRoot.querySelector('[part=fallback]').offsetHeight > 0;
  assert.ok(await figure.evaluate(shown));
}

const FAULTS = { fails: { status: 503 }, 'never answers': { silent: true } };
const tried = new Set([ENTRY]);

for (const scene of Object.keys(PAGES)) {
  test(`each file of ${scene} is named when it does not come, and Retry mends it`, async (t) => {
    const whole = await open(t, scene);
    await assertMended(whole.figure);
    const files = whole.server.requests.filter((path) => /^\/lib/.test(path) && !tried.has(path));
    await whole.page.close();
    assert.ok(files.length > 0);

    for (const file of files) {
      tried.add(file);
      for (const [fault, reply] of Object.entries(FAULTS)) {
        await t.test(`${file} ${fault}`, async (t) => {
          const { page, server, figure } = await open(t, scene, { [file]: reply });
          await eventually(async () => (await page.title()) && server.requests.includes(file));
          await assertShowsSomething(figure);
          if (reply.silent) await page.evaluate('shift += 10_000');
          await figure.getByRole('alert').getByText(file).waitFor();
          await assertShowsSomething(figure);
          delete server.routes[file];
          await button(figure, 'Retry').click();
          await assertMended(figure);
        });
      }
    }
  });
}

test('without the script itself the content shows', async (t) => {
  const { page } = await open(t, 'spring', { [ENTRY]: FAULTS.fails });
  assert.equal(await page.getByText('Fallback').isVisible(), true);
});

test('no file of the library waits on another by a static import', async () => {
  for (const name of (await readdir(`${DIST}/lib`)).filter((name) => name.endsWith('.js'))) {
    const code = await readFile(`${DIST}/lib/${name}`, 'utf8');
    assert.doesNotMatch(code, /\b(from|import) ?["'`]\.\//, name);
  }
});

test('a file that is only slow still brings the figure, with no Retry', async () => {
  const body = '<div style="height:4000px"></div><jiggle-demo scene="spring"></jiggle-demo>';
  const page = await blog.open(body, { init: shiftableClock });
  const figure = page.locator('jiggle-demo');
  let held;
  await page.route('**/*.wasm', (route) => {
    held = route;
  });
  await figure.evaluate((element) => element.scrollIntoView());
  await eventually(async () => (await page.title()) && held);
  await page.evaluate('shift += 10_000');
  await figure.getByText(/Still waiting for.*wasm/s).waitFor();
  await held.continue();
  await assertMended(figure);
  assert.deepEqual(await page.evaluate('events'), ['load']);
});

for (const start of ['jiggle-small', 'jiggle-plot']) {
  test(`Retry keeps the focus while ${start} fails, and then hands it to the picture`, async (t) => {
    const file = libFile(start);
    const { page, server, figure } = await open(t, 'spring', { [file]: FAULTS.fails });
    const focused = () => figure.evaluate((el) => el.shadowRoot.activeElement?.part.value);
    await button(figure, 'Retry').focus();
    let held;
    await page.route(`**${file}*`, (route) => {
      held = route;
    });
    await page.keyboard.press('Enter');
    await figure.getByText('Trying again…').waitFor();
    await eventually(async () => (await page.title()) && held);
    assert.equal(await focused(), 'button');
    await held.continue();
    await page.unrouteAll();
    await figure.getByRole('alert').getByText(file).waitFor();
    assert.equal(await focused(), 'button');

    delete server.routes[file];
    await page.keyboard.press('Enter');
    await assertMended(await loadedFigure(page));
    assert.equal(await focused(), 'canvas');
  });
}
