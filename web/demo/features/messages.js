/** The frame around a figure: what is wrong, in words, and the content that stands in for it. */
import { box, make, setText } from '../dom.js';
import { languageOf } from '../host-page.js';
import { translator } from '../text.js';

/** @import { Message } from '../text.js' */

export class Messages {
  /**
   * By their source. One under `run` means that there is no figure.
   * @type {Partial<Record<'run' | 'attributes' | 'link', Message[]>>}
   */
  problems = {};
  #text = make('div', { part: 'message', role: 'alert' });
  frame = box('frame', this.#text, box('fallback', make('slot')));
  #element;

  /** @param {import('../element.js').JiggleDemo} element */
  constructor(element) {
    this.#element = element;
  }

  show() {
    const element = this.#element;
    const translate = translator(languageOf(element));
    const messages = Object.values(this.problems).flat();
    setText(this.#text, messages.map((message) => translate(...message)).join('\n'));
    const { classList } = this.frame;
    classList.toggle('running', !!element.world);
    classList.toggle('failed', !!this.problems.run);
    // A picture among the fallback content also stands in while loading, and on paper.
    classList.toggle('poster', !!element.querySelector('img, svg'));
  }

  /** Says why there is no figure, to the reader and to the page's scripts. @param {Message} problem */
  fail(problem) {
    this.problems = { run: [problem] };
    this.show();
    const message = `${this.#text.textContent}`;
    this.#element.dispatchEvent(new ErrorEvent('error', { message, error: new Error(message) }));
  }
}
