/**
 * Remembers plain data, and later puts it back into the very objects that held it. So a force or
 * any other function that has kept a part of a scene's state sees the rewound values.
 */
import { INNER } from '../../engine/host.js';

/** A rough cost of one remembered value, for the limit on a timeline's memory. */
const BYTES_PER_VALUE = 16;

/** @typedef {{ values: unknown[], bytes?: number, restore: () => void }} Record */

/** What one object holds now, and the way to put that back. @type {(object: any) => Record} */
function recordOf(object) {
  if (ArrayBuffer.isView(object)) {
    const bytes = new Uint8Array(object.buffer, object.byteOffset, object.byteLength);
    const kept = bytes.slice();
    return { values: [], bytes: kept.length, restore: () => bytes.set(kept) };
  }
  if (object instanceof Map || object instanceof Set) {
    const entries = [...object.entries()];
    const restore = () => {
      object.clear();
      for (const [key, value] of entries)
        object instanceof Map ? object.set(key, value) : object.add(key);
    };
    return { values: entries.flat(), restore };
  }
  if (Array.isArray(object)) {
    const values = object.slice();
    const restore = () => {
      if (!Object.isFrozen(object)) Object.assign(object, values, { length: values.length });
    };
    return { values, restore };
  }
  const kept = { ...object };
  const restore = () => {
    for (const key of Object.keys(object)) if (!Object.hasOwn(kept, key)) delete object[key];
    for (const key of Object.keys(kept)) Reflect.set(object, key, kept[key]);
  };
  return { values: Object.values(kept), restore };
}

/** Handles and worlds are rewound by the engine, and the page not at all. @param {any} value */
const isData = (value) =>
  value && typeof value === 'object' && !value[INNER] && !(value instanceof EventTarget);

/** @type {(root: object) => import('../play/run.js').Memento} */
export function remember(root) {
  /** @type {(() => void)[]} */
  const restorers = [];
  let bytes = 0;
  const reached = new Set(/** @type {unknown[]} */ ([root]));
  // The loop also visits what it adds.
  for (const object of reached) {
    const record = recordOf(object);
    restorers.push(record.restore);
    bytes += record.bytes ?? BYTES_PER_VALUE * (record.values.length + 1);
    for (const value of record.values) if (isData(value)) reached.add(value);
  }
  return {
    bytes,
    restore() {
      for (const restore of restorers) restore();
    },
  };
}
