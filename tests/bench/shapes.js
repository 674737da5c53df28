// What an outline costs: to mesh, to cut, and to run beside a rectangle of as many cells.
import { SHAPES } from './heap.js';
import { engine } from './jiggle.js';
import { ceilingTarget, digits, printTable, showRatio } from './report.js';
import { median, ratioOf, takeTurns } from './timing.js';

const BOUNDS = [-5, -0.5, 5, 5];
const TURNS = { turns: 15, calls: 40 };

/** A metre across, with five lobes. */
const BLOB = Array.from({ length: 200 }, (_, i) => {
  const angle = (2 * Math.PI * i) / 200;
  const radius = 0.42 + 0.08 * Math.sin(5 * angle);
  return [radius * Math.cos(angle), radius * Math.sin(angle)];
});

const BLADE = [
  [-0.3, -1],
  [0.2, 1],
];

function settled(jelly) {
  const world = engine.world({ bounds: BOUNDS, sleep: false });
  world.addJelly(jelly);
  world.step(120);
  return world;
}

/** Each call is timed on a world that is put back as it was, untimed, afterwards. */
function meshingAndCutting() {
  const jelly = { outline: BLOB };
  const [running, filled, cut] = [settled(jelly), engine.world(), engine.world()];
  cut.addJelly(jelly);
  const works = [() => running.step(10), () => filled.addJelly(jelly), () => cut.cut(BLADE)];
  function after(work) {
    const world = [null, filled, cut][work];
    for (const body of [...(world?.bodies ?? [])]) world.remove(body);
    if (world === cut) cut.addJelly(jelly);
  }
  takeTurns(works, { ...TURNS, after });
  const times = takeTurns(works, { ...TURNS, after });
  const names = ['Ten ticks', 'Meshing it', 'Cutting it'];
  const ratios = times.map((time) => ratioOf(time, times[0]));
  const rows = names.map((name, i) => [name, digits(median(times[i])), showRatio(ratios[i])]);
  printTable('An outline of 200 points', ['Work', 'ms', 'Against ten ticks'], rows);
  for (const world of [running, filled, cut]) world.free();
  return [1, 2].map((i) =>
    ceilingTarget(
      `A 200-point outline: ${names[i].toLowerCase()}`,
      10 * ratios[i].value,
      10,
      ' ticks',
    ),
  );
}

/** The nearest to a square that has no more than that many cells, of the same size. */
function rectangleOf(cells, cell) {
  const up = Math.floor(Math.sqrt(cells));
  const across = Math.floor(cells / up);
  const size = { width: across * cell, height: up * cell };
  return { x: -0.5, y: -0.5, ...size, columns: across + 1, rows: up + 1 };
}

function costs() {
  const enlarged = (rings) => rings.map((ring) => ring.map(([x, y]) => [x / 0.6, y / 0.6]));
  const shapes = { blob: [BLOB], star: enlarged(SHAPES.star), ring: enlarged(SHAPES.ring) };
  const rows = [];
  let worst = 0;
  for (const [name, [outline, ...holes]] of Object.entries(shapes)) {
    for (const [model, cell] of [
      ['area', 0.1],
      ['area', 0.04],
      ['fem', 0.1],
    ]) {
      const shaped = settled({ outline, holes, cell, model });
      const cells = shaped.triangles.length / 6;
      const worlds = [settled({ ...rectangleOf(cells, cell), model }), shaped];
      const steps = worlds.map((world) => () => world.step());
      const times = takeTurns(steps, TURNS);
      const ratio = ratioOf(times[1], times[0]);
      worst = Math.max(worst, ratio.value);
      rows.push([name, model, cells, ...times.map((ms) => digits(median(ms))), showRatio(ratio)]);
      for (const world of worlds) world.free();
    }
  }
  const header = ['Shape', 'Model', 'Cells', 'Rectangle, ms', 'Shape, ms', 'Ratio'];
  printTable('A shaped jelly beside a rectangle of as many cells', header, rows);
  return ceilingTarget('A shaped jelly against a rectangle, at worst', worst, 1.5, '×');
}

export const shapes = () => ({ targets: [...meshingAndCutting(), costs()] });
