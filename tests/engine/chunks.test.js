import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DownloadError, importChunk } from '../../web/engine/chunks.js';

// Node imports no http: address, but a data: one with a comment at its end takes a query.
test('a chunk whose failure the browser remembers is asked for under another address', async () => {
  const address = 'data:text/javascript,export{m%20as%20default};let%20m=import.meta.url//';
  const remembered = () =>
    Promise.reject(new TypeError(`Failed to fetch dynamically imported module: ${address}`));
  await assert.rejects(importChunk(remembered), DownloadError);
  const module = await importChunk(remembered);
  assert.match(module.default, /\?retry=1$/);
  assert.equal(await importChunk(remembered), module);
});
