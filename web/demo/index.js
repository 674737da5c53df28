// The package's `jiggle/element` export. On a server, and for a second time, it does nothing.
import { JiggleDemo } from './element.js';
import { isSupported, standIn } from './features/old-browsers.js';

export { defineScene } from './define.js';

if (globalThis.customElements && !customElements.get('jiggle-demo')) {
  customElements.define('jiggle-demo', isSupported() ? JiggleDemo : standIn());
}
