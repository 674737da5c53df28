/** The start of a worker's script. runner.js appends a call of `serve` with the reader's code. */
import { Fault } from '../experiments/fault.js';
import { PROBES } from '../experiments/probes.js';

/** @param {import('../experiments/probes.js').Program} program */
function serve(program) {
  addEventListener('message', ({ data: [name, ...values] }) => {
    const probe = /** @type {Record<string, Function>} */ (PROBES)[name];
    postMessage({ result: probe(program, ...values) });
  });
  // Any other error goes on to the page, with its line. Safari would lose that if it were rethrown.
  addEventListener('error', (event) => {
    if (!(event.error instanceof Fault)) return;
    event.preventDefault();
    postMessage({ fault: [event.error.key, event.error.detail] });
  });
  postMessage({ result: 'ready' });
}

Object.assign(globalThis, { serve });
