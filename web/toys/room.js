/** The room that the word and the picture fall in. It is as wide as its figure allows. */
import { until } from '../demo/view/dom.js';
import { WIDE } from '../demo/view/layout.js';

// In metres.
export const HEIGHT = 3;
const FLOOR = 0.1;
/** The view is lower than the room by this, so that rounding to pixels shows no sliver of wall. */
const SLACK = 0.02;
/** A scene starts again when the picture's shape has changed by this part. */
const RESHAPE = 0.02;

/** @param {boolean} wide */
export const layout = (wide) => ({ aspect: wide ? 1.9 : 1.15, tallest: 420, tools: 48 });

export class Room {
  #aspect;

  /** @param {number} pixels The figure's width. */
  constructor(pixels) {
    this.#aspect = layout(pixels >= WIDE).aspect;
  }

  get width() {
    return this.#aspect * (HEIGHT + FLOOR);
  }

  /** The middle of the floor is the origin. */
  get bounds() {
    return [-this.width / 2, 0, this.width / 2, HEIGHT];
  }

  get view() {
    return [-this.width / 2, -FLOOR, this.width / 2, HEIGHT - SLACK];
  }

  /** Keeps to the shape of a view's canvas. @param {import('../demo/view/view.js').View} view */
  follow({ player, stage, signal }) {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const shown = contentRect.width / contentRect.height;
      if (!(shown > 0 && shown < Infinity) || Math.abs(shown / this.#aspect - 1) < RESHAPE) return;
      this.#aspect = shown;
      player.reset();
    });
    until(signal, observer).observe(stage.canvas);
  }
}
