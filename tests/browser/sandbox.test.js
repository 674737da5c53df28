import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { load } from '../../dist/lib/jiggle.js';
import { decode, encode } from '../../web/toys/sandbox/drawing.js';
import { assertNear, button, finger, get, PHONE, part, toClient, useBlog } from './element.js';
import { frames, loadedFigure } from './harness.js';
import {
  boardWith,
  drawingOf,
  FIXTURE,
  jellyAt,
  kindsOf,
  linkTo,
  loop,
  reload,
  sandboxIn,
} from './sandbox.js';
import { alerted, bodiesOf, copied, DEVICES, line } from './toys.js';

const blog = useBlog();
const sandbox = sandboxIn(blog);
const jelliesOf = async (figure) => (await bodiesOf(figure)).filter(({ kind }) => kind === 'jelly');
const heightOf = async (figure) => (await jelliesOf(figure))[0].centre[1];

for (const device of Object.keys(DEVICES)) {
  test(`by ${device}: a jelly is drawn, dragged, hung from a rope and cut down`, async () => {
    const { figure, hand } = await sandbox(device);
    await hand.choose('Draw');
    await hand.stroke(loop(-1, 1));
    await hand.run(90);
    assert.ok((await heightOf(figure)) < 0.45);

    await hand.choose('Drag');
    await hand.stroke(line((await jelliesOf(figure))[0].centre, [1, 0.5]));
    assertNear((await drawingOf(figure)).things[0].pose.x, 1, 0.1, 'where it is put while paused');
    await figure.evaluate((element) => element.play());
    await hand.stroke([...line([1, 0.4], [0, 0.4]), [0, 0.39]], 15);
    await figure.evaluate((element) => element.pause());
    await hand.run(30);
    const [{ centre }] = await jelliesOf(figure);
    assertNear(centre[0], 0, 0.4, 'where it is pulled to');

    await hand.choose('Rope');
    await hand.stroke(line([centre[0], 3.3], centre));
    await hand.run(120);
    assert.ok((await heightOf(figure)) > 0.65);

    await hand.choose('Cut');
    await hand.stroke(line([-1, 2.5], [1, 2.5]));
    await hand.run(90);
    assert.ok((await heightOf(figure)) < 0.45);
    assert.equal(await kindsOf(figure), 'jelly,rope,rope');
  });

  test(`by ${device}: walls, balls, materials, pins, ties, slicing and erasing`, async () => {
    const { figure, hand } = await sandbox(device);
    const ballHeight = () =>
      figure.evaluate(
        ({ world }) => world.positions[2 * world.radii.findIndex((r) => r > 0.1) + 1],
      );
    await hand.choose('Wall');
    await hand.stroke([
      [-1.8, 1.6],
      [-1.5, 1.1],
      [-0.9, 1.1],
      [-0.6, 1.6],
    ]);
    await hand.choose('Ball');
    await hand.stroke([[-1.2, 2]]);
    await hand.choose('Firm');
    await hand.stroke(loop(0.6, 3, 0.45));
    await hand.choose('Pin');
    await hand.stroke([[0.6, 3.25]]);
    await hand.run(90);
    assert.ok((await ballHeight()) > 1.2, 'the bowl holds the ball');
    assert.ok((await heightOf(figure)) > 2.8, 'the pin holds the jelly');
    assert.match((await jelliesOf(figure))[0].label, /firm/);

    await hand.choose('Cut');
    await hand.stroke(line([-0.2, 2.85], [1.5, 2.85], 8));
    await hand.run(60);
    const [low, high] = (await jelliesOf(figure)).map(({ centre }) => centre[1]).sort();
    assert.ok(low < 0.5 && high > 2.8, `the pieces are at ${low} and ${high}`);

    const ball = (await drawingOf(figure)).things.find(({ kind }) => kind === 'ball').centre;
    await hand.choose('Tie');
    await hand.stroke(line([-1.2, 3], ball));
    await hand.choose('Erase');
    await hand.stroke([[-1.75, 1.52]]);
    await hand.run(60);
    assert.equal(await figure.evaluate(({ world }) => world.obstacles.length), 0);
    assert.ok((await ballHeight()) > 1, 'the string holds the ball');
  });

  test(`by ${device}: undo and redo work, before and after a reload`, async () => {
    const { page, figure, hand } = await sandbox(device);
    await hand.choose('Draw');
    await hand.stroke(loop(-1, 1));
    await hand.stroke(loop(1, 1));
    await hand.press(button(figure, 'Clear'));
    assert.equal((await bodiesOf(figure)).length, 0);
    for (const [name, count] of [
      ['Undo', 2],
      ['Undo', 1],
      ['reload', 1],
      ['Redo', 2],
      ['Undo', 1],
      ['Undo', 0],
    ]) {
      await (name === 'reload' ? reload(page) : hand.press(button(figure, name)));
      assert.equal((await bodiesOf(figure)).length, count, name);
    }
  });

  test(`by ${device}: a link, embed code and a file each carry the drawing`, async () => {
    const { page, figure, hand } = await sandbox(device);
    await hand.choose('Draw');
    await hand.stroke(loop(0, 2));
    const drawing = await get(figure, 'drawing');
    const link = await copied(figure, 'Copy link');
    const code = await copied(figure, 'Copy embed code');
    if (device === 'mouse') await hand.press(button(figure, 'More settings'));
    const [saved] = await Promise.all([
      page.waitForEvent('download'),
      hand.press(button(figure, 'Save drawing')),
    ]);
    const [exported] = await Promise.all([
      page.waitForEvent('download'),
      hand.press(button(figure, 'Export world')),
    ]);
    const world = (await load()).restore(readFileSync(await exported.path(), 'utf8'));
    assert.deepEqual(
      world.bodies.map(({ centre }) => centre),
      (await bodiesOf(figure)).map(({ centre }) => centre),
    );

    await hand.press(button(figure, 'More settings'));
    await hand.press(button(figure, 'Clear'));
    await hand.press(button(figure, 'More settings'));
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      hand.press(button(figure, 'Open drawing')),
    ]);
    await chooser.setFiles(await saved.path());
    await page.waitForFunction(() => document.querySelector('jiggle-demo').world.bodies.length);
    assert.equal(await get(figure, 'drawing'), drawing);

    for (const open of [
      () => blog.visit(link, DEVICES[device]),
      () => blog.open(code, { head: '' }),
    ]) {
      const other = await loadedFigure(await open());
      assert.equal(await get(other, 'drawing'), drawing);
      assert.equal((await bodiesOf(other)).length, 1);
    }
  });
}

