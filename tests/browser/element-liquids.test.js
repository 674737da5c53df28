// Liquids and clay in a figure: how they are painted, stirred and rewound.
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
const VIEW = [-1.5, 0, 1.5, 1.5];
const show = (build, options) => showBuilt(blog, VIEW, build, options);
const alphaAt = async (figure, x, y) => (await colourAt(figure, x, y))[3];
const momentumOf = (figure) => figure.evaluate(({ world }) => world.measure('momentumX'));

function pond({ world }) {
  world.set('bounds', [-1.5, 0, 1.5, 3]);
  return { water: world.addLiquid({ box: [-1.5, 0, 1.5, 0.6] }) };
}

/** A thin dam, with a sunk stone and a dry boat on its left. */
function dock({ world }) {
  world.set('bounds', [-1.5, 0, 1.5, 3]);
  world.addPolygon([0, 1, 2, 3].map((k) => [k % 3 ? 1.01 : 1, k > 1 ? 1.4 : 0]));
  world.addSolid({ box: [-1.2, 0, -0.8, 0.3], density: 60 });
  world.addSolid({ box: [1.1, 0, 1.5, 0.3], density: 60 });
  const walls = [
    [-0.5, 0.5, 0.5, 0.6],
    [-0.5, 0.6, -0.4, 1.1],
    [0.4, 0.6, 0.5, 1.1],
  ];
  world.addSolid({ parts: walls.map((box) => ({ box })), density: 25 });
  world.addLiquid({ box: [-1.5, 0, 1, 0.8] }).drain({ box: [-0.45, 0.55, 0.45, 1] });
}

/** The red, green, blue and alpha of each pixel of the canvas along a level line. */
async function rowOf(figure, from, to, y) {
  await frames(figure.page());
  const ends = [await toClient(figure, from, y), await toClient(figure, to, y)];
  return part(figure, 'canvas').evaluate((canvas, [[left, top], [right]]) => {
    const box = canvas.getBoundingClientRect();
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(left - box.x, top - box.y, right - left, 1);
    return Array.from({ length: data.length / 4 }, (_, i) => [...data.slice(4 * i, 4 * i + 4)]);
  }, ends);
}

// ---- Painting ----

for (const colorScheme of ['light', 'dark']) {
  test(`on a ${colorScheme} page, water is one wash that meets what it wets and no more`, async () => {
    const { figure } = await show(dock, { colorScheme });
    await steps(figure, 60);
    const open = await rowOf(figure, -0.7, 0.95, 0.2);
    assert.ok(open.every(([red, , blue, alpha]) => blue > red + 50 && alpha > 80 && alpha < 180));
    for (const pixel of open) assertNear(pixel[3], open[0][3], 2);
    for (const [from, to, y] of [
      [-1.495, 1, 0.01],
      [-1.495, 1, 0.2],
      [-1.495, -0.45, 0.7],
      [0.45, 1, 0.7],
    ]) {
      const faintest = Math.min(...(await rowOf(figure, from, to, y)).map((pixel) => pixel[3]));
      assert.ok(faintest > 70, `there is a gap at a height of ${y} m`);
    }
    for (const dry of [await rowOf(figure, 1.02, 1.4, 0.5), await rowOf(figure, -0.3, 0.3, 0.72)])
      assert.ok(dry.every((pixel) => pixel[3] === 0));
    const [sunk, ashore] = [await colourAt(figure, -1, 0.15), await colourAt(figure, 1.3, 0.15)];
    assert.ok(sunk[3] === 255 && sunk[2] - sunk[0] > ashore[2] - ashore[0] + 40);
  });

  test(`in grey, stone, clay, jelly and water differ on a ${colorScheme} page`, async () => {
    const { figure } = await show(
      ({ world }) => {
        const square = (x) => [0, 1, 2, 3].map((k) => [x + (k % 3 ? 0.6 : 0), k > 1 ? 1 : 0.4]);
        world.addSolid({ outline: square(-1.4) });
        world.addJelly({ outline: square(-0.7), yieldStrain: 0.1 });
        world.addJelly({ outline: square(0) });
        world.addLiquid({ outline: square(0.7) });
      },
      { colorScheme },
    );
    const looks = [];
    for (const left of [-1.4, -0.7, 0, 0.7]) {
      const rows = [];
      for (const y of [0.55, 0.62, 0.7, 0.78, 0.85])
        rows.push(await rowOf(figure, left + 0.1, left + 0.5, y));
      const isSpeckled = rows.some((row) => row.some((it) => greyOf(it) < greyOf(row[0]) - 15));
      const alpha = rows[2][0][3];
      looks.push(
        alpha < 180 ? 'clear' : alpha < 255 ? 'cloudy' : isSpeckled ? 'speckled' : 'plain',
      );
    }
    assert.deepEqual(looks, ['plain', 'speckled', 'cloudy', 'clear']);
  });
}

