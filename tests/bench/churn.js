// What adding and removing bodies for ever costs in memory.
import { load } from 'jiggle';
import { worldBytes } from '../../web/engine/figure.js';
import { INNER } from '../../web/engine/host.js';
import { ceilingTarget, digits, printTable } from './report.js';

const ALIVE = 50;
const MARKS = [1000, 5000, 10_000];

/** A jelly, a rope or a cloth. Their sizes go round at another pace, so few fit a gap exactly. */
function addBody(world, n) {
  const [x, size] = [3 * (n % ALIVE), 3 + (n % 7)];
  if (n % 3 === 0) return world.addCloth({ x, y: 2, columns: size, rows: size });
  // biome-ignore format: one shape
  const points = [[x, 1], [x + 2, 1], [x + 1, 1 + size / 5]];
  if (n % 3 === 1) return world.addRope({ points });
  return world.addJelly({ outline: points, cell: 0.25, label: `jelly ${n}` });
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
  return { targets: [ceilingTarget('Memory after 10,000 bodies, over 1,000', growth, 1, '×')] };
}
