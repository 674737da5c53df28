import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { figureOf, PAGES } from './article-support.js';
import { assertNear, button, hashOf, part, pixelAt, toClient, until, useBlog } from './element.js';
import { frames, libFile, loadedFigure, serve } from './harness.js';
import { badPictures, painted, svgOf } from './pictures.js';
import { alerted, bodiesOf, copied, DEVICES, handOn, line } from './toys.js';

const blog = useBlog();

/** So many blue discs in a row. */
const discs = (count) =>
  svgOf(
    Array.from(
      { length: count },
      (_, i) => `<circle cx="${50 + 100 * i}" cy="99" r="40" fill="blue"/>`,
    ).join(''),
  );

async function toy(attributes = '', device = 'mouse', options = {}) {
  const opened = await blog.figure(`scene="picture" paused ${attributes}`, {
    ...DEVICES[device],
    ...options,
  });
  return { ...opened, hand: await handOn(opened, device) };
}

const holds = (figure, count) =>
  until(figure, ({ world }, it) => world.bodies.length === it, count);
const massOf = (figure) =>
  figure.evaluate(({ world }) => world.bodies.reduce((sum, { mass }) => sum + mass, 0));
const centreOf = async (figure) => (await bodiesOf(figure))[0].centre;

async function choose(figure, name, content) {
  const asked = figure.page().waitForEvent('filechooser');
  await figure.locator('[part=tools] > .action').click();
  await (await asked).setFiles({ name, mimeType: 'image/png', buffer: Buffer.from(content) });
}

/** Sends a drag or a paste with files, or else with a text. Returns whether the figure took it. */
const send = (target, type, files, text) =>
  target.evaluate(
    (element, [type, files, text]) => {
      const data = new DataTransfer();
      for (const [i, content] of files.entries()) data.items.add(new File([content], `${i}.svg`));
      if (text) data.setData('text/plain', text);
      const init = {
        bubbles: true,
        cancelable: true,
        composed: true,
        dataTransfer: data,
        clipboardData: data,
      };
      return !element.dispatchEvent(
        new (type === 'paste' ? ClipboardEvent : DragEvent)(type, init),
      );
    },
    [type, files, text],
  );

for (const device of Object.keys(DEVICES)) {
  test(`by ${device}: the cat falls, is carried off, and is cut in two`, async () => {
    const { figure, hand } = await toy('', device);
    const [start, mass] = [await centreOf(figure), await massOf(figure)];
    await hand.run(180);
    const fallen = await centreOf(figure);
    assert.ok(fallen[1] < start[1] - 0.5);
    await hand.stroke(line(fallen, [fallen[0] + 0.6, 1.8], 3), 20);
    assert.ok((await centreOf(figure))[1] > 1.4);

    await hand.run(240);
    await hand.press(button(figure, 'Cut'));
    const [x, y] = await centreOf(figure);
    await hand.stroke(line([x, 2.6], [x, y]));
    await holds(figure, 2);
    assertNear(await massOf(figure), mass, 0.01 * mass);
    await part(figure, 'scrubber').press('Home');
    await holds(figure, 1);
  });
}

