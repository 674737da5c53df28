// `look`, skins and the pen's pictures, with WebGL and without.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, html, part, picture, pixelAt, toClient, useBlog } from './element.js';
import { frames, loadedFigure } from './harness.js';
import { ignoreDriver, withoutWebGl, withWebGl } from './webgl.js';

const blog = useBlog();

const [RED, GREEN, BLUE, YELLOW] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
];
const svg = (content) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="120" height="120">${content}</svg>`;
/** Four squares within a clear margin: red and green above, blue and yellow below. */
const FLAG = svg(
  [RED, GREEN, BLUE, YELLOW]
    .map(
      (rgb, i) =>
        `<path d="M${10 + 50 * (i % 2)} ${10 + 50 * (i >> 1)}h50v50h-50z" fill="rgb(${rgb})"/>`,
    )
    .join(''),
);
const GLASS = svg('<path d="M10 10h100v100H10z" fill="#00f" opacity="0.8"/>');

/** Opens paused figures of a scene without gravity, whose definition has these members. */
async function open(members, { init = withoutWebGl, count = 1, style = '' } = {}) {
  Object.assign(blog.server.routes, { '/a/b/flag.svg': FLAG, '/a/b/glass.svg': GLASS });
  blog.server.routes['/a/b/'] = html(
    `<script type="module">import { defineScene } from '/lib/jiggle-demo.js';
    defineScene('it', { view: [-2, -1.5, 2, 1.5], images: { flag: 'flag.svg', glass: 'glass.svg' },
      actions: { run: (context) => window.command(context) }, ${members} });</script>
    ${`<jiggle-demo scene="it" paused controls="none" style="width:600px;${style}"></jiggle-demo>`.repeat(count)}`,
    { head: '' },
  );
  const page = await blog.visit(`${blog.server.url}/a/b/`, { init });
  ignoreDriver(page);
  return { page, figure: await loadedFigure(page) };
}

/** Runs a function as one of the scene's own, and waits for the picture. */
async function run(figure, command) {
  await figure.page().evaluate(`window.command = ${command}; 0`);
  await figure.evaluate(({ world }) => world.act('run'));
  await frames(figure.page());
}

const colourAt = async (figure, x, y) => pixelAt(figure, await toClient(figure, x, y));

async function assertColours(figure, ...expected) {
  for (const [x, y, rgb] of expected) {
    const found = await colourAt(figure, x, y);
    const wanted = rgb ? [...rgb, 255] : [0, 0, 0, 0];
    assert.ok(
      wanted.every((value, i) => Math.abs(value - found[i]) < 8),
      `${found} at ${[x, y]}`,
    );
  }
}

/** A picture from -1.2 to 1.2, whose opaque part is 2 m square. */
const WORN = (name) => `build({ world, look, images }) {
  world.set('gravity', 0);
  const { shapes, skin } = images.${name}.place({ x: -1.2, y: -1.2, width: 2.4 });
  const jelly = world.addJelly(shapes[0]);
  look(jelly, { skin });
  return { jelly };
}`;

/** Bends all that there is: (x, y) goes to (x + 0.4 y², y). */
function bend({ world }) {
  const at = world.positions.slice();
  for (let i = 0; i < at.length; i += 2) {
    if (world.masses[i / 2]) world.setParticle(i / 2, { x: at[i] + 0.4 * at[i + 1] ** 2 });
  }
}

const BENT_FLAG = [
  [0.25, 0.9, RED],
  [0.4, 0.9, GREEN],
  [0.25, -0.9, BLUE],
  [0.4, -0.9, YELLOW],
  [-0.05, 0.1, RED],
  [0.06, 0.1, GREEN],
  [-0.8, 0.9],
  [1.1, 0],
];

for (const init of [withWebGl, withoutWebGl]) {
  test(`a skin stretches with its jelly, and its pieces keep their parts of it, ${init.name}`, async () => {
    const { page, figure } = await open(WORN('flag'), { init });
    await assertColours(figure, [-0.9, 0.9, RED], [0.9, 0.9, GREEN], [-0.9, -0.9, BLUE], [1.1, 0]);
    await run(figure, bend);
    await assertColours(figure, ...BENT_FLAG);
    assert.equal(await page.evaluate(() => window.contexts?.[0].draws > 0), init === withWebGl);

    await run(figure, ({ world }) => {
      world.cut([
        [-3, 0.5],
        [3, 0.5],
      ]);
      world.cut([
        [-3, -0.5],
        [3, -0.5],
      ]);
      world.remove(world.pick(0, 0));
    });
    await assertColours(figure, ...BENT_FLAG.slice(0, 4), [-0.3, 0.55, RED], [-0.3, 0.45], [0, 0]);
  });

  test(`no seam shows between the triangles of a clear skin, ${init.name}`, async () => {
    const { figure } = await open(WORN('glass'), { init });
    await run(figure, bend);
    const [[left, top], [right, bottom]] = [
      await toClient(figure, -0.5, 0.9),
      await toClient(figure, 0.9, -0.9),
    ];
    const [least, most] = await part(figure, 'canvas').evaluate(
      (canvas, [x, y, ...size]) => {
        const box = canvas.getBoundingClientRect();
        const { data } = canvas.getContext('2d').getImageData(x - box.x, y - box.y, ...size);
        const alphas = data.filter((_, i) => i % 4 === 3).sort();
        return [alphas[0], alphas.at(-1)];
      },
      [left, top, right - left, bottom - top],
    );
    assertNear(least, 204, 4, 'the least alpha');
    assertNear(most, 204, 4, 'the greatest alpha');
  });

  test(`30 figures keep their skins, ${init.name}`, async () => {
    const style = 'width:190px;display:inline-block';
    const { page } = await open(WORN('flag'), { init, count: 30, style });
    await page.evaluate(() =>
      Promise.all([...document.querySelectorAll('jiggle-demo')].map(({ ready }) => ready)),
    );
    async function assertAllKept() {
      // A little more bending has each painted anew.
      const colours = await page.evaluate(async () => {
        const figures = [...document.querySelectorAll('jiggle-demo')];
        window.command = ({ world }) => {
          const at = world.positions.slice();
          for (let i = 0; i < at.length; i += 2)
            world.setParticle(i / 2, { x: at[i] + 0.04 * at[i + 1] ** 2 });
        };
        for (const { world } of figures) world.act('run');
        for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
        return figures.map(({ shadowRoot }) => {
          const canvas = shadowRoot.querySelector('canvas');
          const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
          copy.drawImage(canvas, 0, 0);
          return `${copy.getImageData(0.4 * canvas.width, 0.35 * canvas.height, 1, 1).data}`;
        });
      });
      assert.deepEqual(colours, Array(30).fill('255,0,0,255'));
    }
    await assertAllKept();
    if (init !== withWebGl) return;
    const announced = (method, type) =>
      page.evaluate(
        ([method, type]) =>
          new Promise((resolve) => {
            window.loser ??= contexts[0].getExtension('WEBGL_lose_context');
            contexts[0].canvas.addEventListener(type, () => setTimeout(resolve));
            loser[method]();
          }),
        [method, type],
      );
    await announced('loseContext', 'webglcontextlost');
    await assertAllKept();
    await announced('restoreContext', 'webglcontextrestored');
    await assertAllKept();
    assert.deepEqual(await page.evaluate(() => contexts.map(({ draws }) => draws)), [60]);
  });
}

test('an image is fitted to a jelly, a cloth, an obstacle and a disc, and turns with the last two', async () => {
  const { figure } = await open(`build({ world, look, images: { flag: image } }) {
    world.set('gravity', 0);
    const obstacle = world.addPolygon([[0.5, 0.3], [1.5, 0.3], [1.5, 1.3], [0.5, 1.3]]);
    const particle = world.addParticle({ x: 1, y: -0.8, radius: 0.5, rolls: true });
    look(world.addJelly({ x: -1.8, y: 0.3, width: 1.6, height: 0.8, columns: 5, rows: 3 }), { image });
    look(world.addCloth({ x: -1.5, y: -0.3, columns: 6, rows: 6, spacing: 0.2 }), { image });
    look(obstacle, { image });
    look({ particle }, { image });
    return { obstacle, particle };
  }`);
  await assertColours(
    figure,
    [-1.7, 1, RED],
    [-0.3, 0.4, YELLOW],
    [-1.4, -0.4, RED],
    [-0.6, -1.2, YELLOW],
    [0.6, 1.2, RED],
    [1.4, 0.4, YELLOW],
    [0.8, -0.6, RED],
    [1.2, -1, YELLOW],
    [0.55, -0.35],
  );
  await run(figure, ({ world, state: { obstacle, particle } }) => {
    obstacle.moveTo({ angle: Math.PI / 2 });
    world.setParticle(particle, { spin: Math.PI / 2 / world.get('dt') });
    world.cut([
      [-2, -0.8],
      [0, -0.8],
    ]);
    world.step();
  });
  await assertColours(
    figure,
    [0.6, 1.2, GREEN],
    [0.8, -0.6, GREEN],
    [-1.2, -0.8],
    [-1.2, -1.2, BLUE],
  );
});

test('looks change only what they name, pieces inherit their own parent’s, and rewind restores them', async () => {
  const { page, figure } = await open(WORN('flag'));
  await figure.evaluate(({ world }) => world.step(30));
  await frames(page);
  const whole = await picture(figure);
  await figure.evaluate(({ world }) => world.step(30));
  await run(figure, ({ world, look }) => {
    world.cut([
      [0, -2],
      [0, 2],
    ]);
    look(world.pick(0.5, 0), { hidden: true });
    world.cut([
      [-2, 0.1],
      [2, 0.1],
    ]);
  });
  await assertColours(figure, [-0.5, 0.5, RED], [-0.5, -0.5, BLUE], [0.5, 0.5], [0.5, -0.5]);
  await run(figure, ({ world, look }) => look(world.pick(0.5, 0.5), { hidden: false }));
  await assertColours(figure, [0.5, 0.5, GREEN], [0.5, -0.5]);
  await figure.evaluate((element) => {
    element.world.step(30);
    element.removeAttribute('controls');
  });
  await figure
    .getByRole('slider')
    .first()
    .evaluate((slider) => {
      slider.value = slider.min;
      slider.dispatchEvent(new Event('input', { bubbles: true }));
    });
  await frames(page);
  assert.equal(await figure.evaluate(({ world }) => world.bodies.length), 1);
  assert.equal(await picture(figure), whole);
});

test('a particle and a spring take a colour or hide, and leave no look to the next in their place', async () => {
  const { figure } = await open(`build({ world, look }) {
    const [a, b, c] = [-1, 0, 1].map((x) => world.addParticle({ x, y: 0, radius: 0.2 }));
    const [left, right] = [a, c].map((end) => world.addSpring({ a: b, b: end, stiffness: Infinity }));
    look({ particle: a }, { colour: '#ff0000' });
    look({ particle: c }, { hidden: true });
    look({ spring: left }, { colour: '#00ff00' });
    look({ spring: right }, { hidden: true });
    return { b, c };
  }`);
  const [red, green, blue] = await colourAt(figure, -0.95, -0.1);
  assert.ok(red > 240 && green < 80 && blue < 80);
  await assertColours(figure, [-0.5, 0, GREEN], [0.5, 0], [1, 0]);
  await run(figure, ({ world, state: { b, c } }) => {
    world.remove({ particle: c });
    world.addSpring({
      a: b,
      b: world.addParticle({ x: 1, y: 0, radius: 0.2 }),
      stiffness: Infinity,
    });
  });
  for (const x of [0.5, 1]) assert.equal((await colourAt(figure, x, 0))[3], 255);
});

test('drawUnder lies behind the world, and pen.image is centred, sized and turned', async () => {
  const { figure } = await open(`${WORN('flag')},
    drawUnder({ pen, images }) { pen.image(images.flag, 1, 0, { width: 1.2, angle: Math.PI / 2 }); },
    draw({ pen, images }) { pen.image(images.flag, -1, 0, { width: 0.6 }); }`);
  await assertColours(
    figure,
    [1.4, 0.4, YELLOW],
    [1.4, -0.4, BLUE],
    [1.55, 0],
    [0.7, -0.3, YELLOW],
    [-1.2, 0.2, RED],
    [-0.8, 0.2, GREEN],
    [-1.3, 0.2],
  );
});

test('a style that is out of range is clamped, and never that of the mark before', async () => {
  const { figure } = await open(`build() {}, draw({ pen }) {
    const line = (y, style) => pen.path([[-1, y], [1, y]], { colour: '#ff0000', width: 9, ...style });
    line(1, { opacity: 0.5 });
    line(0.5, { opacity: 7 });
    line(0, { opacity: -1 });
    line(-0.5, { width: -3 });
    line(-1, { width: Infinity, opacity: 0 });
  }`);
  assertNear((await colourAt(figure, 0, 1))[3], 128, 1);
  await assertColours(figure, [0, 0.5, RED], [0, 0], [0, -0.48], [0, -1]);
});

test('text takes a size, and stays in the picture unless told not to', async () => {
  const { figure } = await open(
    `build: () => ({ style: {} }), draw({ pen, state }) { pen.text('Wide', 9, 0, state.style); }`,
  );
  const ink = () =>
    part(figure, 'canvas').evaluate((canvas) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      copy.drawImage(canvas, 0, 0);
      return copy
        .getImageData(0, 0, canvas.width, canvas.height)
        .data.filter((value, i) => i % 4 === 3 && value).length;
    });
  const usual = await ink();
  await run(figure, ({ state }) => Object.assign(state.style, { size: 50 }));
  assert.ok(usual > 0 && (await ink()) > 5 * usual);
  await run(figure, ({ state }) => Object.assign(state.style, { clamp: false }));
  assert.equal(await ink(), 0);
});

test('a wrong look is refused by its cause, and changes nothing', async () => {
  const { page, figure } = await open(WORN('flag'));
  const before = await picture(figure);
  await run(figure, ({ world, look, images, state: { jelly } }) => {
    const rope = world.addRope({
      points: [
        [5, 0],
        [6, 0],
      ],
    });
    const gone = world.addJelly({ x: 9, y: 0, width: 1, height: 1, columns: 2, rows: 2 });
    world.remove(gone);
    window.refusals = [
      [jelly, { color: 'red' }],
      [jelly, { hidden: true, colour: 'mauve' }],
      [jelly, { skin: images.flag }],
      [jelly, { image: 'flag.svg' }],
      [rope, { image: images.flag }],
      [gone, {}],
      [null, {}],
      [{ particle: 1e6 }, {}],
    ].map(([thing, wanted]) => {
      try {
        return look(thing, wanted);
      } catch ({ message }) {
        return message;
      }
    });
  });
  const causes = [
    /unknown key "color"/,
    /colour must be/,
    /place gives/,
    /scene's images/,
    /can wear a picture/,
    /has been removed/,
    /thing must be/,
    /no particle 1000000/,
  ];
  for (const [i, message] of (await page.evaluate(() => refusals)).entries())
    assert.match(message, causes[i]);
  assert.equal(await picture(figure), before);
});
