// Cost follows activity: each row times some work against what it should cost no more than.
import * as scenes from './cost-scenes.js';
import { makeWorld } from './jiggle.js';
import { ceilingTarget, digits, printTable, showRatio } from './report.js';
import { median, ratioOf, takeTurns } from './timing.js';

const { jellies, room } = scenes;

const SAME = 1.2; // the same cost, with room for noise
const TENFOLD = 12;
const TURNS = { turns: 15, calls: 10 };

const stepping = (world) => () => world.step();
const scaled = (times, by) => times.map((time) => time / by);
const summed = (a, b) => a.map((time, turn) => time + b[turn]);

/** Runs the worlds for `ticks`, times `works`, and frees the worlds. */
function timeWorlds(worlds, ticks, works = worlds.map(stepping)) {
  for (const world of worlds) world.step(ticks);
  const times = takeTurns(works, TURNS);
  for (const world of worlds) world.free();
  return times;
}

function* asleep() {
  const sleepers = { '60 jellies': jellies(60), 'A pool of 1,600 drops': scenes.pool };
  for (const [name, add] of Object.entries(sleepers)) {
    const worlds = [true, false].map((sleep) => room([add], { sleep }));
    const [times, against] = timeWorlds(worlds, 900);
    yield { name: `${name} asleep, against awake`, times, against, most: 0.05 };
  }
}

function* farApart() {
  const far = {
    'a stiff jelly': scenes.stiffJelly,
    'a rope': scenes.lyingRope,
    'a pool': scenes.pool,
  };
  for (const [name, add] of Object.entries(far)) {
    const worlds = [[jellies(60), add], [jellies(60)], [add]].map((fillers) => room(fillers));
    const [times, ...apart] = timeWorlds(worlds, 120);
    const against = summed(...apart);
    yield { name: `60 jellies and ${name} far away, against the two apart`, times, against };
  }
}

function* fallingForEver() {
  const [times, against] = timeWorlds([scenes.shelf(1.7), scenes.shelf(0)], 1200);
  yield {
    name: 'A jelly and a rope that has fallen for 20 s, against both at rest',
    times,
    against,
  };
}

function* folded() {
  for (const [name, outlineOf] of Object.entries(scenes.FOLDED)) {
    const worlds = [makeWorld(), makeWorld()];
    const [large, small] = [10_000, 1000].map((count, i) => {
      const jelly = worlds[i].addJelly({ outline: outlineOf(count), cell: 0.1 });
      return { nodes: jelly.count, points: jelly.outlines[0].length / 2 };
    });
    for (const world of worlds) world.step(3);
    const [times, lesser] = takeTurns(worlds.map(stepping), { turns: 7, calls: 1 });
    for (const world of worlds) world.free();
    const share = (small.nodes + small.points) / (large.nodes + large.points);
    const what = `A falling ${name} of ${large.nodes} nodes and ${large.points} points`;
    yield {
      name: `${what}, against a small one in proportion`,
      times,
      against: scaled(lesser, share),
    };
  }
}

function* adding() {
  const worlds = [room([jellies(100)]), room([jellies(100)]), room([])];
  const dropping = (world) => {
    let count = 0;
    return () => {
      world.addParticle({ x: -2 - 0.2 * count++, y: 1, radius: 0.05 });
      world.step();
    };
  };
  const works = [dropping(worlds[0]), stepping(worlds[1]), dropping(worlds[2])];
  const [times, ...apart] = timeWorlds(worlds, 120, works);
  const against = summed(...apart);
  yield { name: '100 jellies and a new disc in each tick, against the two apart', times, against };
}

/** Each is done to every one of the `things` that `fill` gives. */
const rowOfJellies = (world, count) => {
  jellies(count, 4)(world);
  return [...world.bodies];
};
const CHORES = [
  ['Reading `touching` of', 400, 'jellies', rowOfJellies, (_, body) => body.touching],
  [
    'Pushing, then reading `positions`, for',
    400,
    'jellies',
    rowOfJellies,
    (world, body) => {
      body.push(0.01, 0);
      return world.positions[2 * body.first];
    },
  ],
  ['Removing', 400, 'jellies', rowOfJellies, (world, body) => world.remove(body)],
  [
    'Removing one end of',
    3000,
    'springs',
    scenes.addSprings,
    (world, particle) => world.remove({ particle }),
  ],
];

function* chores() {
  for (const [verb, count, noun, fill, chore] of CHORES) {
    const prepare = (i) => {
      const world = room([]);
      const things = fill(world, i ? count : 10 * count);
      world.step(3);
      return { world, things };
    };
    const ready = [0, 1].map(prepare);
    const works = [0, 1].map((i) => () => {
      for (const thing of ready[i].things) chore(ready[i].world, thing);
    });
    const after = (i) => {
      ready[i].world.free();
      ready[i] = prepare(i);
    };
    const [times, against] = takeTurns(works, { turns: 7, calls: 1, after });
    for (const { world } of ready) world.free();
    const name = `${verb} ${digits(10 * count)} ${noun}, against ${digits(count)}`;
    yield { name, times, against, most: TENFOLD };
  }
}

function holdsAll({ positions }) {
  return positions.every((x, i) => i % 2 || Math.hypot(x, positions[i + 1]) < 1.02);
}

function* drums() {
  const spins = [0, 10, 30];
  const all = spins.map(scenes.drum);
  const steps = all.map((drum) => drum.step);
  takeTurns(steps, { turns: 1, calls: 180 });
  const perSubstep = spins.map(() => []);
  const after = (i, ms) => perSubstep[i].push(ms / all[i].world.get('substeps'));
  takeTurns(steps, { ...TURNS, after });
  for (const i of [1, 2]) {
    yield {
      name: `A substep of a drum at ${spins[i]} rad/s, against one standing still`,
      times: perSubstep[i],
      against: perSubstep[0],
      most: 3,
      fault: holdsAll(all[i].world) ? '' : ', and something escaped',
    };
  }
  for (const { world } of all) world.free();
}

export function costs() {
  const rows = [];
  const targets = [];
  for (const measure of [asleep, farApart, fallingForEver, folded, adding, chores, drums]) {
    for (const { name, times, against, most = SAME, fault = '' } of measure()) {
      const ratio = ratioOf(times, against);
      rows.push([name, digits(median(times)), digits(median(against)), showRatio(ratio)]);
      const target = ceilingTarget(name, ratio.value, most, '×');
      targets.push({ ...target, measured: target.measured + fault, met: target.met && !fault });
    }
  }
  printTable('Cost follows activity', ['Work', 'ms', 'Against, ms', 'Ratio'], rows);
  return { targets };
}
