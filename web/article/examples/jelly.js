/** @typedef {{ x: number, y: number }} Place */
/** @typedef {Place & { vx: number, vy: number }} Point */

export const N = 7; // N by N, 1 kg each
const GAP = 0.12;
const WALL = 1.2;
const K = 3000;
const SUBSTEPS = 20;
const dt = 1 / 60 / SUBSTEPS;

/** @type {Point[]} */
export const points = []; // row by row
for (let i = 0; i < N * N; i++) {
  const x = (i % N) * GAP - 0.6;
  const y = Math.floor(i / N) * GAP + 1;
  points.push({ x, y, vx: 0.5, vy: -x });
}

/** @type {(p: Place) => Place} */
const copy = ({ x, y }) => ({ x, y });

/** @type {(p: Place, x: number, y: number, amount: number) => void} */
function move(p, x, y, amount) {
  p.x += x * amount;
  p.y += y * amount;
}

/** @type {(a: Place, b: Place, rest: number, k: number) => void} */
function keepLength(a, b, rest, k) {
  const x = b.x - a.x;
  const y = b.y - a.y;
  const length = Math.hypot(x, y) + 1e-9;
  const C = length - rest;
  const alpha = 1 / (k * dt * dt);
  const lambda = -C / (2 + alpha);
  move(a, x, y, -lambda / length);
  move(b, x, y, lambda / length);
}

/** @type {(a: Place, b: Place, c: Place, d: Place) => void} */
function keepArea(a, b, c, d) {
  // The gradients at a and at b.
  const ax = (b.y - d.y) / 2;
  const ay = (d.x - b.x) / 2;
  const bx = (c.y - a.y) / 2;
  const by = (a.x - c.x) / 2;
  const area = 2 * (ax * by - ay * bx);
  const C = area - GAP * GAP;
  const g = Math.hypot(ax, ay, bx, by);
  const W = 2 * g * g + 1e-9;
  const lambda = -C / W;
  move(a, ax, ay, lambda);
  move(b, bx, by, lambda);
  move(c, ax, ay, -lambda);
  move(d, bx, by, -lambda);
}

/** @type {(a: Place, i: number) => void} */
function keepShape(a, i) {
  const right = i % N < N - 1;
  const up = i % (N * N) < N * (N - 1);
  const b = points[i + 1];
  const c = points[i + N + 1];
  const d = points[i + N];
  if (right) keepLength(a, b, GAP, K);
  if (up) keepLength(a, d, GAP, K);
  if (!right || !up) return;
  const diagonal = Math.SQRT2 * GAP;
  keepLength(a, c, diagonal, 0.7 * K);
  keepLength(b, d, diagonal, 0.7 * K);
  keepArea(a, b, c, d);
}

/** @type {(p: Place, old: Place) => void} */
function keepInside(p, old) {
  if (p.y < 0) p.x = old.x;
  p.y = Math.max(p.y, 0);
  p.x = Math.max(p.x, -WALL);
  p.x = Math.min(p.x, WALL);
}

/** @type {(hand?: Place & { holds: number }) => void} */
function substep(hand) {
  const old = points.map(copy);
  // 1. Fly freely.
  for (const p of points) {
    p.vy -= 9.81 * dt;
    move(p, p.vx, p.vy, dt);
  }
  // 2. Mend the constraints.
  if (hand) {
    const p = points[hand.holds];
    keepLength(p, copy(hand), 0, 2000);
  }
  points.forEach(keepShape);
  points.forEach((p, i) => {
    keepInside(p, old[i]);
    // 3. See how far it went.
    p.vx = (p.x - old[i].x) / dt;
    p.vy = (p.y - old[i].y) / dt;
  });
}

/** @type {(hand?: Place & { holds: number }) => void} */
export function tick(hand) {
  for (let i = 0; i < SUBSTEPS; i++) {
    substep(hand);
  }
}
