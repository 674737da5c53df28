// node run-worlds.js SECONDS [FIRST-SEED]
import { playRun, tryDamaged } from './worlds.js';

const DAMAGED_PER_RUN = 50;

const [seconds, first = Date.now() % 2 ** 24] = process.argv.slice(2).map(Number);
const end = performance.now() + 1000 * seconds;
let seed = first;
do {
  playRun(seed);
  const text = playRun(seed, 16);
  for (let i = 0; i < DAMAGED_PER_RUN; i++) tryDamaged(text, DAMAGED_PER_RUN * seed + i);
  seed++;
} while (performance.now() < end);
const runs = seed - first;
console.log(
  `${runs} runs from seed ${first}, and ${DAMAGED_PER_RUN * runs} damaged files, went well.`,
);
