// Spring forces on a braced 64 × 64 lattice: SIMD wasm, scalar wasm, and JS objects.
// All three take the same symplectic Euler substeps, so the times include the integration.
import { load } from 'jiggle';
import { digits, printTable, showRatio, speedTarget } from './report.js';
import { DT, GRAVITY } from './scenes.js';
import { median, ratioOf, takeTurns } from './timing.js';

const TITLE = 'Spring lattice 64 × 64';
const SIDE = 64;
const SPACING = 0.05;
const SUBSTEPS = 16;
const STIFFNESS = 400;
const DIAGONAL_SHARE = 0.7;
const DENSITY = 4;
const SAME = 1e-5; // metres: JS has doubles, and the core has floats

/** The lattice hangs from its top row, and starts with a twist. */
function buildInJiggle(engine) {
  const world = engine.world({ solver: 'symplectic-euler', substeps: SUBSTEPS, sleep: false });
  const size = (SIDE - 1) * SPACING;
  const shape = { x: 0, y: 0, width: size, height: size, columns: SIDE, rows: SIDE };
  const material = { model: 'springs', stiffness: STIFFNESS, viscosity: 0, density: DENSITY };
  const { count } = world.addJelly({ ...shape, ...material });
  for (let i = 0; i < count; i++) {
    const row = Math.floor(i / SIDE);
    world.setParticle(i, row === SIDE - 1 ? { pinned: true } : { vx: Math.cos(row / 10) });
  }
  return world;
}

class Particle {
  constructor(x, y, vx, inverseMass) {
    this.x = x;
    this.y = y;
    this.vx = vx;
    this.vy = 0;
    this.fx = 0;
    this.fy = 0;
    this.inverseMass = inverseMass;
  }

  move(h) {
    if (this.inverseMass > 0) {
      this.vx += this.fx * this.inverseMass * h;
      this.vy += (this.fy * this.inverseMass - GRAVITY) * h;
      this.x += this.vx * h;
      this.y += this.vy * h;
    }
    this.fx = 0;
    this.fy = 0;
  }
}

class Spring {
  constructor(a, b) {
    this.a = a;
    this.b = b;
    this.rest = Math.hypot(b.x - a.x, b.y - a.y);
    this.stiffness = STIFFNESS * (this.rest > 1.2 * SPACING ? DIAGONAL_SHARE : 1);
  }

  pull() {
    const { a, b } = this;
    const dx = b.x - a.x;
    const dy = b.y - a.y;
    const length = Math.sqrt(dx * dx + dy * dy); // Math.hypot is several times slower
    const force = (this.stiffness * (length - this.rest)) / length;
    a.fx += force * dx;
    a.fy += force * dy;
    b.fx -= force * dx;
    b.fy -= force * dy;
  }
}

/** A copy of `world` with one object for each particle and each spring. */
function buildInObjects({ positions, velocities, springs: ends }) {
  const share = (index) => (index === 0 || index === SIDE - 1 ? 0.5 : 1);
  const particles = Array.from({ length: SIDE * SIDE }, (_, i) => {
    const [column, row] = [i % SIDE, Math.floor(i / SIDE)];
    const mass = DENSITY * SPACING ** 2 * share(column) * share(row);
    const inverseMass = row === SIDE - 1 ? 0 : 1 / mass;
    return new Particle(positions[2 * i], positions[2 * i + 1], velocities[2 * i], inverseMass);
  });
  const springs = Array.from(
    { length: ends.length / 2 },
    (_, s) => new Spring(particles[ends[2 * s]], particles[ends[2 * s + 1]]),
  );
  function substep(h) {
    for (let s = 0; s < springs.length; s++) springs[s].pull();
    for (let i = 0; i < particles.length; i++) particles[i].move(h);
  }
  return {
    step() {
      for (let i = 0; i < SUBSTEPS; i++) substep(DT / SUBSTEPS);
    },
    get positions() {
      return particles.flatMap(({ x, y }) => [x, y]);
    },
  };
}

function farthest({ positions: ours }, { positions: theirs }) {
  return Math.max(...ours.map((value, i) => Math.abs(value - theirs[i])));
}

export async function lattice() {
  const [simd, scalar] = [buildInJiggle(await load()), buildInJiggle(await load({ simd: false }))];
  const worlds = [simd, scalar, buildInObjects(simd)];
  const names = ['Jiggle', 'Jiggle, scalar', 'JS objects'];
  const steps = worlds.map((world) => () => world.step());
  takeTurns(steps, { turns: 1, calls: 60 });
  // Compared now, before the wobble has had long to magnify rounding.
  const gaps = worlds.map((world) => farthest(simd, world));
  const times = takeTurns(steps, { turns: 24, calls: 10 });

  const forces = (SUBSTEPS * simd.springs.length) / 2;
  const ratios = times.map((theirs) => ratioOf(theirs, times[0]));
  printTable(
    `${TITLE}, ${SUBSTEPS} substeps`,
    ['Engine', 'ms per step', 'ns per spring', 'Against Jiggle', 'Largest difference after 1 s, m'],
    names.map((name, i) => [
      name,
      digits(median(times[i])),
      digits((1e6 * median(times[i])) / forces),
      i ? showRatio(ratios[i]) : '',
      i ? gaps[i].toExponential(1) : '',
    ]),
  );
  const sameBits = !simd.diverged && simd.hash() === scalar.hash();
  const bars = names.map((name, i) => ({ name, ms: median(times[i]), ours: i < 2, equal: true }));
  return {
    targets: [
      speedTarget(`${TITLE}, against JS objects`, ratios[2], 5, gaps[2] < SAME),
      speedTarget(`${TITLE}, against scalar wasm`, ratios[1], 2, sameBits),
    ],
    chart: { title: TITLE, bars },
  };
}
