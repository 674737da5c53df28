// node run.js [chromium] [firefox] [webkit]
// Every scene, in each browser, against the native build's hashes; and the article's links.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { load } from 'jiggle';
import { describeScene } from '../../web/engine/figure.js';
import { serve } from '../browser/harness.js';
import { handled, leftAlone, playInEngine, playNatively } from '../engine/replay.js';
import { CHECKS } from './reading.js';
import { BROWSERS } from './visit.js';

const PATIENCE = 15 * 60_000;

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BROWSERS);
for (const name of names) {
  assert.ok(Object.hasOwn(BROWSERS, name), `${name} is none of ${Object.keys(BROWSERS)}`);
}

const engine = await load();
const scripts = {};
const native = {};
for (const { name } of engine.scenes) {
  const firstSecond = [['scene', name], ['step', 60], ['hash']];
  scripts[name] = [...firstSecond, ...leftAlone(name), ...handled(engine, name)];
  native[name] = await playNatively('native', scripts[name]);
}

/** The page posts its result, so that a browser need only be given an address. */
const pageFor = (inbox) => `<!doctype html><body><script type="module">
  const post = (result) => fetch('${inbox}', { method: 'POST', mode: 'no-cors', body: JSON.stringify(result) });
  const fail = (error) => post({ error: error + '\\n' + error?.stack });
  addEventListener('error', (event) => fail(event.error ?? event.message));
  addEventListener('unhandledrejection', (event) => fail(event.reason));
  import('/page.js').then((page) => page.run()).then(post);
</script>`;

async function resultFrom(open, t) {
  const inbox = createServer().listen(0, '127.0.0.1');
  await once(inbox, 'listening');
  const routes = {
    '/check.html': pageFor(`http://127.0.0.1:${inbox.address().port}/`),
    '/page.js': readFileSync(new URL('page.js', import.meta.url)),
    '/reading.js': readFileSync(new URL('reading.js', import.meta.url)),
    '/scripts.js': `export ${playInEngine}\nexport const scripts = ${JSON.stringify(scripts)};`,
  };
  const server = await serve({ routes });
  t.after(() => {
    inbox.close().closeAllConnections();
    return server.close();
  });
  const posted = once(inbox, 'request');
  t.after(await open(`${server.url}/check.html`));
  const [request, response] = await posted;
  const result = await json(request);
  response.end();
  return result;
}

for (const browser of names) {
  test(browser, { timeout: PATIENCE }, async (t) => {
    const { error, agent, simd, scenes, reading } = await resultFrom(BROWSERS[browser], t);
    assert.ifError(error);
    t.diagnostic(agent);
    assert.ok(simd, 'the SIMD module runs');
    for (const name of Object.keys(CHECKS)) {
      await t.test(name, () => assert.equal(reading[name], ''));
    }
    for (const [name, hashes] of Object.entries(native)) {
      await t.test(name, () => {
        const { simd, scalar, figure } = scenes[name];
        assert.deepEqual({ simd, scalar }, { simd: hashes, scalar: hashes });
        assert.deepEqual([figure.hash, figure.message], [hashes[0], '']);
        assert.equal(figure.moved, !describeScene(engine, name).still);
        assert.ok(figure.colours > 20, `its canvas has only ${figure.colours} colours`);
      });
    }
  });
}
