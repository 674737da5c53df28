// A figure of one's own, and a saved world, in a page.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { load } from 'jiggle';
import {
  assertNear,
  button,
  get,
  hashOf,
  html,
  measure,
  part,
  pixelAt,
  toClient,
  until,
  useBlog,
} from './element.js';
import { frames, loadedFigure } from './harness.js';
import { defining, steps } from './own-scenes.js';

const blog = useBlog();
const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

const TOY = `{
  view: [-2, 0, 2, 3],
  params: { load: { default: 5, min: 1, max: 50, unit: 'kg', label: { en: 'Load', zh: '载荷' } } },
  build({ world }) {
    world.set('bounds', [-2, 0, 2, 3]);
    const jelly = world.addJelly({ x: -1.5, y: 0, width: 0.8, height: 0.8, columns: 4, rows: 4 });
    return (window.state = { jelly, drops: [], pushes: 0 });
  },
  tune() {},
  actions: {
    drop({ world, params, state, random }) {
      state.drops.push(world.addParticle({ x: random(), y: 2, radius: 0.1, mass: params.load }));
    },
    push: { hold: true, keys: ['ArrowRight'], run: ({ state }) => state.jelly.push(++state.pushes / 100, 0) },
  },
  measures: { drops: { plot: true, read: ({ state }) => state.drops.length }, pushes: ({ state }) => state.pushes },
}`;

const toy = (attributes = '', options = {}) =>
  blog.figure(`scene="toy" ${attributes}`, { head: defining('toy', TOY), ...options });

test('it has sliders, buttons, readouts and a plot, in both languages', async () => {
  const { page, figure } = await toy('load="20" paused');
  assert.equal(await figure.getByRole('slider', { name: 'Load' }).inputValue(), '20');
  await button(figure, 'Drop').click();
  assert.equal(await figure.evaluate(({ world }) => world.masses.at(-1)), 20);
  await part(figure, 'readout').getByText('1', { exact: true }).waitFor();
  await part(figure, 'plot').locator('canvas').waitFor();
  await page.evaluate(() => document.documentElement.setAttribute('lang', 'zh'));
  await figure.getByRole('slider', { name: '载荷' }).waitFor();
  assert.equal(await measure(figure, 'drops'), 1);
});

test('rewinding past an action and a drag restores the hash and the state', async () => {
  const { page, figure } = await toy('paused');
  const stateOf = () => page.evaluate(() => [state.drops.length, state.jelly.centre]);
  const hashes = await steps(figure, 40);
  const before = await stateOf();
  hashes.push(...(await steps(figure, 5)));
  await button(figure, 'Drop').click();
  await page.mouse.move(...(await toClient(figure, -1.1, 0.4)));
  await page.mouse.down();
  await page.mouse.move(...(await toClient(figure, 0, 2)));
  hashes.push(...(await steps(figure, 30)));
  await page.mouse.up();
  hashes.push(...(await steps(figure, 5)));
  const after = await stateOf();
  assert.ok(after[0] === 1 && after[1][1] > 1, `${after}`);

  await part(figure, 'scrubber').fill('-40');
  assert.deepEqual([await hashOf(figure), await stateOf()], [hashes[39], before]);
  assert.deepEqual(await steps(figure, 40), hashes.slice(40));
  assert.deepEqual(await stateOf(), after);
});

test('a key holds an action, and the keyboard drags', async () => {
  const { page, figure } = await toy('paused');
  await part(figure, 'canvas').press('Enter');
  for (let i = 0; i < 8; i++) await page.keyboard.press('ArrowUp');
  await steps(figure, 30);
  assert.ok((await page.evaluate(() => state.jelly.centre[1])) > 0.6);
  await page.keyboard.press('Enter');
  await page.keyboard.down('ArrowRight');
  await steps(figure, 7);
  await page.keyboard.up('ArrowRight');
  await steps(figure, 7);
  assert.equal(await measure(figure, 'pushes'), 7);
});

test('a link opens it with its settings, and embed code says what else it needs', async () => {
  const { figure } = await toy('', { hash: '#jiggle=1&scene=toy&load=33&end' });
  assert.equal(await get(figure, 'load'), 33);
  await button(figure, 'Copy embed code').click();
  assert.match(
    await figure.locator('textarea').inputValue(),
    /defineScene[\s\S]*scene="toy" load="33"/,
  );
});

