/** The element's `ready`: a promise of the world that it has, or of the next one. */

/** @import { World } from '../types.js' */

export class Readiness {
  /** @type {Promise<World>} */
  promise = /** @type {any} */ (undefined);
  /** Gone once the promise is settled. @type {{ resolve: (world: World) => void, reject: (error: unknown) => void } | undefined} */
  #pending;

  constructor() {
    this.expect();
  }

  /** There is no world for now. Those who are waiting already go on waiting. */
  expect() {
    if (this.#pending) return;
    this.promise = new Promise((resolve, reject) => {
      this.#pending = { resolve, reject };
    });
    this.promise.catch(() => {}); // the figure shows the cause, whether or not a script asks
  }

  /** @param {World} world */
  resolve(world) {
    this.#pending?.resolve(world);
    this.#pending = undefined;
  }

  /** @param {unknown} error */
  reject(error) {
    this.#pending?.reject(error);
    this.#pending = undefined;
  }
}
