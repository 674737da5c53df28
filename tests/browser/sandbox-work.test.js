// What a reader made is never lost, replaced or changed without their asking.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { makeEmbedCode } from '../../web/demo/element/link-format.js';
import { box, seeded } from '../toys/strokes.js';
import { assertNear, button, get, html, part, useBlog } from './element.js';
import { frames, loadedFigure } from './harness.js';
import {
  boardWith,
  FIXTURE,
  fixture,
  jellyAt,
  linkTo,
  loop,
  reload,
  sandboxIn,
} from './sandbox.js';
import { eventually } from './time-limit.js';
import { alerted, bodiesOf, copied, line } from './toys.js';

const blog = useBlog();
const sandbox = sandboxIn(blog);

/** Gives the function that opens a tab. They share their storage, as in one browser. */
async function windowOf(t, attributes = `drawing="${boardWith()}"`) {
  const context = await blog.browser.newContext({ viewport: { width: 700, height: 800 } });
  const errors = [];
  context.on('weberror', (error) => errors.push(`${error.error()}`));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  blog.server.routes['/tabs/'] = html(`<jiggle-demo scene="sandbox" paused ${attributes}>`);
  return async (hash = '') => {
    const page = await context.newPage();
    await page.goto(`${blog.server.url}/tabs/${hash}`);
    const figure = await loadedFigure(page);
    const text = () => get(figure, 'drawing');
    async function addBall(n) {
      const point = [0.45 * (n % 8) - 1.6, 0.3 + 0.45 * Math.floor(n / 8)];
      const place = await figure.evaluate((element, at) => {
        element.shadowRoot.querySelectorAll('[name=tool]')[4].click();
        return element.toClient(...at);
      }, point);
      await page.mouse.click(...place);
      return text();
    }
    return { page, figure, text, addBall };
  };
}

const yoursIn = (figure) => figure.locator('optgroup > option').allTextContents();

/** Opens each of the reader's drawings from the menu. */
async function openAll(figure) {
  const texts = [await get(figure, 'drawing')];
  await figure.getByRole('combobox').selectOption({ label: 'Pegs' });
  await frames(figure.page());
  for (const label of await yoursIn(figure)) {
    await figure.getByRole('combobox').selectOption({ label });
    texts.push(await get(figure, 'drawing'));
    await frames(figure.page());
  }
  return texts;
}

async function follow({ page, figure }, drawing) {
  await page.evaluate((hash) => location.assign(hash), linkTo(drawing));
  await eventually(async () => (await get(figure, 'drawing')) === drawing);
}

test('seven edits in each of two tabs leave a drawing listed, and one entry for each tab', async (t) => {
  const openTab = await windowOf(t);
  const one = await openTab();
  const kept = await one.addBall(20);
  const other = await openTab();
  await button(one.figure, 'Clear').click();
  for (let i = 0; i < 7; i++) {
    await one.addBall(i);
    await other.addBall(8 + i);
  }
  const last = [await one.text(), await other.text()];
  await button(one.figure, 'Clear').click();
  await frames(one.page);
  assert.deepEqual(
    (await yoursIn(one.figure)).map((label) => label.split(' (')[0]),
    ['Yours 3: 8 balls', 'Yours 2: 7 balls', 'Yours 1: 1 ball'],
  );
  assert.deepEqual((await openAll(one.figure)).slice(1), [last[1], last[0], kept]);
});

test('work that was undone outlasts a link, and can be deleted only by asking', async (t) => {
  const tab = await (await windowOf(t))();
  const own = await tab.addBall(0);
  await button(tab.figure, 'Undo').click();
  await follow(tab, FIXTURE);
  await reload(tab.page);
  assert.deepEqual(await openAll(tab.figure), [FIXTURE, own]);

  await button(tab.figure, 'More settings').click();
  await button(tab.figure, 'Delete drawing').click();
  await alerted(tab.figure, 'deleted');
  await frames(tab.page);
  assert.deepEqual(await yoursIn(tab.figure), []);
  await button(part(tab.figure, 'notice'), 'Undo').click();
  assert.deepEqual(await openAll(tab.figure), [own, own]);
});

test("a friend's link in another tab changes neither the first tab nor a new one", async (t) => {
  const openTab = await windowOf(t, '');
  const first = await openTab();
  const own = await first.addBall(40);
  const guest = await openTab(linkTo(FIXTURE));
  assert.equal(await guest.text(), FIXTURE);
  await guest.page.close();
  await reload(first.page);
  assert.deepEqual([await first.text(), await (await openTab()).text()], [own, own]);
});

