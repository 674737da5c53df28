// Mouse, finger and keyboard.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertNear,
  button,
  finger,
  get,
  hashOf,
  measure,
  PHONE,
  part,
  picture,
  pixelAt,
  SCRIPT,
  toClient,
  until,
  useBlog,
} from './element.js';
import { frames, tap } from './harness.js';

const blog = useBlog();
const scrollOf = (page) => page.evaluate(() => scrollY);

/** The spring's mass starts at (0.5, 0), and goes exactly where it is dragged. */
async function spring(options) {
  const { page, figure } = await blog.figure('scene="spring" paused', options);
  const [mass, target] = [await toClient(figure, 0.5, 0), await toClient(figure, -0.3, 0)];
  const stretch = () => measure(figure, 'stretch');
  const isHeld = async () => {
    const before = await stretch();
    await figure.evaluate(({ world }) => world.step(5));
    return (await stretch()) === before;
  };
  return { page, figure, mass, target, stretch, isHeld };
}

test('a swipe on a body drags it, and a swipe on empty canvas scrolls the page', async () => {
  const { page, figure, mass, target, stretch } = await spring(PHONE);
  const touch = await finger(page);
  await touch.slide(mass, [target[0] - mass[0], -100]);
  await touch.up();
  assertNear(await stretch(), -0.3, 0.01);
  assert.equal(await scrollOf(page), 0);

  const hash = await hashOf(figure);
  await touch.slide(await toClient(figure, 1.1, -1.2), [0, -120]);
  await touch.up();
  await page.waitForFunction(() => scrollY > 50);
  assert.equal(await hashOf(figure), hash);
});

test('the wheel scrolls the page, and so do the arrow keys after a click', async () => {
  const { page, mass, stretch } = await spring();
  await page.mouse.click(...mass);
  await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => scrollY === 100);
  await page.keyboard.press('ArrowDown');
  await page.waitForFunction(() => scrollY > 100);
  assert.equal(await stretch(), 0.5);
});

test('scaled by CSS at a pixel ratio of 1.5, the pointer lands on what is drawn and lines are sharp', async () => {
  const head = `${SCRIPT}<style>jiggle-demo { transform: scale(1.25); transform-origin: 0 0 }</style>`;
  const { page, figure, mass, target, stretch } = await spring({ head, deviceScaleFactor: 1.5 });
  assert.equal(await part(figure, 'canvas').evaluate(({ width }) => width), 640 * 1.25 * 1.5);
  assert.equal((await pixelAt(figure, [target[0], target[1] - 20]))[3], 0);
  await page.mouse.move(...mass);
  await page.mouse.down();
  await page.mouse.move(...target);
  await frames(page);
  assertNear(await stretch(), -0.3, 0.005);
  assert.equal((await pixelAt(figure, [target[0], target[1] - 20]))[3], 255);

  // Across the upright axis, a pixel is either wholly of the line or not at all.
  const [x, y] = await toClient(figure, 0, -1.2);
  const alphas = new Set();
  for (let i = -4; i <= 4; i++) alphas.add((await pixelAt(figure, [x + i / 1.5, y]))[3]);
  assert.equal(alphas.size, 2, `${[...alphas]}`);
});

const LEAVINGS = {
  'the button is released outside the canvas': async (page) => {
    await page.mouse.move(1200, 850);
    await page.mouse.up();
  },
  'the window loses the focus': (page) => page.evaluate(() => dispatchEvent(new Event('blur'))),
  'the tab is hidden': (page) =>
    page.evaluate(() => document.dispatchEvent(new Event('visibilitychange'))),
  'a context menu opens': (_, canvas) => canvas.dispatchEvent('contextmenu'),
  'the capture is lost': async (page, canvas) => {
    await canvas.evaluate((el) => el.releasePointerCapture(1));
    await page.mouse.move(300, 200);
  },
};
for (const [name, leave] of Object.entries(LEAVINGS)) {
  test(`a drag ends when ${name}`, async () => {
    const { page, figure, mass, target, isHeld } = await spring();
    await page.mouse.move(...mass);
    await page.mouse.down();
    await page.mouse.move(...target);
    assert.ok(await isHeld());
    await leave(page, part(figure, 'canvas'));
    assert.ok(!(await isHeld()));
  });
}

test('a drag ends when the touch is cancelled, and ignores a second finger', async () => {
  const { page, mass, target, isHeld, stretch } = await spring(PHONE);
  const touch = await finger(page);
  await touch.down(mass);
  await touch.down(mass, target);
  assert.ok(await isHeld());
  assert.equal(await stretch(), 0.5);
  await touch.cancel();
  assert.ok(!(await isHeld()));
});

test('the keyboard picks up, drags and lets go', async () => {
  const { page, figure, stretch, isHeld } = await spring();
  const unfocused = await picture(figure);
  await page.keyboard.press('Tab');
  await figure.getByText('The arrow keys drag').waitFor();
  assert.notEqual(await picture(figure), unfocused);
  for (const key of ['ArrowLeft', 'ArrowLeft', 'ArrowDown']) await page.keyboard.press(key);
  assertNear(await stretch(), 0.42, 0.01);
  assert.ok(await isHeld());
  await page.keyboard.press('Enter');
  assert.ok(!(await isHeld()));
  await page.keyboard.press('Enter');
  assert.ok(await isHeld());
  await page.keyboard.press('Tab');
  assert.ok(!(await isHeld()));
  assert.equal(await scrollOf(page), 0);
});

