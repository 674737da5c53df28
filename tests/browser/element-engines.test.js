// Which build of the engine a page fetches.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch, libFile, newPage, serve } from './harness.js';

const [site, browser] = [await serve(), await launch()];
after(() => Promise.all([browser.close(), site.close()]));

const tags = (...scenes) => scenes.map((name) => `<jiggle-demo scene="${name}"></jiggle-demo>`);

async function open(t, figures, first = '') {
  site.routes['/post.html'] = `<!doctype html><style>jiggle-demo { float: left; width: 40% }</style>
    ${figures.join('')}<script type="module">${first}; await import('./lib/jiggle-demo.js')</script>`;
  site.requests.length = 0;
  const page = await newPage(browser);
  t.after(() => page.close());
  await page.goto(`${site.url}/post.html`);
  await page.waitForFunction(() =>
    [...document.querySelectorAll('jiggle-demo')].every((figure) => figure.world),
  );
  return page;
}

const fetched = () => site.requests.filter((path) => path.endsWith('.wasm'));

test("built-in figures fetch the small build, and their worlds' methods need no more", async (t) => {
  const page = await open(t, tags('spring', 'clock'));
  await page.context().setOffline(true);
  const done = await page.evaluate(() => {
    const { world } = document.querySelector('jiggle-demo');
    world.set('solver', 'auto');
    // biome-ignore format: shapes
    const [outline, blade, points] = [[[5, 5], [6, 5], [5.5, 6]], [[5, 5.4], [6, 5.4]], [[7, 5], [8, 5]]];
    world.addJelly({ outline });
    const pieces = world.cut(blade);
    const others = [world.addRope({ points }), world.addCloth({ x: 9, y: 5, columns: 3, rows: 3 })];
    world.step(5);
    return [...pieces, ...others].map(({ kind }) => kind);
  });
  assert.deepEqual(done, ['jelly', 'jelly', 'rope', 'cloth']);
  assert.deepEqual(fetched(), [libFile('jiggle-small')]);
});

test('beside any other figure they share a fast build, which can save', async (t) => {
  const page = await open(t, tags('spring', 'word'));
  const text = await page.evaluate(() => document.querySelector('[scene=word]').world.save());
  assert.ok(JSON.parse(text).bodies.length > 0);
  assert.deepEqual(fetched(), [libFile('jiggle-plain')]);
});

test('figures that start with the sandbox share the whole engine', async (t) => {
  await open(t, tags('spring', 'word', 'sandbox'));
  assert.deepEqual(fetched(), [libFile('jiggle-simd')]);
});

test('a sandbox that comes later fetches the whole engine, and the others run on', async (t) => {
  const page = await open(t, tags('spring'));
  await page.evaluate(
    (tag) => document.body.insertAdjacentHTML('beforeend', tag),
    tags('sandbox')[0],
  );
  await page.waitForFunction(() => document.querySelector('[scene=sandbox]').world);
  const steps = await page.evaluate(() =>
    [...document.querySelectorAll('jiggle-demo')].map(({ world }) => {
      const before = world.time;
      world.step(1);
      return world.time > before;
    }),
  );
  assert.deepEqual(steps, [true, true]);
  assert.deepEqual(fetched(), ['jiggle-small', 'jiggle-simd'].map(libFile));
});

test('after load() they share its build too', async (t) => {
  await open(t, tags('spring'), "await (await import('./lib/jiggle.js')).load()");
  assert.deepEqual(fetched(), [libFile('jiggle-simd')]);
});
