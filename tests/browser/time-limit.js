// One time limit for every wait of the browser tests. Playwright has none for `evaluate`, for raw
// input, for a response's body or for closing, so a page that stalls would stall its test for ever.
import { setTimeout as sleep } from 'node:timers/promises';

/** Milliseconds, for the waits that Playwright limits itself. */
export const PATIENCE = 60_000;

/** Longer, so that Playwright's own account of a wait comes first. */
const LIMIT = 1.5 * PATIENCE;

const brief = (value) =>
  (['string', 'function', 'number'].includes(typeof value) ? `${value}` : '…')
    .replace(/\s+/g, ' ')
    .slice(0, 200);

/** Tells a page that is stuck from one that merely waits for something. */
async function stateOf(page, patience) {
  const answers = (script) =>
    Promise.race([
      page.evaluate(script).then(Boolean, () => false),
      sleep(patience, false, { ref: false }),
    ]);
  if (!(await answers('true'))) return `${page.url()} does not answer`;
  const drawn = await answers('new Promise(requestAnimationFrame)');
  const hidden = (await answers('document.hidden')) ? ', being hidden' : '';
  return `${page.url()} answers, ${drawn ? 'and gets' : 'but gets no'} frames${hidden}`;
}

/** The error is made at once, so that its stack is the caller's. */
function within(limit, promise, describe, page) {
  const error = new Error();
  let timer;
  const expiry = new Promise((_, reject) => {
    timer = setTimeout(async () => {
      const state = page ? `; ${await stateOf(page, Math.min(limit, 5000))}` : '';
      const callers = error.stack.split('\n').filter((line) => !line.includes(import.meta.url));
      error.message = `waited ${limit / 1000} s for ${describe()}${state}`;
      error.stack = [`Error: ${error.message}`, ...callers.slice(1)].join('\n');
      reject(error);
    }, limit);
  });
  return Promise.race([promise, expiry]).finally(() => clearTimeout(timer));
}

/** Playwright exports no classes; its objects are those of no built-in one. */
const isPlaywrights = (value) =>
  typeof value === 'object' &&
  typeof value?.constructor === 'function' &&
  globalThis[value.constructor.name] !== value.constructor;

/** A Playwright object whose every call is limited, as are those of each object that it gives. */
export function limited(object, limit = LIMIT, owner = undefined) {
  if (!isPlaywrights(object)) return object;
  const page = object.mainFrame ? object : owner;
  const limitedToo = (value) => limited(value, limit, page);

  function call(name, values) {
    if (name === 'on') return object.on(values[0], (event) => values[1](limitedToo(event)));
    const result = object[name](...values);
    if (!(result instanceof Promise)) return limitedToo(result);
    const describe = () => `${name}(${values.map(brief).join(', ')})`;
    return within(limit, result, describe, page).then((value) =>
      isPlaywrights(value?.[0]) ? value.map(limitedToo) : limitedToo(value),
    );
  }

  return new Proxy(object, {
    get(_, name) {
      const value = object[name];
      if (typeof name !== 'string' || name.startsWith('_') || name === 'constructor') return value;
      return typeof value === 'function' ? (...values) => call(name, values) : limitedToo(value);
    },
  });
}

/** Asks until `holds` gives true, for what a page cannot tell by itself. */
export async function eventually(holds, limit = LIMIT) {
  for (const end = Date.now() + limit; !(await holds()); ) {
    if (Date.now() > end) throw new Error(`waited ${limit / 1000} s for ${brief(holds)}`);
  }
}
