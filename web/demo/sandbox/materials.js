/** What the things of a drawing are made of. */
import { areaOf } from '../outlines/polygons.js';
import { clamp } from '../paint/pen.js';

export const SURROUNDINGS = { friction: 0.6, damping: 0.15 };
export const ROPE = { spacing: 0.1, radius: 0.03, mass: 0.04 };

/** Each material has colours of its own, so that it can be told by sight. */
export const PALETTES = {
  soft: ['pink', 'orange', 'amber'],
  firm: ['blue', 'purple', 'indigo'],
  gooey: ['green', 'teal'],
};

const JELLIES = {
  soft: { density: 5, stiffness: 260, viscosity: 0.5 },
  firm: { density: 5, stiffness: 1500, viscosity: 1 },
  gooey: { density: 5, stiffness: 70, viscosity: 5 },
};

/** kg/m², and the mass of a nail. */
const BALL_DENSITY = 14;
const NAIL_MASS = 0.1;

/** @param {number} radius */
export const ballMass = (radius) => Math.max(BALL_DENSITY * Math.PI * radius ** 2, NAIL_MASS);

/** The options of `addJelly`. @param {import('./drawing.js').Jelly} jelly */
export const recipeOf = ({ material, colour, shape }) => ({
  ...JELLIES[material],
  // About five cells across, but none so small that it needs more substeps than the rest.
  cell: clamp(Math.sqrt(areaOf(shape[0])) / 5, 0.1, 0.25),
  label: `${colour} ${material}`,
});
