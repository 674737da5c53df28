// Usage: node web/pack-scenes.js FOLDER SCENE...
// Wraps each side module of FOLDER in a script for link.js, and lists what they need of the main module.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, relative } from 'node:path';
import { SHIFT } from './engine/link.js';
import { IMPORT, Reader, withNumberedNames } from './wasm-format.js';

const [folder, ...scenes] = process.argv.slice(2);

/** What link.js supplies, or the main module exports in any case. */
const GIVEN = ['memory', '__indirect_function_table', '__memory_base', '__table_base'];

/** @param {string} name */
const read = (name) => readFileSync(`${folder}/${name}.wasm`);

/** Those that hold no scene, with the scripts of web/engine that call them. */
const OTHERS = { plain: ['save'], whole: ['solids', 'joints', 'queries'] };

/** What some side modules need of the main one. @param {string[]} names */
function needsOf(names) {
  const imports = names
    .flatMap((name) => WebAssembly.Module.imports(new WebAssembly.Module(read(name))))
    .filter(({ module, name }) => module !== 'host' && !GIVEN.includes(name));
  return [...new Set(imports.map(({ name }) => name))];
}

// The scenes' needs come first, so that they have the same numbers in both lists.
const [ofScenes, needed] = [scenes, [...scenes, ...Object.keys(OTHERS), 'all']].map(needsOf);

/** @type {(name: string, held: string[]) => string} */
function pack(name, held) {
  const code = withNumberedNames(read(name), IMPORT, needed);
  const module = new WebAssembly.Module(code);
  // The section opens with: kind, length, memory size, its alignment, table size.
  const section = new Reader(
    new Uint8Array(WebAssembly.Module.customSections(module, 'dylink.0')[0]),
  );
  const [, , bytes, , slots] = Array.from({ length: 5 }, () => section.number());
  const text = Array.from(code, (byte) => String.fromCharCode(byte + SHIFT)).join('');
  const packed = { code: text, bytes, slots, scenes: held };
  return `export default ${JSON.stringify(packed)};\n`;
}

/**
 * Lets a script travel with a module. The query gives each build its own copy, and so one chunk.
 * @type {(names: string, script: string) => string}
 */
const along = (names, script) =>
  `export ${names} from '${relative(folder, `web/${script}.js`)}?${basename(folder)}';\n`;

/** @param {string[]} scripts */
const callers = (scripts) => scripts.map((script) => along('*', `engine/${script}`)).join('');

for (const scene of scenes) {
  const words = along('{ default as strings }', `demo/strings/scenes/${scene}`);
  writeFileSync(`${folder}/${scene}.js`, pack(scene, [scene]) + words);
}
for (const [name, scripts] of Object.entries(OTHERS))
  writeFileSync(`${folder}/${name}.js`, pack(name, []) + callers(scripts));
writeFileSync(`${folder}/all.js`, pack('all', scenes) + callers(Object.values(OTHERS).flat()));

// Left untouched if they are the same, so that make does not link the main modules again.
for (const [file, names] of Object.entries({ exports: needed, 'scene-exports': ofScenes })) {
  const [path, flags] = [
    `${folder}/${file}`,
    names.map((name) => `-Wl,--export=${name}\n`).join(''),
  ];
  if (!existsSync(path) || readFileSync(path, 'utf8') !== flags) writeFileSync(path, flags);
}
