// box2d3-wasm (Box2D 3), in its SIMD build, with no worker threads.
import { BOX, DT, FLOOR, FRICTION, GRAVITY, interleave } from '../scenes.js';
import { onBody } from '../solid-scenes.js';

const url = new URL('deluxe/Box2D.deluxe.mjs', import.meta.resolve('box2d3-wasm'));
const b2 = await (await import(url)).default({ pthreadCount: 0 });

function createWorld({ sleep = false, ...options }) {
  const def = b2.b2DefaultWorldDef();
  def.gravity.Set(0, -GRAVITY);
  def.enableSleep = sleep;
  Object.assign(def, options);
  const world = b2.b2CreateWorld(def);
  def.delete();
  return world;
}

function positionOf(body) {
  const v = b2.b2Body_GetPosition(body);
  const xy = [v.x, v.y];
  v.delete();
  return xy;
}

// Points get a shape only if the scene has a radius.
function build({ points, links = [], pinned = 0, radius, mass }, options) {
  const { boxes = [], group = 0, spring, substeps = 4, ...worldOptions } = options;
  const world = createWorld(worldOptions);

  const bodyDef = b2.b2DefaultBodyDef();
  const shapeDef = b2.b2DefaultShapeDef();
  shapeDef.material.friction = FRICTION;
  for (const { x, y, hx, hy } of boxes) {
    bodyDef.position.Set(x, y);
    const polygon = b2.b2MakeBox(hx, hy);
    b2.b2CreatePolygonShape(b2.b2CreateBody(world, bodyDef), shapeDef, polygon);
    polygon.delete();
  }

  const circle = new b2.b2Circle();
  circle.center.Set(0, 0);
  circle.radius = radius ?? 0;
  const massData = new b2.b2MassData();
  massData.center.Set(0, 0);
  massData.mass = mass;
  massData.rotationalInertia = 0;
  shapeDef.filter.groupIndex = group;
  bodyDef.motionLocks.angularZ = true;
  const bodies = points.map(([x, y], i) => {
    bodyDef.type = i < pinned ? b2.b2BodyType.b2_staticBody : b2.b2BodyType.b2_dynamicBody;
    bodyDef.position.Set(x, y);
    const body = b2.b2CreateBody(world, bodyDef);
    if (radius) b2.b2CreateCircleShape(body, shapeDef, circle);
    if (i >= pinned) b2.b2Body_SetMassData(body, massData);
    return body;
  });

  const jointDef = b2.b2DefaultDistanceJointDef();
  if (spring) Object.assign(jointDef, { enableSpring: true, ...spring });
  for (const [a, b, length] of links) {
    jointDef.base.bodyIdA = bodies[a];
    jointDef.base.bodyIdB = bodies[b];
    jointDef.length = length;
    b2.b2CreateDistanceJoint(world, jointDef);
  }
  for (const handle of [bodyDef, shapeDef, circle, massData, jointDef]) handle.delete();

  return {
    step: () => b2.b2World_Step(world, DT, substeps),
    positions: () => interleave(bodies, positionOf),
    free: () => b2.b2DestroyWorld(world),
  };
}

export function pile(scene, options) {
  return build(scene, { boxes: BOX, ...options });
}

// Rigid distance joints, or springs if `hertz` is given.
export function cloth(scene, { hertz, ...options }) {
  return build(scene, { spring: hertz && { hertz, dampingRatio: 1 }, ...options });
}

export function jelly(scene, options) {
  const { hertz } = scene;
  return build(scene, {
    boxes: [FLOOR],
    group: -1,
    spring: { hertz, dampingRatio: scene.dampingRatio },
    ...options,
  });
}

// These bindings cannot change a joint's 60 Hz, so `jointHertz` stretches time instead, which is the
// same. Like `contactHertz`, Box2D caps it by the substep. `steps` cuts a tick into whole steps,
// each of which finds its contacts again.
export function solids(scene, { substeps = 4, steps = 1, jointHertz = 60, ...options }) {
  const { bodies, ground = [], drums = [], hinges = [] } = scene;
  const stretch = jointHertz / 60;
  const world = createWorld({ ...options, gravity: new b2.b2Vec2(0, -GRAVITY / stretch ** 2) });
  function addBody(type, { x = 0, y = 0, angle = 0, spin = 0, density = 1 }, polygons) {
    const [bodyDef, shapeDef] = [b2.b2DefaultBodyDef(), b2.b2DefaultShapeDef()];
    Object.assign(bodyDef, {
      type,
      rotation: b2.b2MakeRot(angle),
      angularVelocity: spin / stretch,
    });
    bodyDef.position.Set(x, y);
    shapeDef.density = density;
    shapeDef.material.friction = FRICTION;
    const body = b2.b2CreateBody(world, bodyDef);
    for (const polygon of polygons) b2.b2CreatePolygonShape(body, shapeDef, polygon);
    return body;
  }
  const boxOf = ({ x, y, hx, hy }) =>
    b2.b2MakeOffsetBox(hx, hy, new b2.b2Vec2(x, y), b2.b2MakeRot(0));
  const hullOf = (points) =>
    b2.b2MakePolygon(b2.b2ComputeHull(points.map(([x, y]) => new b2.b2Vec2(x, y))), 0);
  const { b2_staticBody, b2_kinematicBody, b2_dynamicBody } = b2.b2BodyType;
  const earth = addBody(b2_staticBody, {}, ground.map(boxOf));
  for (const drum of drums) addBody(b2_kinematicBody, drum, drum.walls.map(boxOf));
  const made = bodies.map((body) => addBody(b2_dynamicBody, body, [hullOf(body.points)]));
  for (const { a, b, at } of hinges) {
    const def = b2.b2DefaultRevoluteJointDef();
    def.base.bodyIdA = made[a];
    def.base.bodyIdB = made[b] ?? earth;
    def.base.localFrameA.p.Set(...onBody(bodies[a], at));
    def.base.localFrameB.p.Set(...(bodies[b] ? onBody(bodies[b], at) : at));
    b2.b2CreateRevoluteJoint(world, def);
  }
  return {
    step() {
      for (let i = 0; i < steps; i++) b2.b2World_Step(world, (DT * stretch) / steps, substeps);
    },
    positions: () =>
      made.flatMap((body) => [...positionOf(body), b2.b2Rot_GetAngle(b2.b2Body_GetRotation(body))]),
    free: () => b2.b2DestroyWorld(world),
  };
}
