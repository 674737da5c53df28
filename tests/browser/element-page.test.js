// What a blogger sets on a figure, and what the page around it does.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  assertNear,
  button,
  framesRequested,
  get,
  PHONE,
  part,
  riseOf,
  timeOf,
  until,
  useBlog,
} from './element.js';
import { frames, loadedFigure } from './harness.js';

const blog = useBlog();
const slidersOf = (figure) =>
  part(figure, 'control')
    .locator('input')
    .evaluateAll((all) => all.map(({ name }) => name));

test('controls lists the only sliders, in order, and may change', async () => {
  const { page, figure } = await blog.figure(
    'scene="spring" controls="Damping, stiffness" mass="2"',
  );
  assert.deepEqual(
    [await slidersOf(figure), await get(figure, 'mass')],
    [['damping', 'stiffness'], 2],
  );
  await figure.evaluate((el) => el.setAttribute('controls', 'mass stifness'));
  await figure.getByText(/controls="mass stifness" is not allowed.*stiffness/).waitFor();
  assert.deepEqual(await slidersOf(figure), ['mass']);
  await figure.evaluate((el) => el.setAttribute('controls', ''));
  await frames(page);
  assert.ok((await slidersOf(figure)).length > 2);
});

test("a blogger's hint stays text", async () => {
  const { figure } = await blog.figure('scene="spring" hint="Poke <b>it</b> {0}"');
  await part(figure, 'hint').getByText('Poke <b>it</b> {0}', { exact: true }).waitFor();
  assert.equal(await part(figure, 'message').textContent(), '');
});

test('a number out of range is told its range, and only a comma is told of commas', async () => {
  const { figure } = await blog.figure('scene="spring" stiffness="100" mass="1,5"');
  const [range, comma] = (await part(figure, 'message').textContent()).split('\n');
  assert.match(range, /from 2 to 40\.$/);
  assert.match(comma, /without commas/);
});

test('change tells of what the reader sets, and not of what a script does', async () => {
  const { page, figure } = await blog.figure('scene="spring" paused');
  await page.evaluate(() => {
    window.changes = [];
    document.addEventListener('change', ({ detail }) => changes.push(detail));
  });
  const damping = await get(figure, 'damping');
  await button(figure, 'More settings').click();
  await figure.getByRole('slider', { name: 'Viscosity' }).fill('0.5');
  await button(figure, 'Restore settings').click();
  await figure.evaluate(({ world }) => world.set('mass', 2));
  assert.deepEqual(await page.evaluate(() => changes), [
    { name: 'damping', value: 0.5 },
    { name: 'damping', value: damping },
  ]);
});

test("the manual's script takes effect early, late, and after client navigation", async () => {
  const manual = readFileSync(new URL('../../docs/embedding.md', import.meta.url), 'utf8');
  const [, script] = /## Script\n+```js\n([\s\S]*?)```/.exec(manual);
  const tag = '<jiggle-demo scene="material"></jiggle-demo>';
  const page = await blog.open(`${tag}<script type="module">${script}</script>`);
  const figure = page.locator('jiggle-demo');
  const onTheMoon = () =>
    until(figure, ({ world }) => Math.abs(world?.get('gravity') - 1.62) < 1e-6);
  await onTheMoon();
  for (const late of [true, false]) {
    await page.evaluate((html) => Object.assign(document.body, { innerHTML: html }) && 0, tag);
    if (late) await loadedFigure(page);
    await page.addScriptTag({ type: 'module', content: script });
    await onTheMoon();
  }
});

test('Save picture gives an opaque PNG of the figure', async () => {
  const { page, figure } = await blog.figure('scene="material" paused');
  await button(figure, 'More settings').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(figure, 'Save picture').click(),
  ]);
  assert.equal(download.suggestedFilename(), 'material.png');
  const [width, colours, clear] = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      const pixels = new Uint32Array(
        context.getImageData(0, 0, image.width, image.height).data.buffer,
      );
      return [image.width, new Set(pixels).size, pixels.some((pixel) => pixel >>> 24 < 255)];
    },
    [...readFileSync(await download.path())],
  );
  assert.deepEqual([width, colours > 100, clear], [1200, true, false]);
});

async function copiedTag(scene) {
  const { page, figure } = await blog.figure(`scene="${scene}" paused`);
  await button(figure, 'Copy embed code').click();
  const code = await figure.locator('textarea').inputValue();
  await page.close();
  return code.slice(code.indexOf('<jiggle-demo'));
}

function noteShifts() {
  window.shift = 0;
  new PerformanceObserver((list) => {
    for (const { value } of list.getEntries()) window.shift += value;
  }).observe({ type: 'layout-shift', buffered: true });
}

const PROSE = '<p style="height:300px">Words</p>';
const runScript = (page) => page.addScriptTag({ type: 'module', url: '/lib/jiggle-demo.js' });
const heightsOf = (page) =>
  page.locator('jiggle-demo').evaluateAll((all) => all.map((el) => el.offsetHeight));

for (const [device, options] of [
  ['a desktop', {}],
  ['a phone', PHONE],
]) {
  test(`on ${device}, three copied embeds keep their room while the script is late`, async () => {
    const tags = [
      await copiedTag('spring'),
      await copiedTag('integrators'),
      await copiedTag('material'),
    ];
    const body = `<main style="max-width:700px">${tags.join(PROSE)}${PROSE}</main>`;
    const page = await blog.open(body, { head: '', init: noteShifts, ...options });
    const reserved = await heightsOf(page);
    await runScript(page);
    await loadedFigure(page);
    assert.equal(
      await page
        .locator('jiggle-demo')
        .last()
        .evaluate((el) => el.world),
      null,
    );
    for (const scene of ['integrators', 'material']) await loadedFigure(page, `[scene=${scene}]`);
    await frames(page);
    for (const [i, height] of (await heightsOf(page)).entries()) assertNear(height, reserved[i], 1);
    assert.ok((await page.evaluate(() => shift)) < 0.01);
  });
}

