/** On a phone the picture has often scrolled away by the time that a term is tapped. */
import { onFrame } from '../../demo/element/bridge.js';

/** A picture counts as in view while this share of it is. */
const ENOUGH = 0.6;

/**
 * Returns a function that floats a copy of the figure's picture at the edge of the window, clear
 * of the term that it is given, or takes the copy away when given none.
 * @param {Element} figure
 */
export function offerPeek(figure) {
  const copy = document.createElement('canvas');
  copy.className = 'peek';
  copy.setAttribute('aria-hidden', 'true');
  const picture = () => (figure.shadowRoot ?? figure).querySelector('canvas');

  function paint() {
    const canvas = copy.isConnected && picture();
    const context = canvas && copy.getContext('2d');
    if (!(canvas && context)) return;
    // Setting a size, even the same one, costs a new bitmap and a layout.
    if (copy.width !== canvas.width) copy.width = canvas.width;
    if (copy.height !== canvas.height) copy.height = canvas.height;
    context.clearRect(0, 0, copy.width, copy.height);
    context.drawImage(canvas, 0, 0);
  }
  onFrame(figure, paint);

  /** @param {Element} term */
  function show(term) {
    const { top, bottom, height } = picture()?.getBoundingClientRect() ?? new DOMRect();
    const ceiling = document.querySelector('.bar')?.getBoundingClientRect().bottom ?? 0;
    if (!height || Math.min(bottom, innerHeight) - Math.max(top, ceiling) > ENOUGH * height) return;
    copy.classList.toggle('low', term.getBoundingClientRect().top < innerHeight / 2);
    document.body.append(copy);
    addEventListener('scroll', () => copy.remove(), { once: true });
    paint();
  }

  /** @param {Element | null} term */
  return (term) => {
    copy.remove();
    if (term) show(term);
  };
}
