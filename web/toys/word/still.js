/** The word for the site's build, which has no canvas, and so takes its letters from a file. */
import { readFileSync } from 'node:fs';
import { WIDE } from '../../demo/view/layout.js';
import { Room } from '../room.js';
import { wordScene } from './scene.js';

/** @type {Record<string, import('./lettering.js').Glyph>} */
const GLYPHS = JSON.parse(readFileSync(new URL('still-glyphs.json', import.meta.url), 'utf8'));

/** @param {string} part */
function glyphOf(part) {
  if (Object.hasOwn(GLYPHS, part)) return GLYPHS[part];
  throw new Error(`still-glyphs.json has no "${part}"; docs/word.md says how to trace it`);
}

/** @param {import('../../engine/bare-engine.js').BareEngine} engine */
export const prepareStill = (engine) => wordScene(engine, { glyphOf, room: new Room(WIDE) });
