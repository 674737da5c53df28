// matter-js. Default iterations (6 position, 4 velocity, 2 constraint) and default air drag.
// Its "circles" are polygons: 10 sides at 100 px/m.
import Matter from 'matter-js';
import { BOX, DT, FLOOR, FRICTION, GRAVITY, interleave } from '../scenes.js';

const { Bodies, Body, Composite, Constraint, Engine } = Matter;

// `scale` is pixels per metre; matter's y points down and its time is in milliseconds.
const createEngine = (scale) =>
  Engine.create({ enableSleeping: false, gravity: { x: 0, y: 1, scale: (GRAVITY * scale) / 1e6 } });

const wallOf = ({ x, y, hx, hy }, scale) =>
  Bodies.rectangle(x * scale, -y * scale, 2 * hx * scale, 2 * hy * scale, { isStatic: true });

function build(
  { points, links = [], pinned = 0, radius, mass },
  { boxes = [], collisionFilter, link, scale = 100, substeps = 1 },
) {
  const engine = createEngine(scale);
  const walls = boxes.map((box) => wallOf(box, scale));
  const bodies = points.map(([x, y], i) => {
    const body = Bodies.circle(x * scale, -y * scale, radius * scale, {
      friction: FRICTION,
      restitution: 0,
    });
    Object.assign(body.collisionFilter, collisionFilter);
    Body.setMass(body, mass);
    Body.setInertia(body, Infinity);
    if (i < pinned) Body.setStatic(body, true);
    return body;
  });
  const constraints = links.map(([a, b]) =>
    Constraint.create({ bodyA: bodies[a], bodyB: bodies[b], ...link }),
  );
  Composite.add(engine.world, [...walls, ...bodies, ...constraints]);
  return {
    step() {
      for (let i = 0; i < substeps; i++) Engine.update(engine, (1000 * DT) / substeps);
    },
    positions: () =>
      interleave(bodies, ({ position }) => [position.x / scale, -position.y / scale]),
    free: () => Engine.clear(engine),
  };
}

export function pile(scene, options) {
  return build(scene, { boxes: BOX, ...options });
}

export function cloth(scene, options) {
  return build(
    { ...scene, radius: 0.01 },
    { collisionFilter: { mask: 0 }, link: { stiffness: 1 }, ...options },
  );
}

// matter's stiffness is a fraction corrected per iteration, not a spring constant. This picks the
// one whose two iterations correct a lone link as much as an implicit spring of `hertz` would.
export function jelly(scene, options) {
  const { hertz } = scene;
  const stiffness = 1 - 1 / Math.hypot(1, 2 * Math.PI * hertz * DT);
  return build(scene, {
    boxes: [FLOOR],
    collisionFilter: { group: -1 },
    link: { stiffness },
    ...options,
  });
}

// A hinge is a constraint of no length, and a drum is some static walls that are turned by hand.
export function solids(
  { bodies, ground = [], drums = [], hinges = [] },
  { scale = 100, substeps = 1 },
) {
  const engine = createEngine(scale);
  const pixels = ([x, y]) => ({ x: x * scale, y: -y * scale });
  const collisionFilter = { group: hinges.length ? -1 : 0, category: 1, mask: 1 };
  const made = bodies.map(({ x, y, angle = 0, points, density }) =>
    Body.create({
      position: pixels([x, y]),
      vertices: points.map(pixels).reverse(),
      angle: -angle,
      density: density / scale ** 2,
      friction: FRICTION,
      collisionFilter,
    }),
  );
  const turning = drums.flatMap((drum) =>
    drum.walls.map((wall) => ({
      drum,
      body: wallOf({ ...wall, x: wall.x + drum.x, y: wall.y + drum.y }, scale),
    })),
  );
  const constraints = hinges.map(({ a, b, at }) => {
    const [pointA, pointB] = [a, b].map((i) =>
      pixels([at[0] - (bodies[i]?.x ?? 0), at[1] - (bodies[i]?.y ?? 0)]),
    );
    return Constraint.create({
      bodyA: made[a],
      bodyB: made[b],
      pointA,
      pointB,
      length: 0,
      stiffness: 1,
    });
  });
  const walls = [...ground.map((box) => wallOf(box, scale)), ...turning.map(({ body }) => body)];
  Composite.add(engine.world, [...walls, ...made, ...constraints]);
  return {
    step() {
      for (let i = 0; i < substeps; i++) {
        for (const { drum, body } of turning)
          Body.rotate(body, (-drum.spin * DT) / substeps, pixels([drum.x, drum.y]), true);
        Engine.update(engine, (1000 * DT) / substeps);
      }
    },
    positions: () =>
      made.flatMap(({ position, angle }) => [position.x / scale, -position.y / scale, -angle]),
    free: () => Engine.clear(engine),
  };
}
