import { defineScene } from 'jiggle/element';

const POST = [[1.72, 1.7], [1.84, 1.7], [1.9, 0], [1.72, 0]];
/** A flower, round the origin. */
const FLOWER = Array.from({ length: 60 }, (_, i) => {
  const angle = (2 * Math.PI * i) / 60;
  const radius = 0.32 + 0.07 * Math.cos(5 * angle);
  return [radius * Math.sin(angle), radius * Math.cos(angle)];
});

defineScene('hammock', {
  hint: 'The flatter a hammock hangs, the harder it pulls on its posts.',
  view: [-2.4, -0.1, 2.4, 2.8],
  params: { sag: { default: 0.7, min: 0.15, max: 1, unit: 'm' } },
  build({ world, params }) {
    world.set('bounds', [-9, 0, 9, 9]);
    world.set('damping', 0.5);
    const points = Array.from({ length: 15 }, (_, i) => {
      const x = (i - 7) * 0.2;
      return [x, 1.6 - params.sag * (1 - (x / 1.7) ** 2)];
    });
    const hammock = world.addRope({ points, radius: 0.03, mass: 0.05, pin: 'none' });
    const cords = [-1, 1].map((side) => {
      world.addPolygon(POST.map(([x, y]) => [side * x, y]));
      const hook = world.addParticle({ x: 1.7 * side, y: 1.6, pinned: true });
      const end = hammock.nearest(1.7 * side, 1.6);
      return world.addSpring({ a: hook, b: end, stiffness: 2e4, damping: 90, slack: true });
    });
    world.addJelly({ outline: FLOWER.map(([x, y]) => [x, y + 2.1]) });
    return { cords };
  },
  actions: {
    drop: {
      label: 'Drop another',
      run({ world, random }) {
        const middle = 2 * random() - 1;
        world.addJelly({ outline: FLOWER.map(([x, y]) => [x + middle, y + 3.3]) });
      },
    },
  },
  measures: {
    weight: {
      unit: 'N',
      read: ({ world }) => world.bodies.reduce((sum, body) => sum + 9.81 * body.mass, 0),
    },
    pull: {
      unit: 'N',
      label: 'Pull on a post',
      plot: true,
      read: ({ world, state }) => world.tension(state.cords[0]),
    },
  },
});
