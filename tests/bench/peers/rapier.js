// Rapier 2D, default 4 solver iterations (substeps). `simd` picks the SIMD package, whose
// version is older and has no soft bodies.
import { edgesOf, surfaceArea } from '../heap.js';
import { BOX, DT, FLOOR, FRICTION, GRAVITY, interleave } from '../scenes.js';
import { onBody } from '../solid-scenes.js';

async function createWorld(boxes, { simd = false, sleep = false, substeps, ...parameters }) {
  const { default: R } = await import(
    simd ? '@dimforge/rapier2d-simd-compat' : '@dimforge/rapier2d-compat'
  );
  await R.init();
  const world = new R.World({ x: 0, y: -GRAVITY });
  world.timestep = DT;
  if (substeps) world.numSolverIterations = substeps;
  Object.assign(world.integrationParameters, parameters);
  for (const { x, y, hx, hy } of boxes) {
    world.createCollider(R.ColliderDesc.cuboid(hx, hy).setTranslation(x, y).setFriction(FRICTION));
  }
  return { R, world, sleep };
}

const simulation = (world, positions) => ({
  step: () => world.step(),
  positions,
  free: () => world.free(),
});

export async function pile(scene, options) {
  const { R, world, sleep } = await createWorld(BOX, options);
  const { points, radius, mass } = scene;
  const bodies = points.map((point) => {
    const body = world.createRigidBody(
      R.RigidBodyDesc.dynamic()
        .setTranslation(...point)
        .lockRotations()
        .setCanSleep(sleep),
    );
    world.createCollider(R.ColliderDesc.ball(radius).setMass(mass).setFriction(FRICTION), body);
    return body;
  });
  return simulation(world, () =>
    interleave(bodies, (body) => {
      const { x, y } = body.translation();
      return [x, y];
    }),
  );
}

// A soft body with edges of `hertz`.
export async function cloth({ points, links, pinned, mass }, { hertz = 100_000, ...options }) {
  const { R, world, sleep } = await createWorld([], options);
  const body = world.createSoftBody(
    new R.SoftBodyDesc(points.flat())
      .setEdges(links.flatMap((link) => link.slice(0, 2)))
      .setPinnedParticles([...Array(pinned).keys()])
      .setParticleMass(mass)
      .setSoftness(hertz, 1)
      .setNoSurfaceCollider()
      .setCanSleep(sleep),
  );
  return simulation(world, () => Float64Array.from(body.particlePositions()));
}

// Rapier's own grid: 450 triangle cells, one diagonal per square. `model` names a SoftBodyCellModel
// and `solver` a SoftBodySolver. The elastic models get the Young's modulus (1.5 k) of the other
// peers' cross-braced lattice of `hertz` springs.
export async function jelly(scene, { model = 'Volume', solver = 'Constraints', ...options }) {
  const { R, world, sleep } = await createWorld([FLOOR], options);
  const { points, columns: n, radius, mass, hertz, dampingRatio } = scene;
  const material = R.SoftBodyMaterial.uniform(hertz, dampingRatio);
  material.youngModulus = 1.5 * (mass / 2) * (2 * Math.PI * hertz) ** 2;
  const body = world.createSoftBody(
    R.SoftBodyDesc.grid({ x: 0, y: points[0][1] + 0.5 }, { x: 0.5, y: 0.5 }, n, n)
      .setMaterial(material)
      .setCellModel(R.SoftBodyCellModel[model])
      .setSolver(R.SoftBodySolver[solver])
      .setParticleMass(mass)
      .setParticleRadius(radius)
      .setSurfaceCollider(R.ColliderDesc.ball(radius).setFriction(FRICTION))
      .setCanSleep(sleep),
  );
  // The grid is numbered by columns, the scene by rows.
  const order = points.map((_, i) => (i % n) * n + Math.floor(i / n));
  return simulation(world, () => {
    const p = body.particlePositions();
    return interleave(order, (i) => [p[2 * i], p[2 * i + 1]]);
  });
}

