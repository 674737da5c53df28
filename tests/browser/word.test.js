import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { button, get, hashOf, part, until, useBlog } from './element.js';
import { frames, loadedFigure } from './harness.js';
import { alerted, bodiesOf, copied, DEVICES, handOn, line } from './toys.js';

const blog = useBlog();
const FONT = `style='--jiggle-font:"Noto Sans CJK SC",sans-serif'`;

async function word(text, device = 'mouse') {
  const opened = await blog.figure(`scene="word" paused text="${text}" ${FONT}`, DEVICES[device]);
  return { ...opened, hand: await handOn(opened, device) };
}

const holesOf = async (figure) => (await bodiesOf(figure)).map(({ holes }) => holes);
const centresOf = async (figure) => (await bodiesOf(figure)).map(({ centre }) => centre);
const moves = (from, to) => from.map(([x, y], i) => Math.hypot(to[i][0] - x, to[i][1] - y));
const spelled = (figure, text) => until(figure, ({ world }, it) => world.get('text') === it, text);

for (const device of Object.keys(DEVICES)) {
  for (const [text, holes] of [
    ['Bio', [2, 0, 0, 1]],
    ['口二田', [1, 0, 0, 4]],
  ]) {
    test(`by ${device}: ${text} is a jelly for each piece, and one thrown knocks another over`, async () => {
      const { figure, hand } = await word(text, device);
      assert.deepEqual(await holesOf(figure), holes);
      await hand.run(90);
      const before = await centresOf(figure);
      const [x, y] = await figure.evaluate(({ world }) => [...world.bodies[0].outlines[0]]);
      // Up and over, since on a phone the line of letters reaches from wall to wall.
      const aloft = [x + 0.9, 2.2];
      await hand.stroke([...line([x, y], [x, 2.2], 2), ...line(aloft, [x + 2, 0.1], 1)], 20);
      // Once let go, it may well bounce back.
      const [first] = moves(before, await centresOf(figure));
      const others = [];
      for (let look = 0; look < 12; look++) {
        await hand.run(10);
        others.push(...moves(before, await centresOf(figure)).slice(1));
      }
      assert.ok(first > 0.3 && Math.max(...others) > 0.2, `they moved ${first} and ${others}`);

      await hand.press(button(figure, 'Line up'));
      await hand.run(90);
      assert.ok(Math.max(...moves(before, await centresOf(figure))) < 1e-6);
    });
  }

  test(`by ${device}: a typed word becomes jelly, and a link shares it`, async () => {
    const { page, figure, hand } = await word('Jelly', device);
    await hand.press(part(figure, 'field'));
    await page.keyboard.insertText('口 & o');
    await spelled(figure, '口 & o');
    const other = await loadedFigure(await blog.visit(await copied(figure, 'Copy link')));
    assert.deepEqual(await holesOf(other), [1, 2, 1]);
    assert.equal(await part(other, 'field').inputValue(), '口 & o');
    assert.match(await copied(figure, 'Copy embed code'), /text="口 &#38; o"/);
  });
}

test('left alone, both titles keep hopping and stay in place; tossed, they come down', async () => {
  for (const title of ['How to Make Jelly', '怎样做一块果冻']) {
    const { figure, hand } = await word(title);
    await hand.run(120);
    const before = await centresOf(figure);
    const rise = await figure.evaluate(({ world }) => {
      const heights = Array.from({ length: 480 }, () => world.step() ?? world.bodies[0].centre[1]);
      return Math.max(...heights) - heights.at(-1);
    });
    assert.ok(rise > 0.06, `the first letter rose ${rise}`);
    assert.ok(Math.max(...moves(before, await centresOf(figure))) < 0.08);
    await button(figure, 'Toss').click();
    await hand.run(180);
    const total = (centres) => centres.reduce((sum, [, y]) => sum + y, 0);
    assert.ok(total(await centresOf(figure)) < 0.8 * total(before));
  }
});

test('empty, very long and unprintable text get a message, and the letters stay', async () => {
  const { figure } = await word('ok');
  for (const [text, words] of [
    ['x'.repeat(5000), /room for 24/],
    ['a\u0007', /U\+0007 cannot be drawn/],
    ['\u{13000}\u{e000}', /cannot be drawn/],
    ['\u{1e4d0}\u{1e4ec}', /U\+1E4D0 cannot be drawn/], // a rare script's letter, with a mark
    [' \u200b ', /nothing to make/],
    ['x'.repeat(25), /room for 24/],
    ['', /nothing to make/],
  ]) {
    await part(figure, 'field').fill(text);
    await alerted(figure, words);
    assert.equal(await get(figure, 'text'), 'ok');
  }
  await figure.evaluate((element) => element.setAttribute('text', ''));
  await part(figure, 'message')
    .filter({ hasText: /nothing to make/ })
    .waitFor();
  assert.equal(await get(figure, 'text'), 'Jiggle');
});

test('pinyin is not made into jelly while it is being composed', async () => {
  const { page, figure } = await word('ok');
  await part(figure, 'field').focus();
  const session = await page.context().newCDPSession(page);
  await session.send('Input.imeSetComposition', {
    text: 'kou',
    selectionStart: 3,
    selectionEnd: 3,
  });
  await frames(page, 20);
  assert.equal(await get(figure, 'text'), 'ok');
  await session.send('Input.insertText', { text: '口' });
  await spelled(figure, '口');
});

test('rewinding past a throw stands the letters up again, and axe finds nothing', async () => {
  const { page, figure, hand } = await word('on');
  const start = await hashOf(figure);
  await hand.run(30);
  await button(figure, 'Toss').click();
  await hand.run(30);
  await part(figure, 'scrubber').press('Home');
  assert.equal(await hashOf(figure), start);
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core') });
  const { violations } = await page.evaluate(() => axe.run('jiggle-demo'));
  assert.deepEqual(
    violations.map(({ id }) => id),
    [],
  );
});
