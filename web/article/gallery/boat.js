import { defineScene } from 'jiggle/element';

const HULL = [[-0.55, 0.7], [0.55, 0.7], [0.75, 1.2], [0.68, 1.2], [0.51, 0.76],
  [-0.51, 0.76], [-0.68, 1.2], [-0.75, 1.2]];
const FORCES = { en: 'Forces', zh: '力' };
const BERTHS = [0, -0.22, 0.22, -0.11, 0.11]; // m from the boat's middle

function addCrate({ world, state: { boat } }) {
  const crates = world.bodies.slice(1);
  if (crates.length === 12) world.remove(crates[0]);
  const x = Math.max(-1.3, Math.min(boat.centre[0] + BERTHS[crates.length % 5], 1.3));
  // It is let go a little above whatever is there.
  const below = world.cast({ from: [x, 9], to: [x, 0], radius: 0.15 });
  const y = Math.max(9 * (1 - below.fraction), 1.1);
  world.addSolid({ box: [x - 0.1, y - 0.1, x + 0.1, y + 0.1], density: 45, label: 'amber' });
}

defineScene('boat', {
  hint: { en: 'Add crates, and drag them about. How many will it carry?',
    zh: '往船上加箱子，也可以拖动它们。它能装几个？' },
  view: [-1.6, -0.1, 1.6, 1.8],
  build({ world }) {
    world.set('bounds', [-1.5, 0, 1.5, 10]);
    const boat = world.addSolid({ outline: HULL, density: 30, label: 'red' });
    const water = world.addLiquid({ box: [-1.5, 0, 1.5, 0.85] }); // 20 kg/m²
    water.drain({ polygon: [HULL[0], HULL[1], HULL[2], HULL[7]] });
    return { boat, water, upthrust: 0 };
  },
  tick({ world, state }) {
    const touches = world.bodies.flatMap((body) => body.touching);
    const wet = touches.filter(({ other }) => other === state.water);
    const upthrust = wet.reduce((sum, { force }) => sum + force[1], 0);
    state.upthrust += (upthrust - state.upthrust) / 20; // a mean over a third of a second
  },
  actions: { load: { label: { en: 'Add a crate', zh: '加一个箱子' }, run: addCrate } },
  measures: {
    weight: { label: { en: 'Weight', zh: '重力' }, unit: 'N', plot: FORCES, colour: 'red',
      read: ({ world }) => world.bodies.reduce((sum, { mass }) => sum + 9.81 * mass, 0) },
    upthrust: { label: { en: 'Upthrust', zh: '浮力' }, unit: 'N', plot: FORCES, colour: 'blue',
      read: ({ state }) => state.upthrust },
  },
});