const subdivided = (ring, longest) =>
  ring.flatMap(([x, y], i) => {
    const [u, v] = ring[(i + 1) % ring.length];
    const parts = Math.ceil(Math.hypot(u - x, v - y) / longest - 1e-9);
    return Array.from({ length: parts }, (_, k) => [
      x + ((u - x) * k) / parts,
      y + ((v - y) * k) / parts,
    ]);
  });

// Rapier's elastic cells are in plane strain, and a scene's `fem` sheet is in plane stress. These
// constants give it the same shear and bulk moduli.
const inPlaneStrain = ({ young, poisson }) => ({
  young: (young * (1 + 2 * poisson)) / (1 + poisson) ** 2,
  poisson: poisson / (1 + poisson),
});

// Each shape is filled with cells, and collides by its outline, which is a skin carried by them.
export async function heap(scene, options) {
  const { bodies, cell, model, density, dampingRatio } = scene;
  // An `area` jelly does not compress, so there the constants as given are the nearer match.
  const { young, poisson } = model === 'fem' ? inPlaneStrain(scene) : scene;
  const { R, world, sleep } = await createWorld(BOX, options);
  const radius = 0.002;
  const soft = bodies.map((shape) => {
    const rings = shape.map((ring) => subdivided(ring, cell));
    const points = rings.flat();
    const ends = rings.flatMap((ring) =>
      ring.flatMap((point, i) => [point, ring[(i + 1) % ring.length]]),
    );
    const indices = Uint32Array.from(ends, (point) => points.indexOf(point));
    const material = R.SoftBodyMaterial.uniform(30, dampingRatio);
    material.elasticDampingRatio = dampingRatio;
    material.youngModulus = young;
    material.poissonRatio = poisson;
    return world.createSoftBody(
      R.SoftBodyDesc.volumetric(Float32Array.from(points.flat()), indices, cell, true)
        .setMaterial(material)
        .setCellModel(R.SoftBodyCellModel.Corotational)
        .setMass(density * surfaceArea(edgesOf(rings)))
        .setSkinCollision(true)
        .setParticleRadius(radius)
        .setSurfaceCollider(R.ColliderDesc.ball(radius).setFriction(FRICTION))
        .setCanSleep(sleep),
    );
  });
  return simulation(world, () =>
    soft.map((body) => {
      const p = body.meshVertices(0);
      return [...body.meshIndices(0)].flatMap((i) => [p[2 * i], p[2 * i + 1]]);
    }),
  );
}

export async function solids({ bodies, ground = [], drums = [], hinges = [] }, options) {
  const { R, world, sleep } = await createWorld(ground, options);
  for (const { x, y, spin, walls } of drums) {
    const drum = world.createRigidBody(
      R.RigidBodyDesc.kinematicVelocityBased().setTranslation(x, y).setAngvel(spin),
    );
    for (const wall of walls) {
      const box = R.ColliderDesc.cuboid(wall.hx, wall.hy).setTranslation(wall.x, wall.y);
      world.createCollider(box.setFriction(FRICTION), drum);
    }
  }
  const made = bodies.map(({ x, y, angle = 0, points, density }) => {
    const body = world.createRigidBody(
      R.RigidBodyDesc.dynamic().setTranslation(x, y).setRotation(angle).setCanSleep(sleep),
    );
    const hull = R.ColliderDesc.convexHull(Float32Array.from(points.flat()));
    world.createCollider(hull.setDensity(density).setFriction(FRICTION), body);
    return body;
  });
  const earth = world.createRigidBody(R.RigidBodyDesc.fixed());
  for (const { a, b, at } of hinges) {
    const anchors = [a, b].map((i) => new R.Vector2(...(bodies[i] ? onBody(bodies[i], at) : at)));
    world
      .createImpulseJoint(R.JointData.revolute(...anchors), made[a], made[b] ?? earth, true)
      .setContactsEnabled(false);
  }
  return simulation(world, () =>
    made.flatMap((body) => [body.translation().x, body.translation().y, body.rotation()]),
  );
}
