// Heaps of jellies: the scene, and its quality, judged from the bodies' surfaces alone.
// A surface is a list of edges, x0, y0, x1, y1, with the body on their left.

const around = (count, radius) =>
  Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    return [-radius(i) * Math.sin(angle), radius(i) * Math.cos(angle)];
  });

const quarters = (...numbers) =>
  Array.from({ length: numbers.length / 2 }, (_, i) => [
    numbers[2 * i] / 4,
    numbers[2 * i + 1] / 4,
  ]);

/** About 0.6 m across, round the origin: the outline anticlockwise, then any hole clockwise. */
export const SHAPES = {
  square: [quarters(-1, -1, 1, -1, 1, 1, -1, 1)],
  disc: [around(20, () => 0.3)],
  star: [around(10, (i) => (i % 2 ? 0.17 : 0.3))],
  ring: [around(20, () => 0.3), around(12, () => 0.13).reverse()],
  ell: [quarters(-1, -1, 1, -1, 1, 0, 0, 0, 0, 1, -1, 1)],
};

/** Staggered rows, about to fall into the box. `young` is a sheet's modulus, in N/m. */
export function heapScene(count, kinds, model, columns = 16) {
  const bodies = Array.from({ length: count }, (_, i) => {
    const row = Math.floor(i / columns);
    const x = ((i % columns) - (columns - 1) / 2) * 0.72 + (row % 2 ? 0.15 : -0.15);
    const y = 0.4 + row * 0.7;
    return SHAPES[kinds[i % kinds.length]].map((ring) => ring.map(([u, v]) => [x + u, y + v]));
  });
  const material = { model, density: 10, young: 3000, poisson: 0.45, dampingRatio: 1 };
  return { bodies, size: 0.6, cell: 0.1, halfWidth: 0.36 * columns + 0.24, ...material };
}

export const edgesOf = (rings) =>
  rings.flatMap((ring) => ring.flatMap((point, i) => [...point, ...ring[(i + 1) % ring.length]]));

export function surfaceArea(e) {
  let twice = 0;
  for (let i = 0; i < e.length; i += 4) twice += e[i] * e[i + 3] - e[i + 2] * e[i + 1];
  return twice / 2;
}

/** From a point to a surface; negative inside it. */
function signedDistance(e, [x, y]) {
  let [nearest, sign] = [Infinity, 1];
  for (let i = 0; i < e.length; i += 4) {
    const [ax, ay, dx, dy] = [x - e[i], y - e[i + 1], e[i + 2] - e[i], e[i + 3] - e[i + 1]];
    const t = Math.min(1, Math.max(0, (ax * dx + ay * dy) / (dx * dx + dy * dy) || 0));
    nearest = Math.min(nearest, Math.hypot(ax - t * dx, ay - t * dy));
    if (e[i + 1] > y !== e[i + 3] > y && ax < (dx * ay) / dy) sign = -sign;
  }
  return sign * nearest;
}

const cornersOf = (e) => Array.from({ length: e.length / 4 }, (_, i) => [e[4 * i], e[4 * i + 1]]);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/**
 * Depths and gaps are in % of a body's size. A body's gap is to the nearest other or to the floor,
 * and shows one that collides by something larger than its drawn surface.
 */
export function heapQuality({ bodies, size, halfWidth }, surfaces) {
  const near = (a, b) => Math.abs(a[0] - b[0]) < 3 * size && Math.abs(a[1] - b[1]) < 3 * size;
  const [depths, gaps] = [[], []];
  for (const a of surfaces) {
    const others = surfaces.filter((b) => b !== a && near(a, b));
    const ours = others.flatMap((b) => cornersOf(a).map((point) => signedDistance(b, point)));
    const theirs = others.flatMap((b) => cornersOf(b).map((point) => signedDistance(a, point)));
    const heights = cornersOf(a).map(([, y]) => y);
    depths.push((100 * Math.max(0, -Math.min(...ours))) / size);
    const gap = Math.min(...ours, ...theirs.map(Math.abs), ...heights);
    gaps.push((100 * Math.max(0, gap)) / size);
  }
  return {
    maxDepth: Math.max(...depths),
    meanGap: mean(gaps),
    area: mean(surfaces.map((e, i) => (100 * surfaceArea(e)) / surfaceArea(edgesOf(bodies[i])))),
    escaped: surfaces.filter((e) => !(Math.abs(e[0]) <= halfWidth + 0.1 && e[1] >= -0.1)).length,
  };
}
