// A script is a list of [verb, ...values]. Playing it gives one hash for each ['hash'], and one
// line of numbers for each ['awake'] or ['hits'].
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describeScene, drawWorld } from '../../web/engine/figure.js';

/** Refers to nothing outside itself, so that a browser can run it too. */
export function playInEngine(engine, script) {
  const hashes = [];
  let world;
  const joined = (a, b, x, y) => ({ a: world.bodies[a], b: world.bodies[b], at: [x, y] });
  // biome-ignore format: one verb to a line
  const VERBS = {
    box: (...box) => world.addSolid({ box }),
    wheel: (x, y, radius, bore) => world.addSolid({ circle: [x, y, radius], bore }),
    dart: (x0, y0, x1, y1, ...notch) => world.addSolid({ outline: [[x0, y0], notch, [x1, y0], [x1, y1]] }),
    shelf: (x0, y0, x1, y1, friction, restitution) =>
      world.addPolygon([[x0, y0], [x1, y0], [x1, y1], [x0, y1]], { friction, restitution, oneWay: [0, 1] }),
    hinge: (...values) => world.addHinge(joined(...values)),
    slider: (...values) => world.addSlider({ ...joined(...values), axis: values.slice(4) }),
    hang(body, x0, y0, x, y, stiffness) {
      const a = world.bodies[body].anchor(x0, y0);
      world.addSpring({ a, b: world.addParticle({ x, y, pinned: true }), stiffness });
    },
    push: (body, ...impulse) => world.bodies[body].push(...impulse),
    cut: (x0, y0, x1, y1) => world.cut([[x0, y0], [x1, y1]]),
    body: (name, value) => world.bodies.at(-1).set(name, value),
    joint: (name, value) => world.joints.at(-1).set(name, value),
    liquid(x0, y0, x1, y1, spacing, density, viscosity, tension) {
      world.addLiquid({ box: [x0, y0, x1, y1], spacing, density, viscosity, tension });
    },
    drop: (x, y, vx, vy) => world.liquids.at(-1).add({ x, y, vx, vy }),
    drain: (...box) => world.liquids.at(-1).drain({ box }),
    melt: (body) => world.melt(world.bodies[body], world.liquids.at(-1)),
    hits() {
      const sum = world.hits.reduce((sum, { impulse }) => sum + impulse, 0);
      hashes.push(`${world.hits.length} ${Math.floor(sum * 1e6)}`);
    },
  };
  for (const [verb, ...values] of script) {
    const [x, y, third, fourth] = values;
    if (verb === 'scene' || verb === 'world') {
      world?.free();
      world = verb === 'scene' ? engine.scene(...values) : engine.world({ bounds: [-4, 0, 4, 4] });
    } else if (verb === 'jelly') {
      world.addJelly({ x, y, width: third, height: third, columns: fourth, rows: fourth });
    } else if (verb === 'disc') world.addParticle({ x, y, vx: third, radius: fourth });
    else if (verb in VERBS) VERBS[verb](...values);
    else if (verb === 'awake') hashes.push(`${world.measure('awake')}`);
    else if (verb === 'hash') hashes.push(world.hash());
    else world[verb === 'choose' ? 'set' : verb](...values);
  }
  world.free();
  return hashes;
}

/** `build` is 'native' or 'native-scalar'; `make replayers` builds both. */
export async function playNatively(build, script) {
  const program = new URL(`../../build/${build}/tests/engine/replay`, import.meta.url);
  const running = promisify(execFile)(fileURLToPath(program));
  running.child.stdin.end(script.map((line) => `${line.join(' ')}\n`).join(''));
  return (await running).stdout.trim().split('\n');
}

export const leftAlone = (name) => [['scene', name], ['step', 600], ['hash']];

/** Where a reader would take hold of a scene that has just started, if anywhere. */
function findGrip(engine, name) {
  const world = engine.scene(name);
  const handles = drawWorld(world).marks.filter((mark) => mark.kind === 'handles');
  const points = [...handles.flatMap((mark) => [...mark.numbers]), ...world.positions];
  const first = points.findIndex((x, i) => i % 2 === 0 && world.grab(x, points[i + 1]));
  world.free();
  return first < 0 ? undefined : points.slice(first, first + 2);
}

const setting = (name, value) => [typeof value === 'string' ? 'choose' : 'set', name, value];

/** Throws something about, then tries every action, preset and option. */
export function handled(engine, name) {
  const { view, params, presets, actions } = describeScene(engine, name);
  const [xmin, ymin, xmax, ymax] = view;
  const grip = findGrip(engine, name);
  const corners = [
    [xmin, ymax],
    [xmax, ymin],
    [(xmin + xmax) / 2, (ymin + ymax) / 2],
  ];
  const moves = [
    ...corners.map((corner) => [
      ['drag', ...corner],
      ['step', 10],
    ]),
    [['release']],
    ...actions.map((action) => [
      ['act', action.name, ...(action.trigger === 'stroke' ? view : [])],
    ]),
    ...presets.map(({ values }) => Object.entries(values).map((entry) => setting(...entry))),
    ...params.flatMap(({ name, options = [] }) => options.map((option) => [setting(name, option)])),
  ];
  return [
    ['scene', name],
    ...(grip ? [['grab', ...grip]] : []),
    ...moves.flatMap((move) => [...move, ['step', 10], ['hash']]),
  ];
}
