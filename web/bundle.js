// Writes dist/lib, from the sources and the wasm in build/wasm. It holds the library three times:
//   dist/lib             for browsers and production bundles: minified, and split into chunks
//   dist/lib/unminified  for Node and development servers: readable, with the wasm in chunks
//   dist/lib/standalone  for the embed code of a bundled site: the element in one file
import { createHash } from 'node:crypto';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { transform } from 'esbuild';
import { build } from 'rolldown';
import { dynamicImportVarsPlugin, importGlobPlugin, minify } from 'rolldown/experimental';
import { minify as terser } from 'terser';
import { licencesFor } from './licences.js';

/** @import { ChunkingContext, CodeSplittingGroup, OutputOptions, Plugin } from 'rolldown' */

const LIB = 'dist/lib';
const WASM = ['build/wasm/jiggle-simd.wasm', 'build/wasm/jiggle-scalar.wasm'];
const STANDALONE = 'standalone/jiggle-demo.js';
const ENGINE = resolve('web/engine/index.js');
const ELEMENT = resolve('web/toys/index.js');
const ENTRIES = { jiggle: ENGINE, 'jiggle-demo': ELEMENT };

/** No newer syntax is written, so that browsers too old to run a figure can still say so. */
const TARGET = ['chrome94', 'firefox93', 'safari16'];

/** What is to be written, by its path in dist/lib. @type {Map<string, string | Uint8Array>} */
const files = new Map();

/** The element's styles go into its shadow root, so it imports them as text. @type {Plugin} */
const styles = {
  name: 'styles',
  load: {
    filter: { id: /\.css$/ },
    async handler(path) {
      const css = await readFile(path, 'utf8');
      const { code } = await transform(css, { loader: 'css', minify: true, charset: 'utf8' });
      return { code, moduleType: 'text' };
    },
  },
};

/** A query makes another copy of a module; web/pack-scenes.js says why. @type {Plugin} */
const copies = {
  name: 'copies',
  load: { filter: { id: /\.js\?\w+$/ }, handler: (id) => readFile(id.split('?')[0], 'utf8') },
};

/**
 * Replaces text in one source file, within its line, so that source maps stay true.
 * @type {(id: RegExp, from: string, to: string) => Plugin}
 */
const replace = (id, from, to) => ({
  name: 'replace',
  transform: { filter: { id }, handler: (code) => ({ code: code.replace(from, to), map: null }) },
});

/** Where the embed code finds the standalone script. @param {string} path */
const standaloneAt = (path) => replace(/script-address/, `../../${LIB}/${STANDALONE}`, path);

/** The standalone script's embed code names that script itself. */
const ownAddress = replace(
  /script-address/,
  'return scriptFor(standalone)',
  'return import.meta.url',
);

/** Ships a wasm file under a name that changes with its content. @param {string} path */
async function wasmAsFile(path) {
  const bytes = await readFile(path);
  const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 8);
  const name = path.replace(/.*\/(.*)\.wasm/, `$1-${hash}.wasm`);
  files.set(name, bytes);
  return replace(/wasm-file/, `../../${path}`, `./${name}`);
}

/** @type {Plugin} */
const wasmInline = {
  name: 'wasm-inline',
  resolveId: {
    filter: { id: /wasm-file\.js$/ },
    handler: () => resolve('web/engine/wasm-inline.js'),
  },
  load: {
    filter: { id: /\.wasm$/ },
    handler: async (path) => `export default ${JSON.stringify(await readFile(path, 'latin1'))};`,
  },
};

/**
 * Node prints the whole line of an uncaught error, and other bundlers need the hints in chunks.js.
 * Terser can see to both, but is slow, so it has the engine alone.
 * @type {Plugin}
 */
const minifier = {
  name: 'minifier',
  async renderChunk(source, { name }) {
    const settings = { module: true, compress: { target: TARGET }, sourcemap: true };
    if (name !== 'engine' && name !== 'jiggle') return minify('chunk.js', source, settings);
    const { code, map } = await terser(source, {
      module: true,
      ecma: 2020,
      format: { comments: /@vite-ignore|webpackIgnore/, max_line_len: 250 },
      sourceMap: true,
    });
    return { code: `${code}`, map: `${map}` };
  },
};

/** The modules that load with an entry. @type {(entry: string, graph: ChunkingContext) => Set<string>} */
function eagerModules(entry, graph) {
  const found = new Set([entry]);
  for (const id of found)
    for (const next of graph.getModuleInfo(id)?.importedIds ?? []) found.add(next);
  return found;
}

/**
 * A chunk of what loads with every one of these entries.
 * @type {(name: string, entries: string[]) => CodeSplittingGroup}
 */
const eagerChunk = (name, entries) => ({
  name: (id, graph) =>
    !entries.includes(id) && entries.every((entry) => eagerModules(entry, graph).has(id))
      ? name
      : null,
  debugName: name,
  priority: entries.length,
});

/**
 * Only the entries keep their names from release to release, and no file imports them. So whichever
 * copy of an entry a cache holds, it leads to the files of one release.
 * @type {OutputOptions}
 */
const CHUNKED = {
  chunkFileNames: '[name]-[hash].js',
  hashCharacters: 'hex',
  codeSplitting: {
    groups: [eagerChunk('engine', [ENGINE, ELEMENT]), eagerChunk('element', [ELEMENT])],
  },
};

/**
 * Adds a build to `files`, and returns the paths of its sources.
 * @param {string} folder
 * @param {Record<string, string>} input
 * @param {Plugin[]} plugins
 * @param {OutputOptions} output
 */
async function bundle(folder, input, plugins, output) {
  const built = await build({
    input,
    plugins: [
      styles,
      copies,
      dynamicImportVarsPlugin({ sourcemap: true }),
      importGlobPlugin({ sourcemap: true }),
      ...plugins,
    ],
    transform: { target: TARGET },
    preserveEntrySignatures: 'strict',
    checks: { pluginTimings: false },
    output: { dir: join(LIB, folder), ...output },
    write: false,
  });
  for (const file of built.output) {
    files.set(join(folder, file.fileName), file.type === 'chunk' ? file.code : file.source);
  }
  return built.output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
}

const wasmFiles = await Promise.all(WASM.map(wasmAsFile));
const [sources] = await Promise.all([
  bundle('', ENTRIES, [...wasmFiles, standaloneAt(`./${STANDALONE}`), minifier], {
    ...CHUNKED,
    sourcemap: true,
    minify: false,
  }),
  bundle('unminified', ENTRIES, [wasmInline, standaloneAt(`../${STANDALONE}`)], CHUNKED),
  bundle('standalone', { 'jiggle-demo': ELEMENT }, [wasmInline, ownAddress], {
    codeSplitting: false,
    minify: true,
  }),
]);

const licences = licencesFor([...sources, ...WASM]);
files.set('LICENSES.txt', licences);
// This one travels alone.
files.set(STANDALONE, `${files.get(STANDALONE)}\n/*!\n${licences}*/\n`);
for (const name of ['jiggle.d.ts', 'jiggle-demo.d.ts']) {
  files.set(name, await readFile(`web/engine/${name}`));
}

await rm(LIB, { recursive: true, force: true });
for (const [name, content] of files) {
  await mkdir(dirname(join(LIB, name)), { recursive: true });
  await writeFile(join(LIB, name), content);
}
