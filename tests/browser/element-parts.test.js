// The parts of the element that need no page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { makeLink, parseLink } from '../../web/demo/element/link.js';
import { readSettings } from '../../web/demo/element/settings.js';
import { simplify } from '../../web/demo/paint/pen.js';
import { Player } from '../../web/demo/play/player.js';
import { runBuiltIn } from '../../web/demo/play/run.js';
import { MOST_BYTES, SPAN, Timeline } from '../../web/demo/play/timeline.js';
import { formatNumber } from '../../web/demo/strings/text.js';
import { describeScene, worldBytes } from '../../web/engine/figure.js';
import { load } from '../../web/engine/index.js';

const engine = await load();

for (const { name } of engine.scenes) {
  test(`${name} rewinds exactly, through a drag`, () => {
    const world = engine.scene(name);
    const timeline = new Timeline(world, () => {});
    const seen = [];
    for (let tick = 0; tick < 70; tick++) {
      if (tick === 20) world.grab(world.positions[0] ?? 0, world.positions[1] ?? 0);
      if (tick > 20 && tick < 45) world.drag(tick / 50, 1);
      if (tick === 45) world.release();
      timeline.tick();
      seen.push({ time: world.time, hash: world.hash() });
    }
    const recent = seen.filter(({ time }) => time >= world.time - SPAN).map(({ hash }) => hash);
    timeline.seek(SPAN + 1);
    const replayed = new Set([world.hash()]);
    while (timeline.rewound) {
      timeline.tick();
      replayed.add(world.hash());
    }
    assert.ok(recent.every((hash) => replayed.has(hash)));
    assert.equal(world.hash(), recent.at(-1));
    timeline.free();
  });
}

/** As many particles as take that much memory, and one at least. */
function fallingDust(bytes) {
  const world = engine.world({ solver: 'symplectic-euler', dt: 1, substeps: 1 });
  do world.addParticle({ x: 0, y: 0 });
  while (worldBytes(world) < bytes);
  return { world, timeline: new Timeline(world, () => {}) };
}

test('a large world keeps a shorter past, within the memory cap', () => {
  const { world, timeline } = fallingDust(MOST_BYTES / 6);
  for (let i = 0; i < 12; i++) timeline.tick();
  const copies = timeline.length + 1; // each of its ticks is long enough to be copied
  assert.ok(copies > 1 && copies < SPAN, `${copies} copies`);
  assert.ok(copies * worldBytes(world) <= 1.05 * MOST_BYTES);
  timeline.seek(SPAN);
  assert.equal(world.time, 13 - copies);
  timeline.free();
});

test('an argument that is changed after the call is replayed as it was', () => {
  const { world, timeline } = fallingDust(0);
  world.set('dt', 0.01);
  timeline.tick();
  const changes = { vx: 1 };
  world.setParticle(0, changes);
  timeline.tick();
  world.setParticle(0, changes);
  const hash = world.hash();
  changes.vx = 2;
  timeline.seek(SPAN);
  assert.equal(world.time, 0);
  timeline.seek(0);
  assert.equal(world.hash(), hash);
  timeline.free();
});

/** A player that has run for a second, after `begin`, and has gone half a second back. */
function rewound(t, name, begin = () => {}) {
  const player = new Player(runBuiltIn(engine, describeScene(engine, name), {}));
  t.after(() => player.timeline.free());
  begin(player.world);
  for (let i = 0; i < 60; i++) player.step();
  player.seek(0.5);
  return player;
}

test('a touch that catches nothing does not end a replay', (t) => {
  const player = rewound(t, 'spring');
  assert.equal(player.grab(50, 50), false);
  assert.equal(player.timeline.rewound, true);
});

test('a reader who takes over a replay is not left with its keys held', (t) => {
  const [taken, held] = [0, 1].map(() => rewound(t, 'platformer', (world) => world.act('right')));
  taken.takeOver().step(30);
  held.world.step(30);
  assert.ok(taken.world.measure('x') < held.world.measure('x') - 0.1);
});

test('Reset forgets the past', (t) => {
  const player = rewound(t, 'spring');
  player.reset();
  assert.equal(player.timeline.length, 0);
});

test('settings may be fractions, carry their unit, or say yes for on', () => {
  const params = [
    { name: 'dt', min: 0, max: 1, unit: 's' },
    { name: 'count', min: 1, max: 200, whole: true },
    { name: 'mesh', options: ['off', 'on'] },
  ];
  const read = (name, text) => readSettings(params, [[name, text]]).values[name];
  assert.deepEqual(
    [read('dt', '1/50'), read('dt', '０。５ s'), read('mesh', 'Yes')],
    [0.02, 0.5, 'on'],
  );
  for (const text of ['', '10²', '0x10', '1.5', '1 0', '1/0', 'Infinity']) {
    assert.equal(read('count', text), undefined, text);
  }
});

test('a link keeps the route of a site that routes by fragment', () => {
  const first = makeLink('https://example.org/#/post', 'spring', { mass: 2 });
  const second = makeLink(first, 'spring', { mass: 3 });
  assert.equal(second, 'https://example.org/#/post?jiggle=1&scene=spring&mass=3&end');
  assert.deepEqual(parseLink(new URL(second).hash).settings, [['mass', '3']]);
});

test('numbers are shown to three digits, with a true minus sign', () => {
  const shown = [1.23456, -0.5, 12345.6, 2e-7, Number.NaN].map((value) => formatNumber(value));
  assert.deepEqual(shown, ['1.23', '−0.500', '12,346', '2e−7', '–']);
  assert.equal(formatNumber(-0.001, 2), '0.00');
});

test('simplifying a line keeps its ends, corners and turning points', () => {
  const line = [0, 0, 1, 0, 2, 0, 2, 1, 2, 5, 2, 3];
  assert.deepEqual(simplify(line, 0.1), [0, 0, 2, 0, 2, 5, 2, 3]);
});
