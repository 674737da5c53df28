// 1,500 drops and a loaded boat, which is in the middle, where the finger lands.
import { defineScene } from 'jiggle/element';

const HULL = [
  [-0.6, 1],
  [0.6, 1],
  [0.75, 1.5],
  [0.68, 1.5],
  [0.55, 1.07],
  [-0.55, 1.07],
  [-0.68, 1.5],
  [-0.75, 1.5],
];

defineScene('harbour', {
  view: [-2, -0.1, 2, 2.4],
  build({ world }) {
    world.set('bounds', [-1.9, 0, 1.9, 4]);
    const water = world.addLiquid({ box: [-1.9, 0, 1.9, 1] });
    if (water.count < 1500) throw new Error(`there are only ${water.count} drops`);
    world.addSolid({ outline: HULL });
    world.addSolid({ box: [-0.15, 1.07, 0.15, 1.37], density: 30 });
  },
});
