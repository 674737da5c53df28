import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import {
  assertNear,
  button,
  finger,
  get,
  hashOf,
  part,
  toClient,
  until,
  useBlog,
} from './element.js';
import { loadedFigure } from './harness.js';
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

/** Types as an input method does. The page's timers run only by `page.clock`. */
async function composer({ page, figure }) {
  await part(figure, 'field').focus();
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(1e6);
  const session = await page.context().newCDPSession(page);
  return (text) =>
    session.send('Input.imeSetComposition', {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
}

test('pinyin is not made into jelly while it is being composed', async () => {
  const { page, figure } = await word('ok');
  await (await composer({ page, figure }))('kou');
  await page.clock.runFor(800);
  assert.equal(await get(figure, 'text'), 'ok');
  await page.keyboard.insertText('口');
  await page.clock.resume();
  await spelled(figure, '口');
});

test('a word that Gboard never stops composing becomes jelly, and the field is left alone', async () => {
  const { page, figure } = await word('ok', 'touch');
  const compose = await composer({ page, figure });
  for (const text of ['j', 'je', 'jel']) await compose(text);
  await page.clock.fastForward(1300);
  assert.equal(await get(figure, 'text'), 'jel');
  await compose('jell'); // before the figure's next frame
  await page.clock.runFor(200);
  await compose('jello');
  await page.clock.resume();
  await spelled(figure, 'jello');
  assert.equal(await part(figure, 'field').inputValue(), 'jello');
});

test('half-width kana keep their marks, and decomposed Hangul is one letter', async () => {
  const lettersOf = async (text) => {
    const { figure } = await word(text);
    return new Set((await bodiesOf(figure)).map(({ label }) => label)).size;
  };
  assert.equal(await lettersOf('ｶﾞﾊﾟ'), 2);
  assert.equal(await lettersOf('한글'.normalize('NFD')), 2);
});

test('a crowded character keeps its holes and the gaps between its strokes, and stands upright', async () => {
  for (const [text, leastHoles] of Object.entries({ 赢: 3, 警: 2, 馨: 4, 曦: 2 })) {
    const { figure, hand } = await word(text);
    await hand.run(120);
    const { holes, inked, lean } = await figure.evaluate(({ world: { bodies } }) => {
      const numbers = bodies.flatMap(({ outlines }) => [...outlines[0]]);
      const [width, height] = [0, 1].map((axis) => {
        const along = numbers.filter((_, i) => i % 2 === axis);
        return Math.max(...along) - Math.min(...along);
      });
      const sum = (of) => bodies.reduce((total, body) => total + of(body), 0);
      return {
        holes: sum(({ outlines }) => outlines.length - 1),
        inked: sum((body) => body.mass / body.get('density')) / (width * height),
        lean: Math.max(...bodies.map(({ angle }) => Math.abs(angle))),
      };
    });
    assert.ok(
      holes >= leastHoles && inked < 0.52 && lean < 0.1,
      `${text}: ${[holes, inked, lean]}`,
    );
  }
});

test('a finger in the hole of a large O catches it, and the page stays', async () => {
  const { page, figure, hand } = await word('O', 'touch');
  await hand.run(90);
  const [before] = await centresOf(figure);
  await (await finger(page)).slide(await toClient(figure, ...before), [0, -90]);
  await hand.run(40);
  assert.equal(await page.evaluate(() => scrollY), 0);
  assert.ok((await centresOf(figure))[0][1] > before[1] + 0.3);
});

test('小 comes away whole, by any of its strokes, and its ties cost no substeps', async () => {
  for (const stroke of [0, 1, 2]) {
    const { figure, hand } = await word('小');
    await hand.run(90);
    assert.equal(await figure.evaluate(({ world }) => world.get('substeps')), 8);
    const before = await centresOf(figure);
    await hand.stroke(line(before[stroke], [1.2, 2.3], 3), 30);
    const after = await centresOf(figure);
    assert.ok(Math.min(...moves(before, after)) > 0.4, `they moved ${moves(before, after)}`);
    const gapsIn = (centres) => moves(centres, [...centres.slice(1), centres[0]]);
    for (const [i, gap] of gapsIn(before).entries()) assertNear(gapsIn(after)[i], gap, 0.15 * gap);
  }
});

test('the field alone has a ring when it has the focus', async () => {
  const { figure } = await word('ok');
  await part(figure, 'field').focus();
  const ringed = await figure.evaluate(({ shadowRoot }) =>
    [...shadowRoot.querySelectorAll('*')]
      .filter((one) => getComputedStyle(one).outlineStyle !== 'none')
      .map((one) => one.localName),
  );
  assert.deepEqual(ringed, ['input']);
});

test('a font that comes late is used, in a browser that fires no loadingdone', async () => {
  const font = '@fontsource/source-serif-4/files/source-serif-4-latin-900-normal.woff2';
  blog.server.routes['/late.woff2'] = readFileSync(createRequire(import.meta.url).resolve(font));
  const init = () => Object.assign(document.fonts, { addEventListener() {} });
  const attributes = `scene="word" paused text="I" style="--jiggle-font:Late,sans-serif"`;
  const { page, figure } = await blog.figure(attributes, { init });
  const content = '@font-face { font-family: Late; font-weight: 900; src: url(/late.woff2) }';
  const widthOf = ({ world }) => {
    const xs = world.bodies[0].outlines[0].filter((_, i) => i % 2 === 0);
    return Math.max(...xs) - Math.min(...xs);
  };
  const plain = await figure.evaluate(widthOf);
  await page.addStyleTag({ content });
  // The I has got its serifs.
  await until(figure, `(element) => (${widthOf})(element) > ${1.4 * plain}`);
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