test('a thing that holds water on both sides is not under it', async () => {
  const { figure } = await show(({ world }) => {
    const parts = [
      [-1, 0.1, 1, 0.2],
      [-1, 0.2, -0.9, 1],
      [-0.3, 0.2, 0.3, 1.4],
      [0.9, 0.2, 1, 1],
    ];
    world.addSolid({ parts: parts.map((box) => ({ box })) });
    world.addLiquid({ box: [-0.9, 0.2, 0.9, 0.8] });
  });
  assert.ok((await alphaAt(figure, 0.6, 0.5)) > 80);
  assert.deepEqual(await colourAt(figure, 0, 0.5), await colourAt(figure, 0, 1.1));
});

test('the inside of a sunk heap is under water too', async () => {
  const { figure } = await show(({ world }) => {
    world.set('bounds', [-1.5, 0, 1.5, 3]);
    for (let i = 0; i < 9; i++) {
      const [x, y] = [0.3 * (i % 3) - 0.45, 0.3 * Math.floor(i / 3)];
      world.addSolid({ box: [x, y, x + 0.3, y + 0.3] });
    }
    world.addLiquid({ box: [-1.5, 0, 1.5, 1.3] });
  });
  for (const y of [0.15, 0.45, 0.75]) {
    const [inner, outer] = [await colourAt(figure, 0, y), await colourAt(figure, 0.3, y)];
    assertNear(inner[2] - inner[0], outer[2] - outer[0], 4);
  }
});

test('liquids differ in colour, keep it when one goes, and take a look', async () => {
  const { page, figure } = await show(({ world }) => {
    world.set('gravity', 0);
    return ['', '', 'red wine'].map((label, i) =>
      world.addLiquid({ box: [i - 1.4, 0.2, i - 0.6, 1], spacing: 0.1, label }),
    );
  });
  const change = (how) => figure.evaluate(how).then(() => steps(figure, 1));
  const [water, oil, wine] = [
    await colourAt(figure, -1, 0.6),
    await colourAt(figure, 0, 0.6),
    await colourAt(figure, 1, 0.6),
  ];
  assert.ok(water[2] > water[0] + 50 && oil[1] > oil[2] + 50 && wine[0] > wine[1] + 50);
  await change(({ world }) => world.remove(state[0]));
  assert.deepEqual(await colourAt(figure, 0, 0.6), oil);
  await change(() => [look(state[1], { colour: 'blue' }), look(state[2], { hidden: true })]);
  // A gradient is dithered.
  for (const [k, channel] of (await colourAt(figure, 0, 0.6)).entries())
    assertNear(channel, water[k], 4);
  assert.equal(await alphaAt(figure, 1, 0.6), 0);
  const drop = await page.evaluate(() => [...state[1].positions.slice(40, 42)]);
  assert.ok((await alphaAt(figure, ...drop)) < 180);
  await change(() => look(state[1], { mesh: true }));
  assert.equal(await alphaAt(figure, ...drop), 255);
});

test('a drop is drawn part of the way through its last tick', () => {
  const build = ({ world }) => {
    world.set('gravity', 0);
    world.addLiquid().add({ x: 0, y: 1, vx: 6 });
  };
  const run = prepareScene(engine, 'bead', { view: VIEW, build }).start({});
  run.world.step();
  for (const blend of [0, 0.3, 1]) {
    const { numbers } = run.draw(blend).marks.find(({ kind }) => kind === 'liquid');
    const xs = numbers.filter((_, i) => i % 2 === 0);
    assertNear((Math.min(...xs) + Math.max(...xs)) / 2, 0.1 * blend, 0.003);
  }
  run.world.free();
});

