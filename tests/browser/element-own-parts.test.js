// Scenes that a script defines, without a page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineScene } from '../../web/demo/element/define.js';
import { prepareScene } from '../../web/demo/own/index.js';
import { remember } from '../../web/demo/own/memento.js';
import { Player } from '../../web/demo/play/player.js';
import { Timeline } from '../../web/demo/play/timeline.js';
import { load } from '../../web/engine/index.js';
import { assertNear } from './element.js';

const engine = await load();
const VIEW = [-2, 0, 2, 3];
const SQUARE = { x: 0, y: 1, width: 0.4, height: 0.4, columns: 3, rows: 3 };

function play(t, definition, values = {}) {
  const prepared = prepareScene(engine, 'mine', { view: VIEW, build() {}, ...definition });
  const player = new Player(prepared.start(values));
  t.after(() => player.timeline.free());
  return player;
}

const steps = (player, count) =>
  Array.from({ length: count }, () => player.step() ?? player.world.hash());
const marksOf = (player, kind, blend = 1) =>
  player.run.draw(blend).marks.filter((mark) => mark.kind === kind && mark.numbers.length);

test('a memento puts every kind of plain data back into the same objects', () => {
  const make = () => ({
    list: [1, [2]],
    floats: Float32Array.of(1),
    map: new Map([['a', { b: 1 }]]),
    set: new Set([1]),
    gone: 1,
    fixed: Object.freeze([1]),
  });
  const state = make();
  const { list } = state;
  state.self = state;
  const memento = remember(state);
  list[1].push(3);
  list.push(4);
  state.floats[0] = state.map.get('a').b = state.extra = 9;
  state.set.clear();
  state.list = [];
  delete state.gone;
  memento.restore();
  assert.deepEqual(state, { ...make(), self: state });
  assert.equal(state.list, list);
});

test('rewind restores random, handles, forces and what the forces hold', (t) => {
  const player = play(t, {
    params: { lift: { default: 1, min: 0, max: 9 } },
    build({ world, params }) {
      const wind = { strength: 0 };
      const force = world.addForce(({ forces }) => {
        forces[0] += wind.strength;
        forces[1] += params.lift;
      });
      world.addParticle({ x: 0, y: 2 });
      return { wind, force, ticks: 0, jelly: world.addJelly(SQUARE) };
    },
    tune() {},
    tick({ world, state, random }) {
      state.wind.strength = random();
      state.jelly.push(random(), 0);
      if (++state.ticks % 25 === 0) {
        world.remove(state.jelly);
        state.jelly = world.addJelly(SQUARE);
      }
      if (state.ticks === 80) world.remove(state.force);
    },
  });
  const first = steps(player, 45);
  player.set({ lift: 5 });
  first.push(...steps(player, 55));
  for (const ticks of [90, 21, 64]) {
    player.seek(ticks / 60);
    assert.equal(player.run.state.ticks, 100 - ticks);
    assert.equal(player.world.get('lift'), ticks > 55 ? 1 : 5);
    assert.equal(player.world.bodies[0], player.run.state.jelly);
    assert.deepEqual(steps(player, ticks), first.slice(-ticks));
  }
});

test('without tune a parameter rebuilds, which rewind can undo', (t) => {
  const player = play(t, {
    params: { count: { default: 1, min: 1, max: 9, whole: true } },
    build({ world, params, random }) {
      for (let i = 0; i < params.count; i++) world.addParticle({ x: random(), y: 1 });
    },
  });
  const [x] = player.world.positions;
  const before = steps(player, 10);
  player.set({ count: 3 });
  assert.deepEqual(
    [player.world.time, player.world.masses.length, player.world.positions[0]],
    [0, 3, x],
  );
  steps(player, 10);
  player.seek(15 / 60);
  assert.deepEqual([player.world.hash(), player.world.get('count')], [before[4], 1]);
  assert.throws(() => player.world.set('count', 2.5), /whole number from 1 to 9/);
});

test("a parameter and a measure may share a name with the world's own", (t) => {
  const apply = ({ world, params }) => world.set('gravity', 2 * params.gravity);
  const { world } = play(t, {
    params: { gravity: { default: 1, min: 0, max: 9 } },
    build: ({ world }) => world.addParticle({ x: 0, y: 0 }),
    tune: apply,
    measures: { momentumY: ({ world }) => -world.measure('momentumY') },
  });
  world.set('gravity', 3);
  assert.equal(world.advance(0.25) + world.advance(0.25), 30);
  assert.equal(world.get('gravity'), 3);
  assertNear(world.measure('momentumY'), 3, 1e-4);
});

