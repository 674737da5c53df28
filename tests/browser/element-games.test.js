// What a game needs of defineScene: the pointer, events, keys with no button, and a fresh seed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, button, finger, hashOf, PHONE, part, toClient, useBlog } from './element.js';
import { frames } from './harness.js';
import { defining, steps } from './own-scenes.js';

const blog = useBlog();

/** Balls drop where the pointer lets go. Left of -1 the page may scroll, and right of 1 things drag. */
const GAME = `{
  view: [-2, 0, 2, 3],
  build({ world }) {
    world.set('bounds', [-2, 0, 2, 3]);
    for (const x of [0, 1.5]) world.addParticle({ x, y: 0.3, radius: 0.3 });
    return (window.state = { inputs: [], values: [], ticks: 0, turns: 0 });
  },
  pointer({ phase, x, y, pressed, cancelled, world, state, emit }) {
    state.inputs.push({ phase, x, y, pressed, cancelled });
    if (phase === 'down' && x > 1) world.grab(x, y);
    if (phase === 'down') return x > -1;
    if (phase === 'up' && !cancelled) emit('dropped', world.addParticle({ x, y: 2.8, radius: 0.1 }));
  },
  tick({ state, emit }) {
    if (++state.ticks % 10 === 0) emit('thud', { loudness: state.ticks });
  },
  actions: {
    drop: { keys: ['d'], button: false, run: ({ state, values }) => state.values.push(values) },
    turn: { keys: ['t'], button: false, hold: true, run: ({ state }) => state.turns++ },
  },
}`;

async function game(options, definition = GAME) {
  const opened = await blog.figure('scene="game" paused', {
    head: defining('game', definition),
    ...options,
  });
  await opened.figure.evaluate((el) => {
    window.heard = [];
    for (const type of ['thud', 'dropped']) el.addEventListener(type, (e) => heard.push(e.detail));
  });
  return opened;
}

const stateOf = (page) => page.evaluate(() => state);
const heardBy = (page) => page.evaluate(() => heard.splice(0));
const countOf = (figure) => figure.evaluate(({ world }) => world.masses.length);
/** The phases so far, with each run of the same one given once. */
const phasesOf = async (page) =>
  (await stateOf(page)).inputs
    .map(({ phase, pressed, cancelled }) =>
      cancelled ? 'cancelled' : phase === 'move' && !pressed ? 'hover' : phase,
    )
    .filter((phase, i, all) => phase !== all[i - 1]);

test('a mouse hovers, presses and lets go in metres, and drags only what the scene grabs', async () => {
  const { page, figure } = await game();
  async function lift(x) {
    await page.mouse.move(...(await toClient(figure, x, 0.3)));
    await page.mouse.down();
    await page.mouse.move(...(await toClient(figure, x, 2)));
    await steps(figure, 40);
    await page.mouse.up();
  }
  const heights = () => figure.evaluate(({ world }) => [world.positions[1], world.positions[3]]);
  await lift(0);
  assert.deepEqual(await phasesOf(page), ['hover', 'down', 'move', 'up']);
  const { x, y, pressed } = (await stateOf(page)).inputs.at(-1);
  assertNear(Math.hypot(x, y - 2), 0, 0.02);
  assert.equal(pressed, false);
  assertNear((await heights())[0], 0.3, 0.01);
  await lift(1.5);
  assertNear((await heights())[1], 2, 0.2);
  await steps(figure, 60);
  assert.ok((await heights())[1] < 1, 'it was let go');
});

test('a finger aims without scrolling, unless the scene leaves the touch to the page', async () => {
  const { page, figure } = await game(PHONE);
  const touch = await finger(page);
  await touch.slide(await toClient(figure, 0, 1), [0, -80]);
  await touch.up();
  assert.deepEqual(await phasesOf(page), ['down', 'move', 'up']);
  assert.deepEqual([await page.evaluate(() => scrollY), await countOf(figure)], [0, 3]);
  await touch.down(await toClient(figure, -1.5, 1));
  await touch.up();
  assert.equal(await countOf(figure), 4, 'a tap there still counts');
  await touch.slide(await toClient(figure, -1.5, 1), [0, -80]);
  await touch.up();
  await page.waitForFunction(() => scrollY > 0);
  assert.deepEqual([(await phasesOf(page)).at(-1), await countOf(figure)], ['cancelled', 4]);
});

