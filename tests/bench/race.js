// Runs Jiggle and its peers on one of the contests.
import { once } from '../../web/engine/chunks.js';
import { digits, printTable, showRatio, speedTarget } from './report.js';
import { median, ratioOf, takeTurns } from './timing.js';

const NAMES = {
  jiggle: 'Jiggle',
  box2d3: 'Box2D 3',
  rapier: 'Rapier',
  liquidfun: 'LiquidFun',
  matter: 'matter-js',
  planck: 'planck',
};
const SUBSTEPS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 15, 16, 20, 24, 28, 32, 48, 64];
const SLEEPERS = ['jiggle', 'box2d3', 'rapier'];
const TURNS = 12;

/** What a contest's `calibrate` has found, for each adapter. */
const calibrations = new Map();

/** Starts an engine on the contest's scene. */
async function enter(contest, [engine, options = {}]) {
  const adapter = await import(engine === 'jiggle' ? './jiggle.js' : `./peers/${engine}.js`);
  const start = adapter[contest.adapter ?? contest.name];
  const own =
    contest.calibrate && (await once(calibrations, start, () => contest.calibrate(start)));
  const simulation = await start(contest.scene, options);
  const frames = [];
  let tick = 0;
  return {
    step: simulation.step,
    observe() {
      if (contest.keepsFrame(++tick)) frames.push(simulation.positions());
    },
    finish() {
      const substeps = simulation.world?.get('substeps');
      simulation.free();
      const quality = { ...contest.judge(contest.scene, frames, own), ...simulation.measures?.() };
      return { engine, options, substeps, quality };
    },
  };
}

/** Runs the entries side by side, and gives each one's quality and times. */
async function run(contest, entries) {
  const runners = [];
  for (const entry of entries) runners.push(await enter(contest, entry));
  const steps = runners.map((runner) => runner.step);
  const after = (i) => runners[i].observe();
  takeTurns(steps, { turns: 1, calls: contest.warm, after });
  const times = takeTurns(steps, { turns: TURNS, calls: contest.timed / TURNS, after });
  return runners.map((runner, i) => ({ ...runner.finish(), times: times[i] }));
}

/** The first run that equals the standard as substeps are added, or else the last one tried. */
async function fewestSubsteps(contest, [engine, options], standard, limits = {}) {
  const { least = 1, most = Infinity, slowest = Infinity } = limits;
  let result;
  for (const substeps of SUBSTEPS.filter((count) => count >= least && count <= most)) {
    [result] = await run(contest, [[engine, { ...options, substeps }]]);
    if (contest.equals(result.quality, standard.quality) || median(result.times) > slowest) break;
  }
  return result;
}

function describe({ options, substeps }) {
  const settings = Object.entries(options).map((entry) => entry.join(' '));
  return settings.join(', ') || (substeps ? `defaults (substeps ${substeps})` : 'defaults');
}

function printResults(title, contest, results, standard) {
  const header = ['Engine', 'Setting', 'ms per step', `Against ${NAMES[results[0].engine]}`];
  const rows = results.map((result) => [
    NAMES[result.engine],
    describe(result),
    digits(median(result.times)),
    result === results[0] ? '' : showRatio(ratioOf(result.times, results[0].times)),
    ...Object.values(contest.columns).map((show) => show(result.quality)),
    contest.equals(result.quality, standard.quality) ? 'yes' : 'no',
  ]);
  printTable(title, [...header, ...Object.keys(contest.columns), 'Equal quality'], rows);
}

const fastest = (results) => results.toSorted((a, b) => median(a.times) - median(b.times))[0];

/**
 * Sleep makes some steps far cheaper than others, so this gives the mean of a whole run from the
 * start, and the median of its last turn. It has no target.
 */
async function raceWithSleep(contest, entries) {
  const runners = [];
  for (const [engine, options] of entries) {
    runners.push(await enter(contest, [engine, { ...options, sleep: true }]));
  }
  const totals = runners.map(() => 0);
  const after = (i, ms) => {
    totals[i] += ms;
    runners[i].observe();
  };
  const ticks = contest.warm + contest.timed;
  const steps = runners.map((runner) => runner.step);
  const times = takeTurns(steps, { turns: TURNS, calls: ticks / TURNS, after });
  const rows = runners.map((runner, i) => {
    const result = runner.finish();
    return [
      NAMES[result.engine],
      describe(result),
      digits(totals[i] / ticks),
      i ? `${digits(totals[i] / totals[0])}×` : '',
      digits(times[i].at(-1)),
      i ? `${digits(times[i].at(-1) / times[0].at(-1))}×` : '',
      ...Object.values(contest.columns).map((show) => show(result.quality)),
    ];
  });
  const header = ['Engine', 'Setting', 'Mean ms', 'Against Jiggle', 'Last ms', 'Against Jiggle'];
  printTable(`${contest.title}, with sleep on`, [...header, ...Object.keys(contest.columns)], rows);
}

/** With `alone`, only the engine that the target names runs beside Jiggle. */
export async function race(contest, { alone }) {
  const peers = contest.peers.filter(([engine]) => !alone || engine === contest.standard[0]);
  const entries = [['jiggle'], contest.standard, ...peers];
  if (contest.rehearsed) await run(contest, entries);
  const results = await run(contest, entries);
  const [ours, named, ...others] = results;
  const standard = contest.tunedToOurs ? ours : named;
  printResults(contest.title, contest, results, standard);

  const isEqual = (result) => contest.equals(result.quality, standard.quality);
  const rivals = others.filter((result) => result.engine === named.engine && isEqual(result));
  const rival = fastest([named, ...rivals]);
  for (const result of others.filter((other) => median(other.times) < median(ours.times))) {
    const quality = isEqual(result) ? 'equal' : 'lower';
    console.log(
      `\n${NAMES[result.engine]} (${describe(result)}) is faster, at ${quality} quality.`,
    );
  }

  const sleepers = entries.filter(([engine]) => SLEEPERS.includes(engine));
  if (sleepers.length > 1) await raceWithSleep(contest, sleepers);

  // Each engine is charted once: at its fastest of equal quality, if it has any.
  const charted = Object.keys(NAMES).flatMap((engine) => {
    const own = results.filter((result) => result.engine === engine);
    return fastest(own.filter(isEqual)) ?? own.slice(0, 1);
  });
  const bars = charted.map((result) => ({
    name: NAMES[result.engine],
    ms: median(result.times),
    ours: result.engine === 'jiggle',
    equal: isEqual(result),
  }));
  const name = `${contest.title}, against ${NAMES[rival.engine]}`;
  const isGood = isEqual(ours) && (contest.suffices?.(ours.quality) ?? true);
  return {
    targets: [speedTarget(name, ratioOf(rival.times, ours.times), contest.target, isGood)],
    chart: { title: contest.title, bars },
  };
}

/** Looks for each peer's fastest setting of equal quality, up to twice the cost of a peer that sets it. */
export async function search(contest) {
  const entries = [contest.tunedToOurs ? ['jiggle'] : contest.standard];
  const [standard] = await run(contest, entries);
  const slowest = contest.tunedToOurs ? Infinity : 2 * median(standard.times);
  const limits = { least: contest.leastSubsteps, most: contest.mostSubsteps, slowest };
  for (const variant of contest.variants) {
    const found = await fewestSubsteps(contest, variant, standard, limits);
    entries.push([found.engine, found.options]);
  }
  printResults(
    `${contest.title}: the peers' settings`,
    contest,
    await run(contest, entries),
    standard,
  );
  return { targets: [] };
}
