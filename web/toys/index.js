// The package's `jiggle/element` export: the element, and the toys that it can show.
import { TOYS } from '../demo/element/loading.js';

export { defineScene } from '../demo/index.js';

TOYS.set('word', () => import('./word/index.js'));
TOYS.set('sandbox', () => import('./sandbox/index.js'));
TOYS.set('picture', () => import('./picture/index.js'));
