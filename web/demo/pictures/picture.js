/** A picture that is ready to be worn or drawn. It needs no DOM, so stills use it too. */
import * as check from '../../engine/check.js';

/** @import { Point, Shape } from './polygons.js' */

/**
 * A picture, and the box of the world in which it lay: xmin, ymin, xmax, ymax in metres.
 * @typedef {{ picture: Picture, box: readonly number[] }} Skin
 */

/** @type {check.Check} */
const finite = (value, name) =>
  Number.isFinite(value) ? value : check.refuse(name, 'a finite number', value);

const readPlace = check.optionsOf({
  x: (value = 0, name) => finite(value, name),
  y: (value = 0, name) => finite(value, name),
  width: (value = 1, name) =>
    finite(value, name) > 0 ? value : check.refuse(name, 'above 0', value),
});

export class Picture {
  #shapes;

  /**
   * `opaque` and `shapes` are in fractions of the whole picture, from its bottom left corner.
   * @param {object} given
   * @param {number} given.width In pixels.
   * @param {number} given.height
   * @param {readonly number[]} given.opaque The box round its parts: left, bottom, right, top.
   * @param {Shape[]} given.shapes Its parts, largest first.
   * @param {ImageBitmap | HTMLCanvasElement} [given.source] For a canvas and for WebGL.
   * @param {string} [given.href] For a still, which has no source.
   */
  constructor({ width, height, opaque, shapes, source, href }) {
    this.width = width;
    this.height = height;
    this.opaque = Object.freeze(opaque);
    this.source = source;
    this.href = href;
    this.#shapes = shapes;
    Object.freeze(this);
  }

  /**
   * Lays the whole picture in the world, with its bottom left corner at x, y.
   * @param {{ x?: number, y?: number, width?: number }} [where]
   * @returns {{ shapes: { outline: Point[], holes: Point[][] }[], skin: Skin }}
   */
  place(where = {}) {
    const [x, y, width] = readPlace(where, 'the options of place');
    const height = (width * this.height) / this.width;
    /** @type {(point: Point) => Point} */
    const toWorld = ([u, v]) => [x + u * width, y + v * height];
    const shapes = this.#shapes.map((shape) => {
      const [outline, ...holes] = shape.map((ring) => ring.map(toWorld));
      return { outline, holes };
    });
    const box = Object.freeze([x, y, x + width, y + height]);
    return { shapes, skin: Object.freeze({ picture: this, box }) };
  }
}
