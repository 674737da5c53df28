// Opens a saved world. The core builds it, and reader.c asks for each value.
import { ask } from './calls.js';
import { string } from './check.js';
import { adopt } from './handles.js';
import { INNER } from './host.js';
import { view as viewBox } from './options.js';
import {
  BOOL,
  LABELLED,
  LIST,
  MOST_CHARACTERS,
  NULL,
  NUMBER,
  OBJECT,
  TEXT,
  tooLong,
} from './save.js';
import { World } from './world.js';

/** @param {string} text */
function parse(text) {
  if (text.length > MOST_CHARACTERS) throw tooLong();
  try {
    return JSON.parse(text.trimStart()); // a byte-order mark counts as white space
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    throw new TypeError(`saved world: it is cut short or is not JSON (${message})`);
  }
}

/**
 * Takes the labels out of a file, and leaves numbers in their place, as forms.c would have.
 * @type {(things: unknown) => (string | undefined)[]}
 */
function takeLabels(things) {
  return (Array.isArray(things) ? things : []).map((thing, i) => {
    const label = thing?.label;
    if (typeof label !== 'string' && typeof label !== 'number') return undefined;
    thing.label = i + 1;
    return `${label}`;
  });
}

/** @type {(root: unknown) => (parent: number, index: number) => unknown[]} */
function readerOf(root) {
  /** The values of each list or object that has been met. @type {unknown[][]} */
  const nodes = [[root]];
  /** @type {(string[] | undefined)[]} */
  const keys = [undefined];
  return (parent, index) => {
    const value = nodes[parent][index];
    const name = keys[parent]?.[index];
    if (typeof value === 'number') return [NUMBER, value, name];
    if (typeof value === 'boolean') return [BOOL, value, name];
    if (typeof value === 'string') return [TEXT, value, name];
    if (!value) return [NULL, 0, name];
    const isList = Array.isArray(value);
    const items = isList ? value : Object.values(value);
    keys.push(isList ? undefined : Object.keys(value));
    return [isList ? LIST : OBJECT, items.length, nodes.push(items) - 1, name];
  };
}

/** @type {(host: import('./host.js').Host, text: string) => World} */
export function restore(host, text) {
  const saved = parse(string(text, 'text'));
  const labels = LABELLED.map((list) => takeLabels(saved?.[list]));
  const world = new World(host, host.call('restore', [], 0, readerOf(saved))[0]);
  try {
    world[INNER].view = viewBox(saved.view, 'saved world: view');
    for (const [n, list] of LABELLED.entries()) {
      for (const [i, id] of ask(world, list).entries()) adopt(world, id, labels[n][i]);
    }
  } catch (error) {
    world.free();
    throw error;
  }
  return world;
}
