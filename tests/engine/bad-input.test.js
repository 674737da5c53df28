// A bad argument throws an error that names it and says what is allowed, and changes nothing.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertRefused, engine, naming, SOLVERS, worldFor } from './support.js';

const INFINITY = Number.POSITIVE_INFINITY;
const CLOTH = { x: 0, y: 3, columns: 3, rows: 3 };
// biome-ignore format: one shape
const LINE = [[5, 5], [6, 5]];
const JELLY = { x: 2, y: 0, width: 1, height: 1, columns: 3, rows: 3 };

function furnished(t, options) {
  const world = worldFor(t, options);
  world.addParticle({ x: -2, y: 0 });
  world.addParticle({ x: -2, y: 1 });
  const cloth = world.addCloth(CLOTH);
  const jelly = world.addJelly({ ...JELLY, model: 'fem' });
  world.step();
  return { world, cloth, jelly };
}

/** After `abuse`, a world looks and runs just like one that was left alone. */
function assertUnharmed(t, abuse, options) {
  const [abused, spared] = [furnished(t, options), furnished(t, options)];
  abuse(abused);
  const [got, wanted] = [abused, spared].map(({ world }) => {
    const now = [world.hash(), world.springs, world.triangles];
    world.step(5);
    return [...now, world.hash()];
  });
  assert.deepEqual(got, wanted);
}

// For each numeric argument, the values to refuse beside those that are never right.
const POINT = { x: [], y: [] };
const MOTION = { ...POINT, vx: [], vy: [] };
const INDEX = [-1, 0.5, 20, 2 ** 32, -(2 ** 31)];
const SIDE = [1, 0, -3, 2.5, 2 ** 32 + 3];
const OPTIONS = {
  gravity: [],
  damping: [-1],
  dt: [0, -1, 11],
  substeps: [0, -1, 1.5, 1001, 2 ** 32 + 1, -(2 ** 31)],
  restitution: [-0.1, 1.1],
  friction: [-1],
};
const CLOTH_MATERIAL = { mass: [0, -1], stiffness: [-1], compression: [-1] };
const JELLY_MATERIAL = {
  stiffness: [-1, INFINITY],
  cubic: [-1],
  viscosity: [-1],
  tension: [-1],
  density: [0, -1],
  young: [-1],
  poisson: [-1, 0.5, 2],
  scale: [0, 101],
};

const setter = (part) => (parts, given) => parts[part].set(...Object.entries(given)[0]);

const CALLS = {
  world: [(_, given) => engine.world(given), OPTIONS],
  set: [setter('world'), OPTIONS],
  addParticle: [
    ({ world }, given) => world.addParticle({ x: 0, y: 0, ...given }),
    { ...MOTION, mass: [0, -1, 1e-46], radius: [-1], spin: [1], group: [0.5, 2 ** 32] },
  ],
  setParticle: [
    ({ world }, { index = 0, ...given }) => world.setParticle(index, { x: 7, ...given }),
    { index: INDEX, ...MOTION, mass: [0, -1], spin: [1] },
  ],
  addSpring: [
    ({ world }, given) => world.addSpring({ a: 0, b: 1, ...given }),
    {
      a: INDEX,
      b: [...INDEX, 0],
      stiffness: [-1],
      cubic: [-1],
      damping: [-1],
      rest: [-1, -(2 ** 31)],
      strength: [0, -1],
    },
  ],
  addRope: [
    ({ world }, given) => world.addRope({ points: LINE, ...given }),
    { spacing: [0, -1], radius: [-1], mass: [0], stiffness: [-1], bending: [-1], strength: [0] },
  ],
  addOutline: [
    ({ world }, given) => world.addJelly({ outline: [...LINE, [5, 9]], ...given }),
    { cell: [0, -1], group: [0.5], density: [0] },
  ],
  push: [
    ({ jelly }, { jx = 1, jy = 1, angular = 1 }) => jelly.push(jx, jy, angular),
    { jx: [], jy: [], angular: [] },
  ],
  pick: [
    ({ world }, { x = 1, y = 1, reach = 1 }) => world.pick(x, y, reach),
    { ...POINT, reach: [-1] },
  ],
  addCloth: [
    ({ world }, given) => world.addCloth({ ...CLOTH, ...given }),
    { ...POINT, columns: SIDE, rows: SIDE, spacing: [0, -1], ...CLOTH_MATERIAL },
  ],
  addJelly: [
    ({ world }, given) => world.addJelly({ ...JELLY, ...given }),
    { ...POINT, width: [0, -1], height: [0, -1], columns: SIDE, rows: SIDE, ...JELLY_MATERIAL },
  ],
  'cloth.set': [setter('cloth'), CLOTH_MATERIAL],
  'jelly.set': [setter('jelly'), JELLY_MATERIAL],
  step: [({ world }, { ticks }) => world.step(ticks), { ticks: [-1, 0.5, 1e6 + 1, 2 ** 32] }],
  advance: [({ world }, { seconds }) => world.advance(seconds), { seconds: [-0.01] }],
  grab: [({ world }, { x = -2, y = 0 }) => world.grab(x, y), POINT],
  drag: [({ world }, { x = 0, y = 0 }) => world.drag(x, y), POINT],
};

