// Whatever a scene names has words in both languages, and whatever it shows has a colour.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { QUANTITIES } from '../../web/demo/paint/quantities.js';
import common from '../../web/demo/strings/common.js';
import { describeScene, drawWorld } from '../../web/engine/figure.js';
import { load } from '../../web/engine/index.js';

const engine = await load();
const placeholders = (text) => (text.match(/\{\d[^}]*\}/g) ?? []).sort();

/** The marks of the first moments, with the defaults and with each option in turn. */
function marksOf({ name, params }) {
  const choices = params.flatMap((param) =>
    (param.options ?? []).map((o) => ({ [param.name]: o })),
  );
  return [{}, ...choices].flatMap((settings) => {
    const world = engine.scene(name, settings);
    world.step(3);
    const { marks } = drawWorld(world);
    world.free();
    return marks;
  });
}

for (const { name } of engine.scenes) {
  test(`${name} has all its words and colours`, async () => {
    const scene = describeScene(engine, name);
    const own = (await import(`../../web/demo/strings/scenes/${name}.js`)).default;
    const marks = marksOf(scene);
    const readouts = scene.measures.filter((measure) => measure.shown);
    const keys = [
      ...['title', 'description', 'hint', ...scene.panels],
      ...[...scene.params, ...scene.presets, ...scene.actions, ...readouts].map((row) => row.name),
      ...scene.params.flatMap((param) => param.options ?? []),
      ...scene.plots.flatMap((plot) => [plot.x.text, plot.y.text]),
      ...marks.map((mark) => mark.text),
    ];
    // A number stands for itself.
    const worded = (key) => !key || key in own || key in common || Number.isFinite(+key);
    assert.deepEqual([...new Set(keys.filter((key) => !worded(key)))], []);

    for (const [key, [english, chinese]] of Object.entries(own)) {
      assert.ok(english && chinese, key);
      assert.deepEqual(placeholders(chinese), placeholders(english), key);
    }
    assert.match(own.description[1], /\p{Script=Han}/u);

    const quantities = [...scene.params, ...scene.measures, ...marks].map((row) => row.quantity);
    assert.deepEqual([...new Set(quantities.filter((q) => q && !(q in QUANTITIES)))], []);
  });
}