test('a tag that comes first starts when its scene is defined, by any copy of the script', async () => {
  const page = await blog.open('<jiggle-demo scene="toy">Fallback</jiggle-demo>');
  const figure = page.locator('jiggle-demo');
  await figure.getByText(/scene="toy" is not allowed/).waitFor();
  const load = await page.evaluate(`(async () => {
    const { ready } = document.querySelector('jiggle-demo');
    (await import('/lib/jiggle-demo.js?copy')).defineScene('toy', ${TOY});
    return (await ready).get('load');
  })()`);
  assert.equal(load, 5);
  assert.equal(await part(figure, 'message').textContent(), '');
});

test('a definition wins over the built-in scene of its name', async () => {
  const { figure } = await blog.figure('scene="spring"', { head: defining('spring', TOY) });
  assert.equal(await get(figure, 'load'), 5);
});

test("an author's mistake is text in its figure and a stack in the console, and others run on", async () => {
  const bad = `{ view: [0, 0, 9, 1], build() {}, actions: { go() { throw new Error('<b>boom</b>'); } } }`;
  const tags =
    '<jiggle-demo scene="bad" paused></jiggle-demo><jiggle-demo scene="toy"></jiggle-demo>';
  const page = await blog.open(tags, { head: defining('bad', bad) + defining('toy', TOY) });
  page.mayComplain = true;
  const figure = await loadedFigure(page);
  await button(figure, 'Go').click();
  await figure.getByText('Scene "bad", in actions.go: Error: <b>boom</b>').waitFor();
  assert.match(page.problems.join(), /boom[\s\S]*at .*go/);
  assert.match(await figure.evaluate((el) => el.ready.catch(({ message }) => message)), /boom/);
  await until(figure, (el) => el.nextSibling.world?.time > 0.5);
});

test('a built-in figure fetches none of the code for scenes of ones own', async () => {
  const scripts = async (open) => {
    blog.server.requests.length = 0;
    await open();
    const paths = blog.server.requests.filter((path) => path.endsWith('.js'));
    return paths.map((path) => read(`dist${path}`)).join();
  };
  assert.doesNotMatch(await scripts(() => blog.figure('scene="drop"')), /must not be async/);
  assert.match(await scripts(toy), /must not be async/);
});

test('a ring is painted with its hole open, and a star with sharp points', async () => {
  const shapes = `{ view: [-2, -1, 2, 1], build({ world }) {
    const round = (count, x, radius) => Array.from({ length: count }, (_, i) =>
      [x + radius(i) * Math.cos((2 * Math.PI * i) / count), radius(i) * Math.sin((2 * Math.PI * i) / count)]);
    world.addJelly({ outline: round(40, -1, () => 0.8), holes: [round(30, -1, () => 0.4)] });
    world.addJelly({ outline: round(10, 1, (i) => (i % 2 ? 0.35 : 0.8)) });
  } }`;
  const { figure } = await blog.figure('scene="shapes" paused', {
    head: defining('shapes', shapes),
  });
  const isPainted = async (x, y) => (await pixelAt(figure, await toClient(figure, x, y)))[3] > 128;
  assert.deepEqual(
    [
      await isPainted(-1, 0),
      await isPainted(-1.6, 0),
      await isPainted(1.78, 0),
      await isPainted(0.55, 0),
    ],
    [false, true, true, false],
  );
});

async function savedWorld(options) {
  const world = (await load()).world({ gravity: 1, bounds: [10, 0, 14, 2] });
  world.addJelly({ x: 11, y: 1, width: 0.5, height: 0.5, columns: 3, rows: 3 });
  const text = world.save(options);
  world.free();
  return text;
}

test('src shows a saved world, which Reset brings back', async () => {
  blog.server.routes['/a/b/world.json'] = `\uFEFF${await savedWorld()}`;
  const { figure } = await blog.figure('src="world.json" paused');
  const start = await hashOf(figure);
  assert.ok((await pixelAt(figure, await toClient(figure, 11.25, 1.25)))[3] > 128);
  await steps(figure, 60);
  assertNear(await figure.evaluate(({ world }) => world.bodies[0].centre[1]), 0.75, 0.01);
  await button(figure, 'Reset').click();
  assert.equal(await hashOf(figure), start);
  await button(figure, 'Copy embed code').click();
  assert.match(
    await figure.locator('textarea').inputValue(),
    /<jiggle-demo src="http.*\/a\/b\/world.json"/,
  );
});

