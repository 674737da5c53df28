// node reach-limit.js <case> <limit>: reaches, steps, saves and restores it, and prints JSON.
import { load } from 'jiggle';
import { INNER } from '../../web/engine/host.js';
import { CASES } from './limit-cases.js';

const [index, limit] = process.argv.slice(2).map(Number);
const engine = await load();
const memory = () => engine[INNER].host.memory.buffer.byteLength;
const world = engine.world({ sleep: false });
const empty = memory();
const result = {};

function stage(name, work) {
  if (result.fault) return;
  const start = performance.now();
  try {
    work();
    result[name] = (performance.now() - start) / 1000;
  } catch (error) {
    result.fault = `${name}: ${error.message}`;
  }
}

const size = ({ masses, liquids }) =>
  liquids.reduce((sum, { count }) => sum + count, masses.length);

let text;
stage('build', () => CASES[index].fill(world, limit, engine));
stage('step', () => {
  world.step();
  if (world.diverged) throw new Error('it diverged');
  result.bytes = memory() - empty;
});
stage('save', () => {
  text = world.save();
  result.characters = text.length;
});
stage('restore', () => {
  const count = size(world);
  world.free();
  if (size(engine.restore(text)) !== count) throw new Error('particles or drops were lost');
});
console.log(JSON.stringify(result));
