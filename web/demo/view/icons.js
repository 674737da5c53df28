import { make } from './dom.js';

/** Outlines on a grid of 24. @type {Record<string, string>} */
const ICONS = {
  play: 'M8 5.5v13l10.5-6.5z',
  pause: 'M8.5 6v12M15.5 6v12',
  step: 'M6 6.5v11l8.5-5.5zM18 6v12',
  reset: 'M5.2 13.5a7 7 0 1 0 1.6-6.2L5 9.5M5 5v4.5h4.5',
  slow: 'M3 16h14a6.5 8 0 0 0-13 0M6.5 16v2.5M14 16v2.5M17 14h2.5a2.2 2.2 0 1 0-2.3-2.5',
  link: 'M10 14l4-4M11 7.5l1.5-1.5a3.9 3.9 0 0 1 5.5 5.5L16.5 13M13 16.5L11.5 18A3.9 3.9 0 0 1 6 12.5L7.5 11',
  embed: 'M8 8l-4 4 4 4M16 8l4 4-4 4M13.2 6l-2.4 12',
  more: 'M5 12h1M11.5 12h1M18 12h1',
};

/** @param {string} name */
export const icon = (name) => drawIcon(ICONS[name]);

/** @param {string} outline */
export function drawIcon(outline) {
  const [svg, path] = ['svg', 'path'].map((tag) =>
    document.createElementNS('http://www.w3.org/2000/svg', tag),
  );
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('aria-hidden', 'true');
  path.setAttribute('d', outline);
  svg.append(path);
  return svg;
}

/** @type {(name: string, label: string, onclick: () => void) => HTMLButtonElement} */
export const iconButton = (name, label, onclick) =>
  make(
    'button',
    { part: `button ${name}`, class: 'icon', title: label, 'aria-label': label, onclick },
    icon(name),
  );

/** @type {(label: string, onclick?: () => void) => HTMLButtonElement} */
export const textButton = (label, onclick) =>
  make('button', { part: 'button', onclick: onclick ?? null }, make('span', {}, label));
