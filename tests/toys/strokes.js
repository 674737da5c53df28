// Strokes as a hand makes them.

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