test('the address names a drawing only while that is shown, so a link always opens', async (t) => {
  const tab = await (await windowOf(t))();
  const own = await tab.addBall(0);
  const start = tab.page.url();
  // The second is the page's own drawing, as a friend who changed nothing would send it.
  for (const drawing of [FIXTURE, boardWith()]) {
    await follow(tab, drawing);
    await button(tab.figure, 'Back to it').click();
    assert.equal(tab.page.url(), start);
    await reload(tab.page);
    assert.equal(await tab.text(), own);
    await tab.page.goto(start + linkTo(drawing));
    await button(tab.figure, 'Back to it').waitFor();
    await reload(tab.page);
    assert.equal(await tab.text(), drawing);
    await button(tab.figure, 'Undo').click();
  }
});

test('seeded edits, undos, links and reloads in two tabs lose nothing', async (t) => {
  const openTab = await windowOf(t);
  const tabs = [await openTab(), await openTab()];
  const random = seeded(+(process.env.SEED ?? 3));
  const left = new Set();
  for (const [i, tab] of tabs.entries()) tab.own = await tab.addBall(30 + i);
  for (let i = 0; i < 18; i++) {
    const tab = tabs[Math.floor(2 * random())];
    const [move, before] = [Math.floor(4 * random()), await tab.text()];
    if (move === 0) {
      await reload(tab.page);
      assert.equal(await tab.text(), before, `move ${i}`);
    } else if (move === 1 && tab.own) {
      left.add(tab.own);
      if (random() < 0.5) await button(tab.figure, 'Undo').click();
      await follow(tab, boardWith({}, 4 + 0.1 * (i + 1)));
      tab.own = undefined;
    } else tab.own = await tab.addBall(i);
  }
  assert.ok(left.size > 1);
  for (const { page, own } of tabs) {
    if (own) left.add(own);
    await page.close();
  }
  const found = await openAll((await openTab()).figure);
  assert.deepEqual(
    [...left].filter((text) => !found.includes(text)),
    [],
  );
});

test('what version 1 kept in the browser opens whole', async (t) => {
  const record = JSON.parse(fixture('desk-1.json'));
  const { page, figure, text } = await (await windowOf(t, ''))();
  await page.evaluate(
    (json) => localStorage.setItem('jiggleSandbox', json),
    JSON.stringify(record),
  );
  await reload(page);
  for (const [name, sheet] of [
    ['Redo', record.future[0]],
    ['Undo', record.present],
    ['Undo', record.past[0]],
    ['Redo', record.present],
  ]) {
    await button(figure, name).click();
    assert.equal(await text(), sheet.text);
  }
  assert.deepEqual((await openAll(figure)).slice(1), [record.present.text, record.shelf[0].text]);
});

function assertSamePlaces(bodies, others, tolerance) {
  assert.equal(bodies.length, others.length);
  for (const [i, { centre }] of bodies.entries()) {
    for (const axis of [0, 1]) assertNear(centre[axis], others[i].centre[axis], tolerance);
  }
}

test('a soft block that is cut into ten stands after a reload, and in a link', async () => {
  const drawing = boardWith({ things: [jellyAt(0, 0.9, 4, 1.8, 'soft')] }, 6);
  const { page, figure, hand } = await sandbox('mouse', `drawing="${drawing}"`);
  await hand.run(200);
  await hand.choose('Cut');
  for (const x of [-1.2, -0.4, 0.4, 1.2]) await hand.stroke(line([x, 2.2], [x, -0.05], 2));
  await hand.stroke(line([-2.6, 0.8], [2.6, 0.8], 2));
  await hand.run(240);
  const block = await bodiesOf(figure);
  assert.equal(block.length, 10);
  const shared = await loadedFigure(await blog.visit(await copied(figure, 'Copy link')));
  await reload(page);
  for (const copy of [figure, shared]) {
    await copy.evaluate(({ world }) => world.step(240));
    assertSamePlaces(await bodiesOf(copy), block, 0.1);
  }
});

