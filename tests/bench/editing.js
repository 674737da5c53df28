// How long each thing that a reader does in a full sandbox keeps the page busy.
import { load } from '../../dist/lib/jiggle.js';
import { Board } from '../../web/toys/sandbox/board.js';
import { encode, MATERIALS } from '../../web/toys/sandbox/drawing.js';
import { drawJelly } from '../../web/toys/sandbox/edits.js';
import { starter } from '../../web/toys/sandbox/starters.js';
import { html, PHONE } from '../browser/element.js';
import { frames, launch, loadedFigure, newPage, serve } from '../browser/harness.js';
import { boardWith, linkTo } from '../browser/sandbox.js';
import { line } from '../browser/toys.js';
import { arc, seeded, shakyBlob } from '../toys/strokes.js';
import { THROTTLE } from './dragging.js';
import { ceilingTarget, digits, printTable } from './report.js';

const [JELLIES, SHELVED] = [30, 100];

async function heap(seed) {
  const [board, random] = [new Board((await load()).world(), starter('empty', 4)), seeded(seed)];
  for (let i = 0; board.items.length < JELLIES; i++) {
    drawJelly(board, shakyBlob(random, 0.75 * ((i % 5) - 2), 3.4, 0.22), MATERIALS[i % 3]);
    board.world.step(15);
  }
  board.world.step(120);
  return encode(board.drawing);
}

/** Runs in the page: the reader's ways of acting, each of which takes one task. */
function equip(element) {
  const find = (selector) => element.shadowRoot.querySelector(selector);
  window.reader = {
    point(type, point) {
      const [clientX, clientY] = element.toClient(...point);
      const event = { clientX, clientY, buttons: 1, isPrimary: true, bubbles: true };
      find('canvas').dispatchEvent(new PointerEvent(type, event));
    },
    press: (name) =>
      [...element.shadowRoot.querySelectorAll('button, label')]
        .find(({ textContent, title }) => (textContent || title) === name)
        .click(),
    choose() {
      find('optgroup > option').selected = true;
      find('select').dispatchEvent(new Event('change'));
    },
    follow: (hash) => location.assign(hash),
    open(text) {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'drawing.txt'));
      find('canvas').dispatchEvent(new DragEvent('drop', { dataTransfer }));
    },
  };
}

/** The longest task of the page's main thread, in ms. */
async function longestTask(browser, page, work) {
  await browser.startTracing(page, { categories: ['toplevel'] });
  await work();
  await frames(page, 6);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const mains = traceEvents.filter(({ args }) => args?.name === 'CrRendererMain');
  const tasks = traceEvents.filter(({ pid, tid }) =>
    mains.some((main) => main.pid === pid && main.tid === tid),
  );
  return tasks.reduce((most, { dur = 0 }) => Math.max(most, dur), 0) / 1000;
}

export async function editing() {
  const [drawing, linked, filed] = [await heap(1), await heap(2), await heap(3)];
  const routes = { '/': html(`<jiggle-demo scene="sandbox" paused drawing="${drawing}">`) };
  const [browser, server] = [await launch(), await serve({ routes })];
  const page = await newPage(browser, PHONE);
  const ball = (i) => ({ kind: 'ball', centre: [0, 0.2 + 0.01 * i], radius: 0.1 });
  await page.addInitScript(
    (keys) => {
      const entry = JSON.stringify({ version: 2, time: 0, aside: true, counts: [0, 0, 0, 1] });
      for (const key of keys) localStorage.setItem(key, entry);
    },
    Array.from(
      { length: SHELVED },
      (_, i) => `jiggleSandbox:${drawing.slice(-8)}/${boardWith({ things: [ball(i)] })}`,
    ),
  );
  await page.goto(server.url);
  await (await loadedFigure(page)).evaluate(equip);
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setCPUThrottlingRate', { rate: THROTTLE });

  const act = (name, ...values) =>
    page.evaluate(([key, all]) => reader[key](...all), [name, values]);
  const stroke = (tool, points) => async () => {
    await act('press', tool);
    for (const [i, point] of points.entries()) {
      await act('point', i ? 'pointermove' : 'pointerdown', point);
    }
    await act('point', 'pointerup', points.at(-1));
  };
  const shows = (text) =>
    page.waitForFunction(
      (wanted) => document.querySelector('jiggle-demo').world.get('drawing') === wanted,
      text,
    );
  const deeds = {
    'Draw a jelly': stroke('Draw', arc(0, 3.3, 0.4, 1, 20)),
    Undo: () => act('press', 'Undo'),
    'Draw one as large as the board': stroke('Draw', arc(0, 2.1, 1.75, 0.8, 30).reverse().slice(8)),
    'Undo that': () => act('press', 'Undo'),
    'Draw a wall': stroke('Wall', line([-1.9, 3.7], [1.9, 3], 10)),
    'Draw a rope through the heap': stroke('Rope', line([-1.8, 2.8], [1.5, 0.3], 10)),
    'Cut across the heap at a stroke': stroke('Cut', line([-2, 0.6], [2, 0.7], 1)),
    Erase: stroke('Erase', line([-1, 0.2], [0, 0.2], 5)),
    Reset: () => act('press', 'Reset'),
    Clear: () => act('press', 'Clear'),
    'Open one from the list': () => act('choose'),
    'Open a link': () => act('follow', linkTo(linked)).then(() => shows(linked)),
    'Open a file': () => act('open', filed).then(() => shows(filed)),
  };
  const rows = [];
  try {
    for (const [name, work] of Object.entries(deeds)) {
      rows.push([name, await longestTask(browser, page, work)]);
    }
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
  printTable(
    `The longest task in a sandbox of ${JELLIES} jellies, with ${SHELVED} drawings listed`,
    ['What the reader does', `With the CPU throttled ${THROTTLE}×, ms`],
    rows.map(([name, time]) => [name, digits(time)]),
  );
  return { targets: rows.map(([name, time]) => ceilingTarget(name, time, 100, ' ms')) };
}
