/** A few words over the top of the picture, where they move nothing. */
import { box, make } from './dom.js';
import { textButton } from './icons.js';
import css from './style/notice.css';

/** Milliseconds for which one stays, and more for each character. */
const [LEAST_TIME, TIME_PER_CHARACTER] = [4000, 60];

/**
 * Returns the function that shows a notice, or with no message takes it away. One that offers a
 * button stays until then.
 * @param {import('./view.js').View} view
 * @returns {(message?: import('../strings/text.js').Message, offer?: { label: string, run: () => void }) => void}
 */
export function addNotice(view) {
  const text = make('p', { role: 'alert' });
  const buttons = make('div');
  const notice = box('notice', text, buttons);
  view.style(css);
  view.stage.canvas.after(notice);
  let timer = 0;
  /** @type {ReturnType<typeof addNotice>} */
  function notify(message, offer) {
    const words = message ? view.translate(...message) : '';
    text.textContent = words;
    buttons.replaceChildren(...(offer ? [textButton(view.translate(offer.label), offer.run)] : []));
    notice.classList.toggle('shown', !!message);
    clearTimeout(timer);
    if (!message || offer) return;
    timer = window.setTimeout(notify, LEAST_TIME + TIME_PER_CHARACTER * words.length);
  }
  return notify;
}
