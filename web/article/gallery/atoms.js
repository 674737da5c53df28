import { defineScene } from 'jiggle/element';

const COUNT = 48;
const DEPTH = 4; // ε, in J, of the well in 4ε((σ/r)¹² − (σ/r)⁶); σ is 1 m
const UNIT = COUNT * DEPTH; // J of motion, at a temperature of ε/k

/** @type {(world: import('jiggle').World, factor: number) => void} */
function scaleSpeeds(world, factor) {
  if (factor > 1 && world.measure('energy') > 3 * UNIT) return; // hot enough
  for (let i = 0; i < COUNT; i++) {
    const [vx, vy] = world.velocities.subarray(2 * i);
    world.setParticle(i, { vx: factor * vx, vy: factor * vy });
  }
}

defineScene('atoms', {
  title: 'Lennard-Jones atoms',
  hint: 'Hold Heat until the crystal melts and boils. Then cool it again.',
  view: [-9.2, -5.7, 9.2, 5.7],
  build({ world, random }) {
    world.set('solver', 'velocity-verlet');
    world.set('substeps', 24); // hot atoms meet hard, and fewer would add energy
    world.set('gravity', 0);
    world.set('restitution', 1);
    world.set('friction', 0);
    world.set('bounds', [-9, -5.5, 9, 5.5]);
    for (let i = 0; i < COUNT; i++) {
      const row = Math.floor(i / 8);
      const [x, y] = [1.12 * ((i % 8) + (row % 2) / 2 - 3.75), 0.97 * (row - 2.5)];
      // In one group they do not collide, so the force alone keeps them apart.
      world.addParticle({ x, y, vx: random() - 0.5, vy: random() - 0.5, radius: 0.4, group: 1 });
    }
    world.addForce(({ positions, forces }) => {
      for (let i = 0; i < 2 * COUNT; i += 2) {
        for (let j = 0; j < i; j += 2) {
          const dx = positions[i] - positions[j];
          const dy = positions[i + 1] - positions[j + 1];
          const near = 1 / (dx * dx + dy * dy); // (σ/r)²
          const cube = near * near * near;
          const push = 24 * DEPTH * near * cube * (2 * cube - 1);
          forces[i] += push * dx;
          forces[i + 1] += push * dy;
          forces[j] -= push * dx;
          forces[j + 1] -= push * dy;
        }
      }
    });
  },
  tick({ world }) {
    if (world.measure('energy') > 5 * UNIT) scaleSpeeds(world, 0.97); // stirring heats it too
  },
  actions: {
    heat: { hold: true, keys: ['h'], run: ({ world }) => scaleSpeeds(world, 1.02) },
    cool: { hold: true, keys: ['c'], run: ({ world }) => scaleSpeeds(world, 0.98) },
  },
  measures: {
    temperature: { unit: 'ε/k', plot: true, read: ({ world }) => world.measure('energy') / UNIT },
  },
});
