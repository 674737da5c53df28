// The gallery's game, as it is played.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import {
  assertNear,
  finger,
  hashOf,
  measure,
  PHONE,
  part,
  pixelAt,
  toClient,
  useBlog,
} from './element.js';
import { assertRunning, openExample } from './gallery-page.js';
import { frames } from './harness.js';

const blog = useBlog();
const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Runs in the page. Counts the tones that start, and adds `drop` and `newGame`. */
function equip(figure) {
  window.tones = 0;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function () {
    window.tones++;
    start.call(this);
  };
  window.drop = (x) => {
    const [clientX, clientY] = figure.toClient(x, 2);
    const canvas = figure.shadowRoot.querySelector('[part~=canvas]');
    const mouse = { clientX, clientY, pointerId: 1, pointerType: 'mouse', isPrimary: true };
    canvas.dispatchEvent(new PointerEvent('pointerdown', { ...mouse, buttons: 1 }));
    canvas.dispatchEvent(new PointerEvent('pointerup', mouse));
    figure.pause();
  };
  window.newGame = (seed) => {
    Math.random = seeded(seed);
    figure.reset();
    figure.pause();
  };
  newGame(1);
}

async function open(options) {
  const figure = await openExample(blog, 'fruit', options);
  await figure.evaluate(equip);
  return { figure, page: figure.page() };
}

const run = (figure, ticks) => figure.evaluate((el, n) => [el.pause(), el.world.step(n)], ticks);
/** After those that are waiting on a timer. */
const tonesOf = (page) =>
  page.evaluate(() => new Promise((resolve) => setTimeout(() => resolve(tones))));
const fruitOf = (figure) =>
  figure.evaluate(({ world }) =>
    world.bodies.map(({ label, centre: [x, y] }) => ({ label, x, y })),
  );

test('it is under 120 lines as the formatter writes it, and listens only for its sound', () => {
  const input = readFileSync(`${ROOT}web/article/gallery/fruit.js`, 'utf8');
  const { stdout } = spawnSync(
    'node_modules/.bin/biome',
    ['format', '--config-path=.biome.json', '--stdin-file-path=web/game.js'],
    { input, cwd: ROOT, encoding: 'utf8' },
  );
  assert.equal(stdout, input);
  assert.ok(input.trim().split('\n').length < 120);
  assert.deepEqual(input.match(/addEventListener.*?,/g), ["addEventListener?.('note',"]);
  assert.doesNotMatch(input, /\bdocument\b|\.on[a-z]+ =|toClient/);
});

test('the mouse aims as it hovers, and a click drops a fruit that wears its picture', async () => {
  const { page, figure } = await open();
  const isBlue = async (x, y) => {
    await frames(page);
    const [red, , blue] = await pixelAt(figure, await toClient(figure, x, y));
    return blue > red + 60;
  };
  await page.mouse.move(...(await toClient(figure, 0.6, 1)));
  assert.ok((await isBlue(0.6, 3.18)) && !(await isBlue(0, 3.18)));
  await page.mouse.down();
  assert.deepEqual(await fruitOf(figure), []);
  await page.mouse.up();
  await run(figure, 180);
  const [{ label, x, y }] = await fruitOf(figure);
  assert.equal(label, 'blueberry');
  assertNear(x, 0.6, 0.1);
  assert.ok(y < 0.13 && (await isBlue(x, y)));
  assert.equal(await tonesOf(page), 1);

  // The heap cannot be dragged, and an aim past the wall drops beside it.
  await page.mouse.move(...(await toClient(figure, x, y)));
  await page.mouse.down();
  await page.mouse.move(...(await toClient(figure, -1.8, 2)));
  await run(figure, 30);
  await page.mouse.up();
  const [first, second] = await fruitOf(figure);
  assertNear(first.x, x, 0.05);
  assertNear(second.x, -1.2 + 0.145, 0.02);
});

test('a finger slides to aim, and scrolls the page beside the bin', async () => {
  const { page, figure } = await open(PHONE);
  const touch = await finger(page);
  const scrolled = () => page.evaluate(() => scrollY);
  const top = await scrolled();
  const [from, to] = [await toClient(figure, 0.8, 1), await toClient(figure, -0.5, 2)];
  await touch.slide(from, [to[0] - from[0], to[1] - from[1]]);
  assert.deepEqual(await fruitOf(figure), []);
  await touch.up();
  await frames(page);
  assertNear((await fruitOf(figure))[0].x, -0.5, 0.05);
  assert.equal(await scrolled(), top);

  await run(figure, 60);
  await touch.slide(await toClient(figure, -1.6, 1), [0, -80]);
  await touch.up();
  await page.waitForFunction((top) => scrollY > top, top);
  assert.equal((await fruitOf(figure)).length, 1);
});

