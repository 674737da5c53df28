// How far a jelly's stiffness is from what was asked: against the same jelly in 400 substeps, by how
// far it sags and by how fast it wobbles.
import { DT } from './scenes.js';

const EXACT = { substeps: 400 };

const heightsOf = (world) => world.positions.filter((_, i) => i % 2);
const sum = (values) => values.reduce((total, value) => total + value);

/** Hanging from its top row. */
function sag(engine, jelly, options) {
  const world = engine.world({ ...options, sleep: false, damping: 8 });
  const { count } = world.addJelly(jelly);
  for (let i = count - jelly.columns; i < count; i++) world.setParticle(i, { pinned: true });
  const before = sum(heightsOf(world));
  world.step(180);
  const drop = before - sum(heightsOf(world));
  world.free();
  return drop;
}

/** Weightless, and starting to widen and flatten. */
function period(engine, jelly, options) {
  const world = engine.world({ ...options, sleep: false, gravity: 0 });
  const middle = { x: -jelly.width / 2, y: -jelly.height / 2 };
  const { count } = world.addJelly({ ...jelly, ...middle, viscosity: 0 });
  const start = [...world.positions];
  for (let i = 0; i < count; i++) {
    world.setParticle(i, { vx: 0.2 * start[2 * i], vy: -0.2 * start[2 * i + 1] });
  }
  const flattening = () => sum(world.positions.map((x, i) => (i % 2 ? -x * x : x * x)));
  world.step();
  let time = 0;
  for (let crossings = 0; crossings < 4 && world.time < 20; ) {
    const before = flattening();
    world.step();
    const after = flattening();
    if (before > 0 === after > 0) continue;
    time = world.time + (DT * after) / (before - after);
    crossings++;
  }
  world.free();
  return time / 2;
}

/** In %, the worse of the two. */
export function softness(engine, jelly, options) {
  const against = (measure) => measure(engine, jelly, options) / measure(engine, jelly, EXACT);
  return 100 * Math.max(Math.abs(against(sag) - 1), Math.abs(against(period) ** 2 - 1));
}
