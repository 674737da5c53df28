/**
 * A figure keeps the reader's settings through a reload and a change of language, in
 * sessionStorage. docs/article.md defines the format.
 */
import { adjust, onSettings } from '../../demo/element/bridge.js';
import { linkedFigure } from './links.js';

const VERSION = 1;

/**
 * @param {string} key
 * @returns {[name: string, text: string][]}
 */
function read(key) {
  try {
    const { version, values } = JSON.parse(`${sessionStorage.getItem(key)}`);
    if (version === VERSION) return Object.entries(values).map(([name, v]) => [name, `${v}`]);
  } catch {
    // Nothing is saved, storage is blocked, or the text is damaged.
  }
  return [];
}

/** @param {HTMLElementTagNameMap['jiggle-demo']} demo */
export function keepSettings(demo) {
  const key = `jiggleSettings:${demo.getAttribute('scene')}`;
  const settings = read(key);
  function restore() {
    if (settings.length > 0 && demo !== linkedFigure()) adjust(demo, { settings, restart: true });
  }
  if (demo.world) restore();
  else demo.addEventListener('load', restore, { once: true });

  onSettings(demo, (values) => {
    try {
      sessionStorage.setItem(key, JSON.stringify({ version: VERSION, values }));
    } catch {
      // With storage blocked, the settings last for this page only.
    }
  });
}