test('a still shows water as the canvas does', async () => {
  const { start, strings } = prepareScene(engine, 'dock', { view: VIEW, build: dock });
  const run = start({});
  const still = stillSvg(run.scene, run.draw(1), { width: 600, height: 300, lang: 'en', strings });
  run.world.free();
  assert.doesNotMatch(still, /NaN|Infinity/);
  const { page } = await show(pond);
  const [wet, dry, inBoat] = await page.evaluate(async (svg) => {
    const image = Object.assign(new Image(), {
      src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
    });
    await image.decode();
    const context = new OffscreenCanvas(600, 300).getContext('2d', { willReadFrequently: true });
    context.drawImage(image, 0, 0);
    const at = (x, y) => [...context.getImageData(300 + 200 * x, 300 - 200 * y, 1, 1).data];
    return [at(0, 0.2), at(1.05, 0.6), at(0, 0.72)];
  }, still);
  assert.ok(wet[2] > wet[0] + 50);
  assert.deepEqual([dry, inBoat], Array(2).fill([0xf6, 0xf5, 0xf1, 255]));
});

test('a saved world with no walls shows its liquid', async () => {
  const world = engine.world();
  world.addLiquid({ box: [50, 50, 52, 51], spacing: 0.1 });
  blog.server.routes['/far.json'] = world.save();
  const { figure } = await blog.figure('src="/far.json" paused');
  for (const x of [50.1, 51.9]) assert.ok((await alphaAt(figure, x, 50.5)) > 80);
});

test('a pool that sleeps paints nothing new', async () => {
  function countFills() {
    const { fill } = CanvasRenderingContext2D.prototype;
    window.fills = 0;
    CanvasRenderingContext2D.prototype.fill = function (...values) {
      window.fills++;
      fill.apply(this, values);
    };
  }
  const { page, figure } = await show(pond, { attributes: '', init: countFills });
  await figure.evaluate(({ world }) => world.step(1200));
  assert.ok(await page.evaluate(() => state.water.asleep && fills > 0));
  assert.equal(await riseOf(page, 'fills', 5, 20), 0);
});

// ---- Stirring ----

test('a mouse stirs, and rewind repeats it to the pixel', async () => {
  const { page, figure } = await show(pond);
  const cursor = (name) =>
    until(figure, (el, name) => el.shadowRoot.querySelector('canvas').style.cursor === name, name);
  await page.mouse.move(...(await toClient(figure, 0, 0.3)));
  await cursor('grab');
  await page.mouse.move(...(await toClient(figure, 0, 0.9)));
  await cursor('');
  await page.mouse.move(...(await toClient(figure, -0.5, 0.4)));
  const hashes = await steps(figure, 5);
  await page.mouse.down();
  await cursor('grabbing');
  for (let i = 1; i <= 10; i++) {
    await page.mouse.move(...(await toClient(figure, i / 20 - 0.5, 0.4)));
    hashes.push(...(await steps(figure, 1)));
  }
  assert.ok((await momentumOf(figure)) > 1);
  await page.mouse.up();
  await page.mouse.move(0, 0);
  hashes.push(...(await steps(figure, 10)));
  await frames(page);
  const [pictures, last] = [[await picture(figure)], await steps(figure, 1)];
  await seek(figure, -24);
  assert.equal(await hashOf(figure), hashes[1]);
  pictures.push(await picture(figure));
  assert.deepEqual(await steps(figure, 23), hashes.slice(2));
  await frames(page);
  assert.ok(pictures[0] !== pictures[1] && pictures[0] === (await picture(figure)));
  assert.deepEqual(await steps(figure, 1), last);
});

test('a finger stirs sideways, and otherwise scrolls', async () => {
  const stirred = await show(pond, PHONE);
  await (await finger(stirred.page)).slide(await toClient(stirred.figure, 0, 0.3), [40, 0]);
  await steps(stirred.figure, 3);
  assert.ok((await momentumOf(stirred.figure)) > 0.5);
  const { page, figure } = await show(pond, PHONE);
  await (await finger(page)).slide(await toClient(figure, 0, 0.3), [0, -80]);
  await page.waitForFunction(() => scrollY > 0);
});

test('the keyboard stirs', async () => {
  const { page, figure } = await show(pond);
  await page.keyboard.press('Tab');
  for (let i = 0; i < 5; i++) {
    await page.keyboard.press('ArrowLeft');
    await steps(figure, 1);
  }
  assert.ok((await momentumOf(figure)) < -0.5);
});
