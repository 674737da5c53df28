// An experiment is a listing that the reader edits, and the figure that shows what it does.
import type { Mark, Scene } from '../../demo/types.js';
import type { Engine } from '../../engine/engine.js';
import type { PROBES } from './probes.js';

type Probes = typeof PROBES;
type Rest<List> = List extends [unknown, ...infer Others] ? Others : never;

/** Runs one of the probes on the reader's code. */
export type Ask = <Name extends keyof Probes>(
  name: Name,
  ...values: Rest<Parameters<Probes[Name]>>
) => Promise<ReturnType<Probes[Name]>>;

export interface Run {
  advance(seconds: number): void | Promise<void>;
  marks(): Mark[];
  /** In the order of the experiment's readouts. */
  readings(): number[];
  /** Returns whether there was anything to hold. */
  grab?(x: number, y: number): boolean;
  drag?(x: number, y: number): void;
  release?(): void;
  free?(): void;
}

export interface Slider {
  name: string;
  initial: number;
  min: number;
  max: number;
  step: number;
  unit: string;
  quantity: string;
}

export interface Experiment {
  scene: Pick<Scene, 'name' | 'view' | 'panels'>;
  /** The names that the listing must define. */
  needs: string[];
  /** Whether its runs have `grab`, `drag` and `release`. */
  holdable?: boolean;
  slider?: Slider;
  readouts: { name: string; unit: string; decimals: number; quantity?: string }[];
  strings: Record<string, [string, string]>;
  start(ask: Ask, setting: number, loadEngine: () => Promise<Engine>): Promise<Run>;
}
