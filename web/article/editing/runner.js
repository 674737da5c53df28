/** Runs a listing in a worker, which unlike the page can be stopped in an endless loop. */
import { Fault } from '../experiments/fault.js';
import { programSource } from '../experiments/probes.js';

/**
 * A probe may take this many beats of 100 ms. Counting beats, and not the clock, keeps a page that
 * is itself busy or asleep from blaming the worker.
 */
const [PATIENCE, BEAT_MS] = [6, 100];

export class Runner {
  #worker;
  #address;
  /** Settles when the worker has answered all that it was asked. @type {Promise<unknown>} */
  #queue;
  /** @type {{ resolve: (result: any) => void, reject: (fault: Fault) => void } | undefined} */
  #waiting;

  /**
   * @param {string} harness the bundled source of worker.js
   * @param {string} code
   * @param {string[]} needs
   */
  constructor(harness, code, needs) {
    const script = `${harness}\nserve(${programSource(code, needs)});`;
    const linesBefore = harness.split('\n').length + 1;
    this.#address = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    try {
      this.#worker = new Worker(this.#address);
    } catch {
      URL.revokeObjectURL(this.#address);
      throw new Fault('noWorker');
    }
    this.#worker.onmessage = ({ data }) => {
      if (data?.fault) this.#waiting?.reject(new Fault(data.fault[0], data.fault[1]));
      else if (data?.result !== undefined) this.#waiting?.resolve(data.result);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      // A script that fails says why. One that was never let in says nothing.
      if (!event.message) return this.#waiting?.reject(new Fault('noWorker'));
      const line = event.lineno - linesBefore;
      const message = event.message.replace(/^Uncaught /, '');
      this.#waiting?.reject(new Fault('thrown', message, line > 0 ? line : undefined));
    };
    this.#queue = this.#answer();
  }

  /** @returns {Promise<any>} */
  #answer() {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
    });
  }

  /** After a fault, every later question gets the same one. @type {import('../experiments/types.js').Ask} */
  ask = (name, ...values) => {
    const answer = this.#queue.then(async () => {
      let beats = 0;
      const watchdog = setInterval(() => ++beats >= PATIENCE && this.stop(), BEAT_MS);
      this.#worker.postMessage([name, ...values]);
      return this.#answer().finally(() => clearInterval(watchdog));
    });
    this.#queue = answer;
    return answer;
  };

  stop() {
    this.#worker.terminate();
    URL.revokeObjectURL(this.#address);
    this.#waiting?.reject(new Fault('endless'));
  }
}
