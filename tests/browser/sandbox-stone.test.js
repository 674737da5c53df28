// Stone, hinges and motors under a real hand, and the sandbox's room on a desktop.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from '../../dist/lib/jiggle.js';
import { distance } from '../../web/demo/pictures/polygons.js';
import { box, fingerCircle, fingerPolygon, seeded } from '../toys/strokes.js';
import {
  assertNear,
  button,
  get,
  hashOf,
  PHONE,
  part,
  toClient,
  until,
  useBlog,
} from './element.js';
import { frames, loadedFigure } from './harness.js';
import {
  boardWith,
  downloaded,
  drawingOf,
  fixture,
  kindsOf,
  linkTo,
  playingIn,
  reload,
  sandboxIn,
  typeKeys,
} from './sandbox.js';
import { alerted, bodiesOf, copied, handOn, line } from './toys.js';

const blog = useBlog();
const [sandbox, playing] = [sandboxIn(blog), playingIn(blog)];
const hinted = (figure, words) => part(figure, 'hint').getByText(words).waitFor();
const drivesOf = async (figure) =>
  `${(await drawingOf(figure)).hinges?.map(({ drive }) => drive) ?? ''}`;
const placesOf = async (figure) => (await bodiesOf(figure)).map(({ centre }) => centre);

/** How far its first body goes to the right in a second. */
async function progressOf(figure) {
  const [[from]] = await placesOf(figure);
  await figure.evaluate(({ world }) => world.step(60));
  return (await placesOf(figure))[0][0] - from;
}

const NEWCOMERS = {
  async 'draws briskly'({ hand, figure, body, wheel }) {
    await body('Stone', 2);
    await hinted(figure, 'It waits');
    assert.equal(await part(figure, 'notice').textContent(), '', 'nothing hides it meanwhile');
    await hand.run(60);
    await wheel(-1.3, 2);
    await hinted(figure, 'Draw another');
    await hand.run(90);
    await wheel(-0.3, 2);
  },
  async 'lets the body fall first'({ hand, body, wheel }) {
    await body('Stone', 1);
    for (const x of [-1.3, -0.3]) await hand.run(200).then(() => wheel(x, 0.12));
  },
  async 'begins with the wheels'({ hand, body, wheel }) {
    for (const x of [-1.3, -0.3]) await wheel(x, 0.6);
    await hand.run(200);
    await body('Stone', 0.25);
  },
  async 'makes the body of jelly'({ hand, body, wheel }) {
    await body('Firm', 0.4);
    for (const x of [-1.3, -0.3]) await hand.run(60).then(() => wheel(x, 0.15));
  },
};

for (const [seed, [habit, draw]] of Object.entries(NEWCOMERS).entries()) {
  test(`by touch, a newcomer who ${habit} gets a car that drives, and a link to the same car`, async () => {
    const { figure, hand } = await playing('touch');
    const random = seeded(seed + +(process.env.SEED ?? 0));
    const stroke = (material, points) => hand.choose(material).then(() => hand.stroke(points));
    await draw({
      hand,
      figure,
      body: (material, y) =>
        stroke(material, fingerPolygon(random, box(-0.8, y + 0.27, 1.6, 0.54), 0.12)),
      wheel: (x, y) => stroke('Stone', fingerCircle(random, x, y, 0.26, 18)),
    });
    await hinted(figure, 'pick Motor');
    await hand.run(200);
    await hand.choose('Motor');
    await hand.stroke([(await placesOf(figure))[seed % 3]]);
    const [text, { things }, places] = [
      await get(figure, 'drawing'),
      await drawingOf(figure),
      await placesOf(figure),
    ];
    assert.equal(things.filter(({ radius }) => radius).length, 2);
    const link = await copied(figure, 'Copy link');
    const gone = await progressOf(figure);
    assert.ok(gone > 0.5, `it went ${gone} m`);

    const shared = await loadedFigure(await blog.visit(link));
    await until(shared, ({ world }) => world.bodies.length === 3);
    assert.equal(await get(shared, 'drawing'), text);
    for (const [i, place] of (await placesOf(shared)).entries())
      assert.ok(distance(place, places[i]) < 0.02);
    assertNear(await progressOf(shared), gone, 0.1, "the copy's progress");
  });
}

