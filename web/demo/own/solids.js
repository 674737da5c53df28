/** Gives the marks of solids, joints and clay their painters, which a built-in figure does not have. */
import { STYLE } from '../../engine/figure.js';
import { paintClay } from '../paint/clay.js';
import { paintHinge, paintSlider } from '../paint/joints.js';
import { paintFlatSolid, paintSolid, paintSolidEdge, RIGID } from '../paint/solid.js';

/** @import { Mark } from '../types.js' */

/** More solids than this are a crowd. */
const FEW = 150;

/** A finger that lands in a hidden box may be scrolling. @type {Mark} */
const EVERYWHERE = {
  kind: 'boxes',
  panel: 0,
  style: STYLE.HIDDEN,
  quantity: null,
  text: null,
  numbers: Float32Array.of(-Infinity, -Infinity, Infinity, Infinity),
};

/** @param {Mark} mark */
const isSolid = ({ kind }) => kind === 'solid' || kind === 'wheel';

/** @type {(marks: Mark[]) => Mark[]} */
export function withPainters(marks) {
  const isCrowd = marks.filter(isSolid).length > FEW;
  const shown = isCrowd ? [EVERYWHERE] : [];
  /** The solid whose parts are being listed, and where their edges go. */
  let [whole, under] = [0, 0];
  for (const mark of marks) {
    if (mark.kind === 'hinge') mark.paint = paintHinge;
    else if (mark.kind === 'slider') mark.paint = paintSlider;
    else if (mark.style & RIGID.CLAY) mark.paint ??= paintClay;
    else if (isSolid(mark) && !mark.paint) {
      mark.paint = isCrowd ? paintFlatSolid : paintSolid;
      if (mark.style & RIGID.PART && !isCrowd) {
        if (mark.thing !== whole) [whole, under] = [mark.thing ?? 0, shown.length];
        shown.splice(under, 0, { ...mark, paint: paintSolidEdge });
      }
    }
    shown.push(mark);
  }
  return shown;
}