test('by keyboard: it is lifted and cut, and Escape spares it', async () => {
  const { page, figure, hand } = await toy();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await hand.run(180);
  const [, low] = await centreOf(figure);
  await press('Tab', ...Array(12).fill('ArrowUp'));
  await hand.run(40);
  assert.ok((await centreOf(figure))[1] > low + 0.3);
  await press('Enter');
  await hand.run(240);
  await button(figure, 'Cut').press('Enter');
  await part(figure, 'canvas').focus();
  await figure.getByText('The arrow keys move the knife').waitFor();
  await press('Enter', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Escape');
  assert.equal((await bodiesOf(figure)).length, 1);
  await press('Enter', 'ArrowUp', 'ArrowUp', 'ArrowUp', 'Enter');
  await holds(figure, 2);
});

test('a picture that is chosen, dropped or pasted is worn, and nothing is sent or stored', async () => {
  const { page, figure } = await toy();
  await page.waitForLoadState('networkidle');
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.evaluate(() => {
    for (const type of ['drop', 'paste']) document.addEventListener(type, () => events.push(type));
  });
  const canvas = part(figure, 'canvas');

  await choose(
    figure,
    'two.png',
    await painted(blog.browser, (_, disc) => [100, 300].map((x) => disc(x, 150, 80))),
  );
  await holds(figure, 2);
  await frames(page);
  const [red, green] = await pixelAt(figure, await toClient(figure, ...(await centreOf(figure))));
  assert.ok(red > 170 && green < 70, `its colour is ${[red, green]}`);

  assert.ok(await send(canvas, 'dragover', [discs(3)]));
  assert.ok(await part(figure, 'drop').isVisible());
  await send(canvas, 'drop', [discs(3), discs(1)]);
  await holds(figure, 3);
  await alerted(figure, /One at a time: this is “0.svg”/);
  assert.ok(await part(figure, 'drop').isHidden());

  await page.evaluate(() => document.activeElement.blur());
  await send(page.locator('body'), 'paste', [discs(4)]);
  await holds(figure, 4);
  await send(page.locator('body'), 'paste', [], discs(2));
  await holds(figure, 2);

  assert.deepEqual(
    requests.filter((url) => !url.startsWith('data:')),
    [],
  );
  const traces = async () => [
    events,
    localStorage.length,
    sessionStorage.length,
    await indexedDB.databases(),
    location.hash,
  ];
  assert.deepEqual(await page.evaluate(traces), [['load'], 0, 0, [], '']);
});

test('an SVG runs no script and fetches nothing', async () => {
  const { page, figure } = await toy();
  const spy = `<script>top.ran = 1</script><image href="${blog.server.url}/spy.png" x="45" y="95" width="9" height="9"/></svg>`;
  await choose(figure, 'spy.svg', discs(2).replace('</svg>', spy));
  await holds(figure, 2);
  assert.deepEqual(
    [await page.evaluate('window.ran'), blog.server.requests.includes('/spy.png')],
    [undefined, false],
  );
});

test('a paste that is meant for the page is left to it', async () => {
  const { page, figure } = await toy();
  await page.evaluate(() => document.body.append(document.createElement('textarea')));
  assert.equal(await send(page.locator('body > textarea'), 'paste', [discs(2)]), false);
  assert.equal(await send(page.locator('body'), 'paste', [], 'words'), false);
  await part(figure, 'canvas').focus();
  await send(part(figure, 'canvas'), 'paste', [], 'words');
  await alerted(figure, /holds no picture/);
});

test('a bad picture gets a message that names the cause, and the figure stays as it was', async () => {
  const { figure, hand } = await toy();
  await hand.run(30);
  const before = await hashOf(figure);
  for (const [name, bytes, words] of await badPictures(blog.browser)) {
    await choose(figure, name, bytes);
    await alerted(figure, words);
    assert.equal(await hashOf(figure), before, name);
  }
  await figure.evaluate((element) => element.setAttribute('lang', 'zh'));
  await button(figure, '选一张图片').waitFor();
  await choose(figure, '笔记.png', '买牛奶');
  await alerted(figure, '“笔记.png”不是图片');
});

test('the figure follows its image attribute, and keeps its picture if the next is missing', async () => {
  Object.assign(blog.server.routes, { '/a/b/2.svg': discs(2), '/a/b/3.svg': discs(3) });
  const { page, figure } = await toy('image="2.svg"');
  page.mayComplain = true;
  const set = (address) =>
    figure.evaluate((element, it) => element.setAttribute('image', it), address);
  await holds(figure, 2);
  assert.equal(await part(figure, 'message').textContent(), '');
  await set('3.svg');
  await holds(figure, 3);
  await set('4.svg');
  await alerted(figure, /“4.svg” was not found/);
  await holds(figure, 3);
  blog.server.routes['/a/b/4.svg'] = discs(4);
  await button(figure, 'Retry').click();
  await holds(figure, 4);

  const other = await toy('image="none.svg"');
  other.page.mayComplain = true;
  await alerted(other.figure, /“none.svg” was not found/);
  await holds(other.figure, 1);
});

test('links and embed code give the page’s picture, and say that the reader’s is not included', async () => {
  blog.server.routes['/a/b/2.svg'] = discs(2);
  const { figure } = await toy('image="2.svg"');
  const shared = async () => [
    await copied(figure, 'Copy link'),
    await copied(figure, 'Copy embed code'),
  ];
  const [link, code] = await shared();
  assert.ok(code.includes(`image="${blog.server.url}/a/b/2.svg"`), code);
  await choose(figure, 'mine.svg', discs(3));
  await holds(figure, 3);
  assert.deepEqual(await shared(), [link, code]);
  await figure
    .getByRole('status')
    .filter({ hasText: 'Your own picture is not included' })
    .waitFor();

  // Nor can a link make the page fetch something.
  const linked = await toy('image="2.svg"', 'mouse', {
    hash: '#jiggle=1&scene=picture&image=/spy.svg&end',
  });
  await holds(linked.figure, 2);
  assert.ok(!blog.server.requests.includes('/spy.svg'));
});

test('the cat needs nothing of a Content-Security-Policy, and axe finds nothing', async (t) => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  const server = await serve({ headers: { 'content-security-policy': policy } });
  t.after(server.close);
  await loadedFigure(await blog.open('<jiggle-demo scene="picture"></jiggle-demo>', { server }));

  const { page } = await toy();
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core') });
  const { violations } = await page.evaluate(() => axe.run('jiggle-demo'));
  assert.deepEqual(
    violations.map(({ id }) => id),
    [],
  );
});

for (const [lang, path] of Object.entries(PAGES)) {
  test(`in ${lang}, it stands beside the word as a still, and is fetched when the reader stirs`, async () => {
    blog.server.requests.length = 0;
    const page = await blog.visit(blog.server.url + path);
    const [word, picture] = ['word', 'picture'].map((scene) => page.locator(figureOf(scene)));
    await word.evaluate((element) => element.ready.then(() => {}));
    await frames(page, 5);
    assert.ok(!blog.server.requests.includes(libFile('picture')));
    const [left, still] = [await word.boundingBox(), await picture.locator('img').boundingBox()];
    assert.ok(still.x > left.x + left.width && still.x + still.width < 1280 && still.y === left.y);

    await page.mouse.move(5, 5);
    await picture.evaluate((element) => element.ready.then(() => {}));
    assert.ok(blog.server.requests.includes(libFile('picture')));
    const right = await picture.boundingBox();
    assert.equal(right.x, still.x);
    assertNear(right.height, left.height, 1);
  });
}
