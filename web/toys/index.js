// The package's `jiggle/element` export: the element, and the toys that it can show.
import { TOYS } from '../demo/element/loading.js';

export { defineScene } from '../demo/index.js';

TOYS.set('word', { load: () => import('./word/index.js'), needsWhole: false });
TOYS.set('sandbox', { load: () => import('./sandbox/index.js'), needsWhole: true });
TOYS.set('picture', { load: () => import('./picture/index.js'), needsWhole: false });
