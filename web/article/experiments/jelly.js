/** The reader's whole jelly. Its listing does all the physics; this only draws its points. */
import { clamp } from '../../demo/paint/pen.js';
import { STYLE } from '../../engine/figure.js';
import { mark, times } from './marks.js';

/** @typedef {[x: number, y: number]} Point */

const TICK = 1 / 60;
/** A listing that cannot keep up runs slowly, and does not fall ever further behind. */
const MOST_TICKS = 2;
/** In metres. */
const [REACH, WALL, TOP] = [0.25, 1.2, 1.75];

/** @param {Point[]} triangle */
const signedArea = ([a, b, c]) =>
  ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;

/**
 * Every n × n points are one jelly. Gives the indices of their outlines and of their cells.
 * @param {number} n
 * @param {number} count
 */
function meshOf(n, count) {
  const firsts = times(Math.floor(count / (n * n)), (i) => i * n * n);
  const corners = [0, n - 1, n * n - 1, n * (n - 1)];
  const ring = [1, n, -1, -n].flatMap((stride, side) =>
    times(n - 1, (i) => corners[side] + i * stride),
  );
  const lowerLefts = times(n * (n - 1), (i) => i).filter((i) => i % n < n - 1);
  return {
    outlines: firsts.map((first) => ring.map((i) => first + i)),
    cells: firsts.flatMap((first) =>
      lowerLefts.map((i) => [0, 1, n + 1, n].map((corner) => first + i + corner)),
    ),
  };
}

/** @type {import('./types.js').Experiment} */
export default {
  scene: { name: 'jelly', view: [-1.26, -0.06, 1.26, TOP], panels: [] },
  needs: ['N', 'points', 'tick'],
  holdable: true,
  readouts: [
    { name: 'area', unit: '%', decimals: 0, quantity: 'area' },
    { name: 'inverted', unit: '', decimals: 0, quantity: 'error' },
  ],
  strings: {
    description: [
      'The listing’s jelly drops to the floor and wobbles. It can be picked up and thrown. Triangles that turn inside out are filled in red.',
      '这段代码做出的果冻落到地上，抖个不停，可以抓起来扔。翻了面的三角形会被涂红。',
    ],
    inverted: ['Inside out', '翻面的三角形'],
    badPoints: [
      'points must be an array of N × N points for each jelly, with N at least 2.',
      'points 要是一个数组，每块果冻占 N × N 个点，N 至少为 2。',
    ],
    manyPoints: ['The figure draws at most {0} points.', '这幅图最多画 {0} 个点。'],
    blewUp: [
      'It blew up: a point’s x or y is no longer a finite number.',
      '炸了：有个点的 x 或 y 不再是有限的数。',
    ],
  },

  async start(ask) {
    const n = await ask('makeJelly');
    let points = await ask('tickJelly', 0);
    let mesh = meshOf(n, points.length);
    const triangles = () =>
      mesh.cells.flatMap(([a, b, c, d]) => [
        [points[a], points[b], points[c]],
        [points[a], points[c], points[d]],
      ]);
    const area = () => triangles().reduce((sum, triangle) => sum + signedArea(triangle), 0);
    const inverted = () => triangles().filter((triangle) => signedArea(triangle) < 0);
    const areaAtFirst = area();
    /** @type {{ holds: number, x: number, y: number } | undefined} */
    let hand;
    let bank = 0;

    return {
      async advance(seconds) {
        const ticks = Math.floor((bank + seconds) / TICK + 1e-6);
        bank += seconds - ticks * TICK;
        if (ticks < 1) return;
        const before = points.length;
        points = await ask('tickJelly', Math.min(ticks, MOST_TICKS), hand);
        if (points.length !== before) [mesh, hand] = [meshOf(n, points.length), undefined];
      },
      readings: () => [(100 * area()) / areaAtFirst, inverted().length],
      marks() {
        const edges = mesh.cells.flatMap(([a, b, , d]) =>
          [b, d].flatMap((end) => [...points[a], ...points[end], 0]),
        );
        const bodies = mesh.outlines.map((ring) => ring.flatMap((i) => points[i]));
        const folds = inverted().flatMap((triangle) => [...triangle.flat(), 0]);
        const dots = points.flatMap((point) => [...point, 0.008]);
        const corners = mesh.outlines.flatMap((ring) =>
          [3, 2, 1, 0].flatMap((corner) => points[ring[corner * (n - 1)]]),
        );
        return [
          mark('handles', null, corners, STYLE.HIDDEN),
          mark('walls', null, [-WALL, 0, WALL, 9]),
          ...bodies.map((outline, i) =>
            mark('jelly', i % 2 ? 'jelly-2' : 'jelly', outline, STYLE.BLOCK),
          ),
          mark('triangles', 'error', folds, STYLE.BOLD),
          mark('segments', null, edges, STYLE.FAINT),
          mark('discs', null, dots, STYLE.FAINT),
          mark('path', null, hand ? [...points[hand.holds], hand.x, hand.y] : [], STYLE.DASHED),
        ];
      },
      grab(x, y) {
        const distances = points.map(([u, v]) => Math.hypot(u - x, v - y));
        const least = Math.min(...distances);
        hand = least < REACH ? { holds: distances.indexOf(least), x, y } : undefined;
        return !!hand;
      },
      drag(x, y) {
        if (hand) hand = { ...hand, x: clamp(x, -WALL, WALL), y: clamp(y, 0, TOP) };
      },
      release() {
        hand = undefined;
      },
    };
  },
};
