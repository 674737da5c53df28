// The largest worlds can be saved and restored. Each takes an engine, and gigabytes, of its own.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from 'jiggle';

// JIGGLE_THOROUGH goes to the limits themselves.
const SHARE = process.env.JIGGLE_THOROUGH ? 1 : 0.01;
const [PARTICLES, SPRINGS] = [1e6 * SHARE, 2e6 * SHARE];
const MOST_CHARACTERS = 5e8 * SHARE;

/** A number with as many digits as a float has. */
const noise = (i) => 1.5 + Math.sin(i);

async function assertComesBack(fill) {
  const world = (await load()).world();
  fill(world);
  const [text, hash] = [world.save(), world.hash()];
  world.free();
  assert.ok(text.length < MOST_CHARACTERS, `${text.length} characters`);
  assert.equal((await load()).restore(text).hash(), hash);
}

const addParticles = (world, count, options) => {
  for (let i = 0; i < count; i++) {
    const [x, y] = [i % 1000, Math.floor(i / 1000)].map((at) => 9 * at + noise(i));
    world.addParticle({
      x,
      y,
      vx: noise(2 * i),
      vy: noise(3 * i),
      mass: noise(i),
      ...options?.(i),
    });
  }
};

test('as many rolling discs as a world may have', () =>
  assertComesBack((world) =>
    addParticles(world, PARTICLES, (i) => ({
      radius: noise(5 * i),
      rolls: true,
      spin: noise(7 * i),
    })),
  ));

test('as many springs as fit in memory, no two alike', () =>
  assertComesBack((world) => {
    const count = SPRINGS / 8;
    addParticles(world, count);
    for (let s = 0; s < SPRINGS; s++) {
      const a = s % count;
      const b = (a + 1 + Math.floor(s / count)) % count;
      const [stiffness, cubic, damping, strength] = [1, 2, 3, 5].map((k) => noise(k * s));
      world.addSpring({ a, b, stiffness, cubic, damping, strength, slack: s % 2 === 0 });
    }
  }));

test('as many solids, corners and joints as a world may have', () =>
  assertComesBack((world) => {
    const [count, corners] = [5e4 * SHARE, 40];
    let b;
    for (let i = 0; i < count; i++) {
      const at = [i % 250, Math.floor(i / 250)].map((n) => 9 * n + noise(i));
      const outline = Array.from({ length: corners }, (_, k) => {
        const angle = (2 * Math.PI * k) / corners;
        return [at[0] + noise(i) * Math.cos(angle), at[1] + Math.sin(angle)];
      });
      const a = world.addSolid({ outline, density: noise(2 * i), friction: noise(3 * i) });
      a.place({ angle: noise(5 * i), vx: noise(7 * i) });
      a.anchor(...at);
      world.addHinge({ a, b, at, max: noise(i) });
      b = i % 10 ? a : undefined;
    }
  }));

test('as many parts, and as many points, as a solid may have', () =>
  assertComesBack((world) => {
    const parts = Array.from({ length: 256 }, (_, i) => ({
      circle: [i, 0, 1],
      bore: noise(i) / 3,
    }));
    world.addSolid({ parts });
    const outline = Array.from({ length: 10_000 }, (_, k) => [k, 9 + (k / 50 - 100) ** 2 / 9]);
    world.addSolid({ outline });
  }));