const MAY_BE_INFINITE = ['stiffness', 'compression', 'strength', 'reach'];

for (const [title, [call, table]] of Object.entries(CALLS)) {
  test(`${title} refuses each bad number`, (t) => {
    assertUnharmed(t, (parts) => {
      for (const [name, particular] of Object.entries(table)) {
        const never = [
          Number.NaN,
          -INFINITY,
          1e39,
          ...(MAY_BE_INFINITE.includes(name) ? [] : [INFINITY]),
        ];
        const refuses = (value, ...expected) =>
          assertRefused(() => call(parts, { [name]: value }), ...expected, naming(name));
        for (const value of [...never, ...particular]) refuses(value, RangeError, /must|limit/);
        for (const value of ['1', null, true, [1], {}, 1n, Symbol('1'), () => 1]) {
          refuses(value, TypeError, /must be a number/);
        }
      }
    });
  });
}

test('a message gives the range and the value', (t) => {
  const world = worldFor(t);
  const messages = {
    'restitution must be a number from 0 to 1, not 1.5': () => world.set('restitution', 1.5),
    'dt must be a number from 0.000001 to 10, not NaN': () => world.set('dt', Number.NaN),
    'substeps must be a whole number from 1 to 1000, not 2.5': () => world.set('substeps', 2.5),
    'x must be a number from -1e+12 to 1e+12, not 1e+39': () => world.grab(1e39, 0),
    'y must be a number, not "3"': () => world.grab(0, '3'),
  };
  for (const [message, call] of Object.entries(messages)) assert.throws(call, { message });
});

test('required options must be given, and unknown ones must not', (t) => {
  assertUnharmed(t, ({ world }) => {
    const required = {
      addParticle: { x: 0, y: 0 },
      addSpring: { a: 0, b: 1 },
      addCloth: CLOTH,
      addJelly: JELLY,
    };
    for (const [method, options] of Object.entries(required)) {
      const refuses = (given, ...patterns) =>
        assertRefused(() => world[method](given), TypeError, ...patterns);
      for (const name of Object.keys(options)) {
        refuses({ ...options, [name]: undefined }, naming(name));
        refuses({ ...options, stifness: 1 }, /"stifness"/, naming(name));
      }
      for (const given of [undefined, null, 3, [0, 0]]) refuses(given, /options must be an object/);
    }
    assertRefused(() => world.setParticle(0, { rolls: true }), TypeError, /"rolls"/, /pinned/);
    assertRefused(() => world.setParticle(0, { pinned: 1 }), TypeError, /pinned .* true or false/);
    assertRefused(() => engine.world({ Gravity: 1 }), TypeError, /"Gravity"/, /gravity/);
  });
});

test('an unknown name is refused with the list of known ones', (t) => {
  assertUnharmed(t, ({ world, cloth, jelly }) => {
    const calls = [
      [(name) => engine.world({ solver: name }), SOLVERS.join(', ')],
      [(name) => world.set('solver', name), SOLVERS.join(', ')],
      [(name) => world.set(name, 1), 'gravity, damping, .*bounds'],
      [(name) => world.get(name), 'gravity, damping, .*bounds'],
      [(name) => world.measure(name), 'energy, momentumX, momentumY'],
      [(name) => world.act(name), 'there are none'],
      [(name) => world.addCloth({ ...CLOTH, pin: name }), 'top, corners, none'],
      [(name) => world.addJelly({ ...JELLY, model: name }), 'springs, area, fem'],
      [(name) => cloth.set(name, 1), 'compression'],
      [(name) => jelly.set(name, 1), 'viscosity'],
      [(name) => engine.scene(name), engine.scenes.map((scene) => scene.name).join(', ')],
    ];
    const names = ['', 'constructor', '__proto__', 'xpbd\0', 'gravity\0', '果冻', 'é'.repeat(1e5)];
    for (const [call, known] of calls) {
      assertRefused(() => call('nonesuch'), RangeError, /"nonesuch"/, new RegExp(known));
      for (const name of names) assertRefused(() => call(name), RangeError, new RegExp(known));
      for (const name of [3, null, {}]) assertRefused(() => call(name), TypeError, /must be/);
    }
  });
});

