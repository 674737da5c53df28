// What adding and removing bodies for ever costs in memory.
import { load } from 'jiggle';
import { worldBytes } from '../../web/engine/figure.js';
import { INNER } from '../../web/engine/host.js';
import { ceilingTarget, digits, printTable } from './report.js';

const ALIVE = 50;
const MARKS = [1000, 5000, 10_000];

/** A liquid, a jelly, a rope or a cloth. Their sizes go round at another pace, so few fit a gap exactly. */
function addBody(world, n) {
  const [x, size] = [3 * (n % ALIVE), 3 + (n % 7)];
  if (n % 10 === 0) return world.addLiquid({ box: [x, 1, x + size / 10, 1.5] });
  if (n % 3 === 0) return world.addCloth({ x, y: 2, columns: size, rows: size });
  // biome-ignore format: one shape
  const points = [[x, 1], [x + 2, 1], [x + 1, 1 + size / 5]];
  if (n % 3 === 1) return world.addRope({ points });
  return world.addJelly({ outline: points, cell: 0.25, label: `jelly ${n}` });
}

/** A tap that runs into a tank with a drain, and the world's bytes after 5 minutes and after an hour. */
function runTap(engine) {
  const world = engine.world({ bounds: [0, 0, 1.5, 3] });
  const water = world.addLiquid();
  const bytes = [5, 55].map((minutes) => {
    for (let tick = 0; tick < 3600 * minutes; tick++) {
      for (const x of [0.2, 0.25]) water.add({ x, y: 1, vy: -3 });
      water.drain({ box: [1.2, 0, 1.5, 3] });
      world.step();
    }
    return worldBytes(world);
  });
  world.free();
  return bytes;
}

export async function churn() {
  const engine = await load();
  const world = engine.world();
  const alive = [];
  const rows = [];
  for (let n = 1; n <= MARKS.at(-1); n++) {
    alive.push(addBody(world, n));
    if (alive.length > ALIVE) world.remove(alive.splice((n * n) % 47, 1)[0]);
    if (n % 100 === 0) world.step();
    if (!MARKS.includes(n)) continue;
    const memory = engine[INNER].host.memory.buffer.byteLength;
    rows.push([n, world.masses.length, worldBytes(world) / 1e6, memory / 1e6]);
  }
  world.free();
  const header = ['Bodies added', 'Particle slots', "The world's MB", "Wasm's MB"];
  const shown = rows.map((row) => row.map((value, i) => digits(value, i < 2 ? 6 : 3)));
  printTable(`Adding and removing bodies, ${ALIVE} at a time`, header, shown);
  const growth = rows.at(-1)[3] / rows[0][3];
  const [early, late] = runTap(engine);
  return {
    targets: [
      ceilingTarget('Memory after 10,000 bodies, over 1,000', growth, 1, '×'),
      ceilingTarget('Memory after a tap has run for an hour, over 5 minutes', late / early, 1, '×'),
    ],
  };
}
