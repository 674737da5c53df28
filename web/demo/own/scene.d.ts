// A definition as the element sees it. jiggle-demo.d.ts has the public form, with its inference.
import type { Label, Pen, PointerInput } from '../../engine/jiggle-demo.js';
import type { Strings } from '../strings/text.js';
import type { World } from '../types.js';

export type { Pen };

export interface Context extends PointerInput {
  world: World;
  params: Record<string, number | string | boolean>;
  state: unknown;
  random: () => number;
  look: (thing: unknown, look: object) => void;
  images: Record<string, import('../pictures/picture.js').Picture>;
  /** In `draw` and `drawUnder`. */
  pen: Pen;
  /** In an action: what followed its name in `world.act`. */
  values: unknown[];
  /** In `tick`, `pointer` and actions. */
  emit: (name: string, detail?: unknown) => void;
}

export type Callback<Result = void> = (context: Context) => Result;

export interface ParamDefinition {
  default: number | string | boolean;
  min?: number;
  max?: number;
  options?: readonly (number | string | boolean)[];
  unit?: string;
  label?: Label;
  colour?: string;
  whole?: boolean;
  log?: boolean;
}

export interface ActionDefinition {
  run: Callback;
  hold?: boolean;
  button?: boolean;
  keys?: readonly string[];
  label?: Label;
}

export interface MeasureDefinition {
  read: Callback<number | null>;
  unit?: string;
  /** Measures with the same label here share a plot. */
  plot?: boolean | Label;
  label?: Label;
  colour?: string;
  against?: string;
  range?: readonly number[];
}

export interface Definition {
  view: readonly number[] | Callback<readonly number[]>;
  build: Callback<unknown>;
  title?: Label;
  description?: Label;
  hint?: Label;
  params?: Record<string, ParamDefinition>;
  tune?: Callback;
  tick?: Callback;
  pointer?: Callback<unknown>;
  seed?: 'fresh';
  plotSeconds?: number;
  draw?: Callback;
  drawUnder?: Callback;
  images?: Record<string, string>;
  actions?: Record<string, Callback | ActionDefinition>;
  measures?: Record<string, Callback<number | null> | MeasureDefinition>;
}

/** What only the element's own scenes have, beside their definition. */
export interface Extras {
  /** More words for `view.translate`. They win over the definition's labels. */
  strings?: Strings;
  /** Parameters that hold any text and have no control, with their defaults. */
  texts?: Record<string, string>;
  /** The definition's pictures, loaded. */
  images?: Context['images'];
  /** Makes the world, in place of an empty one. */
  world?: () => World;
  /** Entries of the scene's tables, such as `mount`. */
  tables?: Partial<import('../types.js').Scene>;
}
