/** The reader's integrator on a spring, beside the exact motion. */
import { STYLE } from '../../engine/figure.js';
import { mark, times } from './marks.js';
import { OMEGA } from './probes.js';

const { DASHED, FAINT, LEFT, RIGHT, ABOVE, FILLED } = STYLE;
const SECONDS = 8;
/** The picture's units for each metre, and how many metres from rest it has room for. */
const [SCALE, ROOM] = [0.55, 2.35];
/** Where the plot of position against time starts and ends. */
const [START, END] = [1.6, 4.3];

/** @typedef {{ t: number, x: number, v: number }} State */

/** @type {(t: number) => State} */
const exactAt = (t) => ({ t, x: Math.cos(OMEGA * t), v: -OMEGA * Math.sin(OMEGA * t) });
/** @param {State} state */
const inPortrait = ({ x, v }) => [SCALE * x, (SCALE * v) / OMEGA];
/** @param {State} state */
const inPlot = ({ t, x }) => [START + ((END - START) * t) / SECONDS, SCALE * x];

const EXACT = times(161, (i) => exactAt((SECONDS * i) / 160));
const BACKGROUND = [
  mark('path', null, [-1.2, 0, 1.2, 0], FAINT),
  mark('path', null, [0, -1.2, 0, 1.2], FAINT),
  mark('path', null, [START, 0, END, 0], FAINT),
  mark('path', null, [START, -1.2, START, 1.2], FAINT),
  mark('rings', 'exact', [0, 0, SCALE], DASHED),
  mark('path', 'exact', EXACT.flatMap(inPlot), DASHED),
];
const LABELS = [
  mark('label', 'position', [1.25, 0], RIGHT | ABOVE, 'x'),
  mark('label', 'velocity', [0.07, 1.2], LEFT, 'v'),
  mark('label', 'position', [START + 0.07, 1.2], LEFT, 'x'),
  mark('label', 'time', [END + 0.03, 0], LEFT, 't'),
];

/** @type {import('./types.js').Experiment} */
export default {
  scene: { name: 'step', view: [-1.4, -1.45, 4.55, 1.45], panels: [] },
  needs: ['step'],
  slider: {
    name: 'dt',
    initial: 0.05,
    min: 0.01,
    max: 0.8,
    step: 0.01,
    unit: 's',
    quantity: 'time',
  },
  readouts: [
    { name: 'energy', unit: '%', decimals: 1, quantity: 'energy' },
    { name: 'order', unit: '', decimals: 1, quantity: 'error' },
    { name: 'calls', unit: '', decimals: 0, quantity: 'acceleration' },
  ],
  strings: {
    description: [
      'A phase portrait and a plot of position against time show a mass on a spring, moved by the listing’s step. The exact motion is dashed. Euler’s step spirals away from it.',
      '相图和位置随时间变化的曲线，画的是按这段代码迈步的弹簧振子，虚线是精确解。欧拉法会越转越远。',
    ],
    energy: ['Energy after 8 s', '8 秒后的能量'],
    order: ['Measured order', '实测阶数'],
    calls: ['Calls of accel', 'accel 调用次数'],
    badStep: ['step must return two numbers, as in [x, v].', 'step 要返回两个数，形如 [x, v]。'],
  },

  async start(ask, dt) {
    const { xs, vs, calls } = await ask('swing', dt, SECONDS);
    const order = await ask('order');
    const all = xs.map((x, i) => ({ t: i * dt, x, v: vs[i] }));
    const radii = all.map(({ x, v }) => Math.hypot(x, v / OMEGA));
    const leaves = radii.findIndex((radius) => !(radius < ROOM));
    const shown = leaves < 0 ? all : all.slice(0, leaves);
    const energy = 100 * radii[radii.length - 1] ** 2;
    const places = [inPortrait, inPlot];
    const paths = places.map((place) => mark('path', 'position', shown.flatMap(place)));
    let time = 0;
    return {
      advance(seconds) {
        time = (time + seconds) % (shown.length * dt);
      },
      readings: () => [energy, order, calls],
      marks() {
        const now = shown[Math.min(Math.floor(time / dt), shown.length - 1)];
        const drawn = places.flatMap((place, i) => [
          paths[i],
          mark('rings', 'exact', [...place(exactAt(now.t)), 0.07], FILLED),
          mark('discs', 'position', [...place(now), 0.07]),
        ]);
        return [...BACKGROUND, ...drawn, ...LABELS];
      },
    };
  },
};
