// What the tests of saved worlds share.
import { readFileSync } from 'node:fs';
import { engine } from './support.js';

// Files that releases have written. They must open for ever, so add to them and never edit one.
export const FOLDER = new URL('saved/', import.meta.url);
export const fixture = (name) => readFileSync(new URL(name, FOLDER), 'utf8');

export function restored(t, text) {
  const world = engine.restore(text);
  t.after(() => world.free());
  return world;
}

export const largest = (numbers) =>
  numbers.reduce((most, each) => Math.max(most, Math.abs(each)), 0);

// biome-ignore format: one shape
export const block = (x0, y0, x1, y1) => [[x0, y0], [x1, y0], [x1, y1], [x0, y1]];
