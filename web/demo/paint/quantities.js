/**
 * The colour of each quantity, on a light page and on a dark one. Prose, formulas, code and canvas
 * all take it from here. Each is legible as text: 4.5:1 on #f4f2ed, or on #1f2229.
 */

/** @typedef {[light: string, dark: string]} Colours */

/** @type {Record<string, Colours>} */
export const HUES = {
  red: ['#c4222e', '#ff7a70'],
  orange: ['#b05000', '#ffa04d'],
  amber: ['#836a00', '#ecc54e'],
  green: ['#1b7a36', '#62d283'],
  teal: ['#00767a', '#45d0cb'],
  blue: ['#1665cc', '#6db3ff'],
  indigo: ['#4a3fc6', '#918fff'],
  purple: ['#8c3ccb', '#cf9bff'],
  pink: ['#c7216c', '#ff7fb4'],
  brown: ['#6f4324', '#bb9270'],
  slate: ['#5c6272', '#a9b4c6'],
};
const { red, orange, amber, green, teal, blue, indigo, purple, pink, brown, slate } = HUES;

/** Quantities that meet in one formula or figure have different hues. @type {Record<string, Colours>} */
export const QUANTITIES = {
  position: blue,
  velocity: green,
  acceleration: orange,
  force: red,
  gravity: indigo,
  mass: brown,
  time: purple,
  stretch: blue,
  stiffness: teal,
  cubic: pink,
  damping: amber,
  viscosity: purple,
  tension: blue,
  density: brown,
  energy: amber,
  momentum: teal,
  exact: slate,
  error: red,
  self: blue,
  other: orange,
  normal: purple,
  depth: pink,
  distance: purple,
  radius: teal,
  axis: teal,
  cell: teal,
  slow: blue,
  fast: orange,
  area: green,
  stress: red,
  yes: green,
  no: red,
  'per-frame': red,
  'variable-step': amber,
  'fixed-step': green,
  euler: red,
  'symplectic-euler': amber,
  verlet: green,
  'velocity-verlet': blue,
  rk4: purple,
  pbd: orange,
  xpbd: teal,
  jelly: pink,
  'jelly-2': teal,
  'jelly-3': orange,
};
