// Seeded runs of add, cut, tear, melt, remove, step, save and restore, and of damage to what was saved.
import assert from 'node:assert/strict';
import { assertNear, engine } from '../engine/support.js';

const ARRAYS = ['positions', 'velocities', 'masses', 'radii', 'angles', 'spins'];

/** Mulberry32. */
export class Dice {
  constructor(seed) {
    this.state = seed;
  }

  between(low, high) {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let t = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return low + ((high - low) * ((t ^ (t >>> 14)) >>> 0)) / 2 ** 32;
  }

  pick(list) {
    return list[Math.floor(this.between(0, list.length))];
  }

  point() {
    return [this.between(-2, 2), this.between(1, 4)];
  }

  /** Its corners are in order of angle, so it cannot cross itself. */
  star([x, y], radius) {
    return Array.from({ length: this.pick([5, 7, 12]) }).map((_, i, { length }) => {
      const [r, angle] = [radius * this.between(0.6, 1), (2 * Math.PI * i) / length];
      return [x + r * Math.cos(angle), y + r * Math.sin(angle)];
    });
  }
}

const living = (world) => [...world.masses.keys()].filter((i) => world.masses[i] > 0);
const strength = (dice) => dice.pick([Infinity, Infinity, 3]);
const anySurface = (dice) => ({
  group: dice.pick([0, 0, 2]),
  friction: dice.pick([undefined, 0, 0.7]),
  restitution: dice.pick([undefined, undefined, 0.4]),
});
const anyLabel = (dice) => dice.pick([undefined, 'a', '"é"']);
const anyFaller = (dice) => ({ ...anySurface(dice), gravityScale: dice.pick([undefined, -0.3]) });
const anyBody = (dice) => ({ ...anyFaller(dice), label: anyLabel(dice) });
const totalMass = (world) => world.bodies.reduce((sum, { mass }) => sum + mass, 0);
const ofKind = (world, ...kinds) => world.bodies.filter(({ kind }) => kinds.includes(kind));

function anyJelly(dice) {
  const model = dice.pick(['springs', 'area', 'fem']);
  const [yieldStrain, tearStrain] = [0, 1].map(() => dice.pick([undefined, undefined, 0.02, 0.2]));
  return { ...anyBody(dice), model, tearStrain, ...(model !== 'springs' && { yieldStrain }) };
}

function anyPart(dice, [x, y]) {
  return dice.pick([
    { box: [x - 0.5, y - 0.15, x + 0.3, y + 0.15] },
    { circle: [x + 0.2, y, 0.4], bore: dice.pick([undefined, 0.25]) },
    { outline: dice.star([x, y], 0.7), holes: dice.pick([[], [dice.star([x, y], 0.2)]]) },
  ]);
}

/** Whether it is one that `setParticle` takes. */
function isNoAnchor(world, i) {
  try {
    world.setParticle(i, {});
    return true;
  } catch (error) {
    assert.match(error.message, /anchor/);
    return false;
  }
}

function cut(world, line) {
  const before = totalMass(world);
  for (const piece of world.cut(line)) assert.ok(world.bodies.includes(piece));
  assert.ok(Math.abs(totalMass(world) - before) <= 0.02 * before, 'a cut keeps the mass');
}

function step(world) {
  const before = totalMass(world);
  world.step(3);
  for (const { body, pieces } of world.torn)
    for (const part of [body, ...pieces]) assert.ok(world.bodies.includes(part), 'what tore lives');
  assert.ok(Math.abs(totalMass(world) - before) <= 0.01 * before, 'a tear keeps the mass');
}

const LIQUID_OPTIONS = ['density', 'viscosity', 'tension'];

