// The scenes in Jiggle, through its public API, with sleep off and otherwise the default options,
// unless given others.
import { load } from 'jiggle';
import { edgesOf } from './heap.js';
import { FLOOR } from './scenes.js';
import { softness } from './softness.js';

export const engine = await load();

const CEILING = 40;

export const makeWorld = (options) => engine.world({ sleep: false, ...options });

const simulation = (world) => ({
  world,
  step: () => world.step(),
  positions: () => Float64Array.from(world.positions),
  free: () => world.free(),
});

export function pile({ points, radius, mass, halfWidth }, options) {
  const world = makeWorld({ bounds: [-halfWidth, 0, halfWidth, CEILING], ...options });
  for (const [x, y] of points) world.addParticle({ x, y, radius, mass });
  return simulation(world);
}

export function cloth({ points: [[x, y]], columns, rows, spacing, mass }, options) {
  const world = makeWorld(options);
  const rigid = { stiffness: Infinity, compression: Infinity };
  world.addCloth({ x, y, columns, rows, spacing, mass, ...rigid });
  return simulation(world);
}

// Two nodes on a spring swing as one of half the mass: k = (m/2) ω² and c = 2 ζ (m/2) ω.
const viscosityOf = (dampingRatio, stiffness, mass) =>
  2 * dampingRatio * Math.sqrt((stiffness * mass) / 2);

// The nodes have no radius, so the floor is raised by the one that the peers' nodes have.
export function jelly(scene, options) {
  const { points, columns, rows, spacing, radius, mass, hertz, dampingRatio } = scene;
  const [x, y] = points[0];
  const [width, height] = [(columns - 1) * spacing, (rows - 1) * spacing];
  const bounds = [x - FLOOR.hx, radius, x + width + FLOOR.hx, CEILING];
  const world = makeWorld({ bounds, ...options });
  const stiffness = (mass / 2) * (2 * Math.PI * hertz) ** 2;
  const material = {
    stiffness,
    viscosity: viscosityOf(dampingRatio, stiffness, mass),
    density: (points.length * mass) / (width * height),
  };
  const def = { x, y, width, height, columns, rows, ...material };
  world.addJelly(def);
  return { ...simulation(world), measures: () => ({ softness: softness(engine, def, options) }) };
}

// Its positions are each body's surface. A braced lattice has a Young's modulus of about 1.5 k.
// The peer damps each cell by a ratio, which is converted as it is for the single jelly.
export function heap(scene, options) {
  const { bodies, halfWidth, cell, model, density, young, poisson, dampingRatio } = scene;
  const world = makeWorld({ bounds: [-halfWidth, 0, halfWidth, CEILING], ...options });
  const stiffness = young / 1.5;
  const viscosity = viscosityOf(dampingRatio, stiffness, density * cell ** 2);
  const material = { model, density, young, poisson, stiffness, viscosity };
  for (const [outline, ...holes] of bodies) world.addJelly({ outline, holes, cell, ...material });
  const pointsOf = (ring) =>
    Array.from({ length: ring.length / 2 }, (_, i) => [ring[2 * i], ring[2 * i + 1]]);
  const positions = () => world.bodies.map((body) => edgesOf(body.outlines.map(pointsOf)));
  return { ...simulation(world), positions };
}

const cornersOf = ({ x, y, hx, hy }) => [x - hx, y - hy, x + hx, y + hy];

export function solids({ bodies, ground = [], drums = [], hinges = [] }, options) {
  const world = makeWorld(options);
  for (const box of ground) world.addSolid({ box: cornersOf(box), pinned: true });
  for (const { x, y, spin, walls } of drums) {
    const parts = walls.map((wall) => ({ box: cornersOf(wall) }));
    world.addSolid({ parts, pinned: true }).place({ x, y, spin });
  }
  const made = bodies.map(({ x, y, angle = 0, points, density }) => {
    const solid = world.addSolid({ outline: points, density });
    solid.place({ x, y, angle });
    return solid;
  });
  for (const { a, b, at } of hinges) world.addHinge({ a: made[a], b: made[b], at });
  return {
    ...simulation(world),
    positions: () => made.flatMap((solid) => [...solid.centre, solid.angle]),
  };
}

export function liquid({ fill, width, spacing, density, gravity, things }, options) {
  const world = makeWorld({ bounds: [0, 0, width, CEILING], gravity, ...options });
  const water = world.addLiquid({ box: fill, spacing, density });
  const made = things.map((thing) => {
    const shape = thing.radius
      ? { circle: [thing.x, thing.y, thing.radius] }
      : { box: cornersOf(thing) };
    return world.addSolid({ ...shape, density: thing.density });
  });
  return {
    ...simulation(world),
    positions: () => ({
      drops: Float64Array.from(water.positions),
      things: made.flatMap((solid) => [...solid.centre]),
    }),
  };
}
