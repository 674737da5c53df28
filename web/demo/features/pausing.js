/** Whether a figure plays. The `paused` attribute holds the answer. */

export class Pausing {
  #element;
  /** Whether anyone has chosen between playing and pausing. */
  #chosen = false;
  /** Paused, but only until the reader handles the figure. */
  #waiting = false;

  /** @param {import('../element.js').JiggleDemo} element */
  constructor(element) {
    this.#element = element;
  }

  connect() {
    const element = this.#element;
    // A script may have set the property before the element was defined.
    const early = Object.getOwnPropertyDescriptor(element, 'paused');
    if (early && Reflect.deleteProperty(element, 'paused')) this.choose(early.value);
    const reduced = matchMedia('(prefers-reduced-motion: reduce)').matches;
    if (reduced && !this.#chosen && !element.paused) this.wait();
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
