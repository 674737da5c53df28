// Readers of options, made from the core's tables of fields. The other half is in forms.c.
import * as check from './check.js';

/** @import { Host } from './host.js' */

/**
 * @typedef {object} Field
 * @property {keyof typeof CHECKS} type
 * @property {boolean} required
 * @property {string[]} choices
 * @property {number} [initial] Its default, if that is a constant; for a choice, an index.
 */

/**
 * @typedef {object} Form
 * @property {Map<string, Field>} fields
 * @property {Record<string, check.Check>} checks Of the fields, in their order.
 * @property {(options: unknown, what?: string) => any[]} read Lists the values for forms.c.
 */

const { box, number, optional, polygon } = check;

/** @type {check.Check} No numbers means no walls. */
export const bounds = (value) =>
  value === undefined || value === null ? [undefined] : box(value, 'bounds');

/** @type {check.Check} Their count, and then each. */
export const holes = (value, name) => [value?.length, ...check.listOf(polygon)(value, name).flat()];

const CHECKS = {
  number,
  boolean: check.boolean,
  string: check.string,
  choice: check.string,
  box: bounds,
  points: polygon,
  holes,
};

/** @type {(field: Field) => check.Check} */
export const checkOf = ({ type, choices }) =>
  type === 'choice' ? check.choice(choices) : CHECKS[type];

/** @type {(host: Host, name: string) => Form} */
function makeForm(host, name) {
  const own = `${name}Form`; // what only the whole engine has exports its own form
  /** @type {Form['fields']} */
  const fields = new Map();
  /** @type {Record<string, check.Check>} */
  const checks = {};
  const rows = host.call(own in host.wasm ? own : 'form', [name]);
  for (const [key, type, required, choices, initial] of rows) {
    const field = { type, required: required > 0, choices, initial };
    fields.set(key, field);
    checks[key] = required ? checkOf(field) : optional(checkOf(field));
  }
  return { fields, checks, read: check.optionsOf(checks) };
}

/** @type {(host: Host, name: string) => Form} */
export function formOf(host, name) {
  host.forms[name] ??= makeForm(host, name);
  return host.forms[name];
}

/** C writes "unbreakable" as 0. @type {(value: unknown, name: string) => number} */
export function strength(value, name) {
  if (number(value, name) > 0) return value === Infinity ? 0 : Number(value);
  throw new RangeError(`${name} must be above 0, or Infinity, not ${value}`);
}

export const view = optional((value, name) => {
  const [xmin, ymin, xmax, ymax] = box(value, name);
  const area = (xmax - xmin) * (ymax - ymin);
  if (xmax > xmin && area > 0 && area < Infinity) return [xmin, ymin, xmax, ymax];
  throw new RangeError(`${name} must have a finite width and height above 0`);
});
