/** Bundles the page's scripts into the site's assets. */
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/** @type {import('esbuild').BuildOptions} */
const COMMON = { bundle: true, minify: true, target: 'es2022', charset: 'utf8', metafile: true };

/** @param {string} path */
const source = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Returns the files that went into them. @param {string} assets */
export async function writeScripts(assets) {
  await rm(join(assets, 'scripts'), { recursive: true, force: true });
  const builds = await Promise.all([
    build({
      ...COMMON,
      entryPoints: { page: source('page/main.js') },
      outdir: assets,
      chunkNames: 'scripts/[name]-[hash]',
      splitting: true,
      format: 'esm',
    }),
    build({ ...COMMON, entryPoints: [source('editing/worker.js')], outdir: assets }),
  ]);
  return builds.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
}
