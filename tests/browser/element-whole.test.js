// Which figures fetch solids, joints, hits, cast and within.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'jiggle';
import { SCRIPT, useBlog } from './element.js';
import { libFiles, loadedFigure } from './harness.js';

const blog = useBlog();
const OWN = `<script type="module">import { defineScene } from '/lib/jiggle-demo.js';
  defineScene('own', { view: [0, 0, 1, 1], build() {} });</script>`;

const saved = (await load()).world();
saved.addHinge({ a: saved.addSolid({ box: [0, 0, 1, 1] }), at: [0, 0] });

/** What each of those does on a figure's world: true, or its error. */
function tryAll({ world }) {
  const solid = () => world.addSolid({ box: [50, 50, 51, 51] });
  return [
    () => solid().kind === 'solid',
    () => world.addHinge({ a: solid(), at: [50, 50] }).kind === 'hinge',
    () => world.addSlider({ a: solid(), at: [50, 50], axis: [1, 0] }).kind === 'slider',
    () => world.joints.length >= 2,
    () => world.addLiquid() === world.liquids.at(-1),
    () => Array.isArray(world.hits),
    () => world.cast({ from: [50.5, 50.5], to: [52, 50] }).fraction === 0,
    () => world.within({ circle: [50, 50, 1] }).length >= 3,
  ].map((use) => {
    try {
      return use();
    } catch (error) {
      return `${error}`;
    }
  });
}

for (const [attribute, isWhole] of [
  ['scene="drop"', false],
  ['scene="word"', false],
  ['scene="picture"', false],
  ['scene="sandbox"', true],
  ['scene="own"', true],
  ['src="/saved.json"', true],
]) {
  test(`${attribute} ${isWhole ? 'has' : 'does without, and says that it lacks,'} the whole engine`, async () => {
    const { requests, routes } = blog.server;
    routes['/saved.json'] = saved.save();
    requests.length = 0;
    const page = await blog.open(`<jiggle-demo ${attribute}></jiggle-demo>`, {
      head: SCRIPT + OWN,
    });
    const figure = await loadedFigure(page);
    const results = await figure.evaluate(tryAll);
    const lacks = /^TypeError: \w+ needs the whole engine/;
    assert.ok(
      results.every((result) => (isWhole ? result === true : lacks.test(result))),
      `${results}`,
    );
    assert.equal(
      libFiles('jiggle-simd').some((file) => requests.includes(file)),
      isWhole,
    );
  });
}

test('a toy that is running goes on when a later figure brings the whole engine', async () => {
  const page = await blog.open('<jiggle-demo scene="word"></jiggle-demo>', { head: SCRIPT + OWN });
  const word = await loadedFigure(page);
  await page.evaluate(async () => {
    const figure = document.body.appendChild(document.createElement('jiggle-demo'));
    figure.setAttribute('scene', 'own');
    figure.scrollIntoView();
    await figure.ready;
  });
  const time = await word.evaluate(({ world }) => {
    const before = world.time;
    world.step(120);
    return world.time - before;
  });
  assert.ok(Math.abs(time - 2) < 1e-6);
  assert.deepEqual(await page.locator('[scene=own]').evaluate(tryAll), Array(8).fill(true));
});