test('the keyboard alone draws a jelly, pins it and undoes that', async () => {
  const { page, figure } = await sandbox();
  const type = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const arrows = (...ways) => ways.flatMap((way) => Array(4).fill(`Arrow${way}`));
  await type('Tab', '2', 'Enter', ...arrows('Right', 'Down', 'Left', 'Up'), 'Enter');
  await type(...arrows('Left'), 'Enter', ...arrows('Up'), 'Escape');
  assert.equal(await kindsOf(figure), 'jelly');
  await type('6', 'n', 'Enter');
  assert.equal((await drawingOf(figure)).pins.length, 1);
  await type('Control+z');
  assert.equal((await drawingOf(figure)).pins.length, 0);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test('Undo and Redo go by the place of a key on a Cyrillic or Arabic layout, and else by its letter', async () => {
  const { page, figure, hand } = await sandbox();
  await hand.stroke(loop(0, 2));
  const session = await page.context().newCDPSession(page);
  const [CONTROL, SHIFT] = [2, 8];
  for (const [key, code, modifiers, kinds] of [
    ['я', 'KeyZ', CONTROL, ''],
    ['н', 'KeyY', CONTROL, 'jelly'],
    ['ئ', 'KeyZ', CONTROL, ''],
    ['~', 'KeyZ', CONTROL | SHIFT, 'jelly'],
    ['w', 'KeyZ', CONTROL, 'jelly'],
    [';', 'KeyZ', CONTROL, 'jelly'],
    ['z', 'KeyY', CONTROL, ''],
  ]) {
    await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, code, modifiers });
    assert.equal(await kindsOf(figure), kinds, key);
  }
});

