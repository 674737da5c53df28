// Joins a scene's side module to a running instance, by WebAssembly's dynamic linking convention.
// wasm.mk says what goes into which module, and why.
import { bytesOf } from './chunks.js';
import { toTables } from './scenes.js';

/**
 * @typedef {object} Packed A side module, as web/pack-scenes.js writes it.
 * @property {string} code One character for each byte, which is SHIFT above it.
 * @property {number} bytes Of memory that its data needs.
 * @property {number} slots In the table, for the functions that it points to.
 * @property {string} scene
 */

/** Most bytes are small numbers, and this makes them characters that need no escape. */
export const SHIFT = 40;

/**
 * Returns the scene's tables.
 * @type {(host: import('./host.js').Host, packed: Packed) => Promise<import('./scenes.js').SceneTables>}
 */
export async function link({ call, wasm }, packed) {
  const module = await WebAssembly.compile(bytesOf(packed.code).map((byte) => byte - SHIFT));
  const table = wasm.__indirect_function_table;
  const [base] = call('reserve', [packed.bytes]);
  const env = { ...wasm, __memory_base: base, __table_base: table.grow(packed.slots) };

  // The global offset table: where the main module keeps what this one takes the address of.
  /** @type {WebAssembly.ModuleImports} */
  const addresses = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    if (!from.startsWith('GOT')) continue;
    const address = from === 'GOT.func' ? table.grow(1) : wasm[name].value;
    if (from === 'GOT.func') table.set(address, wasm[name]);
    addresses[name] = new WebAssembly.Global({ value: 'i32', mutable: true }, address);
  }

  const needs = { env, 'GOT.mem': addresses, 'GOT.func': addresses };
  /** @type {{ exports: Record<string, any> }} */
  const { exports } = await WebAssembly.instantiate(module, needs);
  // These fill in the pointers in its data. Which of them exist depends on the linker.
  exports.__wasm_apply_data_relocs?.();
  exports.__wasm_call_ctors?.();
  return toTables(call('describeScene', [], base + exports[`jg_${packed.scene}_scene`].value));
}