const MOVES = {
  particle(world, dice) {
    const [[x, y], radius] = [dice.point(), dice.pick([0, 0.1, 0.3])];
    const rolls = radius > 0 && dice.pick([true, false]);
    world.addParticle({ x, y, radius, rolls, vx: dice.between(-3, 3), ...anyFaller(dice) });
  },
  spring(world, dice) {
    const [a, b] = [dice.pick(living(world)), dice.pick(living(world))];
    const law = { stiffness: dice.pick([50, Infinity]), slack: dice.pick([true, false]) };
    if (a !== b) world.addSpring({ a, b, ...law, strength: strength(dice) });
  },
  rope(world, dice) {
    const shape = { points: [dice.point(), dice.point(), dice.point()], spacing: 0.3 };
    const law = { bending: dice.pick([0, 0.01]), strength: strength(dice) };
    world.addRope({
      ...shape,
      ...law,
      ...anyBody(dice),
      pin: dice.pick(['first', 'ends', 'none']),
    });
  },
  cloth(world, dice) {
    const [x, y] = dice.point();
    const law = { solid: dice.pick([true, false]), strength: 10 * strength(dice) };
    world.addCloth({ x, y, columns: dice.pick([2, 5]), rows: 4, ...law, ...anyBody(dice) });
  },
  rectangle(world, dice) {
    const [x, y] = dice.point();
    const size = { width: dice.between(0.4, 1), height: 0.6, columns: dice.pick([2, 4]), rows: 3 };
    world.addJelly({ x, y, ...size, ...anyJelly(dice) });
  },
  shape(world, dice) {
    const at = dice.point();
    const holes = dice.pick([[], [dice.star(at, 0.25)]]);
    world.addJelly({ outline: dice.star(at, 0.8), holes, cell: 0.25, ...anyJelly(dice) });
  },
  solid(world, dice) {
    const at = dice.point();
    const parts = [anyPart(dice, at), { ...anyPart(dice, at), density: 37 }];
    const [upright, pinned] = [0, 1].map(() => dice.between(0, 1) < 0.2);
    world.addSolid({ ...dice.pick([parts[0], { parts }]), upright, pinned, ...anyBody(dice) });
  },
  place(world, dice) {
    const [x, y] = dice.point();
    dice.pick(ofKind(world, 'solid'))?.place({ x, y, angle: 9 * x, vy: -y, spin: x });
  },
  anchor(world, dice) {
    const solid = dice.pick(ofKind(world, 'solid'));
    solid?.anchor(solid.centre[0] + dice.between(-0.2, 0.2), solid.centre[1]);
  },
  joint(world, dice) {
    const [a, other] = [0, 1].map(() => dice.pick(ofKind(world, 'solid', 'jelly')));
    if (!a) return;
    const law = dice.pick([{}, { min: -0.2, max: 0 }, { speed: 2, effort: 9 }, { stiffness: 50 }]);
    const options = { a, b: a === other ? undefined : other, at: a.centre, ...law };
    options.strength = 5 * strength(dice);
    if (dice.pick([true, false])) world.addHinge(options);
    else world.addSlider({ ...options, axis: dice.point(), turns: dice.pick([true, false]) });
  },
  obstacle(world, dice) {
    const options = { label: anyLabel(dice), oneWay: dice.pick([undefined, [0.1, 2]]) };
    world.addPolygon(dice.star(dice.point(), 0.4), { ...options, ...anySurface(dice) });
  },
  move(world, dice) {
    const obstacle = dice.pick(world.obstacles);
    obstacle?.moveTo({ x: obstacle.pose.x + 0.02, angle: obstacle.pose.angle + 0.03 });
  },
  touch(world, dice) {
    const i = dice.pick(living(world));
    if (i === undefined || !isNoAnchor(world, i)) return;
    world.setParticle(i, { pinned: dice.pick([true, false]), mass: world.masses[i] * 1.25 });
    world.setParticle(i, { x: world.positions[2 * i] + 0.01, gravityScale: dice.pick([1, 0.1]) });
  },
  push: (world, dice) => dice.pick(world.bodies)?.push(dice.between(-2, 2), 1, 0.05),
  scale(world, dice) {
    const jelly = dice.pick(ofKind(world, 'jelly'));
    jelly?.set('scale', dice.between(0.5, 1.5));
  },
  cut: (world, dice) =>
    cut(world, [[-4, dice.between(0, 5)], dice.point(), [4, dice.between(0, 5)]]),
  loop(world, dice) {
    const ring = dice.star(dice.pick(world.bodies)?.centre ?? dice.point(), dice.between(0.1, 0.5));
    cut(world, [...ring, ring[0]]);
  },
  wrench(world, dice) {
    const jelly = dice.pick(ofKind(world, 'jelly'));
    if (!jelly) return;
    world.setParticle(jelly.first, { vx: dice.between(-30, 30), vy: dice.between(-30, 30) });
    step(world);
  },
  liquid(world, dice) {
    const { bore, ...shape } = dice.pick([anyPart(dice, dice.point()), {}]);
    const material = { viscosity: dice.pick([0, 0.1]), tension: dice.pick([0, 0.5]) };
    world.addLiquid({
      ...shape,
      ...material,
      spacing: dice.pick([0.1, 0.17]),
      label: anyLabel(dice),
    });
  },
  pour(world, dice) {
    const [x, y] = dice.point();
    dice.pick(world.liquids)?.add({ x, y, vx: dice.between(-3, 3) });
  },
  drain: (world, dice) => dice.pick(world.liquids)?.drain({ circle: [...dice.point(), 1] }),
  thicken: (world, dice) =>
    dice.pick(world.liquids)?.set(dice.pick(LIQUID_OPTIONS), dice.between(0.5, 9)),
  melt(world, dice) {
    const jelly = dice.pick(ofKind(world, 'jelly'));
    try {
      if (jelly) world.melt(jelly, dice.pick([undefined, ...world.liquids]));
    } catch (error) {
      assert.match(error.message, /no room round the jelly/);
      assert.ok(world.bodies.includes(jelly), 'a jelly that cannot melt stays');
    }
  },
  stir(world, dice) {
    const [x, y] = dice.pick(world.liquids)?.positions ?? [];
    if (x === undefined) return;
    world.grab(x, y);
    world.drag(x + 0.3, y + 0.2);
    step(world);
    world.release();
  },
  remove(world, dice) {
    const thing = world.pick(...dice.point(), 9);
    const before = world.positions;
    if (!thing) return;
    world.remove(thing);
    assert.deepEqual(world.positions, before);
  },
  step,
  advance: (world) => world.advance(0.04),
};