test('the arrow keys aim, Space taps, Enter holds and Escape cancels', async () => {
  const { page, figure } = await game();
  await page.keyboard.press('Tab');
  await figure.getByText('The arrow keys aim').waitFor();
  for (const key of ['ArrowRight', 'Space', 'Enter', 'ArrowRight', 'Enter', 'Enter', 'Escape'])
    await page.keyboard.press(key);
  assert.deepEqual(await phasesOf(page), 'hover down up down move up down cancelled'.split(' '));
  const [first, second] = await figure.evaluate(({ world }) =>
    [4, 6].map((i) => world.positions[i]),
  );
  assert.ok(first > 0);
  assertNear(second, 2 * first, 1e-4);
});

test('rewind replays the pointer in silence, and hovering does not end the replay', async () => {
  const { page, figure } = await game();
  await steps(figure, 15);
  await page.mouse.click(...(await toClient(figure, 0.5, 1)));
  const hashes = await steps(figure, 25);
  const loud = (loudness) => ({ loudness });
  assert.deepEqual(await heardBy(page), [loud(10), 2, loud(20), loud(30), loud(40)]);

  for (const place of ['-35', '-5', '-30']) await part(figure, 'scrubber').fill(place);
  assert.equal(await countOf(figure), 2);
  await page.mouse.move(...(await toClient(figure, -0.5, 1)), { steps: 5 });
  assert.deepEqual((await steps(figure, 30)).slice(5), hashes);
  assert.deepEqual(await heardBy(page), []);
  await steps(figure, 10);
  assert.deepEqual(await heardBy(page), [loud(50)]);
});

test('a touch that scrolls does not end a replay, and a tap does', async () => {
  const { page, figure } = await game(PHONE);
  const touch = await finger(page);
  await steps(figure, 40);
  await part(figure, 'scrubber').fill('-20');
  await touch.slide(await toClient(figure, -1.5, 1), [0, -40]);
  await touch.up();
  await frames(page);
  assert.deepEqual(
    [await phasesOf(page), await part(figure, 'scrubber').inputValue()],
    [[], '-20'],
  );
  await touch.down(await toClient(figure, -1.5, 1));
  await touch.up();
  assert.deepEqual(await phasesOf(page), ['down', 'up']);
});

test('a playing figure emits, and a listener may reset it or take it away', async () => {
  const { page, figure } = await game();
  await figure.evaluate((el) => {
    el.addEventListener('thud', () => (heard.length === 1 ? el.reset() : el.remove()));
    el.play();
  });
  await figure.waitFor({ state: 'detached' });
  await frames(page);
  assert.deepEqual((await heardBy(page)).slice(0, 2), [{ loudness: 10 }, { loudness: 10 }]);
});

test('an action gets a value of 0, and one with no button has its keys', async () => {
  const { page, figure } = await game();
  assert.equal(await figure.getByRole('button', { name: /Drop|Turn/ }).count(), 0);
  await figure.evaluate(({ world }) => world.act('drop', 0));
  await part(figure, 'canvas').press('d');
  await page.keyboard.down('t');
  await steps(figure, 4);
  await page.keyboard.up('t');
  await steps(figure, 4);
  const { values, turns } = await stateOf(page);
  assert.deepEqual([values, turns], [[[0], []], 4]);
});

test('a fresh seed differs after each Reset, and rewind replays it', async () => {
  const { figure } = await game(
    {},
    `{ view: [0, 0, 2, 1], seed: 'fresh', params: { size: { default: 1, min: 1, max: 2 } },
       build() {}, tick: ({ world, random }) => world.addParticle({ x: random(), y: random() }) }`,
  );
  const first = await steps(figure, 10);
  await button(figure, 'Reset').click();
  const second = await steps(figure, 10);
  assert.notEqual(second[9], first[9]);
  await figure.evaluate(({ world }) => world.set('size', 2));
  second.push(...(await steps(figure, 10)));
  await part(figure, 'scrubber').fill('-15');
  assert.equal(await hashOf(figure), second[4]);
  assert.deepEqual(await steps(figure, 15), second.slice(5));
});
