/** The canvas: its backing store, and the way between the screen and the world. */
import { make, until } from '../view/dom.js';
import { makePens, paintDrawing } from './painter.js';

/** @import { Drawing, Scene } from '../types.js' */
/** @import { Pen } from './pen.js' */
/** @typedef {Pick<Pen['look'], 'theme' | 'translate' | 'lit'>} Look */

/** Device pixels per CSS pixel. More cannot be seen. */
const FINEST = 4;

export class Stage {
  canvas = make('canvas', { part: 'canvas', tabindex: 0, role: 'application' });
  /** One for each panel, as last painted. @type {Pen[]} */
  pens = [];
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
  #scene;
  /** The canvas in whole device pixels, where the browser tells. @type {ResizeObserverSize | undefined} */
  #exact;

  /**
   * @param {Scene} scene
   * @param {() => void} onResize
   * @param {AbortSignal} signal
   */
  constructor(scene, onResize, signal) {
    this.#scene = scene;
    const observer = new ResizeObserver(([entry]) => {
      this.#exact = entry.devicePixelContentBoxSize?.[0];
      onResize();
    });
    const exact = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype;
    until(signal, observer).observe(this.canvas, exact ? { box: 'device-pixel-content-box' } : {});
  }

  /** @type {(drawing: Drawing, look: Look) => void} */
  paint(drawing, look) {
    if (!this.fit(drawing, look)) return;
    const { width, height, ratio } = this.pens[0].look;
    this.#context.setTransform(ratio, 0, 0, ratio, 0, 0);
    this.#context.clearRect(0, 0, width, height);
    paintDrawing(this.pens, this.#scene, drawing);
  }

  /** Sizes the canvas and its pens, unless it has no room. @type {(drawing: Drawing, look: Look) => boolean} */
  fit({ view }, { theme, translate, lit }) {
    const { canvas } = this;
    const shown = canvas.getBoundingClientRect(); // which a CSS transform may have scaled
    const width = canvas.clientWidth;
    if (!(width && shown.width && shown.height)) return false;
    const density = Math.min(devicePixelRatio, (FINEST * width) / shown.width);
    /** @type {(length: number, exact?: number) => number} */
    const pixels = (length, exact = 0) =>
      (Math.abs(exact - length * density) < 1 ? exact : Math.round(length * density)) || 1;
    const across = pixels(shown.width, this.#exact?.inlineSize);
    const down = pixels(shown.height, this.#exact?.blockSize);
    if (canvas.width !== across) canvas.width = across;
    if (canvas.height !== down) canvas.height = down;

    const ratio = across / width;
    const look = { theme, translate, lit, width, height: down / ratio, ratio };
    this.pens = makePens(this.#context, this.#scene, view, look);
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
