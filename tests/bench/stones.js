// A figure of a thousand solids, which fall into a heap.
import { defineScene } from 'jiggle/element';

defineScene('stones', {
  view: [-10, 0, 10, 13],
  build({ world, random }) {
    world.set('bounds', [-10, 0, 10, 40]);
    for (let i = 0; i < 1000; i++) {
      const [x, y] = [0.49 * (i % 40) - 9.6 + 0.04 * random(), 0.25 + 0.45 * Math.floor(i / 40)];
      const corners = 3 + (i % 5);
      const outline = Array.from({ length: corners }, (_, k) => {
        const angle = i + (2 * Math.PI * k) / corners;
        return [x + 0.22 * Math.cos(angle), y + 0.22 * Math.sin(angle)];
      });
      world.addSolid(corners < 7 ? { outline } : { circle: [x, y, 0.2] });
    }
  },
});
