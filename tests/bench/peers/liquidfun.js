// liquidfun-wasm (SIMD build), using its particle system with the iteration count it recommends.
// Its particles are a frictionless fluid meant to rest at 75% of a diameter apart, and they always
// collide, so all but `liquid` are near relatives of the other peers', not the same physics.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { BOX, DT, FLOOR, GRAVITY } from '../scenes.js';

const require = createRequire(import.meta.url);
const b2 = await require('liquidfun-wasm/dist/umd/Box2D.simd.js')({
  wasmBinary: readFileSync(require.resolve('liquidfun-wasm/dist/umd/Box2D.simd.wasm')),
});

function build(
  { points, pinned = 0, radius, mass, gravity = GRAVITY, things = [] },
  { boxes = [], flags, strength = 1, substeps, ...settings },
) {
  const temporaries = [];
  const temporary = (object) => temporaries[temporaries.push(object) - 1];

  const world = new b2.b2World(temporary(new b2.b2Vec2(0, -gravity)));
  world.SetAllowSleeping(false);
  const ground = world.CreateBody(temporary(new b2.b2BodyDef()));
  for (const { x, y, hx, hy } of boxes) {
    const shape = temporary(new b2.b2PolygonShape());
    shape.SetAsBox(hx, hy, temporary(new b2.b2Vec2(x, y)), 0);
    ground.CreateFixture(shape, 0);
  }

  const bodies = things.map(({ x, y, radius, hx, hy, density }) => {
    const def = Object.assign(temporary(new b2.b2BodyDef()), { type: b2.b2_dynamicBody });
    def.position.Set(x, y);
    const shape = temporary(radius ? new b2.b2CircleShape() : new b2.b2PolygonShape());
    if (radius) shape.m_radius = radius;
    else shape.SetAsBox(hx, hy);
    const body = world.CreateBody(def);
    body.CreateFixture(shape, density);
    return body;
  });

  const systemDef = Object.assign(temporary(new b2.b2ParticleSystemDef()), settings);
  systemDef.radius = radius;
  systemDef.density = mass / (1.5 * radius) ** 2;
  const system = world.CreateParticleSystem(systemDef);

  const buffer = b2._malloc(8 * points.length);
  b2.HEAPF32.set(points.flat(), buffer / 4);
  system.CreateParticleGroup(
    Object.assign(temporary(new b2.b2ParticleGroupDef()), {
      flags,
      strength,
      particleCount: points.length,
      positionData: b2.wrapPointer(buffer, b2.b2Vec2),
    }),
  );
  b2._free(buffer);
  for (let i = 0; i < pinned; i++) system.SetParticleFlags(i, flags | b2.b2_wallParticle);
  for (const object of temporaries) b2.destroy(object);

  const iterations = substeps ?? world.CalculateReasonableParticleIterations(DT);
  return {
    step: () => world.Step(DT, 8, 3, iterations),
    positions() {
      const start = b2.getPointer(system.GetPositionBuffer()) / 4;
      return Float64Array.from(b2.HEAPF32.subarray(start, start + 2 * points.length));
    },
    centres: () => bodies.flatMap((body) => [body.GetPosition().x, body.GetPosition().y]),
    free: () => b2.destroy(world),
  };
}

export function pile(scene, options) {
  return build(scene, { boxes: BOX, flags: b2.b2_waterParticle, ...options });
}

// Springs join the particles that touch at creation: this radius reaches the four nearest only.
export function cloth(scene, options) {
  return build(
    { ...scene, radius: scene.spacing / 1.5 },
    { flags: b2.b2_springParticle, ...options },
  );
}

// Elastic triads have no frequency: 30 Hz stands for the default strength, scaled as a spring's would be.
export function jelly(scene, options) {
  const { hertz } = scene;
  return build(
    { ...scene, radius: scene.spacing / 1.5 },
    { boxes: [FLOOR], flags: b2.b2_elasticParticle, strength: (hertz / 30) ** 2, ...options },
  );
}

// Any other option is a member of b2ParticleSystemDef.
export function liquid(scene, options) {
  const { width, spacing, density } = scene;
  const walls = [-0.5, width + 0.5].map((x) => ({ x, y: 20, hx: 0.5, hy: 21 }));
  // Its grid ends 2,048 diameters from the origin, and nothing meets a box that reaches further.
  const boxes = [{ ...FLOOR, x: width / 2, hx: width / 2 + 1 }, ...walls];
  const flags = options.staticPressureIterations
    ? b2.b2_staticPressureParticle
    : b2.b2_waterParticle;
  const drop = { radius: spacing / 1.5, mass: density * spacing ** 2 };
  const built = build({ ...scene, ...drop }, { boxes, flags, ...options });
  return { ...built, positions: () => ({ drops: built.positions(), things: built.centres() }) };
}
