// A thousand solids that spin and never collide, so that a frame costs what painting them does.
import { defineScene } from 'jiggle/element';

defineScene('stones', {
  view: [0, 0, 40, 25],
  build({ world }) {
    world.set('gravity', 0);
    for (let i = 0; i < 1000; i++) {
      const [x, y] = [(i % 40) + 0.5, Math.floor(i / 40) + 0.5];
      const corners = 3 + (i % 5);
      const outline = Array.from({ length: corners }, (_, k) => {
        const angle = i + (2 * Math.PI * k) / corners;
        return [x + 0.4 * Math.cos(angle), y + 0.4 * Math.sin(angle)];
      });
      const shape = corners < 7 ? { outline } : { circle: [x, y, 0.4] };
      world.addSolid({ ...shape, group: 1 }).place({ spin: 1 });
    }
  },
});
