// The painter, apart from the element.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { stillSvg } from '../../web/demo/paint/svg.js';
import { describeScene, drawWorld } from '../../web/engine/figure.js';
import { load } from '../../web/engine/index.js';
import { looksAlike } from './crowd.js';
import { part, riseOf, timeOf, until, useBlog } from './element.js';
import { DIST, frames, serve } from './harness.js';
import { ignoreDriver, withoutWebGl, withWebGl } from './webgl.js';

const blog = useBlog();

for (const init of [withWebGl, withoutWebGl]) {
  test(`a crowd of discs looks as it would with a path for each, ${init.name}`, async (t) => {
    const server = await serve({ root: join(DIST, '..') });
    t.after(server.close);
    const page = await blog.open('', { server, head: '', init });
    ignoreDriver(page);
    const crowds = [
      { count: 20_000, radius: 1.2, ratio: 1 },
      { count: 20_000, radius: 1.2, ratio: 2 },
      { count: 2000, radius: 4, ratio: 1.5 },
      { count: 300, radius: 20, ratio: 1 },
    ];
    for (const crowd of crowds) {
      const likeness = await page.evaluate(async (options) => {
        const { compare, crowdPainters } = await import('/tests/browser/crowd.js');
        return compare(await crowdPainters(options));
      }, crowd);
      assert.ok(looksAlike(likeness), JSON.stringify({ ...crowd, ...likeness }));
    }
    assert.equal(
      await page.evaluate(() => window.contexts?.[0].draws),
      init === withWebGl ? 4 : undefined,
    );
  });
}

/** The part of the pixels in which an SVG and a canvas plainly differ. */
async function differs(canvas, svg) {
  const image = Object.assign(new Image(), {
    src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
  });
  await image.decode();
  const [still, live] = [image, canvas].map((source) => {
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    context.fillStyle = '#f6f5f1';
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(source, 0, 0, canvas.width, canvas.height);
    return context.getImageData(0, 0, canvas.width, canvas.height).data;
  });
  return still.filter((value, i) => Math.abs(value - live[i]) > 40).length / still.length;
}

for (const name of ['spring', 'playground']) {
  test(`the still of ${name} is the picture that the canvas shows`, async () => {
    const engine = await load();
    const strings = (await import(`../../web/demo/strings/scenes/${name}.js`)).default;
    const drawing = drawWorld(engine.scene(name));
    const svg = stillSvg(describeScene(engine, name), drawing, { width: 640, lang: 'en', strings });
    const { figure } = await blog.figure(`scene="${name}" paused`, { deviceScaleFactor: 2 });
    const share = await part(figure, 'canvas').evaluate(differs, svg);
    assert.ok(share < 0.005, `${share}`);
  });
}

/** Counts the calls that put anything on a canvas, and the pixels that are cleared. */
function countPaint() {
  Object.assign(window, { paints: 0, cleared: 0 });
  const methods = CanvasRenderingContext2D.prototype;
  for (const name of ['clearRect', 'fill', 'fillRect', 'stroke', 'fillText', 'drawImage']) {
    const method = methods[name];
    methods[name] = function (...values) {
      window.paints++;
      if (name === 'clearRect') window.cleared += values[2] * values[3];
      return method.apply(this, values);
    };
  }
}

for (const name of ['playground', 'material', 'squeeze', 'picture']) {
  test(`${name} at rest paints nothing, and its time goes on`, async () => {
    const { page, figure } = await blog.figure(`scene="${name}"`, { init: countPaint });
    await figure.evaluate(({ world }) => world.step(3600));
    const before = await timeOf(figure);
    assert.equal(await riseOf(page, 'paints', 10, 30), 0);
    await until(figure, ({ world }, time) => world.time > time + 1, before);
    await figure.evaluate(({ world }) => world.bodies[0].push(0, world.bodies[0].mass));
    assert.ok((await riseOf(page, 'paints', 0, 5)) > 0);
  });
}

test('what sleeps is not painted again while something far from it moves', async () => {
  const { page, figure } = await blog.figure('scene="playground" paused', { init: countPaint });
  await figure.evaluate(({ world }) => {
    world.step(3600);
    world.addParticle({ x: 1.8, y: 2, radius: 0.05 });
  });
  await frames(page);
  const [paints, cleared] = await figure.evaluate(async ({ world }) => {
    Object.assign(window, { paints: 0, cleared: 0 });
    world.step(2);
    await new Promise(requestAnimationFrame);
    return [window.paints, window.cleared];
  });
  assert.ok(paints > 0 && paints < 12 && cleared < 60 * 60, `${[paints, cleared]}`);
});

test('painting only what has changed leaves the picture that painting all of it does', async () => {
  const { scenes } = await load();
  const { page, figure } = await blog.figure('scene="clock" paused');
  for (const name of [...scenes.map((scene) => scene.name), 'word', 'picture', 'sandbox']) {
    const differing = await figure.evaluate(async (element, name) => {
      const loaded = new Promise((resolve) => element.addEventListener('load', resolve));
      element.setAttribute('scene', name);
      await loaded;
      const canvas = element.shadowRoot.querySelector('canvas');
      async function pixelsAfter(change) {
        change();
        for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
        copy.drawImage(canvas, 0, 0);
        return copy.getImageData(0, 0, canvas.width, canvas.height).data;
      }
      let patched;
      for (let i = 0; i < 5; i++) patched = await pixelsAfter(() => element.world.step(9));
      const whole = await pixelsAfter(() => canvas.dispatchEvent(new Event('contextrestored')));
      return whole.filter((alpha, i) => i % 4 === 3 && Math.abs(alpha - patched[i]) > 80).length;
    }, name);
    assert.equal(differing, 0, name);
  }
  assert.deepEqual(page.problems, []);
});