for (const copied of [true, false]) {
  test(`a link lands on the last of three ${copied ? 'copied embeds' : 'bare tags'}`, async () => {
    const tags = [];
    for (const scene of ['spring', 'integrators', 'material']) {
      tags.push(
        copied ? await copiedTag(scene) : `<jiggle-demo scene="${scene}">Text</jiggle-demo>`,
      );
    }
    const body = `<main style="max-width:700px">${tags.join(PROSE)}${PROSE.repeat(3)}</main>`;
    const page = await blog.open(body, { head: '', hash: '#jiggle=1&scene=material&end' });
    await runScript(page);
    await page.waitForFunction(() =>
      [...document.querySelectorAll('jiggle-demo')].slice(1).every((el) => el.world),
    );
    await frames(page, 10);
    assertNear((await page.locator('[scene=material]').boundingBox()).y, 0, 20);
  });
}

test('a link opens the closed details that hold its figure', async () => {
  const body = `${PROSE.repeat(9)}<details><details><jiggle-demo scene="spring"></jiggle-demo></details></details>${PROSE.repeat(4)}`;
  const page = await blog.open(body, { hash: '#jiggle=1&scene=spring&mass=2&end' });
  const figure = page.locator('jiggle-demo');
  await until(figure, ({ world }) => world?.time > 0);
  assert.equal(await get(figure, 'mass'), 2);
  assertNear((await figure.boundingBox()).y, 0, 20);
});

test('on paper a figure has dark ink, and one that has not loaded shows its fallback', async () => {
  const body = `<body style="background:#111;color:#eee"><jiggle-demo scene="spring"></jiggle-demo>
    ${PROSE.repeat(20)}<jiggle-demo scene="drop"><p>A ball falls</p></jiggle-demo>`;
  const page = await blog.open(body);
  const figure = await loadedFigure(page);
  const ink = () =>
    part(figure, 'figure').evaluate((el) => +getComputedStyle(el).color.match(/\d+/)[0]);
  assert.ok((await ink()) > 200);
  // No frame runs between this event and the printing.
  const changed = await figure.evaluate((el) => {
    const canvas = el.shadowRoot.querySelector('canvas');
    const before = canvas.toDataURL();
    dispatchEvent(new Event('beforeprint'));
    return canvas.toDataURL() !== before;
  });
  assert.ok(changed && (await ink()) < 60);
  await page.emulateMedia({ media: 'print' });
  assert.equal(await page.getByText('A ball falls').isVisible(), true);
  await page.emulateMedia({ media: 'screen' });
  await frames(page);
  assert.ok((await ink()) > 200);
});

test('it pauses when reduced motion is turned on', async () => {
  const { page, figure } = await blog.figure('scene="spring"');
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await until(figure, (el) => el.paused);
});

test('it rests under visibility: hidden, and runs on when shown', async () => {
  const { page, figure } = await blog.figure('scene="spring"');
  const show = (value) => page.addStyleTag({ content: `main { visibility: ${value} }` });
  await show('hidden');
  assert.equal(await framesRequested(page), 0);
  const time = await timeOf(figure);
  await show('visible');
  await until(figure, ({ world }, then) => world.time > then, time);
});

function countPaintings() {
  const { clearRect } = CanvasRenderingContext2D.prototype;
  window.paintings = 0;
  CanvasRenderingContext2D.prototype.clearRect = function (...box) {
    window.paintings++;
    clearRect.apply(this, box);
  };
}

test('a figure at rest runs on unpainted, until something moves', async () => {
  const { page, figure } = await blog.figure('scene="cloth"', { init: countPaintings });
  const paintingsIn = (count) => riseOf(page, 'paintings', 3, count);
  await figure.evaluate(({ world }) => world.step(1200));
  const time = await timeOf(figure);
  assert.ok((await paintingsIn(30)) <= 1);
  assert.ok((await timeOf(figure)) > time);
  await figure.evaluate(({ world }) => world.set('gravity', -5));
  assert.ok((await paintingsIn(5)) >= 3);
});

const MOVES = {
  'at once': (element) => element.parentNode.insertBefore(element, element.previousSibling),
  'by way of being out of the page': async (element) => {
    const { parentNode, previousSibling } = element;
    element.remove();
    await new Promise(requestAnimationFrame);
    parentNode.insertBefore(element, previousSibling);
  },
};
for (const [name, move] of Object.entries(MOVES)) {
  test(`a figure that a link opened, and is then moved ${name}, leaves the page where it is`, async () => {
    const body = `<main style="overflow-anchor:none">${PROSE.repeat(9)}<jiggle-demo scene="spring"></jiggle-demo>${PROSE.repeat(30)}</main>`;
    const page = await blog.open(body, { hash: '#jiggle=1&scene=spring&mass=2&end' });
    const figure = page.locator('jiggle-demo');
    await until(figure, ({ world }) => world?.get('mass') === 2);
    const place = await page.evaluate(() => {
      scrollBy(0, 2000);
      return scrollY;
    });
    await figure.evaluate(move);
    await until(figure, ({ world }) => world?.get('mass') === 2);
    await frames(page);
    assert.equal(await page.evaluate(() => scrollY), place);
  });
}
