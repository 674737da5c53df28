// A defined scene's plots and colours, and what the reader sees of its mistakes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HUES } from '../../web/demo/paint/quantities.js';
import { assertNear, button, hashOf, part, pixelAt, toClient, until, useBlog } from './element.js';
import { frames } from './harness.js';
import { defining, steps } from './own-scenes.js';

const blog = useBlog();

/** Runs in the page: keeps the labels that each plot's canvas shows, and counts its paintings. */
function spyOnPlots() {
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    clearRect(...values) {
      Object.assign(this.canvas, { labels: [[], []], paintings: (this.canvas.paintings ?? 0) + 1 });
      clearRect.apply(this, values);
    },
    fillText(text, ...values) {
      this.canvas.labels?.[+(this.textAlign === 'right')].push(+text.replace('−', '-'));
      fillText.call(this, text, ...values);
    },
  });
}

const show = (entries, attributes = '', options = {}) =>
  blog.figure(`scene="mine" paused ${attributes}`, {
    head: defining('mine', `{ view: [0, 0, 4, 1], build: () => ({}), ${entries} }`),
    init: spyOnPlots,
    ...options,
  });

async function run(figure, ticks) {
  await figure.evaluate(({ world }, count) => world.step(count), ticks);
  await frames(figure.page());
}

/** A plot's labels along x and y, and the size of the box round all that is coloured. */
const plotOf = (figure) =>
  part(figure, 'plot')
    .locator('canvas')
    .evaluate((canvas) => {
      const { width, height, labels, paintings } = canvas;
      const copy = new OffscreenCanvas(width, height).getContext('2d');
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, width, height);
      const [columns, rows] = [new Set(), new Set()];
      for (let i = 0; i < width * height; i++) {
        if (data[4 * i + 3] < 100 || data[4 * i + 2] - data[4 * i] < 100) continue;
        columns.add(i % width);
        rows.add(Math.floor(i / width));
      }
      return {
        x: labels[0],
        y: labels[1],
        across: columns.size / width,
        rows: rows.size,
        paintings,
      };
    });
const endsOf = (labels) => [labels[0], labels.at(-1)];

for (const level of [49.28, 0]) {
  test(`a measure that has settled at ${level} is a flat line, beside labels that differ`, async () => {
    const noise = level ? 4e-3 : 1e-5;
    const read = `({ world: { time } }) => ${level} + 9 * Math.exp(-9 * time) + ${noise} * Math.sin(999 * time)`;
    const { figure } = await show(`measures: { weight: { plot: true, read: ${read} } }`);
    await run(figure, 60);
    assert.ok((await plotOf(figure)).rows > 50);
    await run(figure, 900);
    const { y, rows, across } = await plotOf(figure);
    assert.ok(rows <= 3 && across > 0.8, `the line is ${rows} px tall`);
    assert.ok(y.length > 1 && new Set(y).size === y.length, `${y}`);
  });
}

test('range and plotSeconds fix the axes, null leaves a gap, and a plot that stays the same is not painted', async () => {
  const { figure } = await show(`plotSeconds: 30,
    measures: { level: { plot: true, range: [0, 8], read: ({ world: { time } }) => (time > 10 && time < 25 ? null : 3) } }`);
  await run(figure, 1800);
  const { x, y, across } = await plotOf(figure);
  assert.deepEqual(
    [endsOf(x), endsOf(y)],
    [
      [-30, 0],
      [0, 8],
    ],
  );
  assertNear(across, 0.46, 0.03);
  await run(figure, 1800);
  const { paintings } = await plotOf(figure);
  await run(figure, 60);
  assert.equal((await plotOf(figure)).paintings, paintings);
});

test('a measure is plotted against another, and rewind takes its trail back', async () => {
  const { figure } = await show(`measures: {
    place: { unit: 'm', range: [-2, 2], read: ({ world }) => Math.cos(world.time) },
    speed: { against: 'place', read: ({ world }) => Math.sin(world.time) } }`);
  await figure.getByRole('img', { name: /Speed against Place \(m\)/ }).waitFor();
  await steps(figure, 190);
  await frames(figure.page());
  const { x, across } = await plotOf(figure);
  assert.deepEqual(endsOf(x), [-2, 2]);
  assertNear(across, 0.47, 0.03);
  await part(figure, 'scrubber').fill('-95');
  await frames(figure.page());
  assertNear((await plotOf(figure)).across, 0.24, 0.03);
});

