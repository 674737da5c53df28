import assert from 'node:assert/strict';
import { cp, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import * as jiggle from 'jiggle';

/** A copy of the library that has loaded nothing yet, and whose files may be spoilt. */
async function freshLibrary(t) {
  const folder = await mkdtemp(join(tmpdir(), 'jiggle lib #'));
  t.after(() => rm(folder, { recursive: true }));
  await cp(new URL('../../dist/lib', import.meta.url), folder, { recursive: true });
  await writeFile(join(folder, 'package.json'), '{ "type": "module" }');
  const { load } = await import(pathToFileURL(join(folder, 'jiggle.js')));
  const names = await readdir(folder);
  return {
    load,
    wasm: (kind) =>
      join(
        folder,
        names.find((name) => name.startsWith(`jiggle-${kind}-`)),
      ),
  };
}

test('load is the only export', () => {
  assert.deepEqual(Object.keys(jiggle), ['load']);
});

test('load needs only the module that it chose, and reads it once', async (t) => {
  for (const [simd, chosen, other] of [
    [true, 'simd', 'scalar'],
    [false, 'scalar', 'simd'],
  ]) {
    const { load, wasm } = await freshLibrary(t);
    await rm(wasm(other));
    assert.equal((await load(simd ? undefined : { simd })).simd, simd);
    await rm(wasm(chosen));
    assert.equal((await load({ simd })).simd, simd);
  }
});

test('SIMD that is missing, or that miscalculates, is passed over', async (t) => {
  const faults = [
    () => Promise.reject(new WebAssembly.CompileError('invalid opcode')),
    async () => ({ instance: { exports: { f: () => 0 } } }),
  ];
  for (const fault of faults) {
    const { mock } = t.mock.method(WebAssembly, 'instantiate');
    mock.mockImplementationOnce(fault);
    assert.equal((await jiggle.load()).simd, false);
    mock.restore();
  }
});

test('a missing or damaged module is named, and a later load tries again', async (t) => {
  const { load, wasm } = await freshLibrary(t);
  const whole = await readFile(wasm('simd'));
  await rm(wasm('simd'));
  await assert.rejects(load(), /Could not load .*jiggle-simd-\w+\.wasm: .*no such file/);
  for (const content of [whole.subarray(0, 9000), whole.subarray(0, 8), '<!doctype html>', '']) {
    await writeFile(wasm('simd'), content);
    await assert.rejects(load(), /jiggle-simd-\w+\.wasm: the file is damaged/);
  }
  await writeFile(wasm('simd'), whole);
  assert.equal((await load()).simd, true);
});

test('load refuses bad options', async () => {
  await assert.rejects(jiggle.load({ simd: 'no' }), {
    name: 'TypeError',
    message: /simd .* true or false/,
  });
  await assert.rejects(jiggle.load({ SIMD: false }), {
    name: 'TypeError',
    message: /"SIMD".* use simd/,
  });
});
