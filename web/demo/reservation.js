/** Room for a figure on a page that has not yet run the script. */
import { planLayout, TIERS } from './layout.js';

/** A length from some width up, and 0 below it: a ramp so steep that it is a step. @type {(width: number, length: string) => string} */
const fromWidth = (width, length) => `clamp(0px,(100% - ${width - 1}px)*999,${length})`;

/**
 * A `style` attribute that gives a tag its figure's height at any width. An inline style cannot
 * hold container queries, but a padding's percentages are of the width. A running figure sets
 * --jiggle-height to auto, which as a padding means none.
 * @param {import('./types.js').Scene} scene
 */
export function reservation(scene) {
  const tiers = TIERS.map(({ from }) => {
    const { stageCss, below } = planLayout(scene, from);
    const stage = stageCss.replace(/(\.\d\d)\d*/, '$1').replace('cqw', '%');
    return { from, below, stage: stage.replace(' + 0px', '').replaceAll(', ', ',') };
  });
  const steps = tiers.slice(1).map(({ from, stage, below }, i) => {
    const change = below - tiers[i].below;
    const rows = change
      ? ` ${change < 0 ? '-' : '+'} ${fromWidth(from, `${Math.abs(change)}px`)}`
      : '';
    if (stage === tiers[i].stage) return rows;
    return `${rows} + ${fromWidth(from, stage)} - ${fromWidth(from, tiers[i].stage)}`;
  });
  const height = `calc(${tiers[0].stage} + ${tiers[0].below}px${steps.join('')})`;
  return `display:block;height:var(--jiggle-height,0);padding-bottom:var(--jiggle-height,${height})`;
}
