// Checks of type and shape. Ranges are the core's business.

/** @typedef {(value: any, name: string) => any} Check Returns the value to send, or throws. */

/** @param {unknown} value */
function describe(value) {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'bigint') return `${value}n`;
  if (isList(value)) return `an array of ${value.length}`;
  if (typeof value === 'function') return 'a function';
  return value && typeof value === 'object' ? 'an object' : String(value);
}

/** @type {(name: string, allowed: string, value: unknown) => never} */
export function refuse(name, allowed, value) {
  throw new TypeError(`${name} must be ${allowed}, not ${describe(value)}`);
}

/** @param {unknown} value @returns {value is ArrayLike<any>} */
export function isList(value) {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

/** @type {(value: unknown, name: string) => number} */
export const number = (value, name) =>
  typeof value === 'number' ? value : refuse(name, 'a number', value);

/** @type {(value: unknown, name: string) => string} */
export const string = (value, name) =>
  typeof value === 'string' ? value : refuse(name, 'a string', value);

/** @type {(value: unknown, name: string) => boolean} */
export const boolean = (value, name) =>
  typeof value === 'boolean' ? value : refuse(name, 'true or false', value);

/** @type {(value: unknown, name: string) => Record<string, unknown>} */
export const object = (value, name) =>
  value && typeof value === 'object' && !isList(value)
    ? /** @type {Record<string, unknown>} */ (value)
    : refuse(name, 'an object', value);

/** @type {(check: Check) => Check} */
export const optional = (check) => (value, name) =>
  value === undefined ? value : check(value, name);

/**
 * One of some names, for the core to look up. 60 stands for '60', and true for 'on'.
 * @type {(names: readonly string[]) => Check}
 */
export const choice = (names) => (value, name) => {
  if (typeof value === 'string') return value;
  if (typeof value === 'number' && names.some(Number)) return `${value}`;
  if (typeof value === 'boolean' && names.includes('on')) return value ? 'on' : 'off';
  return refuse(name, `one of ${names.join(', ')}`, value);
};

/** @type {(...parts: string[]) => (value: unknown, name: string) => number[]} */
export const tuple =
  (...parts) =>
  (value, name) =>
    isList(value) && value.length === parts.length
      ? parts.map((part, i) => number(value[i], `${name} ${part}`))
      : refuse(name, `[${parts.join(', ')}]`, value);

export const point = tuple('x', 'y');
export const circle = tuple('x', 'y', 'radius');
export const box = tuple('xmin', 'ymin', 'xmax', 'ymax');

/** More points than the core allows. Past it, the count alone is enough to be refused. */
const WORTH_READING = 1 << 14;

/** @type {(value: unknown, name: string) => number[]} The count, then x, y, x, y, ... */
export function polygon(value, name) {
  if (!Array.isArray(value)) return refuse(name, '[[x, y], ...]', value);
  const numbers = [value.length];
  for (let i = 0; i < Math.min(value.length, WORTH_READING); i++) {
    const at = value[i];
    const isPlain = Array.isArray(at) && at.length === 2 && Number.isFinite(at[0]);
    // Only a point that may be refused is worth naming.
    const [x, y] = isPlain && Number.isFinite(at[1]) ? at : point(at, `${name}[${i}]`);
    numbers.push(x, y);
  }
  return numbers;
}

/** @type {(check: Check) => (value: unknown, name: string) => any[]} */
export const listOf = (check) => (value, name) =>
  Array.isArray(value)
    ? Array.from(value, (item, i) => check(item, `${name}[${i}]`))
    : refuse(name, 'an array', value);

/**
 * Makes a reader of an options object, which lists the values in the order of `table`.
 * @param {Record<string, Check>} table
 */
export function optionsOf(table) {
  const names = Object.keys(table);
  const checks = Object.values(table);
  return (/** @type {unknown} */ value, what = 'options') => {
    const options = object(value, what);
    for (const key of Object.keys(options)) {
      if (names.includes(key)) continue;
      throw new TypeError(`unknown key ${describe(key)} in ${what}; use ${names.join(', ')}`);
    }
    return names.map((name, i) => checks[i](options[name], name));
  };
}
