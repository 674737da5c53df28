// The scripts that the build writes in build/wasm, which package.json names #wasm.
import type { Packed } from './link.js';

/** In the article's order. */
export const SCENES: Record<
  string,
  (simd: boolean) => Promise<{ default: Packed; strings: Record<string, [string, string]> }>
>;
