/** @type {(x: number, v: number, dt: number, accel: (x: number) => number) => number[]} */
export function step(x, v, dt, accel) {
  const a = accel(x);
  x = x + v * dt;
  v = v + a * dt;
  return [x, v];
}
