// "More settings" on a phone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, button, get, PHONE, part, useBlog } from './element.js';
import { frames, loadedFigure, tap } from './harness.js';

const blog = useBlog();
const HEIGHT = 667;

for (const scene of ['spring', 'material', 'collision', 'sandbox']) {
  test(`the drawer of ${scene} opens with the picture in view, and closes to where the page was`, async () => {
    const body = `<main style="padding:900px 0"><jiggle-demo scene="${scene}" paused></jiggle-demo></main>`;
    const page = await blog.open(body, { ...PHONE, viewport: { width: 375, height: HEIGHT } });
    const figure = await loadedFigure(page);
    await figure.evaluate((element) => element.scrollIntoView({ block: 'end' }));
    const before = await figure.boundingBox();
    await tap(button(figure, 'More settings'));
    await frames(page);
    const canvas = await part(figure, 'canvas').boundingBox();
    const drawer = await part(figure, 'drawer').boundingBox();
    assert.ok(canvas.y > -1, `the picture starts at ${canvas.y}`);
    assert.ok(drawer.y >= canvas.y + canvas.height && drawer.y + drawer.height < HEIGHT + 1);

    await button(figure, 'More settings').evaluate((more) => more.click());
    const after = await figure.boundingBox();
    assertNear(after.y, before.y, 1);
    assert.equal(after.height, before.height);
  });
}

test('where the drawer has room nothing moves, and its sliders work', async () => {
  const { page, figure } = await blog.figure('scene="spring" paused', PHONE);
  const more = button(figure, 'More settings');
  const before = await more.boundingBox();
  await tap(more);
  assert.deepEqual(await more.boundingBox(), before);
  await figure.getByRole('slider', { name: 'Mass' }).focus();
  await page.keyboard.press('End');
  assert.ok((await get(figure, 'mass')) > 1);
});
