// Strokes as a hand makes them.
import { resample } from '../../web/demo/pictures/polygons.js';

export const arc = (x, y, radius, turns = 1, count = 60) =>
  Array.from({ length: count + 1 }, (_, i) => {
    const angle = (2 * Math.PI * turns * i) / count;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });

/** Mulberry32. */
export function seeded(start) {
  let seed = start;
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let bits = Math.imul(seed ^ (seed >>> 15), seed | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** A line that wanders, and often crosses itself. */
export function scribble(random, x, y, steps = 80) {
  const points = [[x, y]];
  let [heading, turning] = [7 * random(), 0];
  for (let i = 0; i < steps; i++) {
    turning = 0.9 * turning + 0.4 * (random() - 0.5);
    heading += turning;
    const [u, v] = points[i];
    points.push([u + 0.04 * Math.cos(heading), v + 0.04 * Math.sin(heading)]);
  }
  return points;
}

/** A lumpy loop of many points, each a little off. */
export function shakyBlob(random, x, y, radius, count = 300) {
  const [lobes, phase] = [3 + Math.floor(4 * random()), 7 * random()];
  return Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    const far = radius * (1 + 0.3 * Math.cos(lobes * angle + phase)) + 0.015 * random();
    return [x + far * Math.cos(angle), y + far * Math.sin(angle)];
  });
}

/** A sum of slow waves, which stays between -1 and 1. */
function drift(random) {
  const waves = [1, 2.3, 4.1].map((rate) => [rate * (0.7 + 0.6 * random()), 7 * random()]);
  return (at) => waves.reduce((sum, [rate, phase]) => sum + Math.sin(rate * at + phase) / 3, 0);
}

/** A finger's circle: oval, lumpy and spiralling, either way round, and left open or overshot. */
export function fingerCircle(random, x, y, radius, count = 28) {
  const [start, slant, way] = [7 * random(), 7 * random(), random() < 0.5 ? -1 : 1];
  const [turns, oval, spiral] = [0.88 + 0.3 * random(), 0.14 * random(), 0.2 * (random() - 0.5)];
  const lump = drift(random);
  return Array.from({ length: count + 1 }, (_, i) => {
    const angle = start + (way * 2 * Math.PI * turns * i) / count;
    const stray = oval * Math.cos(2 * angle + slant) + spiral * (i / count - 0.5);
    const far = radius * (1 + stray + 0.07 * lump(angle)) + 0.012 * (random() - 0.5);
    return [x + far * Math.cos(angle), y + far * Math.sin(angle)];
  });
}

/** A finger's polygon: its corners miss and are rounded, its sides waver, and it may not quite close. */
export function fingerPolygon(random, corners, step = 0.08) {
  const missed = corners.map((corner) => corner.map((at) => at + 0.07 * (random() - 0.5)));
  const first = Math.floor(random() * corners.length);
  const ring = [...missed.slice(first), ...missed.slice(0, first)];
  if (random() < 0.5) ring.reverse();
  const once = resample([...ring, ring[0]], step);
  const path = [...once, ...once.slice(1)].slice(0, once.length * (0.94 + 0.12 * random()));
  const wavers = [drift(random), drift(random)];
  return path.map((point, i) =>
    point.map((at, axis) => {
      const rounded = (at + (path[i - 1] ?? point)[axis] + (path[i + 1] ?? point)[axis]) / 3;
      return rounded + 0.03 * wavers[axis](2 * step * i) + 0.012 * (random() - 0.5);
    }),
  );
}

export const box = (x, y, width, height) =>
  [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([u, v]) => [x + (u * width) / 2, y + (v * height) / 2]);
