// Usage: node web/pack-scenes.js FOLDER SCENE...
// Wraps each scene's side module of FOLDER in a script for link.js,
// and lists what they need of the main module.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, relative } from 'node:path';
import { SHIFT } from './engine/link.js';
import { IMPORT, Reader, withNumberedNames } from './wasm-format.js';

const [folder, ...scenes] = process.argv.slice(2);

/** What link.js supplies, or the main module exports in any case. */
const GIVEN = ['memory', '__indirect_function_table', '__memory_base', '__table_base'];

/** @param {string} name */
const read = (name) => readFileSync(`${folder}/${name}.wasm`);

const imports = scenes
  .flatMap((name) => WebAssembly.Module.imports(new WebAssembly.Module(read(name))))
  .filter(({ name }) => !GIVEN.includes(name));
const needed = [...new Set(imports.map(({ name }) => name))];

/** @param {string} name */
function pack(name) {
  const code = withNumberedNames(read(name), IMPORT, needed);
  const module = new WebAssembly.Module(code);
  // The section opens with: kind, length, memory size, its alignment, table size.
  const section = new Reader(
    new Uint8Array(WebAssembly.Module.customSections(module, 'dylink.0')[0]),
  );
  const [, , bytes, , slots] = Array.from({ length: 5 }, () => section.number());
  const text = Array.from(code, (byte) => String.fromCharCode(byte + SHIFT)).join('');
  const packed = { code: text, bytes, slots, scene: name };
  return `export default ${JSON.stringify(packed)};\n`;
}

for (const scene of scenes) {
  // The query gives each build its own copy of the words, and so one chunk.
  const words = `${relative(folder, `web/demo/strings/scenes/${scene}.js`)}?${basename(folder)}`;
  const script = `${pack(scene)}export { default as strings } from '${words}';\n`;
  writeFileSync(`${folder}/${scene}.js`, script);
}

// Left untouched if they are the same, so that make does not link the main modules again.
const [path, flags] = [
  `${folder}/exports`,
  needed.map((name) => `-Wl,--export=${name}\n`).join(''),
];
if (!existsSync(path) || readFileSync(path, 'utf8') !== flags) writeFileSync(path, flags);
