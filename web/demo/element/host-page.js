/** What a figure takes from the page around it. */
import { listenUntil, until } from '../view/dom.js';

const INHERITED = { attributeFilter: ['lang', 'data-theme', 'class'] };

/**
 * An element and its ancestors, through any shadow roots.
 * @param {Element | undefined} element
 * @returns {Element[]}
 */
export const lineage = (element) =>
  element
    ? [
        element,
        ...lineage(element.parentElement ?? /** @type {ShadowRoot} */ (element.parentNode)?.host),
      ]
    : [];

/** @param {Element} element */
export const languageOf = (element) =>
  lineage(element)
    .find((ancestor) => ancestor.hasAttribute('lang'))
    ?.getAttribute('lang') ?? '';

/**
 * Whether the page is dark here. If `data-theme` does not say, the colour of the text does.
 * @param {Element} element
 * @param {Element} probe It has the element's text colour, as sRGB.
 */
export function isDark(element, probe) {
  for (const ancestor of lineage(element)) {
    const theme = ancestor.getAttribute('data-theme');
    if (theme === 'dark' || theme === 'light') return theme === 'dark';
  }
  const { color } = getComputedStyle(probe);
  const [red, green, blue] = color.match(/[\d.]+(e-\d+)?/g)?.map(Number) ?? [];
  return 0.3 * red + 0.6 * green + 0.1 * blue > 0.58 * (color.startsWith('rgb') ? 255 : 1);
}

/**
 * Tells of any change to an element's attributes, or to those from which it inherits its language
 * and theme.
 * @type {(element: Element, signal: AbortSignal, listener: () => void) => void}
 */
export function watchAttributes(element, signal, listener) {
  const changes = until(signal, new MutationObserver(listener));
  for (const ancestor of lineage(element)) {
    changes.observe(ancestor, ancestor === element ? { attributes: true } : INHERITED);
  }
}

/**
 * Tells whether an element is within a margin of the screen, now and whenever that changes.
 * @type {(element: Element, rootMargin: string, signal: AbortSignal, listener: (inside: boolean) => void) => void}
 */
export function watchScreen(element, rootMargin, signal, listener) {
  /** @param {IntersectionObserverEntry[]} entries */
  const report = (entries) => signal.aborted || listener(!!entries.at(-1)?.isIntersecting);
  until(signal, new IntersectionObserver(report, { rootMargin })).observe(element);
}

/**
 * Tells whether the page is being printed, now and whenever that changes.
 * @type {(signal: AbortSignal, listener: (printing: boolean) => void) => void}
 */
export function watchPrinting(signal, listener) {
  const print = matchMedia('print');
  // Browsers differ in which of the two they announce before they lay out the paper.
  listenUntil(signal)(window, 'beforeprint afterprint', ({ type }) =>
    listener(type === 'beforeprint'),
  );
  listenUntil(signal)(print, 'change', () => listener(print.matches));
  listener(print.matches);
}