test('a rope that is drawn there, back and on again is as long as the stroke', async () => {
  const { figure, hand } = await sandbox();
  await hand.choose('Rope');
  await hand.stroke([
    [-1, 3],
    [0.6, 3],
    [-0.2, 3],
    [1, 3],
  ]);
  await hand.run(600);
  const [rope] = await bodiesOf(figure);
  // The centre of a chain of 3.6 m over a gap of 2 m lies 0.81 m below its ends.
  assertNear(3 - rope.centre[1], 0.81, 0.1, 'its sag');
});

test('a pin lifts the heaviest load, whatever it is stuck in', async () => {
  const ball = { kind: 'ball', centre: [0, 0.6], radius: 0.6 };
  for (const [holder, top, foot] of [
    [
      {
        kind: 'rope',
        points: [
          [0, 2],
          [0, 1.3],
        ],
      },
      [0, 2],
      [0, 1.3],
    ],
    [{ kind: 'ball', centre: [0, 2], radius: 0 }, [0, 2], [0, 2]],
    [jellyAt(0, 1.9, 0.4, 0.4), [0, 0.1], [0, -0.1]],
  ]) {
    const length = (holder.kind === 'jelly' ? 1.8 : foot[1]) - 0.6;
    const drawing = boardWith({
      things: [holder, ball],
      pins: [{ thing: 0, at: top, place: [0, 2] }],
      ties: [
        {
          ends: [
            { thing: 0, at: foot },
            { thing: 1, at: ball.centre },
          ],
          length,
        },
      ],
    });
    const { figure, hand } = await sandbox('mouse', `drawing="${drawing}"`);
    const masses = () => figure.evaluate(({ world }) => `${world.masses}`);
    const before = await masses();
    await hand.run(30);
    await hand.choose('Drag');
    await figure.evaluate((element) => element.play());
    // It is held at the top until the load has stopped bouncing.
    await hand.stroke([...line([0, 2], [0, 3.5], 3), ...line([0, 3.5], [0, 3.51], 24)], 25);
    const { pins, things } = await drawingOf(figure);
    assertNear(pins[0].place[1], 3.5, 0.1, `the pin in a ${holder.kind}`);
    assert.ok(things[1].centre[1] > 1.5, `the load is at ${things[1].centre[1]}`);
    assert.equal(await masses(), before);
  }
});

