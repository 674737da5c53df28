// The browser, as the tests start it, can be relied on.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBlog } from './element.js';

const blog = useBlog();

test('a page that a script scrolls gets its frames while every worker thread is busy', async () => {
  const slowToPaint = '<p style="text-shadow: 0 0 9px; box-shadow: 0 0 30px; border-radius: 20px">';
  const page = await blog.open(`${slowToPaint}${'word '.repeat(150)}`.repeat(2000), { head: '' });
  const reached = await page.evaluate(async () => {
    let seed = 1;
    function random() {
      seed = (seed * 16807) % (2 ** 31 - 1);
      return seed & 255;
    }
    const noise = Uint8ClampedArray.from({ length: 4 * 500 * 500 }, random);
    const canvas = new OffscreenCanvas(500, 500);
    canvas.getContext('2d').putImageData(new ImageData(noise, 500), 0, 0);
    const picture = await canvas.convertToBlob();
    for (let jump = 1; jump <= 150; jump++) {
      scrollTo(0, 640 * jump);
      for (let i = 0; i < 8; i++) createImageBitmap(picture).then((bitmap) => bitmap.close());
      await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve, jump % 20));
    }
    return scrollY;
  });
  assert.equal(reached, 640 * 150);
});
