// Attributes, links and embed code.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, get, hashOf, html, PHONE, part, until, useBlog } from './element.js';
import { loadedFigure, serve } from './harness.js';

const blog = useBlog();
const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };
const messageOf = (figure) => part(figure, 'message').textContent();

async function copy(page, figure, name) {
  await button(figure, name).click();
  await figure.getByText('Copied.').waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Gives each set of attributes a figure of its own, and reports on them all. */
async function outcomes(list) {
  const tags = list.map(
    (text) => `<jiggle-demo paused style="position:fixed;top:0" ${text}></jiggle-demo>`,
  );
  const page = await blog.open(tags.join(''));
  await page.waitForFunction((count) => events.length === count, list.length);
  return page.locator('jiggle-demo').evaluateAll((all) =>
    all.map(({ world, shadowRoot }) => ({
      hash: world?.hash(),
      message: shadowRoot.querySelector('[part=message]').textContent,
      images: shadowRoot.querySelectorAll('img').length,
    })),
  );
}

test('attributes as people type them mean the same as the clean spelling', async () => {
  const [plain, clean, ...typed] = await outcomes([
    'scene="jelly"',
    'scene="jelly" stiffness="50"',
    'scene=" Jelly " stiffness=" 50 "',
    'scene=“jelly” stiffness=“50”',
    'SCENE="JELLY" Stiffness="５０"',
    'scene="jelly" stiffness="5e1"',
    'scene="jelly" stiffness="50 N/m" class="wide" data-astro-cid-x',
  ]);
  assert.notEqual(clean.hash, plain.hash);
  for (const outcome of typed) assert.deepEqual(outcome, { ...clean, message: '' });
});

test('a wrong attribute gets a message in plain text that says what is allowed', async () => {
  const expected = {
    'scene="jely"': /^scene="jely" is not allowed: use one of .*jelly/,
    '': /^scene="" is not allowed/,
    'scene="jelly" stiffness="1,500"': /^stiffness="1,500" is not allowed: use a number from \d/,
    'scene="jelly" stiffness="-3"': /^stiffness="-3" is not allowed: use a number from \d/,
    'scene="jelly" stiffness="<img src=x>"': /^stiffness="<img src=x>" is not allowed/,
    'scene="jelly" stifness="50"': /^"stifness" is not a setting .* stiffness/,
    'scene="clock" rate="75"': /^rate="75" is not allowed: use one of 30, 60, 144/,
    'scene="clock" controls="few"': /^controls="few" is not allowed: use one of none/,
    'scene="clock" rate="75" lang="zh"': /^rate="75" 无效/,
  };
  const found = await outcomes(Object.keys(expected));
  Object.values(expected).forEach((pattern, i) => {
    assert.match(found[i].message, pattern);
    assert.equal(found[i].images, 0);
    assert.equal(found[i].hash === undefined, i < 2, 'only a wrong scene stops the figure');
  });
});

test('attributes may change at any time', async () => {
  const { figure } = await blog.figure('scene="spring" mass="2" paused');
  const set = (name, value) =>
    figure.evaluate((el, pair) => el.setAttribute(...pair), [name, value]);
  await button(figure, 'More settings').click();
  await figure.getByRole('slider', { name: 'Viscosity' }).fill('0.5');
  await set('mass', 'heavy');
  assert.match(await messageOf(figure), /mass="heavy"/);
  await set('mass', '3');
  assert.deepEqual([await get(figure, 'mass'), await get(figure, 'damping')], [3, 0.5]);
  assert.equal(await messageOf(figure), '');
  await figure.evaluate((el) => el.removeAttribute('mass'));
  assert.equal(await get(figure, 'mass'), 1);

  await set('scene', 'nothing');
  await figure.getByText('scene="nothing"').waitFor();
  await set('scene', 'clock');
  await figure.getByRole('radiogroup').waitFor();
  await set('controls', 'none');
  assert.equal(await figure.locator('button:visible, input:visible').count(), 0);
});

test('Copy link opens that figure, of several, with those settings', async () => {
  const tag = '<jiggle-demo scene="spring" paused></jiggle-demo>';
  const page = await blog.open(`${tag}<div style="height:3000px"></div>${tag}`, CLIPBOARD);
  const second = await loadedFigure(page, 'jiggle-demo ~ jiggle-demo');
  await button(second, 'More settings').click();
  await second.getByRole('slider', { name: 'Viscosity' }).fill('0.25');
  const link = await copy(page, second, 'Copy link');
  assert.equal(
    new URL(link).hash,
    '#jiggle=1&scene=spring&nth=2&stiffness=10&cubic=40&mass=1&damping=0.25&end',
  );

  const opened = await blog.visit(link);
  await opened.waitForFunction(() => document.querySelectorAll('jiggle-demo')[1].world);
  assert.equal(await get(opened.locator('jiggle-demo').last(), 'damping'), 0.25);
  assert.ok((await opened.evaluate(() => scrollY)) > 2000);
  assert.equal(await get(await loadedFigure(opened), 'damping'), 0);
});

test('a link with NTH=2 opens the second figure', async () => {
  const tag = '<jiggle-demo scene="spring" paused></jiggle-demo>';
  const page = await blog.open(tag + tag, { hash: '#jiggle=1&scene=spring&NTH=2&mass=2&end' });
  const second = await loadedFigure(page, 'jiggle-demo ~ jiggle-demo');
  assert.deepEqual([await get(second, 'mass'), await messageOf(second)], [2, '']);
  assert.equal(await get(await loadedFigure(page), 'mass'), 1);
});

test('a link that is followed within the page applies at once', async () => {
  const { page, figure } = await blog.figure('scene="spring" mass="2"');
  await page.evaluate(() => location.assign('#jiggle=1&scene=spring&cubic=0&end'));
  await until(figure, ({ world }) => world.get('cubic') === 0);
  assert.equal(await get(figure, 'mass'), 2);
});

const DAMAGED = {
  'cut off': ['#jiggle=1&scene=spring&mass=2&cubic=1', /cut off/],
  'out of range': ['#jiggle=1&scene=spring&cubic=-1&mass=2&end', /cubic="-1" is not allowed/],
  'with markup': ['#jiggle=1&scene=spring&cubic=<b>&mass=2&end', /cubic="<b>"/],
  'with a strange name': ['#jiggle=1&scene=spring&__proto__=1&mass=2&end', /"__proto__" is not/],
  'from the future': ['#jiggle=7&scene=spring&mass=2&end', /version "7"/],
  'escaped in capitals': ['#jiggle=1&AMP;SCENE=spring&AMP;mass=2&AMP;END', /^$/],
  'run into a dash': ['#jiggle=1&scene=spring&mass=2&end-', /^$/],
  'encoded once': [`#${encodeURIComponent('jiggle=1&scene=spring&mass=2&end')}`, /^$/],
  'encoded twice': ['#jiggle%253D1%2526scene%253Dspring%2526mass%253D2%2526end', /encoded twice/],
  'escaped by a mail program': ['#jiggle=1&amp;scene=spring&amp;mass=2&amp;end).', /^$/],
};
for (const [name, [hash, message]] of Object.entries(DAMAGED)) {
  test(`a link ${name} applies what is valid and says what is not`, async () => {
    const { figure } = await blog.figure('scene="spring"', { hash });
    assert.deepEqual([await get(figure, 'mass'), await get(figure, 'cubic')], [2, 40]);
    assert.match(await messageOf(figure), message);
  });
}

test('embed code gives the same figure on another origin', async (t) => {
  const server = await serve({ headers: { 'access-control-allow-origin': '*' } });
  t.after(server.close);
  const { page, figure } = await blog.figure('scene="spring" mass="2" paused', {
    server,
    ...CLIPBOARD,
  });
  const code = await copy(page, figure, 'Copy embed code');
  const [script, tag, ...rest] = code.split('\n');
  assert.equal(script, `<script type="module" src="${server.url}/lib/jiggle-demo.js"></script>`);
  assert.match(tag, /^<jiggle-demo scene="spring" mass="2" style="[^"]+">.+<\/jiggle-demo>$/);
  assert.deepEqual(rest, []);
  await figure.getByText('To host a copy').waitFor();

  blog.server.routes['/post.html'] = html(code, { head: '' });
  const other = await blog.visit(`${blog.server.url}/post.html`, { reducedMotion: 'reduce' });
  const embedded = await loadedFigure(other);
  await part(embedded, 'plot').locator('canvas').waitFor();
  assert.equal(await hashOf(embedded), await hashOf(figure));
});

test('where the clipboard is refused, the text is offered for copying', async () => {
  const init = () => Object.defineProperty(navigator, 'clipboard', { value: undefined });
  const { figure } = await blog.figure('scene="clock"', { ...PHONE, init });
  await button(figure, 'More settings').tap();
  await button(figure, 'Copy link').tap();
  await figure.getByText('Copy the text above.').waitFor();
  assert.match(
    await figure.getByRole('textbox').inputValue(),
    /#jiggle=1&scene=clock&rate=144&end$/,
  );
});
