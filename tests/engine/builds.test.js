// Native and wasm, vector and scalar: all five builds give the same bits.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'jiggle';
import { SCENES } from '#wasm/scenes';
import { Engine } from '../../web/engine/engine.js';
import { instantiate } from '../../web/engine/host.js';
import { link } from '../../web/engine/link.js';
import { withModule } from '../../web/engine/module.js';
import { handled, leftAlone, playInEngine, playNatively } from './replay.js';

const [simd, scalar] = [await load(), await load({ simd: false })];
const host = await withModule('small', instantiate);
const scenes = [];
for (const chunk of Object.values(SCENES)) scenes.push(...(await link(host, await chunk(true))));
const small = new Engine(host, scenes, true);

async function assertBuildsAgree(script) {
  const natively = Promise.all(
    ['native', 'native-scalar'].map((build) => playNatively(build, script)),
  );
  const hashes = playInEngine(simd, script);
  assert.deepEqual(playInEngine(scalar, script), hashes, 'scalar wasm differs from SIMD wasm');
  assert.deepEqual(playInEngine(small, script), hashes, 'small wasm differs from SIMD wasm');
  const [native, nativeScalar] = await natively;
  assert.deepEqual(native, hashes, 'native differs from wasm');
  assert.deepEqual(nativeScalar, hashes, 'scalar native differs from wasm');
  return hashes;
}

test('the two engines run different modules', () => {
  assert.deepEqual([simd.simd, scalar.simd], [true, false]);
});

test('islands fall asleep and wake in the same ticks', async () => {
  const watch = Array(600)
    .fill([['step', 1], ['awake'], ['hash']])
    .flat();
  const lines = await assertBuildsAgree([
    ['world'],
    ['set', 'damping', 2],
    ['jelly', 0, 0, 0.6, 5],
    ['jelly', 0.1, 0.7, 0.4, 4],
    ['jelly', 3, 0.2, 0.5, 3],
    ['disc', -3, 0.5, 0, 0.1],
    ...watch,
    ['disc', -1, 0.4, 5, 0.1],
    ...watch,
  ]);
  const awakeAfter = (tick) => Number(lines[2 * tick - 2]);
  assert.deepEqual([1, 600, 620, 1200].map(awakeAfter), [51, 0, 42, 0]);
});

for (const { name } of simd.scenes) {
  test(`${name} has one hash after 600 ticks`, async () => {
    assert.equal((await assertBuildsAgree(leftAlone(name))).length, 1);
  });

  test(`${name} keeps one hash while it is dragged and its controls are tried`, async () => {
    const script = handled(simd, name);
    const hashes = await assertBuildsAgree(script);
    // Time alone changes a hash, so each kind of handling is held against the same run without it.
    for (const verbs of [['drag'], ['act'], ['set', 'choose']]) {
      const without = script.filter(([verb]) => !verbs.includes(verb));
      const nothingToHold = name === 'clock' && verbs.includes('drag');
      if (nothingToHold || without.length === script.length) continue;
      assert.notDeepEqual(playInEngine(simd, without), hashes, `${verbs} did nothing`);
    }
  });
}
