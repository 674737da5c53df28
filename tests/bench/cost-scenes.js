// The worlds whose costs are compared in costs.js.
import { makeWorld } from './jiggle.js';

const polar = (radius, angle) => [radius * Math.cos(angle), radius * Math.sin(angle)];
const listOf = (length, item) => Array.from({ length }, (_, i) => item(i));

/** A floor, and whatever each of `fillers` adds to it. */
export function room(fillers, options) {
  const world = makeWorld({ bounds: [-40, 0, 4100, 50], ...options });
  for (const fill of fillers) fill(world);
  return world;
}

/** A row on the floor, a metre apart. */
export const jellies =
  (count, nodes = 6) =>
  (world) => {
    for (let x = 0; x < count; x++) {
      world.addJelly({ x, y: 0, width: 0.6, height: 0.6, columns: nodes, rows: nodes });
    }
  };

export const stiffJelly = (world) =>
  world.addJelly({ x: -30, y: 0, width: 0.2, height: 0.2, columns: 4, rows: 4, stiffness: 1e5 });

export const pool = (world) => {
  // biome-ignore format: one shape
  world.addPolygon([[-36, 0], [-35.8, 0], [-35.8, 2], [-36, 2]]);
  world.addLiquid({ box: [-40, 0, -36, 1] });
};

export const lyingRope = (world) =>
  world.addRope({ points: listOf(2, (i) => [-30 + 2 * i, 0.02]), pin: 'none' });

/** A jelly on a shelf with no walls, and a rope that lies from `x` to a metre further. */
export function shelf(x) {
  const world = makeWorld();
  // biome-ignore format: one shape
  world.addPolygon([[-2, -0.2], [2, -0.2], [2, 0], [-2, 0]]);
  world.addRope({ points: listOf(2, (i) => [x + i, 0.02]), pin: 'none' });
  world.addJelly({ x: -1.5, y: 0, width: 1, height: 1, columns: 10, rows: 10 });
  return world;
}

/** Outlines of about `count` points. More points make their folds narrower, and not them larger. */
export const FOLDED = {
  // Its teeth zigzag, so that no point can be left out.
  comb(count) {
    const teeth = Math.floor(count / 40) - 1;
    const pitch = 2 / teeth;
    const side = (x) => listOf(20, (k) => [x + 0.03 * (k % 2), 0.1 * k]);
    const tooth = (i) => [...side(pitch * i), ...side(pitch * (i + 0.5)).reverse()];
    return [[0, -0.2], ...listOf(teeth, tooth).flat(), [2, -0.2]];
  },
  spiral(count) {
    const turns = count / 60;
    const side = (out) =>
      listOf(count / 2, (k) => polar(0.4 * (1 + (k / 30 + out) / turns), (2 * Math.PI * k) / 30));
    return [...side(0.5), ...side(0).reverse()];
  },
};

/** Springs that share no end. Gives one end of each. */
export function addSprings(world, count) {
  return listOf(count, (i) => {
    const [a, b] = [1, 2].map((y) => world.addParticle({ x: 0.1 * i, y }));
    world.addSpring({ a, b });
    return a;
  });
}

/** A ring of 96 corners with a fine slit, holding 40 discs, a jelly and a rope. */
export function drum(spin) {
  const world = makeWorld();
  const ring = (radius) => listOf(48, (k) => polar(radius, ((2 * Math.PI - 1e-4) * k) / 47));
  const wall = world.addPolygon([...ring(1.1), ...ring(1).reverse()]);
  for (let k = 0; k < 40; k++) {
    const [x, y] = [0.13 * ((k % 10) - 4.5), -0.13 * Math.floor(k / 10) - 0.2];
    world.addParticle({ x, y, mass: 0.1, radius: 0.05 });
  }
  world.addJelly({ x: -0.2, y: 0.2, width: 0.4, height: 0.4, columns: 5, rows: 5 });
  world.addRope({ points: listOf(2, (i) => [1.2 * i - 0.6, 0]), pin: 'none' });
  const step = () => {
    wall.moveTo({ angle: spin * (world.time + world.get('dt')) });
    world.step();
  };
  return { world, step };
}