test("src follows a saved world's view, may change, and says why a file is refused", async () => {
  const text = await savedWorld({ view: [11, 1, 12, 1.5] });
  Object.assign(blog.server.routes, { '/framed.json': text, '/cut.json': text.slice(0, 50) });
  const { page, figure } = await blog.figure('src="/framed.json" paused');
  page.mayComplain = true;
  const [[left], [right]] = [await toClient(figure, 11, 1), await toClient(figure, 12, 1)];
  assertNear(right - left, 640, 1);
  for (const [src, cause] of [
    ['/cut.json', /JSON|cut short/],
    ['/none.json', /none.json: HTTP 404/],
  ]) {
    await figure.evaluate((el, value) => el.setAttribute('src', value), src);
    await part(figure, 'message').getByText(cause).waitFor();
  }
});

const blocks = (path, language) =>
  [...read(path).matchAll(new RegExp(`^\`\`\`${language}\\n([\\s\\S]*?)^\`\`\``, 'gm'))].map(
    ([, code]) => code,
  );

async function openExample(source) {
  blog.server.routes['/guide.html'] = source;
  const page = await blog.visit(`${blog.server.url}/guide.html`);
  const figure = await loadedFigure(page);
  await frames(page);
  return figure;
}

test('the guide works at each of its steps', async () => {
  const [start] = blocks('docs/own-figure.md', 'html');
  const additions = blocks('docs/own-figure.md', 'js').filter((code) => !/defineScene/.test(code));
  await openExample(start);
  const figure = await openExample(start.replace('view:', `${additions.join('')} view:`));
  await figure.getByRole('slider', { name: 'Stiffness' }).fill('900');
  await button(figure, 'Hop').click();
  await button(figure, 'Spin').click();
  await figure.getByText('Lift the ball').waitFor();
  await until(figure, ({ world }) => world.measure('pull') > 3 * 9.81);
});

/** Opens one of the guide's whole scenes. */
function openScene(name) {
  const code = blocks('docs/own-figure.md', 'js').find((code) => code.includes(`'${name}', {`));
  const script = `<script type="module">import { defineScene } from '/lib/jiggle-demo.js';${code}</script>`;
  return openExample(html(`<jiggle-demo scene="${name}" paused></jiggle-demo>`, { head: script }));
}

test("the guide's skin is worn", async () => {
  blog.server.routes['/cat.png'] = {
    headers: { 'content-type': 'image/svg+xml' },
    body: '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"><circle cx="45" cy="45" r="30" fill="#10e020"/></svg>',
  };
  const figure = await openScene('cat');
  await steps(figure, 180);
  const centre = await figure.evaluate(({ world }) => world.bodies[0].centre);
  assert.ok(centre[1] < 0.6, 'it has fallen');
  await frames(figure.page());
  assert.deepEqual(await pixelAt(figure, await toClient(figure, ...centre)), [16, 224, 32, 255]);
});

test("the guide's game drops a ball where it is aimed, and says so", async () => {
  const figure = await openScene('drop');
  const said = figure.page().waitForEvent('console');
  await figure.page().mouse.click(...(await toClient(figure, 1, 1)));
  const [x, radius] = await figure.evaluate(({ world }) => [world.positions[0], world.radii[0]]);
  assertNear(x, 1, 0.02);
  assertNear(+(await said).text(), radius, 1e-6);
});

test("the guide's paddle strikes its crate, and says so", async () => {
  const figure = await openScene('paddle');
  const [thuds, speed] = await figure.evaluate((el) => {
    const thuds = [];
    el.addEventListener('thud', ({ detail }) => thuds.push(detail.impulse));
    el.world.step(90);
    el.world.remove(el.world.bodies[1]);
    el.world.set('speed', -5);
    el.world.step(30);
    return [thuds, el.world.joints[0].speed];
  });
  assert.ok(Math.max(...thuds) > 1, `${thuds}`);
  assertNear(speed, -5, 0.01);
});

test("the README's figure runs", async () => {
  const figure = await openExample(
    blocks('README.md', 'html').find((code) => code.includes('defineScene')),
  );
  await until(figure, ({ world }) => world.time > 0.5 && world.bodies.length > 0);
});
