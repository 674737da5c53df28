/** @type {(dx: number, v: number) => number} */
export function force(dx, v) {
  const k = 10;
  const b = 40;
  const eta = 0;
  return -k * dx - b * dx ** 3 - eta * v;
}
