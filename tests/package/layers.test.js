import assert from 'node:assert/strict';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { ROOT, run, scratch, writeFiles } from './support.js';

const folder = await scratch(after);
await cp(join(ROOT, '.ci/layers.awk'), join(folder, 'layers.awk'));
await cp(join(ROOT, '.biome.json'), join(folder, '.biome.json'));

async function lint(file, header) {
  await writeFiles(folder, { [file]: `#include ${header}\n` });
  return run(folder, 'awk', ['-f', 'layers.awk', file]);
}

test('an include may point down the layers, or stay in its own', async () => {
  assert.equal(await lint('core/src/step/a.c', '"springs/springs.h"'), '');
  assert.equal(await lint('core/src/base/a.c', '<math.h>'), '');
  assert.equal(await lint('core/scenes/a.c', '"world/insides.h"'), '');
  assert.equal(await lint('core/scenes/a.c', '"jellies.h"'), '');
});

for (const [file, header, why] of [
  ['core/src/springs/a.c', '"world/world.h"', /lies above springs/],
  ['core/src/geometry/a.h', '<storage/field.h>', /lies above geometry/],
  ['core/src/world/a.c', '"figure/scene.h"', /lies above world/],
  ['core/src/base/a.c', '"base/../step/simulation.h"', /must be named from/],
  ['core/src/extra/a.c', '"base/vec.h"', /no layer/],
  ['core/figure/a.c', '"world/world.h"', /is internal/],
  ['core/scenes/a.c', '"bodies/mesh.h"', /is internal/],
  ['core/scenes/a.c', '"world/director.h"', /is internal/],
]) {
  test(`${file} may not include ${header}`, () => assert.rejects(lint(file, header), why));
}

async function lintScript(file, code) {
  await writeFiles(folder, { [file]: `${code}\n` });
  const biome = join(ROOT, 'node_modules/.bin/biome');
  return run(folder, biome, ['lint', '--config-path=.biome.json', file]);
}

test('a script may import from below', () =>
  lintScript('web/demo/view/a.js', "import '../../engine/chunks.js';"));

for (const [file, code] of [
  ['web/demo/view/b.js', "import '../../toys/word/index.js';"],
  ['web/demo/c.js', "await import('../article/page/main.js');"],
  ['web/engine/d.js', "export { make } from '../demo/view/dom.js';"],
]) {
  test(`${file} may not ${code}`, () =>
    assert.rejects(lintScript(file, code), /knows none of its clients/));
}
