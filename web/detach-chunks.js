// A plugin that leaves no static import between the files of a build.
//
// When a statically imported file fails or never answers, no script runs to say so, the browser
// blames the importer, and nothing can ask for the file again. So the entry holds all that is needed
// at once, and each chunk becomes a function that is handed its imports:
//
//   import { a } from './entry.js';      export default async (loadChunk, ofEntry) => {
//   import { b } from './shared.js';       const [{ a }, { b }] = await Promise.all([
//   ...                                      ofEntry, loadChunk(() => import('./shared.js'))]);
//   export { c };                          ...
//                                          return { c }; };
//
// As no file names the entry, a cached copy of it also leads only to the files of its own release.
import { resolve } from 'node:path';
import { RolldownMagicString } from 'rolldown';
import { Visitor } from 'rolldown/utils';

/** @import { ESTree } from 'rolldown/utils' */

const LOADER = resolve('web/engine/chunk-loader.js');
const ENTRY = '\0entry';

/** @param {ESTree.ModuleExportName} node */
const nameOf = (node) => ('name' in node ? node.name : node.value);

/** @param {[name: string, local: string][]} pairs */
const objectOf = (pairs) => `{${pairs.map(([name, local]) => `${name}:${local}`)}}`;

/**
 * @param {string} name Of the entry's file.
 * @param {string} source The module that it is made of.
 * @returns {import('rolldown').Plugin}
 */
export const detachChunks = (name, source) => ({
  name: 'detach-chunks',
  options: (options) => ({
    ...options,
    input: { [name]: ENTRY },
    preserveEntrySignatures: 'allow-extension',
  }),
  resolveId: { filter: { id: /^\0entry$/ }, handler: () => ENTRY },
  load: {
    filter: { id: /^\0entry$/ },
    // The loader comes first, since an element that is already in the page may call it at once.
    handler: () => [LOADER, source].map((id) => `export * from ${JSON.stringify(id)};`).join(''),
  },
  transform: {
    filter: { code: /^export let /m },
    handler() {
      this.error('`export let` would not be seen to change from another chunk');
    },
  },

  renderChunk(code, { isEntry }) {
    const text = new RolldownMagicString(code);
    const program = this.parse(code);
    /** @type {Map<string, string>} */
    const exported = new Map();
    const [patterns, needs] = /** @type {string[][]} */ ([[], []]);

    for (const node of program.body) {
      if (node.type === 'ImportDeclaration') {
        const specifiers = /** @type {ESTree.ImportSpecifier[]} */ (node.specifiers);
        const { value, raw } = node.source;
        patterns.push(objectOf(specifiers.map((one) => [nameOf(one.imported), one.local.name])));
        needs.push(value === `./${name}.js` ? 'ofEntry' : `loadChunk(() => import(${raw}))`);
      } else if (node.type === 'ExportNamedDeclaration') {
        for (const one of node.specifiers) exported.set(nameOf(one.exported), nameOf(one.local));
      } else {
        continue;
      }
      text.remove(node.start, node.end);
    }
    new Visitor({
      ImportExpression({ source, start, end }) {
        if (source.type !== 'Literal') return;
        text.appendRight(start, 'loadChunk(() => ').appendLeft(end, ')');
      },
    }).visit(program);

    if (isEntry) {
      if (needs.length) this.error(`the entry must stand alone, but needs ${needs}`);
      const shown = this.getModuleInfo(source)?.exports ?? [];
      const hidden = [...shown, ...(this.getModuleInfo(LOADER)?.exports ?? [])];
      const shared = [...exported].filter(([name]) => !hidden.includes(name));
      if (exported.get('loadChunk') !== 'loadChunk') this.error('the name loadChunk is taken');
      text.append(`\nObject.assign(${exported.get('ofEntry')}, ${objectOf(shared)});`);
      text.append(`\nexport { ${shown.map((name) => `${exported.get(name)} as ${name}`)} };`);
    } else {
      const imports = needs.length ? `const [${patterns}] = await Promise.all([${needs}]);` : '';
      text.prepend(`export default async (loadChunk, ofEntry) => {${imports}\n`);
      text.append(`\nreturn ${objectOf([...exported])}; };`);
    }
    return { code: text.toString(), map: text.generateMap({ hires: 'boundary' }).toString() };
  },
});
