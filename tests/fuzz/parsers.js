// What the readers of links, attributes and drawings promise, tried on generated text.
import assert from 'node:assert/strict';
import { load } from 'jiggle';
import { linkProblem, makeEmbedCode, makeLink, parseLink } from '../../web/demo/element/link.js';
import { readAttributes, readSettings } from '../../web/demo/element/settings.js';
import linkStrings from '../../web/demo/strings/links.js';
import { translator } from '../../web/demo/strings/text.js';
import { describeScene } from '../../web/engine/figure.js';
import { DRAWING_PROMISES } from './drawings.js';
import { Typist } from './typing.js';

const engine = await load();
const SCENES = engine.scenes.map(({ name }) => describeScene(engine, name));
const TRANSLATORS = [translator('en', linkStrings), translator('zh', linkStrings)];
const PAGES = ['', '?a=1&end', '#section', '#/post', '#!/post?a=1', '#/a?jiggle=1&scene=x&end'];
const LONGEST_MESSAGE = 400;

const hashOf = (typist, scene, values, nth) =>
  new URL(makeLink(`https://example.org/${typist.pick(PAGES)}`, scene.name, values, nth)).hash;

/** Whatever was typed, the core accepts what is kept, and the rest is explained in few words. */
function assertUsable(typist, scene, { values, problems }) {
  for (const [name, value] of Object.entries(values)) {
    const { options, min, max, whole } = scene.params.find((param) => param.name === name);
    const inRange = value >= min && value <= max && (!whole || Number.isInteger(value));
    assert.ok(options ? options.includes(value) : inRange, `${name} became ${value}`);
  }
  if (typist.below(200) === 0) engine.scene(scene.name, values).free();
  for (const problem of problems.slice(0, 10)) {
    const message = typist.pick(TRANSLATORS)(...problem);
    assert.ok(message !== problem[0] && message.length < LONGEST_MESSAGE, message);
  }
}

const PROMISES = {
  ...DRAWING_PROMISES,

  'another spelling means the same'(typist, scene, values) {
    const typed = scene.params.map(({ name, unit }) => [name, typist.respell(values[name], unit)]);
    const read = readAttributes(scene.params, typed);
    assert.deepEqual([read.problems, read.values], [[], values], JSON.stringify(typed));
  },

  'a mangled attribute is used or explained'(typist, scene, values) {
    const typed = Object.entries({ ...values, controls: 'none' }).map(([name, value]) => [
      typist.below(8) ? name : typist.mangle(name),
      typist.mangle(`${value}`),
    ]);
    const read = readAttributes(scene.params, typed);
    assertUsable(typist, scene, read);
    for (const [name] of typed.filter(([name]) => Object.hasOwn(values, name))) {
      assert.ok(name in read.values || read.problems.some((problem) => problem[1] === name), name);
    }
  },

  'a link survives the mail'(typist, scene, values) {
    const nth = 1 + typist.below(3);
    const hash = hashOf(typist, scene, values, nth).replace(/jiggle=.*/, (fields) =>
      fields.replaceAll('&', typist.pick(['&', '&amp;', '%26'])),
    );
    const link = parseLink(hash + typist.pick(['', '.', ').', '%E3%80%82', '&utm_source=mail']));
    assert.deepEqual([link.scene, link.nth, link.problems], [scene.name, nth, []], hash);
    assert.deepEqual(readSettings(scene.params, link.settings), { values, problems: [] }, hash);
  },

  'a link that was cut short says so, and gives no wrong value'(typist, scene, values) {
    const whole = hashOf(typist, scene, values);
    const hash = whole.slice(0, typist.below(whole.length));
    const link = parseLink(hash);
    if (!link) return;
    assert.ok(link.problems.length > 0, hash);
    for (const [name, value] of Object.entries(readSettings(scene.params, link.settings).values)) {
      assert.equal(value, values[name], hash);
    }
  },

  'a mangled link is used or explained'(typist, scene, values) {
    const hash = typist.mangle(hashOf(typist, scene, values));
    const link = parseLink(hash);
    const problem = linkProblem(hash, [scene.name], typist.pick(['en', 'zh']));
    assert.equal(problem === null, !link || link.scene === scene.name);
    if (!link) return;
    const read = readSettings(scene.params, link.settings);
    assertUsable(typist, scene, { ...read, problems: [...link.problems, ...read.problems] });
  },

  'embed code stays two elements'(typist, scene, values) {
    const [script, fallback] = ['lib/jiggle-demo.js', 'A figure'].map((text) =>
      typist.mangle(text),
    );
    const shape =
      /^<script type="module" src="[^"<>]*"><\/script>\n<jiggle-demo( [a-z\d-]+="[^"<>]*")+>[^<>]*<\/jiggle-demo>$/;
    assert.match(makeEmbedCode(script, { scene: scene.name, ...values }, fallback), shape);
  },
};

/** Tries every promise on the text that `seed` gives. */
export function tryParsers(seed) {
  const typist = new Typist(seed);
  const scene = typist.pick(SCENES);
  const values = Object.fromEntries(scene.params.map((param) => [param.name, typist.value(param)]));
  for (const [promise, check] of Object.entries(PROMISES)) {
    try {
      check(typist, scene, values);
    } catch (cause) {
      throw new Error(`Seed ${seed} breaks the promise that ${promise}`, { cause });
    }
  }
}