test('on a phone, Copy link is in view with the menu closed', async () => {
  const { page, figure, hand } = await sandbox('touch');
  for (let i = 0; i < 2; i++) await hand.press(button(figure, 'More settings'));
  const { x, y, width, height } = await button(figure, 'Copy link').boundingBox();
  assert.ok(x + width <= PHONE.viewport.width && y + height <= PHONE.viewport.height);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test('a swipe scrolls the page until a tool is picked, and again once the sandbox has been left', async () => {
  const { page, figure, hand } = await sandbox('touch', '');
  const touch = await finger(page);
  async function swipe() {
    await touch.slide(await toClient(figure, -0.9, 2.2), [0, -90]);
    await frames(page, 8);
    await touch.cancel();
    await frames(page);
    return page.evaluate(() => scrollY);
  }
  async function scrollTo(top) {
    await page.evaluate((y) => scrollTo(0, y), top);
    await frames(page, 4);
  }
  assert.ok((await swipe()) > 30);
  await scrollTo(0);
  await hand.choose('Draw');
  assert.equal(await swipe(), 0);
  const [x, y] = await toClient(figure, -0.5, 2);
  await hand.touch('touchStart', [x, y], [x + 60, y]);
  for (let up = 10; up < 100; up += 10) {
    await hand.touch('touchMove', [x, y - up], [x + 60, y - up]);
    await frames(page, 1);
  }
  await hand.touch('touchCancel');
  assert.ok((await page.evaluate(() => scrollY)) > 30, 'two fingers scroll');
  await scrollTo(2000);
  await scrollTo(0);
  assert.ok((await swipe()) > 30);
  assert.equal(
    await page.evaluate(() => localStorage.length),
    0,
    'a stroke that is called off makes nothing',
  );
});

test("a link leaves a way back to the reader's work, and a reload keeps what is made of it", async () => {
  const { page, figure, hand } = await sandbox('mouse', '');
  await hand.stroke(loop(-1, 3));
  const own = await get(figure, 'drawing');
  await page.evaluate((hash) => location.assign(hash), linkTo(FIXTURE));
  await alerted(figure, 'Your own drawing is kept');
  assert.equal(await get(figure, 'drawing'), FIXTURE);
  await button(figure, 'Back to it').click();
  assert.equal(await get(figure, 'drawing'), own);

  await button(figure, 'Redo').click();
  await hand.stroke(loop(0.7, 3.4, 0.2));
  const changed = await get(figure, 'drawing');
  await reload(page);
  assert.equal(await get(figure, 'drawing'), changed);
  const menu = figure.getByRole('combobox');
  await menu.selectOption({ label: await menu.getByText(/^Yours/).textContent() });
  assert.equal(await get(figure, 'drawing'), own);
  await menu.selectOption({ label: 'Rope bridge' });
  assert.match(await kindsOf(figure), /^wall,wall,rope/);
});

test('a drawing that is cut short, newer or too large is refused, and the work is kept', async () => {
  const { page, figure, hand } = await sandbox();
  await hand.stroke(loop(0, 2));
  const own = await get(figure, 'drawing');
  const crossed = decode(FIXTURE);
  crossed.things[0].shape = [
    [
      [0, 0],
      [1, 0.5],
      [1, 0],
      [0, 0.4],
    ],
  ];
  const faults = [
    [FIXTURE.slice(0, -9), /cut short/],
    [`7${FIXTURE.slice(1)}`, /version 7/],
    [`1.${deflateSync(Buffer.alloc(1e6)).toString('base64url')}`, /unpacks to more than.*32,768/],
    [encode(crossed), /cannot be built.*cross/],
  ];
  const open = (buffer) =>
    figure.locator('[type=file]').setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer });
  for (const [text, words] of faults) {
    await page.evaluate((hash) => location.assign(hash), linkTo(text));
    await alerted(figure, words);
    await open(Buffer.from(text));
    await part(figure, 'notice').filter({ hasText: words }).waitFor();
    assert.equal(await get(figure, 'drawing'), own);
    assert.equal((await bodiesOf(figure)).length, 1);
  }
  await page.evaluate((hash) => location.assign(hash), linkTo(FIXTURE).slice(0, -20));
  await alerted(figure, /cut off/);
  assert.equal(await get(figure, 'drawing'), own);

  await open(Buffer.from(`\ufeff${FIXTURE}\r\n`, 'utf16le'));
  await alerted(figure, 'Your own drawing is kept');
  assert.equal(await get(figure, 'drawing'), FIXTURE);
});

test('a damaged attribute is reported, and with storage blocked the reader is told', async () => {
  const init = () => Object.defineProperty(window, 'localStorage', { get: () => null.denied });
  const { figure, hand } = await sandbox('mouse', `drawing="${FIXTURE.slice(0, 40)}"`, { init });
  await alerted(figure, /cut short/);
  const before = (await bodiesOf(figure)).length;
  await hand.stroke(loop(-1, 3));
  await alerted(figure, /will not keep/);
  assert.equal((await bodiesOf(figure)).length, before + 1);
});

test('in Chinese on a phone it fits 600 px, and axe finds nothing', async () => {
  const { page, figure } = await blog.figure('scene="sandbox" paused lang="zh"', PHONE);
  assert.ok((await figure.boundingBox()).height <= 600);
  await figure.getByRole('radio', { name: '绳子' }).tap();
  await part(figure, 'hint').getByText('画一根绳子').waitFor();
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core') });
  const { violations } = await page.evaluate(() => axe.run('jiggle-demo'));
  assert.deepEqual(
    violations.map(({ id }) => id),
    [],
  );
});
