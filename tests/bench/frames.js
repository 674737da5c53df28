// What each figure costs the main thread of a slow phone: physics, painting and layout.
import { load } from '../../dist/lib/jiggle.js';
import { encode, MATERIALS } from '../../web/toys/sandbox/drawing.js';
import { PALETTES } from '../../web/toys/sandbox/materials.js';
import { mould } from '../../web/toys/sandbox/mould.js';
import { starter } from '../../web/toys/sandbox/starters.js';
import { launch, loadedFigure, newPage, serve, frames as wait } from '../browser/harness.js';
import { seeded, shakyBlob } from '../toys/strokes.js';
import { ceilingTarget, digits, printTable } from './report.js';
import { median, quantile } from './timing.js';

const THROTTLE = 4;
const [WARM_UP, FRAMES] = [60, 180];
const PHONE = { viewport: { width: 375, height: 800 }, deviceScaleFactor: 2 };

/** Thirty lumpy loops in all three materials, about to fall into a heap. */
function crowdedDrawing() {
  const random = seeded(1);
  const things = Array.from({ length: 30 }, (_, i) => {
    const [shape] = mould(shakyBlob(random, 0, 0, 0.19), 'jelly', [], [-2, -2, 2, 2]);
    const material = MATERIALS[i % 3];
    const pose = { x: 0.64 * ((i % 6) - 2.5), y: 0.4 + 0.7 * Math.floor(i / 6), angle: 0 };
    return { kind: 'jelly', material, colour: PALETTES[material][i % 2], pose, shape };
  });
  return encode({ ...starter('empty', 4), things });
}

/** A message posted from a frame callback arrives once the browser has rendered that frame. */
function timeFrames() {
  const request = window.requestAnimationFrame;
  const { port1, port2 } = new MessageChannel();
  window.costs = [];
  port1.onmessage = ({ data }) =>
    window.costs.push({ script: data.script, whole: performance.now() - data.start });
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      const start = performance.now();
      callback(now);
      port2.postMessage({ start, script: performance.now() - start });
    });
}

/** Gives `work` a function that opens a figure, and closes what it opened. */
async function withBrowser(work) {
  const [browser, server] = [await launch(), await serve()];
  const page = await newPage(browser, PHONE);
  await page.addInitScript(timeFrames);
  async function open(attributes) {
    server.routes['/'] = `<!doctype html><script type="module" src="lib/jiggle-demo.js"></script>
      <jiggle-demo ${attributes}></jiggle-demo>`;
    await page.goto(server.url);
    return loadedFigure(page);
  }
  return work(open, page).finally(() => Promise.all([browser.close(), server.close()]));
}

async function recordFrames({ world }, count) {
  window.costs = [];
  while (window.costs.length < count) {
    // A figure that is still, or at rest, paints only when it is touched.
    const before = window.costs.length;
    await new Promise((resolve) => setTimeout(resolve, world.time ? 200 : 10));
    if (window.costs.length === before) world.release();
  }
  return window.costs;
}

export async function frames(only) {
  const names = [...(await load()).scenes.map(({ name }) => name), 'word', 'sandbox'];
  const figures = [
    ...names.map((name) => [name, `scene="${name}"`]),
    ['sandbox of 30', `scene="sandbox" drawing="${crowdedDrawing()}"`],
  ].filter(([name]) => !only || only.includes(name));
  const results = await withBrowser(async (open, page) => {
    const session = await page.context().newCDPSession(page);
    const found = [];
    for (const [name, attributes] of figures) {
      const figure = await open(attributes);
      await session.send('Emulation.setCPUThrottlingRate', { rate: THROTTLE });
      const costs = (await figure.evaluate(recordFrames, WARM_UP + FRAMES)).slice(WARM_UP);
      await session.send('Emulation.setCPUThrottlingRate', { rate: 1 });
      const [script, whole] = ['script', 'whole'].map((key) => costs.map((cost) => cost[key]));
      found.push([name, median(whole), quantile(whole, 0.95), quantile(script, 0.95)]);
    }
    return found;
  });
  printTable(
    `A frame at 375 px and pixel ratio 2, without a GPU, with the CPU throttled ${THROTTLE}×`,
    ['Figure', 'Median, ms', '95th percentile, ms', 'The same for script alone, ms'],
    results.map(([name, ...times]) => [name, ...times.map((time) => digits(time))]),
  );
  return {
    targets: results.map(([name, , slow]) => ceilingTarget(`A frame of ${name}`, slow, 16, ' ms')),
  };
}

const extremesOf = ({ min, max, options }) => options ?? [min, max];

/** Each parameter's extremes, with the others at their defaults and then at their greatest. */
function harshSettings({ params }) {
  return ['default', 'max'].flatMap((key) => {
    const others = params.map((param) => [param.name, param[param.options ? 'default' : key]]);
    return params.flatMap((param) =>
      extremesOf(param).map((value) => Object.fromEntries([...others, [param.name, value]])),
    );
  });
}

/** The longest that any setting keeps the page busy, whether in being set or in a frame after. */
export async function stalls() {
  const { scenes } = await load();
  const results = await withBrowser(async (open, page) => {
    const found = [];
    for (const scene of scenes) {
      const figure = await open(`scene="${scene.name}"`);
      let worst = [scene.name, 0, ''];
      for (const settings of harshSettings(scene)) {
        const longest = await figure.evaluate(async ({ world }, values) => {
          window.costs = [];
          const times = [];
          for (const [name, value] of Object.entries(values)) {
            const start = performance.now();
            if (world.get(name) !== value) world.set(name, value);
            times.push(performance.now() - start);
          }
          return Math.max(...times);
        }, settings);
        await wait(page, 4);
        const costs = await page.evaluate(() => window.costs.map(({ whole }) => whole));
        const time = Math.max(longest, ...costs);
        if (time > worst[1]) worst = [scene.name, time, Object.entries(settings).flat().join(' ')];
      }
      found.push(worst);
    }
    return found.sort((a, b) => b[1] - a[1]);
  });
  printTable(
    'The longest stall at any extreme of a setting',
    ['Figure', 'ms', 'Settings'],
    results.slice(0, 5).map(([name, time, settings]) => [name, digits(time), settings]),
  );
  return { targets: [ceilingTarget('The longest stall', results[0][1], 100, ' ms')] };
}
