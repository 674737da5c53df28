// Writes a world as JSON. The core walks it, and writer.c hands over each value.
import { ask } from './calls.js';
import { optionsOf } from './check.js';
import { INNER } from './host.js';
import { view as viewBox } from './options.js';

/**
 * @import * as api from './jiggle.js'
 * @import { World } from './world.js'
 */

/** jg_value_kind */
export const [NULL, NUMBER, BOOL, TEXT, LIST, OBJECT] = [0, 1, 2, 3, 4, 5];

/** Just under the longest string that V8 can make. */
export const MOST_CHARACTERS = 5e8;

export const tooLong = () =>
  new RangeError(`a saved world may have at most ${MOST_CHARACTERS} characters`);

/** The lists whose things have labels, which are texts that only JS holds. */
export const LABELLED = /** @type {const} */ (['bodies', 'obstacles', 'liquids']);

const saveOptions = optionsOf({ view: viewBox });

/** @type {(world: World) => any} */
function treeOf(world) {
  const { constant } = world[INNER].host;
  /** The list or object that is open at each depth. @type {any[]} */
  const open = [[]];
  /** @type {(depth: number, kind: number, number: number, name: number, text: number) => void} */
  function write(depth, kind, number, name, text) {
    /** @type {unknown} */
    let value = number;
    if (kind === BOOL) value = number > 0;
    else if (kind === TEXT) value = constant(text);
    else if (kind !== NUMBER) value = open[depth + 1] = kind === LIST ? [] : {};
    if (name) open[depth][`${constant(name)}`] = value;
    else open[depth].push(value);
  }
  ask(world, 'save', [], write);
  return open[1];
}

/** @type {(world: World, options: api.SaveOptions) => string} */
export function save(world, options) {
  const [view = world[INNER].view] = saveOptions(options);
  const { jiggle, ...saved } = treeOf(world);
  for (const list of LABELLED) {
    if (!saved[list]) continue;
    for (const [i, { label }] of world[list].entries()) saved[list][i].label = label;
  }
  let text;
  try {
    text = JSON.stringify({ jiggle, view, ...saved });
  } catch {} // only its length can be at fault
  if (!text || text.length > MOST_CHARACTERS) throw tooLong();
  return text;
}