test('the arrows aim, and Space drops', async () => {
  const { page, figure } = await open();
  await part(figure, 'canvas').focus();
  const places = [];
  for (const key of ['ArrowLeft', 'ArrowRight', 'ArrowRight']) {
    for (let i = 0; i < 3; i++) await page.keyboard.press(key);
    await page.keyboard.press('Space');
    places.push((await fruitOf(figure)).at(-1).x);
    await run(figure, 30);
  }
  assert.ok(places[0] < -0.1 && places[2] > 0.1, `${places}`);
  assertNear(places[1], 0, 0.02);
});

test('two of a kind swell into the next, score and sound; a replay is the same, and silent', async () => {
  const { page, figure } = await open();
  await page.mouse.click(1, 400); // a browser gives no sound before a gesture
  // One merge may lead to another, so each fruit that is made is noted.
  const { ticks, scales, labels } = await figure.evaluate(({ world }) => {
    const [scales, made] = [[], []];
    function step() {
      const before = world.bodies;
      world.step();
      made.push(...world.bodies.filter((fruit) => !before.includes(fruit)));
    }
    let ticks = 0;
    for (; !world.measure('score'); ticks++) {
      if (ticks % 30 === 0) drop(0);
      step();
    }
    for (let i = 0; i < 30; i++) {
      if (world.bodies.includes(made[0])) scales.push(made[0].get('scale'));
      step();
    }
    return { ticks, scales, labels: made.map(({ label }) => label) };
  });
  const score = await measure(figure, 'score');
  const POINTS = { strawberry: 2, plum: 4, lemon: 8, orange: 16 };
  assert.equal(
    score,
    labels.reduce((sum, label) => sum + POINTS[label], 0),
  );
  assert.ok(scales[0] < 0.5 && scales.at(-1) === 1, `${scales}`);
  const [hash, tones] = [await hashOf(figure), await tonesOf(page)];
  assert.equal(tones, Math.ceil(ticks / 30) + labels.length);

  await frames(page);
  await part(figure, 'scrubber').fill('-70');
  assert.equal(await measure(figure, 'score'), 0);
  await figure.evaluate((el) => Array.from({ length: 70 }, () => el.step()));
  assert.deepEqual([await hashOf(figure), await tonesOf(page)], [hash, tones]);

  await figure.evaluate(({ world }) => [world.set('sound', 'off'), drop(1)]);
  assert.notEqual(await hashOf(figure), hash);
  assert.deepEqual([await measure(figure, 'score'), await tonesOf(page)], [score, tones]);
});

test('whole games end with a full bin, no fruit inside another and none outside', async () => {
  const { figure } = await open();
  const play = (el, seed) => {
    const { world } = el;
    const random = seeded(seed);
    const pointsOf = ({ outlines: [ring] }) =>
      Array.from({ length: ring.length / 2 }, (_, i) => [ring[2 * i], ring[2 * i + 1]]);
    /** How far a point is inside a ring that is about convex. */
    const depth = ([x, y], ring) =>
      Math.min(
        ...ring.map(([u, v], i) => {
          const [p, q] = ring.at(i - 1);
          return ((u - p) * (y - q) - (v - q) * (x - p)) / Math.hypot(u - p, v - q);
        }),
      );
    world.set('sound', 'off');
    newGame(seed);
    const found = { drops: 0, deepest: 0, outside: 0, kinds: '' };
    for (; found.drops < 600; found.drops++) {
      const count = world.bodies.length;
      drop(2.4 * random() - 1.2);
      if (world.bodies.length === count) break;
      found.kinds += world.bodies.at(-1).label[0];
      world.step(30);
      const rings = world.bodies.map(pointsOf);
      found.outside += rings.flat().filter(([x, y]) => Math.abs(x) > 1.21 || y < -0.01).length;
      for (const body of world.bodies) {
        for (const [i, ring] of rings.entries()) {
          if (world.bodies[i] !== body)
            found.deepest = Math.max(found.deepest, depth(body.centre, ring));
        }
      }
    }
    const score = world.measure('score');
    world.step(120);
    const top = Math.max(...world.bodies.flatMap(pointsOf).map(([, y]) => y));
    return { ...found, score, top, later: world.measure('score') };
  };
  const games = [await figure.evaluate(play, 1), await figure.evaluate(play, 2)];
  for (const { drops, deepest, outside, score, top, later } of games) {
    assert.ok(drops > 60 && drops < 600 && top > 2.4, `${drops} drops, up to ${top} m`);
    assert.deepEqual([deepest, outside, later], [0, 0, score]);
  }
  assert.notEqual(games[0].kinds.slice(0, 20), games[1].kinds.slice(0, 20));
  await assertRunning(figure);
  await figure.evaluate((el) => [el.reset(), drop(0)]);
  assert.deepEqual([(await fruitOf(figure)).length, await measure(figure, 'score')], [1, 0]);
});
