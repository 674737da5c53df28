/** In a browser that is too old, the tag shows its content and the reason. */

import { translator } from '../strings/text.js';
import { box, make } from '../view/dom.js';
import { languageOf } from './host-page.js';

/** Of all that a figure needs, these came last to each browser. */
export const isSupported = () =>
  CSS.supports('container-type', 'inline-size') && typeof [].at === 'function';

/** It shares nothing with the real element, so that one is free to use what such a browser lacks. */
export const standIn = () =>
  class extends HTMLElement {
    world = null;

    connectedCallback() {
      if (this.shadowRoot) return;
      const translate = translator(languageOf(this));
      const message = translate('bad.run', translate('bad.old'));
      this.attachShadow({ mode: 'open' }).append(
        make('p', { part: 'message', role: 'alert' }, message),
        box('fallback', make('slot')),
      );
      const error = new Error(message);
      this.ready = Promise.reject(error);
      // After the page's scripts have had time to listen.
      this.ready.catch(() => {
        setTimeout(() => this.dispatchEvent(new ErrorEvent('error', { message, error })));
      });
    }
  };