test('a slider reaches both ends, and shows the value in force whoever set it', async () => {
  const { page, figure } = await blog.figure('scene="spring" paused');
  const slider = figure.getByRole('slider', { name: 'Stiffness' });
  for (const [key, value] of Object.entries({ End: 40, Home: 2 })) {
    await slider.press(key);
    assert.equal(await get(figure, 'stiffness'), value);
  }
  for (let i = 0; i < 5; i++) await slider.press('ArrowRight');
  assert.ok((await get(figure, 'stiffness')) > 2);
  await figure.evaluate(({ world }) => world.set('stiffness', 12.5));
  await frames(page);
  assert.equal(await slider.getAttribute('aria-valuetext'), '12.5 N/m');
});

test('a preset sets its values, and stays pressed until one of them changes', async () => {
  const { figure } = await blog.figure('scene="material" paused');
  const before = await get(figure, 'stiffness');
  await button(figure, 'Slime').click();
  await figure.getByRole('button', { name: 'Slime', pressed: true }).waitFor();
  assert.notEqual(await get(figure, 'stiffness'), before);
  await figure.getByRole('slider', { name: 'Viscosity' }).press('End');
  await figure.getByRole('button', { name: 'Slime', pressed: false }).waitFor();
});

/** Notes the actions that reach the world. */
const spyOnActions = (figure) =>
  figure.evaluate(({ world }) => {
    const { act } = world;
    window.acts = [];
    world.act = (...values) => acts.push(values.join(' ')) && act.apply(world, values);
  });
const actsOf = (page) => page.evaluate(() => acts.splice(0));

test('a game takes its keys only while it has the focus', async () => {
  const { page, figure } = await blog.figure('scene="platformer" paused');
  await spyOnActions(figure);
  await page.keyboard.press('ArrowRight');
  assert.deepEqual(await actsOf(page), []);

  await part(figure, 'canvas').click({ position: { x: 300, y: 20 } });
  await page.keyboard.press('Space');
  await page.keyboard.down('ArrowRight');
  await page.keyboard.press('KeyD');
  assert.deepEqual(await actsOf(page), ['jump 1', 'jump 0', 'right 1']);
  await page.keyboard.press('Tab');
  assert.deepEqual(await actsOf(page), ['right 0']);
  assert.equal(await scrollOf(page), 0);
});

test("two thumbs can hold a game's buttons", async () => {
  const { page, figure } = await blog.figure('scene="platformer" paused', PHONE);
  await spyOnActions(figure);
  const [, right, jump] = await part(figure, 'pad')
    .getByRole('button')
    .evaluateAll((all) =>
      all.map((el) => el.getBoundingClientRect()).map(({ x, y }) => [x + 30, y + 30]),
    );
  const touch = await finger(page);
  await touch.down(right);
  await touch.down(right, jump);
  assert.deepEqual(await actsOf(page), ['right 1', 'jump 1']);
  await touch.up();
  assert.deepEqual((await actsOf(page)).sort(), ['jump 0', 'right 0']);
});

test('the knife cuts cloth, by finger and by keyboard', async () => {
  const { page, figure } = await blog.figure('scene="cloth" paused', PHONE);
  const springs = () => figure.evaluate(({ world }) => world.springs.length);
  const whole = await springs();
  await tap(button(figure, 'Cut'));
  const { x, y, width, height } = await part(figure, 'canvas').boundingBox();
  const touch = await finger(page);
  await touch.slide([x + width / 2, y + 0.6 * height], [10, -0.4 * height]);
  await touch.up();
  const cut = await springs();
  assert.ok(cut < whole);
  assert.equal(await scrollOf(page), 0);

  await page.keyboard.press('Shift');
  await part(figure, 'canvas').evaluate((canvas) => canvas.blur() ?? canvas.focus());
  await page.keyboard.press('Enter');
  for (const key of ['ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight']) {
    for (let i = 0; i < 4; i++) await page.keyboard.press(key);
  }
  assert.ok((await springs()) < cut);
});

test('quantities light up in both directions', async () => {
  const { page, figure, mass } = await spring();
  const light = async (detail) => {
    await figure.evaluate(
      (el, init) => el.dispatchEvent(new CustomEvent('jiggle-highlight', init)),
      { detail },
    );
    await frames(page);
    return picture(figure);
  };
  const plain = await picture(figure);
  assert.notEqual(await light('stiffness'), plain);
  assert.equal(await figure.locator('.lit [name=stiffness]').count(), 1);
  assert.equal(await light(null), plain);

  await figure.evaluate((el) =>
    el.addEventListener('jiggle-point', ({ detail }) => Object.assign(el, { pointed: detail })),
  );
  await page.mouse.move(...mass);
  await until(figure, (el) => el.pointed === 'mass');
  await figure.getByRole('slider', { name: 'Cubic term' }).hover();
  await until(figure, (el) => el.pointed === 'cubic');
  await page.mouse.move(1200, 10);
  await until(figure, (el) => el.pointed === null);
});
