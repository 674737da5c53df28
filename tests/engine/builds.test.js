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
for (const chunk of Object.values(SCENES))
  scenes.push(await link(host, (await chunk(true)).default));
const small = new Engine(host, scenes, true);

/** The small build has no solids, and so sits out a script that `needsWhole`. */
async function assertBuildsAgree(script, needsWhole = false) {
  const natively = Promise.all(
    ['native', 'native-scalar'].map((build) => playNatively(build, script)),
  );
  const hashes = playInEngine(simd, script);
  assert.deepEqual(playInEngine(scalar, script), hashes, 'scalar wasm differs from SIMD wasm');
  if (!needsWhole)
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

/** Time alone changes a hash, so each kind of line is held against the same run without it. */
function assertEachMatters(script, hashes, verbs) {
  for (const verb of verbs) {
    const without = script.filter(([first]) => first !== verb);
    assert.notDeepEqual(playInEngine(simd, without), hashes, `${verb} did nothing`);
  }
}

const watched = (times, ...readings) =>
  Array(times)
    .fill([['step', 15], ['hash'], ...readings])
    .flat();

test('surfaces and one-way shelves act alike', async () => {
  const script = [
    ['world'],
    ['shelf', -3, 1, 3, 1.1, 0.9, 0],
    ['jelly', -1, 0, 0.6, 4],
    ['body', 'friction', 0.05],
    ['body', 'gravityScale', 0.7],
    ['push', 0, 3, 20, 0.5],
    ['disc', -2, 3, 1, 0.1],
    ...watched(16),
  ];
  assertEachMatters(script, await assertBuildsAgree(script), ['shelf', 'body']);
});

test('a heap of solids, jellies and discs falls, is dragged and is cut alike', async () => {
  const heap = Array.from({ length: 40 }, (_, i) => {
    const [x, y] = [(i % 8) * 0.52 - 2 + i / 300, 0.1 + 0.6 * Math.floor(i / 8)];
    return [
      [['box', x, y, x + 0.45, y + 0.3]],
      [
        ['wheel', x + 0.2, y + 0.2, 0.2, i % 2 ? 0.1 : 0],
        ['body', 'restitution', 0.6],
      ],
      [
        ['dart', x, y, x + 0.45, y + 0.5, x + 0.3, y + 0.1],
        ['body', 'friction', 0.9],
      ],
      [
        ['jelly', x, y, 0.4, 3],
        ['body', 'restitution', 0.3],
      ],
      [['disc', x + 0.2, y + 0.2, 2, 0.15]],
    ][i % 5];
  });
  const script = [
    ['world'],
    ['shelf', -1, 1.2, 0.5, 1.25, 0.1, 0.2],
    ['box', -3.5, 0, -2.5, 0.5],
    ...heap.flat(),
    ...watched(8, ['hits']),
    ['grab', -3.2, 0.3],
    ['drag', 0, 3],
    ...watched(6, ['hits']),
    ['release'],
    ['cut', -5, 0.15, 5, 0.2],
    ...watched(16, ['hits'], ['awake']),
  ];
  assertEachMatters(script, await assertBuildsAgree(script, true), [
    'shelf',
    'body',
    'drag',
    'cut',
  ]);
});

test('joints and anchors hold, drive and break alike', async () => {
  const planks = Array.from({ length: 8 }, (_, i) => [
    ['box', i / 2 - 2, 1, i / 2 - 1.5, 1.1],
    ['hinge', i, i - 1, i / 2 - 2, 1.05],
  ]);
  const script = [
    ['world'],
    ...planks.flat(),
    ['hinge', 7, -1, 2, 1.05],
    ['box', -1.8, 1.45, -0.8, 1.6],
    ['wheel', -1.7, 1.3, 0.15, 0],
    ['hinge', 9, 8, -1.7, 1.3],
    ['joint', 'speed', -5],
    ['joint', 'effort', 2],
    ['wheel', -0.9, 1.3, 0.15, 0],
    ['slider', 10, 8, -0.9, 1.3, 0.1, 1],
    ['joint', 'stiffness', 400],
    ['joint', 'damping', 5],
    ['joint', 'max', 0.05],
    ['jelly', -1.5, 1.62, 0.4, 4],
    ['hinge', 11, 8, -1.3, 1.65],
    ['box', 2.5, 2, 3.2, 2.3],
    ['hang', 12, 2.5, 2.3, 2, 3.5, 300],
    ['hinge', 12, -1, 3.2, 2],
    ['joint', 'strength', 100],
    ...watched(8),
    ['push', 12, 0, -40, 1],
    ...watched(16),
  ];
  const hashes = await assertBuildsAgree(script, true);
  assertEachMatters(script, hashes, ['joint', 'hang', 'push']);
});

test('liquids flow round things, and are stirred, poured, drained and melted into alike', async () => {
  const script = [
    ['world'],
    ['jelly', -1, 0, 0.6, 4],
    ['box', -2, 0.2, -1.4, 0.5],
    ['disc', 0.5, 0.2, 0, 0.15],
    ['shelf', 1, 0, 1.1, 0.3, 0.3, 0],
    ['liquid', -4, 0, -2.5, 1.5, 0.1, 20, 0, 0],
    ['liquid', 2, 0.5, 3, 1.2, 0.07, 8, 0.02, 0.05],
    ...watched(3),
    ['grab', -3.5, 0.2],
    ['drag', -3, 0.3],
    ['drop', 0, 2, 1, -3],
    ...watched(2),
    ['release'],
    ['melt', 0],
    ['drain', 3, 0, 4, 4],
    ...watched(4, ['awake']),
  ];
  assertEachMatters(script, await assertBuildsAgree(script, true), [
    'drag',
    'drop',
    'melt',
    'drain',
  ]);
});

test('clay is dented, and a jelly torn, alike', async () => {
  const script = [
    ['world'],
    ['jelly', -3, 1, 1, 6],
    ['body', 'yieldStrain', 0.05],
    ['push', 0, 0, -80, 3],
    ['jelly', 1, 1, 1, 8],
    ['body', 'tearStrain', 0.15],
    ['push', 1, 10, -100, 30],
    ...watched(8),
  ];
  const hashes = await assertBuildsAgree(script, true);
  for (const name of ['yieldStrain', 'tearStrain']) {
    const without = script.filter((line) => line[1] !== name);
    assert.notDeepEqual(playInEngine(simd, without), hashes, `${name} did nothing`);
  }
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
