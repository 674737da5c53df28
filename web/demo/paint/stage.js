/** The canvas: its backing store, and the way between the screen and the world. */
import { make, until } from '../view/dom.js';
import { Damage } from './damage.js';
import { makePens, paintDrawing, visible } from './painter.js';

/** @import { Drawing, Scene } from '../types.js' */
/** @import { Pen } from './pen.js' */
/** @typedef {Pick<Pen['look'], 'theme' | 'translate' | 'lit'>} Look */

/** Device pixels per CSS pixel. More cannot be seen. */
const FINEST = 4;
/** Milliseconds between looks at whether a CSS transform has scaled the canvas. Nothing announces that. */
const RECHECK_INTERVAL = 500;

export class Stage {
  canvas = make('canvas', { part: 'canvas', tabindex: 0, role: 'application' });
  /** One for each panel. They last until the size, the view box or the look changes. @type {Pen[]} */
  pens = [];
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
  #scene;
  /** The canvas's width as laid out, and its box on the screen. @type {{ width: number, shown: DOMRect } | undefined} */
  #size;
  /** The canvas in whole device pixels, where the browser tells. @type {ResizeObserverSize | undefined} */
  #exact;
  /** All that the pens were made from. @type {unknown[]} */
  #madeFrom = [];
  /** It reports the box on the screen without forcing a layout. */
  #transforms;
  #checkedAt = 0;
  #damage = new Damage([]);

  /**
   * @param {Scene} scene
   * @param {() => void} onResize
   * @param {AbortSignal} signal
   */
  constructor(scene, onResize, signal) {
    this.#scene = scene;
    // A browser that runs short of memory may blank a canvas.
    this.canvas.addEventListener('contextrestored', () => {
      this.#madeFrom = [];
      onResize();
    });
    const resized = () => {
      this.#measure();
      onResize();
    };
    const sizes = new ResizeObserver(([entry]) => {
      this.#exact = entry.devicePixelContentBoxSize?.[0];
      resized();
    });
    const exact = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype;
    until(signal, sizes).observe(this.canvas, exact ? { box: 'device-pixel-content-box' } : {});
    this.#transforms = new IntersectionObserver(([{ boundingClientRect }]) => {
      this.#transforms.disconnect();
      if (Math.abs(boundingClientRect.width - (this.#size?.shown.width ?? 0)) > 0.5) resized();
    });
    until(signal, this.#transforms);
  }

  /**
   * Paints what has changed, and returns whether anything has. It forces no layout, but for the
   * first time.
   * @param {Drawing} drawing
   * @param {Look} look
   * @param {boolean} wipe Whether to remove what else the pens have painted, even if nothing has.
   */
  paint(drawing, look, wipe = true) {
    if (performance.now() - this.#checkedAt > RECHECK_INTERVAL) {
      this.#checkedAt = performance.now();
      this.#transforms.observe(this.canvas);
    }
    if (!this.#prepare(drawing, look)) return false;
    const { pens } = this;
    const overpainted = pens.some(({ used }) => used);
    const shown = visible(drawing);
    let damage = this.#damage.assess(shown, false);
    if (overpainted && (damage || wipe)) damage = this.#damage.assess(shown, true);
    if (!damage) return false;

    const context = this.#context;
    const { ratio } = pens[0].look;
    const [left, top, right, bottom] = damage.region;
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.save();
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    context.clearRect(left, top, right - left, bottom - top);
    paintDrawing(pens, this.#scene, drawing, damage.marks);
    context.restore();
    for (const pen of pens) pen.used = false;
    return true;
  }

  /** Catches up with a change of size at once, at the cost of a layout. @type {(drawing: Drawing, look: Look) => void} */
  fit(drawing, look) {
    this.#measure();
    this.#prepare(drawing, look);
  }

  #measure() {
    this.#size = { width: this.canvas.clientWidth, shown: this.canvas.getBoundingClientRect() };
    return this.#size;
  }

  /** Sizes the canvas and its pens, unless it has no room. @type {(drawing: Drawing, look: Look) => boolean} */
  #prepare({ view }, { theme, translate, lit }) {
    const { canvas } = this;
    const { width, shown } = this.#size ?? this.#measure();
    if (!(width && shown.width && shown.height)) return false;
    const density = Math.min(devicePixelRatio, (FINEST * width) / shown.width);
    /** @type {(length: number, exact?: number) => number} */
    const pixels = (length, exact = 0) =>
      (Math.abs(exact - length * density) < 1 ? exact : Math.round(length * density)) || 1;
    const across = pixels(shown.width, this.#exact?.inlineSize);
    const down = pixels(shown.height, this.#exact?.blockSize);
    const from = [width, across, down, theme, translate, lit, ...Array.from(view)];
    if (from.every((value, i) => value === this.#madeFrom[i])) return true;
    this.#madeFrom = from;

    if (canvas.width !== across) canvas.width = across;
    if (canvas.height !== down) canvas.height = down;
    const ratio = across / width;
    const look = { theme, translate, lit, width, height: down / ratio, ratio };
    this.pens = makePens(this.#context, this.#scene, view, look);
    this.#damage = new Damage(this.pens);
    return true;
  }

  /**
   * Where a pointer is in a panel: by default, the one under it.
   * @param {{ clientX: number, clientY: number }} pointer
   * @param {number} [panel]
   * @returns {import('../input/hand.js').Place | undefined}
   */
  locate({ clientX, clientY }, panel) {
    const shown = this.canvas.getBoundingClientRect();
    if (!(this.pens.length && shown.width && shown.height)) return;
    const { width, height } = this.pens[0].look;
    const x = ((clientX - shown.x) / shown.width) * width;
    const y = ((clientY - shown.y) / shown.height) * height;
    panel ??= this.pens.findIndex(
      ({ area }) => x < area.x + area.width && y < area.y + area.height,
    );
    return panel < 0 ? undefined : { panel, point: this.pens[panel].toWorld(x, y) };
  }

  /** A point of the first panel, on the screen. @type {(x: number, y: number) => [number, number]} */
  toClient(x, y) {
    const shown = this.canvas.getBoundingClientRect();
    const [pen] = this.pens;
    if (!pen) return [shown.x, shown.y];
    const { width, height } = pen.look;
    return [
      shown.x + (pen.x(x) / width) * shown.width,
      shown.y + (pen.y(y) / height) * shown.height,
    ];
  }
}
