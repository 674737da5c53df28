/** The frame around a figure: what is wrong, in words, and the content that stands in for it. */
import { importChunk } from '../../engine/chunks.js';
import { translator } from '../strings/text.js';
import { box, listenUntil, make, setText } from '../view/dom.js';
import { textButton } from '../view/icons.js';
import { languageOf } from './host-page.js';

/** @import { Message } from '../strings/text.js' */

/** One Retry button serves every figure on the page. */
const retries = new EventTarget();

export class Messages {
  /**
   * By their source.
   * @type {Partial<Record<'run' | 'attributes' | 'link', Message[]>>}
   */
  problems = {};
  #text = make('div', { part: 'message', role: 'alert' });
  #button = textButton('', () => retries.dispatchEvent(new Event('retry')));
  frame = box('frame', this.#text, box('retry', this.#button), box('fallback', make('slot')));
  #element;
  /** What to run on a retry, and what to say until then. @type {Map<() => void, Message[]>} */
  #stalled = new Map();

  /** @param {import('./element.js').JiggleDemo} element */
  constructor(element) {
    this.#element = element;
    this.#button.className = 'action';
  }

  /** @param {AbortSignal} signal Aborts when the element leaves the page. */
  connect(signal) {
    const listen = listenUntil(signal);
    listen(window, 'online', this.#retry);
    listen(retries, 'retry', this.#retry);
  }

  #retry = () => {
    const stalled = [...this.#stalled.keys()];
    this.dropRetries();
    for (const again of stalled) again();
  };

  /**
   * Runs `again` when the reader presses Retry, or the device comes back online.
   * @param {() => void} again
   * @param {Error} [error] Of a part that the figure runs without.
   */
  offerRetry(again, error) {
    this.#stalled.set(again, error ? [['bad.chunk', error.message]] : []);
    this.show();
  }

  dropRetries() {
    this.#stalled.clear();
    this.show();
  }

  /**
   * Resolves once a chunk has come, however many retries that takes.
   * @template T
   * @param {() => Promise<T>} start
   * @returns {Promise<T>}
   */
  download = (start) =>
    importChunk(start).catch(
      (error) => new Promise((done) => this.offerRetry(() => done(this.download(start)), error)),
    );

  show() {
    const element = this.#element;
    const translate = translator(languageOf(element));
    const messages = [...Object.values(this.problems), ...this.#stalled.values()].flat();
    const stalled = this.#stalled.size > 0;
    if (stalled) messages.push(['bad.again']);
    setText(this.#text, [...new Set(messages.map((message) => translate(...message)))].join('\n'));
    setText(this.#button.children[0], translate('ui.retry'));
    const { classList } = this.frame;
    classList.toggle('running', !!element.world);
    classList.toggle('stalled', stalled);
    classList.toggle('failed', !!this.problems.run && !element.world);
    // A picture among the fallback content also stands in while loading, and on paper.
    classList.toggle('poster', !!element.querySelector('img, svg'));
  }

  /** Says why the figure cannot run, to the reader and to the page's scripts. @param {Message} problem */
  fail(problem) {
    this.problems.run = [problem];
    this.show();
    const message = `${this.#text.textContent}`;
    this.#element.dispatchEvent(new ErrorEvent('error', { message, error: new Error(message) }));
  }
}