test('a plot against a parameter fills in as its slider moves, until another one does', async () => {
  const { page, figure } = await show(`
    params: { length: { default: 1, min: 0, max: 4, colour: 'teal' }, pull: { default: 1, min: 1, max: 2 } },
    measures: { period: { against: 'length', read: ({ params }) => Math.sqrt(params.length / params.pull) } }`);
  const slide = async (name, value) => {
    await figure.getByRole('slider', { name }).fill(value);
    await frames(page);
    return plotOf(figure);
  };
  await slide('Length', '2');
  const { x, across } = await slide('Length', '3');
  assert.deepEqual(endsOf(x), [0, 4]);
  assertNear(across, 0.47, 0.03);
  assert.ok((await slide('Pull', '2')).across < 0.03);
  const tone = await part(figure, 'control')
    .first()
    .evaluate((control) => control.style.getPropertyValue('--tone'));
  assert.equal(tone, HUES.teal[0]);
});

/** In Oklab, where 0.02 can just be seen. */
function difference(...colours) {
  const [a, b] = colours.map((channels) => {
    const [red, green, blue] = channels.map((value) => (value / 255) ** 2.2);
    const [l, m, s] = [
      0.4122 * red + 0.5363 * green + 0.0514 * blue,
      0.2119 * red + 0.6807 * green + 0.1074 * blue,
      0.0883 * red + 0.2817 * green + 0.63 * blue,
    ].map(Math.cbrt);
    return [
      0.2105 * l + 0.7936 * m - 0.0041 * s,
      1.978 * l - 2.4286 * m + 0.4506 * s,
      0.0259 * l + 0.7828 * m - 0.8087 * s,
    ];
  });
  return Math.hypot(...a.map((value, i) => value - b[i]));
}

for (const theme of ['light', 'dark']) {
  test(`any two hues can be told apart on a ${theme} page, as lines and as jellies`, async () => {
    const names = Object.keys(HUES);
    const each = `${JSON.stringify(names)}.forEach`;
    const { figure } = await show(
      `view: [0, 0, 11, 2],
       build: ({ world }) => ${each}((label, x) => world.addJelly({ x, y: 0, width: 0.9, height: 0.9, columns: 3, rows: 3, label })),
       draw: ({ pen }) => ${each}((colour, x) => pen.path([x, 1.5, x + 0.9, 1.5], { colour, width: 6 }))`,
      '',
      { root: `lang="en" style="color-scheme:${theme}"` },
    );
    for (const y of [0.4, 1.5]) {
      const seen = [];
      for (const [x, name] of names.entries()) {
        const colour = await pixelAt(figure, await toClient(figure, x + 0.5, y));
        for (const [i, other] of seen.entries())
          assert.ok(difference(colour, other) > 0.08, `${name} and ${names[i]}, at y = ${y}`);
        seen.push(colour);
      }
    }
  });
}

const FAULTS = {
  'a force that is not finite': [
    'world.addForce(({ time, forces }) => { if (time > 0.5) forces[0] = NaN; })',
    '',
    /addForce.*finite/,
  ],
  'an error in tick': ['', 'tick({ world }) { if (world.time > 0.5) boom(); }', /in tick.*boom/],
  'an error in draw': ['', 'draw({ world }) { if (world.time > 0.5) boom(); }', /in draw.*boom/],
};

for (const [name, [building, entries, message]] of Object.entries(FAULTS)) {
  test(`${name} stops the figure with a message, and Reset and rewind mend it`, async () => {
    const { page, figure } = await show(
      `build({ world }) { world.set('gravity', 0); world.addParticle({ x: 1, y: 0.5, vx: 0.1, radius: 0.3 }); ${building} }, ${entries}`,
    );
    page.mayComplain = true;
    const start = await hashOf(figure);
    async function fail() {
      await figure.evaluate((el) => el.play());
      await part(figure, 'message').getByText(message).waitFor();
      await figure.evaluate((el) => el.pause());
    }
    const mended = () =>
      until(figure, ({ shadowRoot }) => !shadowRoot.querySelector('[part=message]').textContent);
    await fail();
    assert.ok(
      (await pixelAt(figure, await toClient(figure, 1, 0.5)))[3] > 128,
      'the picture stays',
    );
    assert.deepEqual(
      [await page.evaluate(() => events), page.problems.length],
      [['load', 'error'], 1],
    );
    await button(figure, 'Reset').first().click();
    await mended();
    assert.equal(await hashOf(figure), start);
    await fail();
    await part(figure, 'scrubber').fill('-25');
    await mended();
  });
}
