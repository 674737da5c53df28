// The types of 'jiggle/element'. Importing it defines <jiggle-demo>; on a server it does nothing.
import type { World } from './jiggle.js';

/** Fires `load` once it has a world, `error` when it cannot run, and `change` for the reader's settings. */
export interface JiggleDemoElement extends HTMLElement {
  /** Null until the figure has loaded. */
  readonly world: World | null;
  /** Its world, once it has one. It waits through a failed download, and rejects for a faulty scene or file. */
  readonly ready: Promise<World>;
  paused: boolean;
  play(): void;
  pause(): void;
  /** Runs one tick. */
  step(): void;
  /** Starts the scene again. */
  reset(): void;
  /** Where a point of the world, in metres, is drawn in the viewport. */
  toClient(x: number, y: number): [clientX: number, clientY: number];

  addEventListener<Type extends keyof JiggleDemoEventMap>(
    type: Type,
    listener: (this: JiggleDemoElement, event: JiggleDemoEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...values: Parameters<EventTarget['addEventListener']>): void;
}

export interface JiggleDemoEventMap extends HTMLElementEventMap {
  change: CustomEvent<{ name: string; value: number | string }>;
}

// ---- A figure of one's own ----

export type Label = string | { en?: string; zh?: string };

/** `[xmin, ymin, xmax, ymax]`, in metres. */
export type ViewBox = readonly number[];

export interface PenStyle {
  /** `#rrggbb`, or the name of a hue that suits both themes. */
  colour?: string;
  /** Of a line, in CSS pixels. */
  width?: number;
  opacity?: number;
  dashed?: boolean;
  closed?: boolean;
  fill?: boolean;
  align?: 'left' | 'centre' | 'right';
}

/** Draws on top of the world, in metres. */
export interface Pen {
  /** `points` is `[[x, y], …]` or `x0, y0, …`. */
  path(points: ArrayLike<number> | readonly ArrayLike<number>[], style?: PenStyle): void;
  circle(x: number, y: number, radius: number, style?: PenStyle): void;
  arrow(x0: number, y0: number, x1: number, y1: number, style?: PenStyle): void;
  text(text: Label | number, x: number, y: number, style?: PenStyle): void;
}

export interface Slider {
  default: number;
  min: number;
  max: number;
  unit?: string;
  label?: Label;
  /** Whole numbers only. */
  whole?: boolean;
  /** The slider is logarithmic. */
  log?: boolean;
}

export interface Choice {
  default: number | string | boolean;
  options: readonly (number | string | boolean)[];
  unit?: string;
  label?: Label;
}

export interface Switch {
  default: boolean;
  label?: Label;
}

export type ParamTable = Record<string, Slider | Choice | Switch>;

/** The values that a table of parameters gives. */
export type ParamValues<Table extends ParamTable> = {
  readonly [Name in keyof Table]: Table[Name] extends { options: readonly (infer Option)[] }
    ? Option
    : Table[Name] extends { default: boolean }
      ? boolean
      : number;
};

export interface SceneContext<Table extends ParamTable, State> {
  world: World;
  params: ParamValues<Table>;
  /** What `build` returned. Rewind restores it, so whatever changes belongs here. */
  state: State;
}

export interface Seeded {
  /** From 0 up to 1. It is seeded, and rewind restores it. */
  random: () => number;
}

export interface PointerInput {
  phase: 'down' | 'move' | 'up';
  /** In metres. */
  x: number;
  y: number;
  /** False for `up`, and for a `move` that only hovers. */
  pressed: boolean;
  /** An `up` that the reader did not mean: the page scrolled, say, or lost the focus. */
  cancelled: boolean;
}

/** `values` are what followed the action's name in `world.act`. */
export type RunAction<Table extends ParamTable, State> = (
  context: SceneContext<Table, State> & Seeded & { values: number[] },
) => void;

export interface Action<Table extends ParamTable, State> {
  run: RunAction<Table, State>;
  /** It runs before each tick while its button or one of its keys is held. */
  hold?: boolean;
  keys?: readonly string[];
  label?: Label;
}

export type ReadMeasure<Table extends ParamTable, State> = (
  context: SceneContext<Table, State>,
) => number | null;

export interface Measure<Table extends ParamTable, State> {
  read: ReadMeasure<Table, State>;
  unit?: string;
  /** Measures with the same label here share a plot. */
  plot?: boolean | Label;
  label?: Label;
  colour?: string;
}

// biome-ignore lint/suspicious/noExplicitAny: the scene must still compile when nothing can be inferred
type UncheckedState = any;

/** `state` has the type that `build` returns, unless a function that uses it comes before `build`. */
export interface SceneDefinition<Table extends ParamTable = ParamTable, State = UncheckedState> {
  view: ViewBox | ((context: SceneContext<Table, State>) => ViewBox);
  title?: Label;
  /** What the picture shows, for screen readers. */
  description?: Label;
  hint?: Label;
  params?: Table;
  /** Fills a world that starts empty, and returns the state: plain data and handles. */
  build(context: Omit<SceneContext<Table, never>, 'state'> & Seeded): State;
  /** Applies the parameters. Without it, a changed parameter rebuilds. */
  tune?(context: SceneContext<Table, State> & Seeded): void;
  /** Runs before each tick. */
  tick?(context: SceneContext<Table, State> & Seeded): void;
  actions?: Record<string, RunAction<Table, State> | Action<Table, State>>;
  measures?: Record<string, ReadMeasure<Table, State> | Measure<Table, State>>;
  draw?(context: SceneContext<Table, State> & { pen: Pen }): void;
}

/** Defines the scene that `<jiggle-demo scene="name">` shows. */
export function defineScene<
  const Table extends ParamTable = Record<never, never>,
  State = UncheckedState,
>(name: string, definition: SceneDefinition<Table, State>): void;

// ---- The tag ----

export interface JiggleDemoAttributes {
  scene?: string;
  /** The address of a saved world. */
  src?: string;
  paused?: boolean;
  /** `none`, or the names of the parameters whose controls show. */
  controls?: string;
  hint?: string;
  ref?: { current: JiggleDemoElement | null } | ((element: JiggleDemoElement | null) => void);
  /** The scene's parameters. */
  [parameter: string]: unknown;
}

declare global {
  interface HTMLElementTagNameMap {
    'jiggle-demo': JiggleDemoElement;
  }
}

/** Takes the usual attributes from `div`, so that these types also check where React is absent. */
type JsxAttributes<Elements> = JiggleDemoAttributes &
  (Elements extends { div: infer Div } ? Omit<Div, 'ref'> : unknown);

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      'jiggle-demo': JsxAttributes<IntrinsicElements>;
    }
  }
}
