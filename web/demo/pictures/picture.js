/** A picture that is ready to be worn or drawn. It needs no DOM, so stills use it too. */

/**
 * A picture, and the box of the world in which it lay: xmin, ymin, xmax, ymax in metres.
 * @typedef {{ picture: Picture, box: readonly number[] }} Skin
 */

export class Picture {
  /**
   * @param {object} given
   * @param {number} given.width In pixels.
   * @param {number} given.height
   * @param {ImageBitmap | HTMLCanvasElement} [given.source] For a canvas and for WebGL.
   * @param {string} [given.href] For a still, which has no source.
   */
  constructor({ width, height, source, href }) {
    this.width = width;
    this.height = height;
    this.source = source;
    this.href = href;
  }
}