/** What must hold of any world, whatever was done to it. */
export function assertSound(world) {
  for (const name of ARRAYS) assert.ok(world[name].every(Number.isFinite), `${name} are finite`);
  const { masses } = world;
  for (const i of [...world.springs, ...world.triangles]) assert.ok(masses[i] > 0, `${i} lives`);
  const owned = new Set();
  for (const body of world.bodies) {
    for (let i = body.first; i < body.first + body.count; i++) {
      assert.ok(masses[i] > 0 && !owned.has(i), `particle ${i} lives, in one body`);
      owned.add(i);
    }
    const readings = [body.mass, ...body.centre, ...body.velocity, body.angle, body.spin];
    assert.ok([...readings, ...body.outlines.flatMap((ring) => [...ring])].every(Number.isFinite));
    for (const { other } of body.touching) {
      const isListed = [...world.bodies, ...world.obstacles, 'wall'].includes(other);
      assert.ok(isListed || masses[other.particle] > 0, 'it touches only what lives');
    }
  }
  for (const { count, mass, positions, velocities, outlines } of world.liquids) {
    assert.equal(positions.length, 2 * count);
    for (const numbers of [[mass], positions, velocities, ...outlines])
      assert.ok(numbers.every(Number.isFinite), 'a liquid is finite');
  }
  for (const { position, speed, load } of world.joints) {
    assert.ok([position, speed, ...(load ?? [])].every(Number.isFinite), 'a joint is finite');
  }
}

const SURFACE = ['friction', 'restitution'];
const JOINT_OPTIONS = ['min', 'max', 'speed', 'effort', 'stiffness', 'damping', 'strength'];
const optionsOf = (thing, names) => names.map((name) => thing.get(name));

/** Rays, which show the way that obstacles face, and whether circles are still round. */
const views = (world) =>
  [-1.5, 0, 1.5].flatMap((x) =>
    [0.1, 5.9].map((y) => world.cast({ from: [x, y], to: [-x, 6 - y] })?.fraction),
  );

/**
 * Everything that the public API shows of a world, but for what it remembers of the last ticks:
 * their contacts, and the substeps that their blows and loads called for.
 */