test('options reach the author as they were written', (t) => {
  const params = { rate: { default: 30, options: [30, 60] }, mesh: { default: false } };
  const player = play(
    t,
    { params, build: ({ params }) => ({ ...params }) },
    { rate: '60', mesh: 'on' },
  );
  assert.deepEqual(player.run.state, { rate: 60, mesh: true });
});

test('a held action runs before each tick, and a tap between ticks runs once', (t) => {
  const player = play(t, {
    build: () => ({ runs: 0 }),
    actions: { drive: { hold: true, run: ({ state }) => state.runs++ } },
  });
  const { world, run } = player;
  for (const [ticks, total] of [
    [4, 4],
    [0, 5],
  ]) {
    world.act('drive', 1);
    world.step(ticks);
    world.act('drive', 0);
    world.step(3);
    assert.equal(run.state.runs, total);
  }
});

test('hovering takes no more copies of the world than ticking does', (t) => {
  const [still, hovered] = [0, 1].map((moves) => {
    const player = play(t, { pointer() {} });
    const copies = t.mock.fn(player.run.remember);
    const timeline = new Timeline(player.world, () => {}, copies);
    for (let i = 0; i < 300; i++) {
      if (moves) player.run.point('hover', i / 300, 1);
      timeline.tick();
    }
    return copies.mock.callCount();
  });
  assert.equal(hovered, still);
});

test('a reader who takes over a replay cancels the press that it had recorded', (t) => {
  const player = play(t, {
    build: () => [],
    pointer: ({ state, phase, cancelled }) => state.push([phase, cancelled]),
  });
  player.run.point('down', 0, 1);
  steps(player, 20);
  player.run.point('up', 0, 1);
  player.seek(10 / 60);
  player.takeOver();
  assert.deepEqual(player.run.state, [
    ['down', false],
    ['up', true],
  ]);
});

test("a plot's samples cost a memento nothing, and rewind gives them back, also after a new future", (t) => {
  const player = play(t, {
    params: { k: { default: 1, min: 1, max: 2 } },
    tune() {},
    measures: { y: { plot: true, read: ({ world, params }) => params.k * world.time } },
  });
  const line = () => [...marksOf(player, 'series')[0].numbers];
  const { bytes } = player.run.remember();
  steps(player, 700);
  const before = line();
  steps(player, 400);
  const after = line();
  assert.equal(player.run.remember().bytes, bytes);
  player.seek(400 / 60);
  assert.deepEqual(line(), before);
  player.seek(0);
  assert.deepEqual(line(), after);
  player.seek(400 / 60);
  player.set({ k: 2 });
  steps(player, 400);
  assertNear(line().at(-1), 2 * after.at(-1), 1e-9);
  player.seek(400 / 60);
  assert.deepEqual(line(), before);
});

test("between ticks, the world and the pen's marks are blended alike", (t) => {
  const player = play(t, {
    build({ world }) {
      world.set('gravity', 0);
      world.addParticle({ x: 0, y: 1, vx: 6, radius: 0.1 });
    },
    draw: ({ world, pen }) => pen.circle(...world.positions, 0.2),
  });
  player.run.draw(1);
  player.step();
  for (const kind of ['discs', 'rings'])
    assertNear(marksOf(player, kind, 0.25)[0].numbers[0], 0.025, 1e-6);
});

test('what was removed, snapped or cut is not drawn', (t) => {
  const player = play(t, {
    build: ({ world }) => ({
      disc: world.addParticle({ x: 1, y: 1, radius: 0.1 }),
      jelly: world.addJelly(SQUARE),
      rope: world.addRope({
        points: [
          [-1, 2],
          [-1, 1],
        ],
        spacing: 0.25,
      }),
    }),
  });
  const { world, run } = player;
  const links = () => marksOf(player, 'rope')[0].numbers.length / 5;
  assert.deepEqual(
    [marksOf(player, 'discs').length, marksOf(player, 'jelly').length, links()],
    [1, 1, 4],
  );
  world.remove({ particle: run.state.disc });
  world.remove(run.state.jelly);
  world.cut([
    [-2, 1.6],
    [0, 1.6],
  ]);
  assert.deepEqual(
    [marksOf(player, 'discs').length, marksOf(player, 'jelly').length, links()],
    [0, 0, 3],
  );
});

