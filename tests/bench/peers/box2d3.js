// box2d3-wasm (Box2D 3), in its SIMD build, with no worker threads.
import { BOX, DT, FLOOR, FRICTION, GRAVITY, interleave } from '../scenes.js';

const url = new URL('deluxe/Box2D.deluxe.mjs', import.meta.resolve('box2d3-wasm'));
const b2 = await (await import(url)).default({ pthreadCount: 0 });

// Points get a shape only if the scene has a radius.
function build({ points, links = [], pinned = 0, radius, mass }, options) {
  const { boxes = [], group = 0, spring, substeps = 4, sleep = false, ...worldOptions } = options;

  const worldDef = b2.b2DefaultWorldDef();
  worldDef.gravity.Set(0, -GRAVITY);
  worldDef.enableSleep = sleep;
  Object.assign(worldDef, worldOptions);
  const world = b2.b2CreateWorld(worldDef);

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
  for (const handle of [worldDef, bodyDef, shapeDef, circle, massData, jointDef]) handle.delete();

  return {
    step: () => b2.b2World_Step(world, DT, substeps),
    positions: () =>
      interleave(bodies, (body) => {
        const v = b2.b2Body_GetPosition(body);
        const xy = [v.x, v.y];
        v.delete();
        return xy;
      }),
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
