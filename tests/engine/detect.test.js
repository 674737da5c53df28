import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, assertRefused, engine, worldFor } from './support.js';

const TRIANGLE = [
  [0, 0],
  [4, 0],
  [0, 3],
];
const DISC = { circle: [0, 0, 1] };

test('collide gives a depth and a normal, for shapes of any kinds', () => {
  assert.deepEqual(engine.collide({ box: [0, 0, 10, 10] }, { box: [1, 4, 3, 6] }), {
    depth: 3,
    normal: [-1, 0],
  });
  assert.deepEqual(engine.collide(DISC, { circle: [0, 2, 1.5] }), { depth: 0.5, normal: [0, 1] });
  for (const polygon of [TRIANGLE, TRIANGLE.toReversed(), [...TRIANGLE, TRIANGLE[0]]]) {
    const { depth, normal } = engine.collide({ polygon }, { circle: [4, 3, 3] });
    assertNear([depth, ...normal], [0.6, 0.6, 0.8]);
    assertNear(engine.collide({ circle: [4, 3, 3] }, { polygon }).normal, [-0.6, -0.8]);
    assertNear(engine.collide({ polygon }, { polygon }).depth, 2.4);
  }
});

test('collide gives null for shapes that are apart or touch', () => {
  assert.equal(engine.collide({ polygon: TRIANGLE }, { circle: [4, 3, 2] }), null);
  assert.equal(engine.collide({ box: [0, 0, 4, 4] }, { box: [4, 0, 8, 4] }), null);
});

test('collide says which shape is wrong, and how', () => {
  const bad = [
    [undefined, TypeError, /must be an object/],
    [{}, TypeError, /circle, box or polygon/],
    [{ sphere: [0, 0, 1] }, TypeError, /circle, box or polygon/],
    [{ ...DISC, box: [0, 0, 1, 1] }, TypeError, /one key/],
    [{ circle: [0, 0] }, TypeError, /\[x, y, radius\]/],
    [{ circle: [0, '0', 1] }, TypeError, /y must be a number/],
    [{ circle: [Number.NaN, 0, 1] }, RangeError, /x must be .* not NaN/],
    [{ circle: [0, 0, -1] }, RangeError, /negative radius/],
    [{ box: [1, 0, 0, 1] }, RangeError, /inside out: xmin is above xmax/],
    [{ box: [0, 1, 1, 0] }, RangeError, /inside out: ymin is above ymax/],
    [{ box: [0, 0, 1e39, 1] }, RangeError, /xmax/],
  ];
  for (const [shape, Type, pattern] of bad) {
    assertRefused(() => engine.collide(shape, DISC), Type, /^(shape )?a\b/, pattern);
    assertRefused(() => engine.collide(DISC, shape), Type, /^(shape )?b\b/, pattern);
  }
});

const regular = (length) =>
  Array.from({ length }, (_, i) => [Math.cos, Math.sin].map((f) => f((2 * Math.PI * i) / length)));

test('a bad polygon is refused alike as a shape and as an obstacle', (t) => {
  const world = worldFor(t);
  const before = world.hash();
  const bad = [
    [
      [
        [0, 0],
        [2, 2],
        [2, 0],
        [0, 3],
      ],
      RangeError,
      /self-crossing/,
    ],
    [
      [
        [0, 0],
        [1, 1],
        [2, 2],
      ],
      RangeError,
      /zero area/,
    ],
    [[], RangeError, /at least 3 vertices/],
    [
      [
        [0, 0],
        [1, 0],
        [0, Number.POSITIVE_INFINITY],
      ],
      RangeError,
      /not Infinity/,
    ],
    [[0, 0, 1, 0, 0, 1], TypeError, /\[0\] must be \[x, y\]/],
    ['square', TypeError, /\[\[x, y\], \.\.\.\]/],
    [regular(1025), RangeError, /1025 is past the limit of 1024/],
    [Array(1e6).fill([0, 0]), RangeError, /1000000 is past the limit of 1024/],
  ];
  for (const [polygon, Type, pattern] of bad) {
    assertRefused(() => engine.collide({ polygon }, DISC), Type, /polygon|shape a/, pattern);
    assertRefused(() => world.addPolygon(polygon), Type, /polygon/, pattern);
  }
  assert.equal(world.hash(), before);
  assertNear(engine.collide({ polygon: regular(1024) }, { polygon: regular(1024) }).depth, 2, 1e-4);
});

test('a concave polygon is refused as a shape, but makes an obstacle', (t) => {
  const polygon = [
    [0, 0],
    [4, 0],
    [1, 1],
    [0, 4],
  ];
  assertRefused(() => engine.collide({ polygon }, DISC), RangeError, /concave/);
  assert.equal(worldFor(t).addPolygon(polygon).kind, 'obstacle');
});

test('pairs lists each overlap once', () => {
  assert.deepEqual(engine.pairs(new Float32Array()), new Uint32Array());
  assert.deepEqual(engine.pairs([-1, 5, 2, 50, 50, 1, 2, 5, 2]), Uint32Array.of(0, 2));
  const heap = Float32Array.from({ length: 300 }, () => 1);
  const pairs = engine.pairs(heap);
  engine.pairs(heap.subarray(3, 9));
  const keys = Array.from({ length: pairs.length / 2 }, (_, i) => [pairs[2 * i], pairs[2 * i + 1]]);
  assert.equal(keys.length, 4950);
  assert.equal(new Set(keys.filter(([i, j]) => i < j).map(String)).size, 4950);
});

test('pairs refuses bad circles, and an answer that cannot fit', () => {
  const bad = [
    [undefined, TypeError, /circles must be a Float32Array/],
    [[0, 0, '1'], TypeError, /circles must be a number/],
    [new BigInt64Array(3), TypeError, /circles must be a number/],
    [new Float32Array(4), RangeError, /length 4 is no multiple of 3/],
    [[0, 0, 1, 0, 0, -1], RangeError, /circle 1 has a negative radius/],
    [[0, Number.NaN, 1], RangeError, /circle 0 y/],
    [[1e39, 0, 1], RangeError, /circle 0 x/],
    [new Float32Array(300_000).fill(1), RangeError, /too many pairs.* limit of 10000000/],
    [new Float32Array(3 * 4_000_001), RangeError, /too many circles.* limit of 4000000/],
  ];
  for (const [circles, Type, pattern] of bad) {
    assertRefused(() => engine.pairs(circles), Type, pattern);
  }
});