export const appearance = (world) => ({
  ...Object.fromEntries(
    [...ARRAYS, 'springs', 'triangles', 'time', 'diverged'].map((name) => [name, world[name]]),
  ),
  bodies: world.bodies.map((body) => [
    ['kind', 'label', 'first', 'count', 'mass', 'angle', 'spin', 'outlines'].map(
      (key) => body[key],
    ),
    optionsOf(body, [...SURFACE, 'gravityScale']),
    body.kind === 'jelly' && optionsOf(body, ['yieldStrain', 'tearStrain']),
  ]),
  liquids: world.liquids.map((it) => [
    it.label,
    it.positions,
    it.velocities,
    optionsOf(it, ['spacing', ...LIQUID_OPTIONS]),
  ]),
  obstacles: world.obstacles.map((it) => [it.points, it.pose, it.label, optionsOf(it, SURFACE)]),
  joints: world.joints.map((it) => [it.kind, it.load, optionsOf(it, JOINT_OPTIONS)]),
  views: views(world),
});

/** Plays a run, and returns the world's text at its end. */
export function playRun(seed, moves = 40) {
  const dice = new Dice(seed);
  const substeps = dice.pick([undefined, 12]);
  let world = engine.world({ bounds: [-4, 0, 4, 6], substeps });
  const played = [];
  try {
    for (let move = 1; move <= moves; move++) {
      played.push(dice.pick([...Object.keys(MOVES), 'remove', 'cut', 'solid', 'step']));
      MOVES[played.at(-1)](world, dice);
      assertSound(world);
      if (move % 8) continue;
      const text = world.save();
      let copy = engine.restore(text);
      assert.equal(copy.save(), text);
      assert.deepEqual(appearance(copy), appearance(world));
      // A joint on a jelly also sees what rounding took from the nodes' positions.
      assertNear(...[copy, world].map(({ joints }) => joints.map((it) => it.position)), 1e-4);
      if (substeps) assert.equal(copy.get('substeps'), substeps);
      if (dice.pick([true, false])) [world, copy] = [copy, world];
      copy.free();
    }
    return world.save();
  } catch (cause) {
    throw new Error(`Seed ${seed} fails after ${played.join(' ')}`, { cause });
  } finally {
    world.free();
  }
}

// biome-ignore format: a list of odd values
const ODD = [0, 1, -1, 2, 0.5, 7, 1e-40, 1e-13, 2e6, 5e6, 2 ** 31, -(2 ** 31), 1e12, 1e39, true, null,
  'Infinity', 'rope', 'cloth', 'jelly', 'solid', 'slider', 'euler', '', [], {}, [[]], undefined];

/** Changes one value, or one list, somewhere in a parsed file. */
function damage(parent, dice) {
  const key = dice.pick(Object.keys(parent));
  const value = parent[key];
  const isNested = value && typeof value === 'object' && Object.keys(value).length;
  if (isNested && dice.between(0, 1) < 0.9) damage(value, dice);
  else if (Array.isArray(value) && dice.pick([true, false])) {
    dice.pick([() => value.pop(), () => value.reverse(), () => value.push(value[0])])();
  } else {
    const near = typeof value === 'number' ? [value + 1, value - 1, -value] : [!value];
    parent[key] = structuredClone(dice.pick(dice.pick([ODD, near])));
  }
}

/** A damaged file is refused in few words, or opens as a sound world. Returns whether it opened. */
export function tryDamaged(text, seed) {
  const dice = new Dice(seed);
  const saved = JSON.parse(text);
  for (let left = dice.pick([1, 1, 3]); left; left--) {
    const part = dice.pick([
      saved,
      saved.bodies,
      saved.bodies,
      saved.particles,
      saved.joints,
      saved.contacts,
      saved.liquids,
    ]);
    damage(part && typeof part === 'object' && Object.keys(part).length ? part : saved, dice);
  }
  let world;
  try {
    world = engine.restore(JSON.stringify(saved));
  } catch (error) {
    const isPlanned = error instanceof TypeError || error instanceof RangeError;
    const isClear = /^saved world: .{10,400}$/.test(error.message);
    const isAccident = /Cannot read|is not (a function|iterable)|memory/.test(error.message);
    if (isPlanned && isClear && !isAccident) return false;
    throw new Error(`Seed ${seed} is badly refused`, { cause: error });
  }
  try {
    world.step(2);
    world.cut([
      [-4, 2],
      [4, 2.5],
    ]);
    world.step();
    assertSound(world);
    engine.restore(world.save()).free();
    return true;
  } catch (cause) {
    throw new Error(`Seed ${seed} opens as an unsound world`, { cause });
  } finally {
    world.free();
  }
}
