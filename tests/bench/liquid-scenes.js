// Scenes with a liquid, and how they are judged. `fill` is the box that starts full, and the tank
// reaches from x = 0 to `width`. A frame is { drops, things }, each as x, y, x, y, ...
import { rmsSpeed } from './quality.js';
import { GRAVITY } from './scenes.js';

const SPACING = 0.05;
const DENSITY = 20;

function pool(columns, rows, width, more) {
  const points = Array.from({ length: columns * rows }, (_, i) =>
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
  const things = Array.from({ length: count }, (_, i) => ({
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
        field.set(4096 * column + row, (field.get(4096 * column + row) ?? 0) + weight);
      }
    }
  }
  return [...field.values()];
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * An engine's drops per m² under next to no load, once they have been stirred out of their lattice.
 * It need not be the density at which they are laid.
 */
export async function restDensity(start) {
  const simulation = await start(pool(24, 40, 40 * SPACING, { gravity: GRAVITY / 50 }), {});
  for (let tick = 0; tick < 3600; tick++) simulation.step();
  const field = densities(simulation.positions().drops).toSorted((a, b) => b - a);
  simulation.free();
  // The points within a reach of the edge are the thinnest, and are under two thirds of them.
  const inner = field.slice(0, field.length / 3);
  return sum(inner) / inner.length;
}

/** The share of its volume that is lost, in %: what lies denser than at rest would need that much more. */
function lossOf({ drops }, rest) {
  const field = densities(drops);
  return (100 * sum(field.map((density) => Math.max(density - rest, 0)))) / sum(field);
}

/** The last two frames are a tick apart. */
export function liquidQuality({ width }, frames, rest) {
  const losses = frames.slice(0, -1).map((frame) => lossOf(frame, rest));
  const [before, { drops, things }] = frames.slice(-2);
  const isOut = (value, i) => !(value >= 0 && (i % 2 || value <= width));
  return {
    meanLoss: sum(losses) / losses.length,
    maxLoss: Math.max(...losses),
    escaped: drops.filter(isOut).length,
    sunk: things.filter((y, i) => i % 2 && y < 0.5).length,
    speed: rmsSpeed(before.drops, drops),
  };
}
