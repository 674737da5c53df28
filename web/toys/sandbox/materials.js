/** What the things of a drawing are made of. */

import { clamp } from '../../demo/paint/pen.js';
import { areaOf } from '../../demo/pictures/polygons.js';

/** @import { Jelly } from './drawing.js' */

export const SURROUNDINGS = { friction: 0.6, damping: 0.15 };
/** Without some bending, a rope that falls would crumple link by link. */
export const ROPE = { spacing: 0.1, radius: 0.03, mass: 0.04, bending: 0.012 };

/** A wheel grips better than the rest, and has a colour that shows on them. */
export const STONE = { density: 10, hue: 'slate' };
export const WHEEL = { friction: 1.2, hue: 'brown' };

/** Jellies and ropes float in it. Stone, clay and balls sink, unless they ride in a boat or are one. */
export const WATER = { density: 7.5 };

/** Each material has colours of its own, so that it can be told by sight. In the order of the toolbar. */
export const PALETTES = {
  soft: ['pink', 'orange', 'amber'],
  firm: ['blue', 'purple', 'indigo'],
  gooey: ['green', 'teal'],
  clay: ['brown'],
  stone: [STONE.hue],
  water: ['blue'],
};

/** What the pen can draw in. @typedef {keyof typeof PALETTES} Ink */

/**
 * For a jelly 1 m across. A smaller one is softer, so that it squashes as much and wobbles visibly.
 * Clay bears a few times its own weight, and gives way to the hand.
 */
const JELLIES = {
  soft: { stiffness: 210, viscosity: 1.15 },
  firm: { stiffness: 1300, viscosity: 4.2 },
  gooey: { stiffness: 75, viscosity: 5 },
  clay: { stiffness: 6000, viscosity: 60, density: 10, yieldStrain: 0.05 },
};
const JELLY_DENSITY = 5;
const CELLS_ACROSS = 4.5;

/** kg/m², and the mass of a nail. */
const BALL_DENSITY = 14;
const NAIL_MASS = 0.1;

/** @param {number} radius */
export const ballMass = (radius) => Math.max(BALL_DENSITY * Math.PI * radius ** 2, NAIL_MASS);

/** @param {import('./drawing.js').Thing} thing */
export const isClay = (thing) => thing.kind === 'jelly' && thing.material === 'clay';

/** Metres across, as far as its stuff depends on that. @param {Jelly} jelly */
export const sizeOf = ({ size, shape }) => clamp(size ?? Math.sqrt(areaOf(shape[0])), 0.5, 1.5);

/** The options of `addJelly`. @param {Jelly} jelly */
export function recipeOf(jelly) {
  const { material, colour } = jelly;
  const size = sizeOf(jelly);
  const { stiffness, viscosity, ...rest } = JELLIES[material];
  return {
    density: JELLY_DENSITY,
    ...rest,
    stiffness: stiffness * size,
    viscosity: viscosity * size ** 1.5,
    cell: size / CELLS_ACROSS,
    label: `${colour} ${material}`,
  };
}
