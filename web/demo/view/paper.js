/** A figure on its way to paper and back. */

/**
 * Paints at the size that the figure has now. No frame comes before the paper is laid out.
 * @param {import('./view.js').View} view
 */
export function repaintNow(view) {
  view.stage.fit(view.draw(), view);
  view.refresh();
  view.paint();
  // Chrome would print the strokes themselves, and some PDF readers hang on a jelly's.
  const { canvas } = view.stage;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  if (!view.owner.printing()) return;
  context.putImageData(context.getImageData(0, 0, canvas.width, canvas.height), 0, 0);
}
