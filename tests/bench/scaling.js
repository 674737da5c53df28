// What ten times the particles cost. Each scene is made ten times as wide, so its load is the same.
import { worldBytes } from '../../web/engine/figure.js';
import { heapScene, SHAPES } from './heap.js';
import * as jiggle from './jiggle.js';
import { damScene } from './liquid-scenes.js';
import { ceilingTarget, digits, printTable, showRatio } from './report.js';
import { clothScene, jellyScene, pileScene } from './scenes.js';
import { bridgeScene, pyramidScene, tumblerScene } from './solid-scenes.js';
import { median, ratioOf, takeTurns } from './timing.js';

const OPTIONS = { substeps: 8, sleep: false };

/** Elastic discs that never settle: the pile's, spread out and flying in all directions. */
function gas(columns, rows) {
  const { points, radius, halfWidth } = pileScene(columns, rows);
  const bounds = [-2 * halfWidth, 0, 2 * halfWidth, 0.24 * rows];
  const world = jiggle.engine.world({
    ...OPTIONS,
    bounds,
    gravity: 0,
    restitution: 1,
    friction: 0,
  });
  points.forEach(([x, y], i) => {
    world.addParticle({ x: 2 * x, y: 2 * y, vx: Math.cos(i * i), vy: Math.sin(i * i), radius });
  });
  return world;
}

/** What can be dropped at a point, each about 0.5 m wide and with its bottom at y. */
const THINGS = {
  disc: (world, x, y) => world.addParticle({ x, y: y + 0.12, radius: 0.1 }),
  polygon: (world, x, y) =>
    world.addPolygon([
      [x - 0.35, y],
      [x + 0.35, y],
      [x + 0.35, y + 0.3],
      [x - 0.35, y + 0.3],
    ]),
  jelly: (world, x, y) =>
    world.addJelly({ x: x - 0.25, y, width: 0.5, height: 0.3, columns: 6, rows: 4 }),
  rope: (world, x, y) =>
    world.addRope({
      points: [
        [x - 0.3, y + 0.03],
        [x + 0.3, y + 0.03],
      ],
      pin: 'none',
    }),
  cloth: (world, x, y) =>
    world.addCloth({
      x: x - 0.25,
      y: y + 0.12,
      columns: 6,
      rows: 2,
      mass: 0.1,
      stiffness: 300,
      pin: 'none',
      solid: true,
    }),
  '4 discs': (world, x, y) => {
    for (let k = 0; k < 4; k++)
      world.addParticle({ x: x + 0.12 * k - 0.18, y: y + 0.06, radius: 0.05 });
  },
};

/** A row of stacks on the floor, 100 for each of `times`. Each stack is listed from the bottom. */
const stacks =
  (...lists) =>
  (times) => {
    const count = 100 * times;
    const world = jiggle.engine.world({ ...OPTIONS, bounds: [-count / 2 - 1, 0, count / 2, 9] });
    for (let i = 0; i < count; i++) {
      lists[i % lists.length].forEach((name, level) => {
        THINGS[name](world, i - count / 2, 0.32 * level);
      });
    }
    return world;
  };

/** Jellies heaped on each other, four deep, 64 for each of `times`. */
const heapOf = (kinds, model) => (times) =>
  jiggle.heap(heapScene(64 * times, kinds, model, 16 * times), { sleep: false }).world;

const PAIRS = [
  ['polygon', 'disc'],
  ['polygon', 'jelly'],
  ['polygon', 'rope'],
  ['polygon', 'cloth'],
  ['jelly', '4 discs'],
  ['jelly', 'jelly'],
  ['jelly', 'rope'],
  ['jelly', 'cloth'],
  ['rope', 'disc'],
  ['rope', 'rope'],
  ['rope', 'cloth'],
  ['cloth', 'disc'],
  ['cloth', 'cloth'],
];

const SCENES = {
  'Discs in a pile': (times) => jiggle.pile(pileScene(100 * times, 20), OPTIONS).world,
  'Discs in a gas': (times) => gas(100 * times, 20),
  Cloth: (times) => jiggle.cloth(clothScene(64 * times, 64), OPTIONS).world,
  Jelly: (times) => jiggle.jelly(jellyScene(128 * times, 16), OPTIONS).world,
  'Square jellies in a heap': heapOf(['square'], 'area'),
  'Mixed jellies in a heap': heapOf(Object.keys(SHAPES), 'fem'),
  ...Object.fromEntries(
    PAIRS.map((pair) => [`A ${pair[0]} under ${pair[1].replace(/^(?!\d)/, 'a ')}`, stacks(pair)]),
  ),
  'Solids in pyramids': (times) => jiggle.solids(pyramidScene(20, times)).world,
  'Solids in tumblers': (times) => jiggle.solids(tumblerScene(200, times)).world,
  'Solids in a bridge': (times) => jiggle.solids(bridgeScene(100 * times), OPTIONS).world,
  'Drops of a breaking dam': (times) => jiggle.liquid(damScene(4000 * times)).world,
  'A mixture of those': stacks(...PAIRS),
};

export function scaling() {
  const rows = [];
  const targets = [];
  for (const [name, build] of Object.entries(SCENES)) {
    const worlds = [build(1), build(10)];
    for (const world of worlds) world.step(120);
    const steps = worlds.map((world) => () => world.step());
    const times = takeTurns(steps, { turns: 9, calls: 3 });
    const bytes = worlds.map(worldBytes);
    const [time, memory] = [ratioOf(times[1], times[0]), bytes[1] / bytes[0]];
    const both = (values) => values.map((value) => digits(value)).join(' → ');
    rows.push([
      name,
      worlds.map((world) => digits(world.liquids[0]?.count ?? world.masses.length, 6)).join(' → '),
      both(times.map(median)),
      showRatio(time),
      both(bytes.map((count) => count / 1e6)),
      `${digits(memory)}×`,
    ]);
    targets.push(
      ceilingTarget(`${name}: time for ten times as many`, time.value, 12, '×'),
      ceilingTarget(`${name}: memory for ten times as many`, memory, 11, '×'),
    );
    for (const world of worlds) world.free();
  }
  const header = ['Scene', 'Particles', 'ms per step', 'Time', 'MB', 'Memory'];
  printTable(
    `Ten times the particles, ${OPTIONS.substeps} substeps except in heaps and the dam`,
    header,
    rows,
  );
  return { targets };
}
