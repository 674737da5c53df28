/** A figure keeps the reader's settings through a reload and a change of language. */
import { adjust, onSettings } from '../../demo/element/bridge.js';
import { linkedFigure, whenLoaded } from './links.js';
import { recallSettings, storeSettings } from './stored-settings.js';

/** @param {HTMLElementTagNameMap['jiggle-demo']} demo */
export function keepSettings(demo) {
  const scene = `${demo.getAttribute('scene')}`;
  const settings = recallSettings(scene);
  whenLoaded(demo, () => {
    if (settings.length > 0 && demo !== linkedFigure()) adjust(demo, { settings, restart: true });
  });
  onSettings(demo, (values) => storeSettings(scene, values));
}