test('a disc that rolls shows its turn, and one that slides does not', (t) => {
  const player = play(t, {
    build({ world }) {
      world.addParticle({ x: -1, y: 1, radius: 0.1 });
      world.addParticle({ x: 1, y: 1, radius: 0.1, rolls: true, spin: 3 });
    },
  });
  steps(player, 20);
  const [x, , , angle, ...others] = marksOf(player, 'turns')[0].numbers;
  assert.deepEqual([x, others], [1, []]);
  assertNear(angle, 1, 1e-4);
});

const fail = () => {
  throw new RangeError('boom');
};
const RANGE = { default: 1, min: 0, max: 2 };

for (const [message, definition] of [
  [/in build: RangeError: boom/, { build: fail }],
  [/in build: .*async/, { build: async () => {} }],
  [/in tick: RangeError: boom/, { tick: fail }],
  [/in tune: .*boom/, { params: { k: RANGE }, tune: fail }],
  [/in actions.go: .*boom/, { actions: { go: fail } }],
  [/in measures.sag: .*a number, not undefined/, { measures: { sag: { plot: true, read() {} } } }],
  [/in view: .*xmin, ymin/, { view: () => [1, 2] }],
  [
    /addForce: .*boom/,
    { build: ({ world }) => [world.addParticle({ x: 0, y: 0 }), world.addForce(fail)] },
  ],
  [/in draw: .*only read/, { draw: ({ world }) => world.set('gravity', 0) }],
  [/in draw: .*pen.circle must be a number/, { draw: ({ pen }) => pen.circle(0, 0) }],
  [
    /in draw: .*unknown key "color".*colour/,
    { draw: ({ pen }) => pen.circle(0, 0, 1, { color: 'red' }) },
  ],
  [/in tick: .*fires "error" itself/, { tick: ({ emit }) => emit('error') }],
  [/scene.seed must be "fresh"/, { seed: 7 }],
  [/scene.plotSeconds must be above 0/, { plotSeconds: 0 }],
  [/params.k.colour must be #rrggbb/, { params: { k: { ...RANGE, colour: 'puce' } } }],
  [/measures.y.range must be .*low below high/, { measures: { y: { read: fail, range: [1, 1] } } }],
  [
    /measures.y.against must be .*\(k\), not "y"/,
    { params: { k: RANGE }, measures: { y: { read: fail, against: 'y' } } },
  ],
  [
    /measures.y shares a plot/,
    { measures: { x: { read: fail, plot: 'P' }, y: { read: fail, plot: 'P', against: 'x' } } },
  ],
  [/unknown key "tik"/, { tik() {} }],
  [/params.k needs .*default between/, { params: { k: { ...RANGE, default: 3 } } }],
  [/params.k.max must be a finite number/, { params: { k: { default: 1, min: 0 } } }],
  [/actions.go.run must be a function/, { actions: { go: { hold: true } } }],
]) {
  test(`a mistake is named, and logged once: ${message.source}`, (t) => {
    const log = t.mock.method(console, 'error', () => {});
    assert.throws(() => {
      const { world, scene, run } = play(t, definition);
      for (const { name } of scene.params) world.set(name, 2);
      for (const { name } of scene.actions) world.act(name);
      world.step(3);
      run.draw(1);
    }, message);
    assert.deepEqual(
      log.mock.calls.map((call) => typeof call.arguments[0].stack),
      ['string'],
    );
  });
}

test('defineScene refuses names that an attribute or a link could not hold', () => {
  const scene = (params) => ({ view: VIEW, build() {}, params });
  for (const name of ['scene', 'paused', 'src', 'nth', 'end', 'wheelBase']) {
    assert.throws(
      () => defineScene('mine', scene({ [name]: RANGE })),
      new RegExp(`TypeError.*"${name}"`),
    );
  }
  assert.throws(() => defineScene('My Scene', scene()), /lower case/);
  assert.throws(() => defineScene('mine', { build() {} }), /view and build/);
});
