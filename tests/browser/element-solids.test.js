// Solids and joints in a figure: how they are painted, dragged and rewound.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'jiggle';
import { prepareScene } from '../../web/demo/own/index.js';
import { stillSvg } from '../../web/demo/paint/svg.js';
import {
  assertNear,
  finger,
  hashOf,
  PHONE,
  part,
  picture,
  riseOf,
  toClient,
  until,
  useBlog,
} from './element.js';
import { frames } from './harness.js';
import { colourAt, greyOf, seek, showBuilt, steps } from './own-scenes.js';

const blog = useBlog();
const engine = await load();
const VIEW = [-3, 0, 3, 3];

/** Red on the left, and blue on the right. */
const FLAG = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><path d="M0 0h1v1H0" fill="#f00"/><path d="M1 0h1v1H1" fill="#00f"/></svg>',
)}`;

const show = (build, options) => showBuilt(blog, VIEW, build, options);

const hueOf = ([red, green, blue, alpha]) =>
  !alpha ? 'clear' : red > blue + 50 ? 'red' : blue > red + 50 && blue > green ? 'blue' : 'grey';
async function huesAt(figure, ...points) {
  const hues = [];
  for (const point of points) hues.push(hueOf(await colourAt(figure, ...point)));
  return hues;
}

/** One of everything, with nothing at rest. */
function workshop({ world }) {
  world.set('bounds', [-3, 0, 3, 3]);
  const ring = world.addSolid({ circle: [-2.2, 2, 0.5], bore: 0.25 });
  const axle = world.addHinge({ a: ring, at: [-2.2, 2.4], speed: 3, effort: 200 });
  const parts = [{ box: [-1, 1, 0, 1.15] }, { circle: [0.1, 1.1, 0.25] }];
  const hammer = world.addSolid({ parts });
  const block = world.addSolid({ box: [1, 2, 1.5, 2.4] });
  world.addSlider({ a: block, at: [1.25, 2.2], axis: [0, 1], min: -0.8, max: 0.5, stiffness: 60 });
  const crate = world.addSolid({ box: [2, 1.5, 2.6, 2] });
  const nail = world.addParticle({ x: 2, y: 2.9, pinned: true });
  world.addSpring({ a: crate.anchor(2.1, 1.9), b: nail, stiffness: 200 });
  const ledge = world.addSolid({ box: [-0.4, 0.4, 0.9, 0.6], pinned: true });
  return { ring, axle, hammer, crate, ledge };
}

// ---- Painting ----

for (const colorScheme of ['light', 'dark']) {
  test(`in grey, a solid is told from an obstacle and a jelly on a ${colorScheme} page`, async () => {
    const { figure } = await show(
      ({ world }) => {
        const square = (x) => [0, 1, 2, 3].map((k) => [x + +(k % 3 > 0), 1 + +(k > 1)]);
        world.addSolid({ outline: square(-2) });
        world.addPolygon(square(-0.5));
        world.addJelly({ outline: square(1) });
      },
      { colorScheme },
    );
    const [solid, obstacle, jelly] = [
      await colourAt(figure, -1.5, 1.5),
      await colourAt(figure, 0, 1.5),
      await colourAt(figure, 1.5, 1.5),
    ];
    assert.ok(Math.abs(greyOf(solid) - greyOf(obstacle)) > 35, `${solid} beside ${obstacle}`);
    assert.ok(solid[3] === 255 && jelly[3] < 245);
    // Its bevel is lit above and shaded below, where a jelly glows.
    assert.ok(greyOf(await colourAt(figure, -1.5, 1.975)) > greyOf(solid) + 20);
    assert.ok(greyOf(await colourAt(figure, -1.5, 1.025)) < greyOf(solid) - 20);
  });
}

test('a circle is round and shows its turn, and a bore is clear', async () => {
  const { page, figure } = await show(({ world }) =>
    world.addSolid({ circle: [0, 1.5, 1.4], bore: 0.6 }),
  );
  const at = (radius, angle) =>
    colourAt(figure, radius * Math.cos(angle), 1.5 + radius * Math.sin(angle));
  for (const angle of [0.1, 1, 2.5, 4]) {
    const alphas = [];
    for (const radius of [0.57, 0.62, 1.38, 1.43]) alphas.push((await at(radius, angle))[3]);
    assert.deepEqual(alphas, [0, 255, 255, 0]);
  }
  const [light, dark] = [await at(1, 0.3), await at(1, -0.3)];
  assert.ok(greyOf(light) > greyOf(dark) + 20);
  await page.evaluate(() => state.place({ angle: 1 }));
  assert.deepEqual([await at(1, 1.3), await at(1, 0.7)], [light, dark]);
});

test('a still in SVG is the picture that the canvas has', async () => {
  const { figure } = await show(workshop);
  await steps(figure, 20);
  await frames(figure.page());
  const { start, strings } = prepareScene(engine, 'mine', { view: VIEW, build: workshop });
  const run = start({});
  run.world.step(20);
  const size = await part(figure, 'canvas').evaluate(({ width, height }) => ({ width, height }));
  const svg = stillSvg(run.scene, run.draw(1), { ...size, lang: 'en', strings });
  const unlike = await part(figure, 'canvas').evaluate(async (canvas, svg) => {
    const still = Object.assign(new Image(), {
      src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
    });
    await still.decode();
    // At a quarter of the size, since a still's lines are as thin as a phone's.
    const [width, height] = [canvas.width >> 2, canvas.height >> 2];
    const [a, b] = [canvas, still].map((source) => {
      const whole = new OffscreenCanvas(canvas.width, canvas.height);
      const context = Object.assign(whole.getContext('2d'), { fillStyle: '#f6f5f1' });
      context.fillRect(0, 0, canvas.width, canvas.height);
      context.drawImage(source, 0, 0);
      const small = new OffscreenCanvas(width, height).getContext('2d');
      small.imageSmoothingQuality = 'high';
      small.drawImage(whole, 0, 0, width, height);
      return small.getImageData(0, 0, width, height).data;
    });
    return a.filter((value, i) => Math.abs(value - b[i]) > 30).length / a.length;
  }, svg);
  assert.ok(unlike < 0.001, `${unlike} of it differs`);
});

test('what is painted bit by bit is what would be painted afresh', async () => {
  const { page, figure } = await show(workshop);
  const pixels = () =>
    part(figure, 'canvas').evaluate((canvas) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
      const unlike = data.filter(
        (value, i) => i % 4 === 3 && Math.abs(value - window.kept?.[i]) > 60,
      );
      window.kept = data;
      return unlike.length;
    });
  await page.evaluate(() => state.hammer.set('pinned', true));
  for (let i = 0; i < 12; i++) {
    await steps(figure, 5);
    await frames(page);
  }
  await pixels();
  await part(figure, 'canvas').dispatchEvent('contextrestored');
  await frames(page);
  assert.equal(await pixels(), 0);
});

test('solids and joints that sleep are not painted', async () => {
  const { page, figure } = await show(
    ({ world }) => {
      world.set('bounds', [-3, 0, 3, 3]);
      const [a, b] = [-1, 0].map((x) => world.addSolid({ box: [x, 0.2, x + 1, 0.5] }));
      world.addHinge({ a, b, at: [0, 0.35] });
      world.addSolid({ circle: [2, 1, 0.3] }).anchor(2, 1.1);
    },
    {
      attributes: '',
      init: () => {
        const { clearRect } = CanvasRenderingContext2D.prototype;
        window.paintings = 0;
        CanvasRenderingContext2D.prototype.clearRect = function (...box) {
          window.paintings++;
          clearRect.apply(this, box);
        };
      },
    },
  );
  await until(figure, ({ world }) => world.time > 0 && world.bodies.every(({ asleep }) => asleep));
  assert.ok((await page.evaluate(() => paintings)) > 2);
  assert.equal(await riseOf(page, 'paintings', 3, 20), 0);
});

// ---- Looks ----

test('a skin turns with a solid, its pieces keep their parts of it, and rewind restores looks', async () => {
  const { page, figure } = await show(
    ({ world, look, images }) => {
      world.set('gravity', 0);
      const plank = world.addSolid({ box: [-1, 1, 1, 2] });
      look(plank, { image: images.flag });
      return { plank };
    },
    { entries: `images: { flag: "${FLAG}" },` },
  );
  assert.deepEqual(await huesAt(figure, [-0.8, 1.5], [0.8, 1.5]), ['red', 'blue']);
  await page.evaluate(() => state.plank.place({ angle: Math.PI / 2 }));
  const upright = [
    [0, 0.7],
    [0, 1.7],
    [0, 2.3],
    [0.8, 1.5],
  ];
  assert.deepEqual(await huesAt(figure, ...upright), ['red', 'blue', 'blue', 'clear']);
  await steps(figure, 10);
  await figure.evaluate(({ world }) => {
    const pieces = world.cut([-2, 2].map((x) => [x, 2]));
    const [low, high] = pieces.sort((a, b) => a.centre[1] - b.centre[1]);
    low.place({ x: 2 });
    look(high, { hidden: true });
  });
  await steps(figure, 10);
  assert.deepEqual(await huesAt(figure, [2, 0.7], [2, 1.7], [0, 2.3]), ['red', 'blue', 'clear']);
  await seek(figure, -15);
  assert.deepEqual(await huesAt(figure, ...upright), ['red', 'blue', 'blue', 'clear']);
});

test('a solid takes a colour, and a joint a colour or none of the picture', async () => {
  const { page, figure } = await show(({ world, look }) => {
    const a = world.addSolid({ box: [-1, 1, 0, 2] });
    look(a, { colour: 'red' });
    return { hinge: world.addHinge({ a, at: [1, 1.5] }) };
  });
  assert.deepEqual(await huesAt(figure, [-0.5, 1.5]), ['red']);
  assert.equal((await colourAt(figure, 1, 1.5))[3], 255);
  const plain = await picture(figure);
  for (const change of [{ colour: 'blue' }, { hidden: true }]) {
    await figure.evaluate((el, change) => [look(state.hinge, change), el.world.release()], change);
    await frames(page);
    assert.notEqual(await picture(figure), plain);
  }
  assert.deepEqual(await huesAt(figure, [1, 1.5], [1, 1.42]), ['clear', 'clear']);
  const refusal = page.evaluate(() => look(state.hinge, { skin: { picture: {}, box: [] } }));
  await assert.rejects(refusal, /can wear a picture/);
});

// ---- Dragging ----

function plank({ world }) {
  world.set('bounds', [-3, 0, 3, 3]);
  world.set('damping', 2);
  world.addSolid({ box: [-0.6, 0, 0.6, 0.3] });
}

/** It was caught half a metre from its centre, so it hangs that far below the hand. */
async function assertHangs(figure, [x, y]) {
  await figure.evaluate(({ world }) => world.step(400));
  const centre = await figure.evaluate(({ world }) => world.bodies[0].centre);
  assertNear(centre[0], x, 0.05);
  assertNear(centre[1], y - 0.5, 0.06);
}

test('a mouse drags a solid by the point that it caught', async () => {
  const { page, figure } = await show(plank);
  await page.mouse.move(...(await toClient(figure, 0.5, 0.15)));
  await until(figure, (el) => el.shadowRoot.querySelector('canvas').style.cursor === 'grab');
  await page.mouse.down();
  await page.mouse.move(...(await toClient(figure, 1, 2.2)));
  await assertHangs(figure, [1, 2.2]);

  await page.mouse.up();
  await figure.evaluate(({ world }) => world.bodies[0].set('pinned', true));
  await page.mouse.move(...(await toClient(figure, 1, 1.7)));
  await frames(page);
  assert.equal(await part(figure, 'canvas').evaluate(({ style }) => style.cursor), '');
});

test('a finger does so in a saved world, and the page stays where it is', async () => {
  const world = engine.world();
  plank({ world });
  blog.server.routes['/plank.json'] = world.save();
  const { page, figure } = await blog.figure('src="/plank.json" paused', PHONE);
  const [from, to] = [await toClient(figure, 0.5, 0.15), await toClient(figure, 0.5, 2.2)];
  await (await finger(page)).slide(from, [0, to[1] - from[1]]);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await assertHangs(figure, [0.5, 2.2]);
});

test('a saved world with no walls shows its solids', async () => {
  const world = engine.world();
  world.addSolid({ box: [50, 50, 52, 51], pinned: true });
  blog.server.routes['/far.json'] = world.save();
  const { figure } = await blog.figure('src="/far.json" paused');
  for (const x of [50.1, 51.9]) assert.equal((await colourAt(figure, x, 50.5))[3], 255);
});

test('a finger scrolls over a crowd of solids, unless it moves sideways', async () => {
  const crowd = ({ world }) => {
    world.set('gravity', 0);
    for (let i = 0; i < 200; i++) {
      const [x, y] = [0.3 * (i % 20) - 3, 0.3 * Math.floor(i / 20)];
      world.addSolid({ box: [x, y, x + 0.28, y + 0.28] });
    }
  };
  for (const [way, drags] of [
    [[0, -80], false],
    [[80, 0], true],
  ]) {
    const { page, figure } = await show(crowd, PHONE);
    await (await finger(page)).slide(await toClient(figure, 0.15, 0.45), way);
    await steps(figure, 5);
    assert.equal(await figure.evaluate(({ world }) => world.measure('energy') > 0), drags);
    if (!drags) await page.waitForFunction(() => scrollY > 0);
  }
});

test('the keyboard lifts a ring, whose centre is a hole, and tips a see-saw', async () => {
  const { page, figure } = await show(({ world }) => {
    world.set('bounds', [-3, 0, 3, 3]);
    const ring = world.addSolid({ circle: [-2, 0.5, 0.5], bore: 0.35 });
    const seesaw = world.addSolid({ box: [0, 1.4, 2, 1.6] });
    world.addHinge({ a: seesaw, at: [1, 1.5], damping: 5 });
    return { ring, seesaw };
  });
  async function raise(presses) {
    for (let i = 0; i < presses; i++) await page.keyboard.press('ArrowUp');
    await steps(figure, 90);
  }
  await page.keyboard.press('Tab');
  await raise(20);
  assert.ok((await page.evaluate(() => state.ring.centre[1])) > 1);
  await page.keyboard.press('n');
  await raise(5);
  assert.ok(Math.abs(await page.evaluate(() => state.seesaw.angle)) > 0.3);
});

// ---- Rewind ----

const PLAYED = `tick({ world, state, emit }) {
  const tick = Math.round(60 * world.time);
  if (tick === 20) state.axle.set('speed', -4);
  if (tick === 30) state.ball = world.addSolid({ circle: [0.6, 2.5, 0.2] });
  if (tick === 35) state.tie = world.addHinge({ a: state.ball, at: [0.2, 2.8], strength: 15 });
  if (tick === 50) state.pieces = world.cut([[0.5, 0], [0.5, 0.8]]);
  for (const { impulse } of world.hits) emit('hit', [tick, impulse]);
},`;

test('rewind and Reset repeat joints, anchors, cuts and hits, and hits are silent in a replay', async () => {
  const { page, figure } = await show(workshop, { entries: PLAYED });
  await figure.evaluate((el) => {
    window.heard = [];
    el.addEventListener('hit', ({ detail }) => heard.push(detail));
  });
  const heard = () => page.evaluate(() => heard.splice(0));
  const hashes = await steps(figure, 150);
  const hits = await heard();
  assert.ok(hits.length > 2);
  assert.equal(await page.evaluate(() => state.pieces.length), 2);
  await page.evaluate(() => Object.assign(window, { first: { ...state } }) && 0);

  for (const ago of [140, 10, 95, 125, 60]) {
    await seek(figure, -ago);
    assert.equal(await hashOf(figure), hashes[149 - ago]);
  }
  await seek(figure, -140);
  assert.equal(await page.evaluate(() => first.axle.get('speed')), 3);
  assert.equal(await page.evaluate(() => first.ledge.centre[1]), 0.5);
  await assert.rejects(
    page.evaluate(() => first.tie.position),
    /has been removed/,
  );
  assert.deepEqual(await steps(figure, 140), hashes.slice(10));
  assert.deepEqual(await heard(), []);
  const same = await figure.evaluate(({ world }) => [
    first.ball === state.ball && world.bodies.includes(first.ball),
    first.tie === state.tie && world.joints.includes(first.tie),
    first.pieces.every((piece) => world.bodies.includes(piece)),
  ]);
  assert.deepEqual(same, [true, true, true]);

  await figure.evaluate((el) => el.reset());
  assert.deepEqual(await steps(figure, 150), hashes);
  assert.deepEqual(await heard(), hits);
});

test('what the page and the reader do to solids and joints is replayed', async () => {
  const { page, figure } = await show(workshop);
  const doings = [
    () => page.evaluate(() => state.axle.set('speed', -5)),
    () => page.evaluate(() => state.hammer.place({ y: 2.5, spin: 4 })),
    () => page.evaluate(() => state.hammer.anchor(...state.hammer.centre)),
    () => page.evaluate(() => state.ledge.set('pinned', false)),
    () => figure.evaluate(({ world }) => world.remove(state.axle)),
    async () => {
      await page.mouse.move(...(await toClient(figure, 1.25, 1.9)));
      await page.mouse.down();
      await page.mouse.move(...(await toClient(figure, 0, 2.5)));
    },
  ];
  const hashes = [];
  for (const doing of doings) {
    hashes.push(...(await steps(figure, 10)));
    await doing();
  }
  hashes.push(...(await steps(figure, 10)));
  await page.mouse.up();
  await seek(figure, -65);
  assert.deepEqual(await steps(figure, 64), hashes.slice(5, 69));
});
