import { defineScene } from 'jiggle/element';

const TRAIL = 400; // ticks

defineScene('double-pendulum', {
  hint: 'Change the angle by one degree, and within seconds the trail is another.',
  view: [-2.3, -2.3, 2.3, 2.2],
  params: {
    angle: { default: 150, min: 5, max: 175, unit: '°', label: 'Starting angle' },
    mass: { default: 1, min: 0.2, max: 5, unit: 'kg', label: 'Lower mass' },
  },
  build({ world, params }) {
    world.set('solver', 'velocity-verlet'); // which keeps the energy
    const angle = (params.angle * Math.PI) / 180;
    const [x, y] = [Math.sin(angle), -Math.cos(angle)];
    const pivot = world.addParticle({ x: 0, y: 0, pinned: true });
    const upper = world.addParticle({ x, y, radius: 0.12 });
    const radius = 0.12 * Math.cbrt(params.mass);
    const lower = world.addParticle({ x: 2 * x, y: 2 * y, radius, mass: params.mass });
    world.addSpring({ a: pivot, b: upper, stiffness: Infinity });
    world.addSpring({ a: upper, b: lower, stiffness: Infinity });
    return { lower, trail: [[2 * x, 2 * y]] };
  },
  tick({ world, state: { lower, trail } }) {
    trail.unshift([world.positions[2 * lower], world.positions[2 * lower + 1]]);
    if (trail.length > TRAIL) trail.pop();
  },
  measures: {
    energy: { unit: 'J', read: ({ world }) => world.measure('energy') },
    height: {
      unit: 'm',
      plot: true,
      read: ({ world, state }) => world.positions[2 * state.lower + 1],
    },
  },
  draw({ world, state: { lower, trail }, pen }) {
    const points = [world.positions.slice(2 * lower, 2 * lower + 2), ...trail];
    for (let age = 0; age < points.length; age += 20) {
      pen.path(points.slice(age, age + 21), { colour: 'pink', opacity: 1 - age / TRAIL });
    }
  },
});