test('jellies that are dragged on to a shelf stay there, and Reset returns to the last edit', async () => {
  const things = [-1.4, -0.7].map((x) => jellyAt(x, 0.25, 0.5, 0.5));
  things.push({ kind: 'wall', points: box(1, 1, 2, 0.2) });
  const { page, figure, hand } = await sandbox('mouse', `drawing="${boardWith({ things })}"`);
  await hand.choose('Ball');
  await hand.stroke([[1, 0.2]]);
  const [edited, drawn] = [await get(figure, 'drawing'), await bodiesOf(figure)];
  await hand.choose('Drag');
  await figure.evaluate((element) => element.play());
  for (const [from, to] of [
    [-0.7, 1.5],
    [-1.4, 0.6],
  ]) {
    await hand.stroke(
      [
        [from, 0.25],
        [from, 1.8],
        [to, 1.8],
        [to, 1.4],
        [to, 1.38],
      ],
      30,
    );
  }
  await figure.evaluate((element) => element.pause());
  await hand.run(120);
  const shelved = await bodiesOf(figure);
  assert.ok(shelved.every(({ centre }) => centre[1] > 1.2));

  const shared = await loadedFigure(await blog.visit(await copied(figure, 'Copy link')));
  assertSamePlaces(await bodiesOf(shared), shelved, 0.01);
  await reload(page);
  assertSamePlaces(await bodiesOf(figure), shelved, 0.01);
  assert.equal(await get(figure, 'drawing'), edited);
  await button(figure, 'Reset').click();
  assertSamePlaces(await bodiesOf(figure), drawn, 0.01);
  await reload(page);
  assertSamePlaces(await bodiesOf(figure), drawn, 0.01);
  await button(figure, 'Undo').click();
  await frames(page);
  assert.equal(await button(figure, 'Undo').getAttribute('aria-disabled'), 'true');
  assert.deepEqual((await openAll(figure)).slice(1), [edited]);
});

test('two fingers that start on a pinned jelly only scroll, whatever the tool', async () => {
  const things = [jellyAt(0, 2, 1.6, 1.6)];
  const drawing = boardWith({ things, pins: [{ thing: 0, at: [0, 0], place: [0, 2] }] });
  const { page, figure, hand } = await sandbox('touch', `drawing="${drawing}"`);
  const hash = await figure.evaluate(({ world }) => world.hash());
  for (const tool of ['Erase', 'Pin', 'Cut', 'Tie', 'Ball']) {
    await hand.choose(tool);
    // The first finger lands alone, and may have begun to rub before the second does.
    for (const slide of tool === 'Erase' ? [0, 30] : [0]) {
      await page.evaluate(() => scrollTo(0, 0));
      await frames(page);
      const [x, y] = await figure.evaluate((element) => element.toClient(0, 2));
      await hand.touch('touchStart', [x - slide, y]);
      if (slide) await hand.touch('touchMove', [x, y]);
      await hand.touch('touchStart', [x, y], [x + 50, y]);
      for (let up = 10; up < 100; up += 10) {
        await hand.touch('touchMove', [x, y - up], [x + 50, y - up]);
        await frames(page, 1);
      }
      await hand.touch('touchCancel');
      await frames(page);
      assert.ok(slide || (await page.evaluate(() => scrollY)) > 20, `${tool} scrolls`);
      assert.equal(await figure.evaluate(({ world }) => world.hash()), hash, tool);
    }
  }
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});

test('the reader is told that only a link or a file lasts', async () => {
  const { figure, hand } = await sandbox();
  await hand.stroke(loop(0, 2));
  await alerted(figure, /Safari.*Only a link or a file lasts/);
  await button(figure, 'More settings').click();
  await part(figure, 'drawer').getByText('Only a link or a file lasts').waitFor();
});

const TROUBLES = {
  blocked: () => {
    for (const name of ['localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, { get: () => null.denied });
    }
  },
  full: () => {
    for (let size = 2 ** 23, i = 0; size >= 1; i++) {
      try {
        localStorage.setItem(i, 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
  },
};

for (const [trouble, init] of Object.entries(TROUBLES)) {
  test(`with storage ${trouble}, a link brings no promise, and the way back works`, async () => {
    const opened = await sandbox('mouse', undefined, { init });
    const { figure, hand } = opened;
    await hand.stroke(loop(0, 2));
    await alerted(figure, 'will not keep your drawing');
    const own = await get(figure, 'drawing');
    await follow(opened, FIXTURE);
    await alerted(figure, 'will not keep your own drawing');
    await button(figure, 'Back to it').click();
    assert.equal(await get(figure, 'drawing'), own);
  });
}

test('a file opens with a title, a signature, quotes or a tag round its drawing', async () => {
  const { figure } = await sandbox();
  const open = (text) =>
    figure
      .locator('[type=file]')
      .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from(text) });
  for (const [i, dress] of [
    (text) => `2026.10.04 castle\r\n${text}\r\nLove from Anna`,
    (text) => `“${text}”`,
    (text) => `\`\`\`\n${text}\n\`\`\``,
    (drawing) => makeEmbedCode('/lib/jiggle-demo.js', { scene: 'sandbox', drawing }, 'Sandbox'),
  ].entries()) {
    const drawing = boardWith({ things: [jellyAt(0.1 * i, 1, 1, 1)] });
    await open(dress(drawing));
    await eventually(async () => (await get(figure, 'drawing')) === drawing);
  }
  const last = await get(figure, 'drawing');
  await open(`${FIXTURE}\n${boardWith()}`);
  await alerted(figure, 'holds 2 drawings');
  assert.equal(await get(figure, 'drawing'), last);
});
