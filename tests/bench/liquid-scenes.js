// Scenes with a liquid, and how they are judged. `fill` is the box that starts full, and the tank
// reaches from x = 0 to `width`. A frame is { drops, things }, each as x, y, x, y, ...
import { rmsSpeed } from './quality.js';
import { GRAVITY } from './scenes.js';

const SPACING = 0.05;
const DENSITY = 20;

const listOf = (length, item) => Array.from({ length }, (_, i) => item(i));

function pool(columns, rows, width, more) {
  const points = listOf(columns * rows, (i) =>
    [i % columns, Math.floor(i / columns)].map((place) => (place + 0.5) * SPACING),
  );
  const fill = [0, 0, columns * SPACING, rows * SPACING];
  const material = { spacing: SPACING, density: DENSITY };
  return { points, fill, width, ...material, gravity: GRAVITY, things: [], ...more };
}

/** Water 2.5 m deep in a third of a tank. */
export const damScene = (drops) => pool(drops / 50, 50, (3 * SPACING * drops) / 50);

/** Planks and balls of half its density fall into 4,000 drops. */
export function tankScene(count) {
  const [width, depth] = [160 * SPACING, 25 * SPACING];
  const things = listOf(count, (i) => ({
    x: ((i + 0.5) * width) / count,
    y: depth + 0.2 + 0.15 * (i % 3),
    density: DENSITY / 2,
    ...(i % 2 ? { radius: 0.13 } : { hx: 0.16, hy: 0.08 }),
  }));
  return pool(160, 25, width, { things });
}

// ---- Volume ----

/** The kernel is wide, so that it sees little of how the drops are arranged. */
const [REACH, GAP] = [4 * SPACING, 2 * SPACING];

const keyOf = (column, row) => 4096 * column + row;

/** Drops per m² at the wet points of a grid, by Wendland's kernel. */
function densities(drops) {
  const field = new Map();
  for (let i = 0; i < drops.length; i += 2) {
    const [x, y] = [drops[i], drops[i + 1]];
    for (let column = Math.ceil((x - REACH) / GAP); column * GAP < x + REACH; column++) {
      for (let row = Math.ceil((y - REACH) / GAP); row * GAP < y + REACH; row++) {
        const q = Math.hypot(column * GAP - x, row * GAP - y) / REACH;
        if (q >= 1) continue;
        const weight = (7 / (Math.PI * REACH ** 2)) * (1 - q) ** 4 * (1 + 4 * q);
        field.set(keyOf(column, row), (field.get(keyOf(column, row)) ?? 0) + weight);
      }
    }
  }
  return field;
}

const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;

/** A point is deep enough for the kernel if the liquid reaches all of these from it. */
// biome-ignore format: a ring
const RING = [[3, 0], [2, 2], [0, 3], [-2, 2], [-3, 0], [-2, -2], [0, -3], [2, -2]];

/** The mean, away from the surface, the walls and the things. */
function innerDensity({ drops }) {
  const field = densities(drops);
  const isInner = (key) => RING.every((way) => field.get(key + keyOf(...way)) > 0.5 / SPACING ** 2);
  return mean([...field.keys()].filter(isInner).map((key) => field.get(key)));
}

/**
 * An engine's drops per m² as they flow under next to no load. Both engines lay them closer than
 * that, so the density at the start would hide a loss.
 */
export async function restDensity(start) {
  const simulation = await start({ ...damScene(4000), gravity: GRAVITY / 100 }, { substeps: 8 });
  const found = listOf(120, () => {
    for (let tick = 0; tick < 15; tick++) simulation.step();
    return innerDensity(simulation.positions());
  });
  simulation.free();
  return mean(found.slice(40));
}

/**
 * The last two frames are a tick apart. Swelling in one frame makes up for no loss in another, and
 * is not counted in the first second, while the drops spring out of their lattice.
 */
export function liquidQuality({ width }, frames, rest) {
  const changes = frames.slice(0, -1).map((frame) => 100 * (rest / innerDensity(frame) - 1));
  const losses = changes.map((change) => Math.max(-change, 0));
  const [before, { drops, things }] = frames.slice(-2);
  const isOut = (value, i) => !(value >= 0 && (i % 2 || value <= width));
  return {
    meanLoss: mean(losses),
    maxLoss: Math.max(...losses),
    swelling: mean(changes.slice(5).map((change) => Math.max(change, 0))),
    escaped: drops.filter(isOut).length,
    sunk: things.filter((y, i) => i % 2 && y < 0.5).length,
    speed: rmsSpeed(before.drops, drops),
  };
}
