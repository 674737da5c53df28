import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playRun, tryDamaged } from './worlds.js';

test('runs of add, cut, remove, step, save and restore keep a world sound', () => {
  for (let seed = 0; seed < 60; seed++) playRun(seed);
});

test('a damaged file is refused clearly, or opens as a sound world', () => {
  const texts = [1, 2, 3, 4, 5].map((seed) => playRun(seed, 16));
  let opened = 0;
  for (let seed = 0; seed < 1000; seed++) opened += tryDamaged(texts[seed % texts.length], seed);
  assert.ok(opened > 50 && opened < 900, `${opened} opened`);
});
