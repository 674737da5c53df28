/** Whether a figure plays. The `paused` attribute holds the answer. */

export class Pausing {
  #element;
  /** Whether anyone has chosen between playing and pausing. */
  #chosen = false;
  /** Paused, but only until the reader handles the figure. */
  #waiting = false;

  /** @param {import('./element.js').JiggleDemo} element */
  constructor(element) {
    this.#element = element;
  }

  /** @param {AbortSignal} signal Aborts when the element leaves the page. */
  connect(signal) {
    const element = this.#element;
    // A script may have set the property before the element was defined.
    const early = Object.getOwnPropertyDescriptor(element, 'paused');
    if (early && Reflect.deleteProperty(element, 'paused')) this.choose(early.value);
    const reduced = matchMedia('(prefers-reduced-motion: reduce)');
    if (reduced.matches && !this.#chosen && !element.paused) this.wait();
    reduced.addEventListener('change', () => reduced.matches && this.wait(), { signal });
  }

  /** @param {boolean} paused */
  choose(paused) {
    const element = this.#element;
    this.#chosen = true;
    this.#waiting = false;
    if (!paused) element.removeAttribute('paused');
    else if (!element.paused) element.setAttribute('paused', '');
  }

  /** Pauses until the reader handles the figure. */
  wait = () => {
    const waiting = this.#waiting || !this.#element.paused;
    this.choose(true);
    this.#waiting = waiting;
  };

  /** The reader has handled the figure. */
  wake = () => {
    if (this.#waiting) this.choose(false);
  };
}
