// Each limit that the manual states can be reached, stepped, saved and restored.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { CASES } from './limit-cases.js';
import { digits, printTable } from './report.js';

const PROGRAM = fileURLToPath(new URL('reach-limit.js', import.meta.url));
const STAGES = ['build', 'step', 'save', 'restore'];
const PATIENCE = 300_000; // ms

/** The manual's tables of refusals and of memory, as [{ what, limit }]. */
function statedLimits() {
  const page = readFileSync(new URL('../../docs/limits.md', import.meta.url), 'utf8');
  const rows = page
    .replace(/## Limits that refuse nothing[^#]*/, '')
    .matchAll(/^\| (.+?) \| (\d[\d,.e-]*)[^|]*\|/gm);
  return [...rows].map(([, what, number]) => ({ what, limit: Number(number.replaceAll(',', '')) }));
}

/** In a process of its own, since wasm memory never shrinks. */
function reach(index, limit) {
  const options = { encoding: 'utf8', timeout: PATIENCE };
  const run = spawnSync(process.execPath, [PROGRAM, index, limit], options);
  if (run.status === 0) return JSON.parse(run.stdout);
  return { fault: run.error?.message ?? `the process ended with ${run.signal ?? run.status}` };
}

const shown = (value) => (value ? digits(value) : '');

export function limits() {
  const rows = [];
  const targets = [];
  const expect = (name, fault) =>
    targets.push({ name, wanted: 'reached', measured: fault ?? 'reached', met: !fault });
  for (const { what, limit } of statedLimits()) {
    const cases = CASES.filter(({ row }) => what.startsWith(row));
    if (!cases.length) expect(what, 'no case in limit-cases.js');
    for (const one of cases) {
      const result = reach(CASES.indexOf(one), limit);
      const name = one.each ? `${one.row}: each a ${one.each}` : what;
      rows.push([
        name,
        limit,
        shown(result.bytes / 1e6),
        shown(one.each && result.bytes / limit),
        shown(result.characters / 1e6),
        ...STAGES.map((stage) => (stage in result ? result[stage].toFixed(2) : '')),
      ]);
      expect(name, result.fault);
    }
  }
  const header = ['Limit', 'Value', 'Wasm grew, MB', 'Bytes each', 'Saved MB'];
  printTable('At the limits', [...header, ...STAGES.map((stage) => `To ${stage}, s`)], rows);
  return { targets };
}