test('a car is turned round, stopped, thrown, rewound, undone, reset and taken apart', async () => {
  const { page, figure, hand } = await playing('mouse');
  await hand.choose('Stone');
  await hand.stroke(fingerPolygon(seeded(1), box(0, 0.6, 1.4, 0.5), 0.12));
  for (const x of [-0.45, 0.45]) await hand.stroke([[x, 0.35]]);
  const at = async (i) => (await placesOf(figure))[i];
  await hand.choose('Hinge');
  await hand.stroke([await at(1)]);
  await alerted(figure, 'has a hinge already');
  await hand.choose('Motor');
  const [x, y] = await at(0);
  await hand.stroke(line([x, y], [x - 0.6, y], 2));
  assert.equal(await drivesOf(figure), 'anticlockwise,anticlockwise');
  assert.ok((await progressOf(figure)) < -0.5);

  await hand.run(120);
  const hash = await hashOf(figure);
  await part(figure, 'scrubber').fill('-170');
  await part(figure, 'scrubber').fill('0');
  assert.equal(await hashOf(figure), hash, 'a replay turns back at the wall too');
  await button(figure, 'Reset').click();
  assertNear((await at(0))[0], x, 0.01);

  await figure.evaluate((element) => element.play());
  await hand.stroke([await at(0)]);
  assertNear(await progressOf(figure), 0, 0.02);
  await hand.choose('Drag');
  await hand.stroke([...line(await at(1), [0.5, 2.8], 3), [0.5, 2.81]], 20);
  assert.ok((await at(0))[1] > 1.5, 'it is lifted by a wheel');
  const lifted = await at(0);
  await reload(page);
  assert.ok(distance(await at(0), lifted) < 0.01);

  await hand.choose('Erase');
  await hand.stroke([await at(1)]);
  assert.deepEqual([await drivesOf(figure), await kindsOf(figure)], ['free', 'stone,stone,stone']);
  for (const drives of ['free,free', 'anticlockwise,anticlockwise']) {
    await button(figure, 'Undo').click();
    assert.equal(await drivesOf(figure), drives);
  }
  await button(figure, 'Clear').click();
  await figure.getByRole('option', { name: /Yours 2: 3 stones/ }).waitFor({ state: 'attached' });
});

test('a stone waits while the Hinge is picked, and its hinge can be dragged elsewhere', async () => {
  const { figure, hand } = await playing('touch');
  await hand.choose('Stone');
  await hand.stroke(line([-1, 2], [1, 2]));
  await hand.run(100);
  await hand.choose('Hinge');
  await hand.run(100);
  await hand.stroke([[0, 2]]);
  await alerted(figure, 'hinged to the board');
  await hand.choose('Drag');
  await alerted(figure, 'Only a link or a file lasts');
  await hand.stroke([...line([0, 2], [0.5, 2.6], 2), [0.5, 2.61]], 25);
  await hand.run(60);
  assert.ok(distance((await placesOf(figure))[0], [0.5, 2.6]) < 0.1);
});

test('the keyboard alone makes a car, and drives it', async () => {
  const { page, figure } = await sandbox();
  await figure.getByRole('radio', { name: 'Soft' }).focus();
  await typeKeys(page, 'R4');
  await part(figure, 'canvas').focus();
  await typeKeys(page, 'D12 E L10 U4 R10 D4 E L2 E2 L6 E2 m n E2');
  assert.equal(await drivesOf(figure), 'clockwise,clockwise');
  await progressOf(figure);
  assert.ok((await progressOf(figure)) > 0.5);
});

