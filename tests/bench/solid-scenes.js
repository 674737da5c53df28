// Scenes of solids, for every adapter, and their quality. A body is a convex polygon about its
// centroid, at a pose. An engine's positions are each body's x, y and angle.
const DENSITY = 10;

const rectangle = (hx, hy) => [
  [-hx, -hy],
  [hx, -hy],
  [hx, hy],
  [-hx, hy],
];
const listOf = (length, item) => Array.from({ length }, (_, i) => item(i));

/** The same number from 0 to 1 for the same `i`, with no pattern to speak of. */
const scatter = (i) => (Math.imul(i * i + 1, 0x9e3779b1) >>> 8) / 2 ** 24;

/** `count` of them side by side. */
export function pyramidScene(rows, count = 1) {
  const side = 0.5;
  const pitch = (rows + 2) * side;
  const points = rectangle(side / 2, side / 2);
  const bodies = listOf(count * rows, (n) => {
    const row = n % rows;
    const left = Math.floor(n / rows) * pitch + (row * side) / 2;
    return listOf(rows - row, (k) => ({
      x: left + k * side,
      y: (row + 0.5) * side,
      points,
      density: DENSITY,
    }));
  }).flat();
  return {
    bodies,
    ground: [{ x: (count * pitch) / 2, y: -0.5, hx: (count * pitch) / 2 + 10, hy: 0.5 }],
  };
}

/** Square drums that turn about their centres, each half full of polygons of 3 to 8 corners. */
export function tumblerScene(each, count = 1) {
  const columns = Math.ceil(Math.sqrt(each));
  const half = 0.3 * columns;
  const [reach, thick] = [half + 0.25, 0.25];
  const walls = [-reach, reach].flatMap((at) => [
    { x: 0, y: at, hx: reach + thick, hy: thick },
    { x: at, y: 0, hx: thick, hy: half },
  ]);
  const drums = listOf(count, (n) => ({ x: 4 * half * n, y: 0, spin: 0.3, walls }));
  const bodies = listOf(each * count, (n) => {
    const i = n % each;
    const [corners, radius] = [3 + (i % 6), 0.15 + 0.13 * scatter(i)];
    const turn = (2 * Math.PI) / corners;
    return {
      x: drums[Math.floor(n / each)].x + 0.6 * ((i % columns) + 0.5) - half,
      y: 0.6 * (Math.floor(i / columns) + 0.5) - half,
      points: listOf(corners, (k) => [
        radius * Math.cos(k * turn + i),
        radius * Math.sin(k * turn + i),
      ]),
      density: DENSITY,
    };
  });
  return { bodies, drums, reach: Math.SQRT2 * half };
}

/** Planks hinged end to end along an arc between two banks. It swings, since that is not how it hangs. */
export function bridgeScene(planks) {
  const [length, arc] = [0.5, 0.8];
  const ends = [[0, 0]];
  const bodies = listOf(planks, (i) => {
    const angle = arc * ((i + 0.5) / planks - 0.5);
    const [x, y] = ends[i];
    const [dx, dy] = [length * Math.cos(angle), length * Math.sin(angle)];
    ends.push([x + dx, y + dy]);
    return {
      x: x + dx / 2,
      y: y + dy / 2,
      angle,
      points: rectangle(length / 2, 0.05),
      density: DENSITY,
    };
  });
  const hinges = ends.map((at, i) => ({
    a: Math.min(i, planks - 1),
    b: i > 0 && i < planks ? i - 1 : undefined,
    at,
  }));
  return { bodies, hinges };
}

// ---- Quality ----

function place(poses, i, [x, y]) {
  const [cos, sin] = [Math.cos(poses[3 * i + 2]), Math.sin(poses[3 * i + 2])];
  return [poses[3 * i] + cos * x - sin * y, poses[3 * i + 1] + sin * x + cos * y];
}

/** Where a point of the world is on a body as it was made. */
export function onBody({ x, y, angle = 0 }, point) {
  const [dx, dy] = [point[0] - x, point[1] - y];
  return [Math.cos(angle) * dx + Math.sin(angle) * dy, Math.cos(angle) * dy - Math.sin(angle) * dx];
}

/** The widest gap from a side of `a` to `b`, which is negative if no side parts them. */
const gapFrom = (a, b) =>
  Math.max(
    ...a.map(([x, y], k) => {
      const [dx, dy] = [a.at(k - 1)[0] - x, a.at(k - 1)[1] - y];
      return Math.min(...b.map((p) => dx * (p[1] - y) - dy * (p[0] - x))) / Math.hypot(dx, dy);
    }),
  );

/** In mm, of each pair that overlaps. No body is a metre wide. */
function overlaps({ bodies }, poses) {
  const outlines = bodies.map(({ points }, i) => points.map((point) => place(poses, i, point)));
  const order = [...bodies.keys()].sort((a, b) => poses[3 * a] - poses[3 * b]);
  const depths = [];
  order.forEach((a, n) => {
    for (const b of order.slice(n + 1)) {
      if (poses[3 * b] - poses[3 * a] > 1) break;
      if (Math.abs(poses[3 * b + 1] - poses[3 * a + 1]) > 1) continue;
      depths.push(
        -1000 * Math.max(gapFrom(outlines[a], outlines[b]), gapFrom(outlines[b], outlines[a])),
      );
    }
  });
  return depths.filter((depth) => depth > 0.001);
}

const most = (values) => values.reduce((a, b) => Math.max(a, b), 0);
const mean = (values) => values.reduce((a, b) => a + b, 0) / (values.length || 1);

function openings({ bodies, hinges = [] }, poses) {
  return hinges.map(({ a, b, at }) => {
    const [p, q] = [a, b].map((i) =>
      i === undefined ? at : place(poses, i, onBody(bodies[i], at)),
    );
    return 1000 * Math.hypot(p[0] - q[0], p[1] - q[1]);
  });
}

/** All in mm. Drift is the furthest that any body goes from where it is in the first frame. */
export function solidQuality(scene, frames) {
  const [first, last] = [frames[0], frames.at(-1)];
  const depths = scene.hinges ? [[]] : frames.map((poses) => overlaps(scene, poses));
  const moves = (poses) =>
    scene.bodies.map((_, i) =>
      Math.hypot(poses[3 * i] - first[3 * i], poses[3 * i + 1] - first[3 * i + 1]),
    );
  return {
    meanOverlap: mean(depths.flat()),
    maxOverlap: mean(depths.map(most)),
    drift: 1000 * most(frames.flatMap(moves)),
    opening: most(frames.flatMap((poses) => openings(scene, poses))),
    escaped: scene.bodies.filter(
      (_, i) => !(Math.hypot(last[3 * i], last[3 * i + 1]) < (scene.reach ?? Infinity)),
    ).length,
  };
}
