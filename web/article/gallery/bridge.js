import { defineScene } from 'jiggle/element';

const STRENGTH = 1800; // N, of each bar
const BANK = [[2, 0.03], [9, 0.03], [9, -9], [1.2, -9], [2.2, -0.8], [2, -0.1]];

defineScene('bridge', {
  hint: 'A bar reddens as it is pulled. How heavy a ball gets across?',
  view: [-3.4, -1.7, 3.4, 1.1],
  params: { load: { default: 40, min: 5, max: 150, unit: 'kg' } },
  build({ world, params: { load } }) {
    world.set('bounds', [-9, -1.6, 9, 9]);
    for (const side of [-1, 1]) world.addPolygon(BANK.map(([x, y]) => [side * (x + 0.04), y]));
    const { first } = world.addRope({
      points: [[-2, 0], [2, 0]], spacing: 0.5, radius: 0.03, mass: 1, pin: 'ends',
      stiffness: 4e5, viscosity: 800, strength: STRENGTH,
    });
    // Under each of the deck's eight links hangs a joint, tied to it and to the joint before.
    const bars = Array.from({ length: 8 }).flatMap((_, i) => {
      const a = world.addParticle({ x: i / 2 - 1.75, y: -0.45 });
      return [first + i, first + i + 1, ...(i ? [a - 1] : [])].map((b) => {
        const spring = world.addSpring({ a, b, stiffness: 4e5, damping: 1e3, strength: STRENGTH });
        return { a, b, spring };
      });
    });
    const radius = 0.07 * Math.cbrt(load);
    const ball = world.addParticle({ x: -3, y: 0.03 + radius, radius, mass: load, rolls: true });
    world.setParticle(ball, { vx: 1.5, spin: -1.5 / radius });
    return { bars, ball };
  },
  tick({ world, state: { ball } }) {
    // A ball that is across comes round again.
    if (world.positions[2 * ball] > 4.5) world.setParticle(ball, { x: -4.5, vx: 1.5 });
  },
  measures: {
    pull: {
      label: 'Greatest pull', unit: 'N', plot: true,
      read: ({ world, state }) => Math.max(...state.bars.map((b) => world.tension(b.spring) ?? 0)),
    },
    broken: ({ world, state }) => state.bars.filter((b) => world.tension(b.spring) === null).length,
  },
  draw({ world, state, pen }) {
    for (const { a, b, spring } of state.bars) {
      const ends = [a, b].map((end) => world.positions.slice(2 * end, 2 * end + 2));
      pen.path(ends, { colour: 'red', width: 4, opacity: (world.tension(spring) ?? 0) / STRENGTH });
    }
  },
});