test('two fingers that start on a wheel only scroll, with Stone, the Hinge or the Motor', async () => {
  const things = [{ kind: 'stone', pose: { x: 0, y: 2, angle: 0 }, radius: 0.8, shape: [] }];
  const { page, figure, hand } = await sandbox('touch', `drawing="${boardWith({ things })}"`);
  for (const tool of ['Stone', 'Hinge', 'Motor']) {
    await hand.choose(tool);
    const [x, y] = await toClient(figure, 0, 2);
    await hand.touch('touchStart', [x, y]);
    await hand.touch('touchStart', [x, y], [x + 50, y]);
    await hand.touch('touchEnd');
    await frames(page);
  }
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});

/** Where the board's corners are, against the picture's. */
async function marginsOf(figure) {
  const { width, height } = await drawingOf(figure);
  const [left, top] = await toClient(figure, -width / 2, height);
  const [right, bottom] = await toClient(figure, width / 2, 0);
  const shown = await part(figure, 'canvas').boundingBox();
  return [
    left - shown.x,
    shown.x + shown.width - right,
    top - shown.y,
    shown.y + shown.height - bottom,
  ];
}

test('in the article it is as wide as the window, and fits there with its tools', async () => {
  for (const [width, height] of [
    [1280, 720],
    [1920, 1080],
    [900, 1100],
  ]) {
    const page = await blog.visit(`${blog.server.url}/#sandbox`, { viewport: { width, height } });
    const figure = await loadedFigure(page, '[scene=sandbox]');
    await frames(page, 4);
    const shown = await figure.boundingBox();
    assert.ok(shown.width > width - 100 && shown.height < height - 44, JSON.stringify(shown));
    assert.ok((await marginsOf(figure))[0] < 20, 'the opening world fills it');
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), 0);
    await page.close();
  }
});

test('full screen and back leaves a drawing as it is, and a phone shows all of a wide one', async () => {
  const page = await blog.open('<div style="width:900px"><jiggle-demo scene="sandbox" paused>');
  const figure = await loadedFigure(page);
  const hand = await handOn({ page, figure }, 'mouse');
  const widthOf = async () => (await part(figure, 'canvas').boundingBox()).width;
  async function toggle(name, width) {
    await button(figure, name).click();
    await until(
      figure,
      ({ shadowRoot }, wanted) => shadowRoot.querySelector('canvas').clientWidth === wanted,
      width,
    );
    await frames(page, 4);
  }
  assert.equal(await widthOf(), 900);
  await toggle('Full screen', 1280);
  await hand.choose('Stone');
  await hand.stroke([[-2, 3]]);
  const [text, hash] = [await get(figure, 'drawing'), await hashOf(figure)];
  assert.ok(distance((await placesOf(figure)).at(-1), [-2, 3]) < 0.02);
  await toggle('Leave full screen', 900);
  assert.deepEqual([await get(figure, 'drawing'), await hashOf(figure)], [text, hash]);

  const wide = fixture('drawing-2-stone.txt');
  const hashes = [];
  for (const device of [PHONE, {}]) {
    const other = await loadedFigure(
      await blog.open('<jiggle-demo scene="sandbox" paused>', { ...device, hash: linkTo(wide) }),
    );
    await until(other, ({ world }, drawing) => world.get('drawing') === drawing, wide);
    assert.ok((await marginsOf(other)).every((margin) => margin > -1));
    hashes.push(await other.evaluate(({ world }) => world.step(30) ?? world.hash()));
  }
  assert.equal(hashes[0], hashes[1]);
});

test('a file carries stone, hinges and motors, and so does an exported world', async () => {
  const { figure, hand } = await sandbox();
  const text = fixture('drawing-2-stone.txt');
  const buffer = Buffer.from(`My car\n${text}\nAnna`);
  await figure
    .locator('[type=file]')
    .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer });
  await until(figure, ({ world }) => world.joints.length === 4);
  await hand.run(40);
  await button(figure, 'More settings').click();
  assert.equal(await downloaded(figure, 'Save drawing'), `${text}\n`);
  const world = (await load()).restore(await downloaded(figure, 'Export world'));
  assert.deepEqual(
    world.bodies.map(({ centre }) => centre),
    await placesOf(figure),
  );
  assert.deepEqual(
    world.joints.map((joint) => Math.sign(joint.get('speed'))),
    [-1, 0, 0, 1],
  );
});
