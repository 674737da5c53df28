/** The start of a worker's script. runner.js appends a call of `serve` with the reader's code. */
import { Fault } from '../experiments/fault.js';
import { PROBES } from '../experiments/probes.js';

/** @param {import('../experiments/probes.js').Program} program */
function serve(program) {
  addEventListener('message', ({ data: [name, ...values] }) => {
    try {
      const probe = /** @type {Record<string, Function>} */ (PROBES)[name];
      postMessage({ result: probe(program, ...values) });
    } catch (error) {
      // Left uncaught, an error reaches the page with its line.
      if (!(error instanceof Fault)) throw error;
      postMessage({ fault: [error.key, error.detail] });
    }
  });
  postMessage({ result: 'ready' });
}

Object.assign(globalThis, { serve });
