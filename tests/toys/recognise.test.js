import assert from 'node:assert/strict';
import { test } from 'node:test';
import { distance, lowest } from '../../web/demo/pictures/polygons.js';
import { recognise } from '../../web/toys/sandbox/recognise.js';
import { arc, box, fingerCircle, fingerPolygon, seeded, shakyBlob } from './strokes.js';

const SEEDS = 20;
/** What the strokes of all the seeds become. */
const resultsOf = (strokeOf) =>
  Array.from({ length: SEEDS }, (_, seed) => recognise(strokeOf(seeded(seed))));

test("a finger's circle of any size is a true circle, where it was drawn", () => {
  for (const radius of [0.15, 0.25, 0.5, 1.5]) {
    for (const { circle } of resultsOf((random) => fingerCircle(random, 1, 2, radius))) {
      assert.ok(distance(circle.centre, [1, 2]) < 0.15 * radius);
      assert.ok(Math.abs(circle.radius / radius - 1) < 0.1);
    }
  }
  assert.ok(Math.abs(recognise(arc(0, 0, 0.3, 2.2)).circle.radius - 0.3) < 0.02, 'twice round');
});

test("nine in ten of a finger's polygons get their corners, and none is taken for a circle", () => {
  const ell = [
    [0, 0],
    [1.5, 0],
    [1.5, 0.5],
    [0.5, 0.5],
    [0.5, 1.5],
    [0, 1.5],
  ];
  const wedge = [
    [0, 0],
    [2, 0],
    [2, 0.7],
  ];
  for (const corners of [box(0, 0, 0.6, 0.6), box(0, 0, 1.6, 0.5), box(0, 0, 3, 1), wedge, ell]) {
    const results = resultsOf((random) => fingerPolygon(random, corners));
    const isNear = (point) => lowest(corners, (corner) => distance(corner, point), 0.25);
    const right = results.filter(
      ({ outline }) => outline?.length === corners.length && outline.every(isNear),
    );
    assert.ok(right.length >= 0.9 * SEEDS, `${right.length} of ${corners}`);
    assert.ok(results.every(({ circle }) => !circle));
  }
});

test('a line that is nearly level is a level plank, and a slanting one keeps its slope', () => {
  for (const [rise, slope] of [
    [0.1, 0],
    [1, 0.5],
  ]) {
    const [a, b] = recognise([
      [0, 0],
      [1, rise / 2 + 0.03],
      [2, rise],
    ]).outline;
    assert.ok(Math.abs((b[1] - a[1]) / (b[0] - a[0]) - slope) < 0.01);
  }
});

test('an egg, a blob and a bowl stay as they were drawn', () => {
  for (const strokeOf of [
    (random) => fingerCircle(random, 0, 0, 0.4).map(([x, y]) => [2.2 * x, y]),
    (random) => shakyBlob(random, 0, 0, 0.6),
    (random) => arc(0, 0, 0.4 + random(), 0.5),
  ]) {
    const kept = resultsOf(strokeOf).filter((meant) => !Object.values(meant).some(Boolean));
    assert.ok(kept.length >= 0.9 * SEEDS, `${kept.length} of ${strokeOf}`);
  }
});
