// What the element takes from the engine beyond its public API.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  copyWorld,
  describeScene,
  drawWorld,
  KINDS,
  restoreWorld,
  STYLE,
  worldBytes,
} from '../../web/engine/figure.js';
import { load } from '../../web/engine/index.js';
import { assertRefused } from './support.js';

const engine = await load();

test('the kinds and styles are those of marks.h', () => {
  const header = readFileSync(new URL('../../core/figure/marks.h', import.meta.url), 'utf8');
  const kinds = [...header.matchAll(/^ {2}JG_MARK_(\w+),/gm)];
  const styles = [...header.matchAll(/^ {2}JG_(\w+) = 1 << (\d+),/gm)];
  assert.deepEqual(
    KINDS,
    kinds.map(([, name]) => name.toLowerCase()),
  );
  assert.deepEqual(STYLE, Object.fromEntries(styles.map(([, name, bit]) => [name, 1 << bit])));
});

test('an unknown scene has no tables', () => {
  assertRefused(() => describeScene(engine, 'jely'), RangeError, /"jely"/, /jelly/);
});

for (const { name } of engine.scenes) {
  test(`${name} draws within its panels and plots, and a copy rewinds it`, () => {
    const { panels, plots } = describeScene(engine, name);
    const world = engine.scene(name);
    world.step(5);
    const saved = copyWorld(world);
    assert.equal(worldBytes(saved), worldBytes(world));
    assert.ok(worldBytes(world) > world.positions.byteLength);

    const { view, stopped, marks } = drawWorld(world, 0.5);
    assert.ok(view[0] < view[2] && view[1] < view[3]);
    assert.ok(stopped.length >= (panels.length || 1));
    assert.ok(marks.length > 0);
    for (const { kind, panel, numbers } of marks) {
      assert.ok(KINDS.includes(kind));
      assert.ok(panel >= 0 && panel < (kind === 'series' ? plots : stopped).length, kind);
      assert.ok(kind === 'series' || numbers.every(Number.isFinite), kind);
    }

    world.step(5);
    const future = world.hash();
    restoreWorld(world, saved);
    assert.deepEqual([world.hash(), world.positions], [saved.hash(), saved.positions]);
    saved.free();
    world.step(5);
    assert.equal(world.hash(), future);
    world.free();
  });
}
