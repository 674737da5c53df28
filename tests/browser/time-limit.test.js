// A wait that never ends fails, and says where it stood.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBlog } from './element.js';
import { frames } from './harness.js';
import { eventually, limited } from './time-limit.js';

const blog = useBlog();
const never = () => new Promise(() => {});

test('a script that never returns is named, with the line that called it', async () => {
  const page = limited(await blog.open('<p>Text', { head: '' }), 300);
  for (const wait of [() => page.evaluate(never), () => page.locator('p').evaluate(never)]) {
    await assert.rejects(wait, ({ message, stack }) => {
      assert.match(message, /^waited 0.3 s for evaluate\(\(\) => new Promise.*\/a\/b\//);
      assert.match(stack.split('\n')[1], /time-limit\.test\.js:\d+/);
      return true;
    });
  }
});

test('a page that gets no frames fails its wait for them', async () => {
  const init = () => Object.assign(window, { requestAnimationFrame() {} });
  const page = limited(await blog.open('', { head: '', init }), 300);
  await assert.rejects(frames(page), /requestAnimationFrame.*(gets no frames|does not answer)/);
});

test('asking again and again has the same limit', async () => {
  await assert.rejects(
    eventually(() => 1 > 2, 10),
    /waited 0.01 s for \(\) => 1 > 2/,
  );
});
