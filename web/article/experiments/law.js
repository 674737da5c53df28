/**
 * The reader's force law: its curve, and a mass that the engine moves by it. The engine cannot
 * wait for a worker, so the law is sampled once into a table.
 */
import { clamp } from '../../demo/paint/pen.js';
import { STYLE } from '../../engine/figure.js';
import { Fault } from './fault.js';
import { mark, times } from './marks.js';

const { DASHED, FAINT, BOLD, HIDDEN, LEFT, RIGHT } = STYLE;
/** The mass hits a stop this many metres from rest, and the table ends at this many m/s. */
const [TRAVEL, FASTEST] = [0.8, 30];
/** Steps on either side of zero. Speeds crowd round it, where friction jumps. */
const [STRETCH_STEPS, SPEED_STEPS] = [160, 40];
const STRETCHES = times(2 * STRETCH_STEPS + 1, (i) => TRAVEL * (i / STRETCH_STEPS - 1));
const SPEEDS = times(2 * SPEED_STEPS + 1, (i) => FASTEST * (i / SPEED_STEPS - 1) ** 3);
const RADIUS = 0.1;
/** In the picture: the spring's fixed end, the curve's axis, and how far the curve may rise. */
const [WALL, AXIS, RISE] = [-1.15, -0.68, 0.38];

/** A list's value between its items. @type {(length: number, place: number, item: (index: number) => number) => number} */
function between(length, place, item) {
  const within = clamp(place || 0, 0, length - 1);
  const low = Math.min(Math.floor(within), length - 2);
  return item(low) + (within - low) * (item(low + 1) - item(low));
}

/** @type {(table: number[][], dx: number, v: number) => number} */
const lookUp = (table, dx, v) =>
  between(SPEEDS.length, SPEED_STEPS * (Math.cbrt(v / FASTEST) + 1), (row) =>
    between(STRETCHES.length, STRETCH_STEPS * (dx / TRAVEL + 1), (column) => table[row][column]),
  );

/** @type {import('./types.js').Experiment} */
export default {
  scene: { name: 'law', view: [-1.25, -1.15, 1.25, 0.27], panels: [] },
  needs: ['force'],
  holdable: true,
  slider: {
    name: 'pull',
    initial: 0.6,
    min: -0.75,
    max: 0.75,
    step: 0.05,
    unit: 'm',
    quantity: 'stretch',
  },
  readouts: [
    { name: 'stretch', unit: 'm', decimals: 2, quantity: 'stretch' },
    { name: 'velocity', unit: 'm/s', decimals: 2, quantity: 'velocity' },
    { name: 'force', unit: 'N', decimals: 1, quantity: 'force' },
  ],
  strings: {
    description: [
      'A mass of 1 kg slides on a spring that obeys the listing’s law. Below it, a dot moves along that law’s curve of force against stretch.',
      '1 千克的物块连在弹簧上滑动，弹力由这段代码决定。下方是力随伸长量变化的曲线，一个圆点沿着它移动。',
    ],
    pull: ['Let go from', '松手的位置'],
    stretch: ['Stretch', '伸长量'],
    newtons: ['{0:1} N', '{0:1} N'],
    badForce: ['force must give a finite number, but {0}.', 'force 要返回有限的数，可是 {0}。'],
    tooFast: [
      'The mass passed {0} m/s: this law feeds it energy, or is too stiff for the step.',
      '物块的速度超过了 {0} m/s：这个力不断给它添能量，或者对这个步长来说太硬了。',
    ],
  },

  async start(ask, pull, loadEngine) {
    const [table, engine] = await Promise.all([ask('forces', STRETCHES, SPEEDS), loadEngine()]);
    const stop = TRAVEL + RADIUS;
    const bounds = /** @type {[number, number, number, number]} */ ([-stop, -1, stop, 1]);
    const world = engine.world({ gravity: 0, solver: 'rk4', substeps: 32, bounds });
    world.addParticle({ x: pull, y: 0, mass: 1, radius: RADIUS });
    world.addForce(({ positions, velocities, forces }) => {
      forces[0] += lookUp(table, positions[0], velocities[0]);
    });

    const atRest = table[SPEED_STEPS];
    const strongest = Math.max(1, ...atRest.map(Math.abs));
    /** @param {number} newtons */
    const height = (newtons) => AXIS + RISE * clamp(newtons / strongest, -1.2, 1.2);
    const curve = STRETCHES.flatMap((dx, i) => [dx, height(atRest[i])]);
    const background = [
      mark('obstacle', null, [WALL, -0.18, WALL, 0.18, -2, 0.18, -2, -0.18]),
      mark('path', null, [-stop, AXIS, stop, AXIS], FAINT),
      mark('path', null, [0, AXIS - RISE, 0, AXIS + RISE], FAINT),
      mark('label', 'stretch', [stop + 0.03, AXIS], LEFT, 'Δx'),
      mark('label', 'force', [-0.05, AXIS + RISE], RIGHT, 'F'),
      mark('label', null, [0.05, AXIS + RISE, strongest], LEFT | FAINT, 'newtons'),
      mark('path', 'force', curve),
    ];
    const readings = () => {
      const [[dx], [v]] = [world.positions, world.velocities];
      return [dx, v, lookUp(table, dx, v)];
    };
    let held = false;

    return {
      advance(seconds) {
        if (!held) world.advance(seconds);
        if (!(Math.abs(world.velocities[0]) < FASTEST) || world.diverged) {
          throw new Fault('tooFast', `${FASTEST}`);
        }
      },
      readings,
      marks() {
        const [dx, , force] = readings();
        const push = 0.5 * clamp(force / strongest, -1, 1);
        return [
          ...background,
          mark('path', 'stretch', [dx, 0, dx, height(force)], DASHED | FAINT),
          mark('coils', 'stiffness', [WALL, 0, dx - RADIUS, 0]),
          mark('discs', 'mass', [dx, 0, RADIUS]),
          mark('handles', 'mass', [dx, 0], HIDDEN),
          mark('arrows', 'force', [dx, 0.17, dx + push, 0.17], BOLD),
          mark('discs', 'force', [dx, height(force), 0.025]),
        ];
      },
      grab(x, y) {
        held = Math.abs(y) < 2 * RADIUS && x < world.positions[0] + 3 * RADIUS;
        return held;
      },
      drag(x) {
        world.setParticle(0, { x: clamp(x, -TRAVEL, TRAVEL), vx: 0 });
      },
      release() {
        held = false;
      },
      free: () => world.free(),
    };
  },
};