test('bounds must be a box with room in it', (t) => {
  assertUnharmed(t, ({ world }) => {
    const bad = [
      [[0, 0, 1], TypeError],
      [5, TypeError],
      [[0, 0, '1', 1], TypeError],
      [[1, 0, 0, 1], RangeError],
      [[0, 0, 0, 1], RangeError],
      [[0, 0, INFINITY, 1], RangeError],
      [[0, Number.NaN, 1, 1], RangeError],
    ];
    for (const [bounds, Type] of bad) {
      assertRefused(() => engine.world({ bounds }), Type, /bounds/);
      assertRefused(() => world.set('bounds', bounds), Type, /bounds/);
    }
  });
});

test('a force solver refuses what only auto, pbd and xpbd can run', (t) => {
  const refuses = (call) => assertRefused(call, RangeError, /pbd or xpbd/, /verlet/);
  const underVerlet = ({ world, cloth }) => {
    refuses(() => world.addSpring({ a: 0, b: 1, stiffness: INFINITY }));
    refuses(() => world.addCloth({ ...CLOTH, compression: INFINITY }));
    refuses(() => world.addJelly(JELLY));
    refuses(() => cloth.set('stiffness', INFINITY));
  };
  assertUnharmed(t, underVerlet, { solver: 'verlet' });

  const world = worldFor(t);
  world.addJelly(JELLY);
  refuses(() => world.set('solver', 'verlet'));
  assert.equal(world.get('solver'), 'auto');
});

test('a mesh past the limit leaves nothing behind', (t) => {
  assertUnharmed(t, ({ world }) => {
    for (const side of [1001, 65_536, 500_000]) {
      const size = { columns: side, rows: side };
      assertRefused(() => world.addCloth({ ...CLOTH, ...size }), RangeError, /limit of 1000000/);
      assertRefused(() => world.addJelly({ ...JELLY, ...size }), RangeError, /limit of 1000000/);
    }
  });
});

test('a freed world refuses everything but free, even once its memory is reused', (t) => {
  const { world, jelly } = furnished(t);
  assert.ok(world.positions.length > 0);
  world.free();
  const heir = furnished(t).world;
  const before = heir.hash();
  world.free();
  const calls = {
    addParticle: [{ x: 0, y: 0 }],
    setParticle: [0, {}],
    addSpring: [{ a: 0, b: 1 }],
    addPolygon: [[]],
    addCloth: [CLOTH],
    addJelly: [JELLY],
    addSolid: [{ box: [0, 0, 1, 1] }],
    addHinge: [{ a: jelly, at: [0, 0] }],
    addSlider: [{ a: jelly, at: [0, 0], axis: [1, 0] }],
    cast: [{ from: [0, 0], to: [1, 1] }],
    within: [{ box: [0, 0, 1, 1] }],
    setSpring: [0, {}],
    tension: [0],
    addRope: [{ points: [] }],
    addForce: [() => {}],
    cut: [[]],
    pick: [0, 0],
    remove: [jelly],
    melt: [jelly],
    advance: [1],
    set: ['gravity', 1],
    get: ['gravity'],
    act: ['jump'],
    measure: ['energy'],
    grab: [0, 0],
    drag: [0, 0],
  };
  for (const name of Object.getOwnPropertyNames(Object.getPrototypeOf(world))) {
    if (name === 'constructor' || name === 'free') continue;
    assertRefused(() => world[name](...(calls[name] ?? [])), TypeError, /world has been freed/);
  }
  assertRefused(() => jelly.set('density', 1), TypeError, /world has been freed/);
  assert.equal(heir.hash(), before);
});

test("the core's messages use only the formats that host.js fills in", () => {
  const core = new URL('../../core/', import.meta.url);
  const files = readdirSync(core, { recursive: true }).filter((name) => name.endsWith('.c'));
  const source = files.map((name) => readFileSync(new URL(name, core), 'utf8')).join('');
  const calls = source.match(/\b(jg_fail|snprintf)\(.*?\);$/gms);
  const formats = calls.flatMap((call) => call.match(/%\S\w*/g) ?? []);
  assert.ok(formats.length > 0);
  assert.deepEqual(
    formats.filter((format) => !/^%(\.\d+)?[scdg]/.test(format)),
    [],
  );
});
