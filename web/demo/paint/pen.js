/** CSS pixels. An error this small cannot be seen. */
const UNSEEN = 0.08;

/** A canvas context that takes a panel's coordinates. Line widths stay in CSS pixels. */
export class Pen {
  /** The opacity of the mark in hand. */
  opacity = 1;
  /** Its line width, in CSS pixels. */
  weight = 1;
  colour = '';

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import('../view/layout.js').Rect} area Where the panel is, in CSS pixels.
   * @param {ArrayLike<number>} view What it must show, in metres.
   * @param {import('./painter.js').Look} look
   */
  constructor(context, area, view, look) {
    this.context = context;
    this.area = area;
    this.look = look;
    /** CSS pixels in a metre. */
    this.scale = Math.min(area.width / (view[2] - view[0]), area.height / (view[3] - view[1]));
    this.originX = area.x + (area.width - (view[0] + view[2]) * this.scale) / 2;
    this.originY = area.y + (area.height + (view[1] + view[3]) * this.scale) / 2;
  }

  /** @param {number} metres */
  x(metres) {
    return this.originX + metres * this.scale;
  }

  /** @param {number} metres */
  y(metres) {
    return this.originY - metres * this.scale;
  }

  /** From CSS pixels back to metres. @type {(x: number, y: number) => [number, number]} */
  toWorld(x, y) {
    return [(x - this.originX) / this.scale, (this.originY - y) / this.scale];
  }

  /** The nearest place at which a level or upright line covers whole device pixels. @param {number} at */
  snap(at) {
    const { ratio } = this.look;
    const half = this.context.lineWidth / 2;
    return Math.round((at - half) * ratio) / ratio + half;
  }

  /** Sets the line width to whole device pixels. @param {number} width */
  setWidth(width) {
    const { ratio } = this.look;
    this.context.lineWidth = Math.max(1, Math.round(width * ratio)) / ratio;
  }

  /** Adds a line through x, y, x, y, ... in metres. @param {ArrayLike<number>} points */
  trace(points) {
    const { context } = this;
    context.moveTo(this.x(points[0]), this.y(points[1]));
    for (let i = 2; i < points.length; i += 2) {
      context.lineTo(this.x(points[i]), this.y(points[i + 1]));
    }
  }

  /** The same for a line of many points, leaving out those that add nothing. @param {ArrayLike<number>} points */
  traceCurve(points) {
    this.trace(simplify(points, UNSEEN / this.scale));
  }

  /** Starts a path with a circle, in CSS pixels. @type {(x: number, y: number, radius: number) => void} */
  circle(x, y, radius) {
    this.context.beginPath();
    this.context.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI);
  }

  /** @param {string | CanvasGradient} paint */
  fill(paint = this.colour, alpha = 1) {
    this.context.globalAlpha = this.opacity * alpha;
    this.context.fillStyle = paint;
    this.context.fill();
  }

  stroke(paint = this.colour, alpha = 1) {
    this.context.globalAlpha = this.opacity * alpha;
    this.context.strokeStyle = paint;
    this.context.stroke();
  }

  /**
   * Writes text on a halo of paper, moved or squeezed to stay inside the panel.
   * @param {string} text
   * @param {number} x
   * @param {number} y Of its middle.
   * @param {number} anchor The part of its width that lies left of x.
   */
  write(text, x, y, anchor, bold = false, area = this.area) {
    const { context } = this;
    const { theme } = this.look;
    const size = area.width < 150 ? 11 : 12.5;
    context.font = `${bold ? 650 : 500} ${size}px ${theme.font}`;
    const width = Math.min(context.measureText(text).width, area.width - 8);
    const left = clamp(x - anchor * width, area.x + 4, area.x + area.width - 4 - width);
    const baseline = clamp(y, area.y + 9, area.y + area.height - 9) + 0.35 * size;
    context.setLineDash([]);
    context.lineWidth = 3.5;
    context.globalAlpha = 0.85 * this.opacity;
    context.strokeStyle = theme.paper;
    context.strokeText(text, left, baseline, width);
    context.globalAlpha = this.opacity;
    context.fillStyle = this.colour;
    context.fillText(text, left, baseline, width);
  }
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * Wall and Danielsson's method: a chord grows until the area between it and the line, for each
 * unit of its length, passes the tolerance, or until the line turns back.
 * @type {(points: ArrayLike<number>, tolerance: number) => number[]}
 */
export function simplify(points, tolerance) {
  const kept = [points[0], points[1]];
  let [fromX, fromY, area] = [points[0], points[1], 0];
  for (let i = 2; i < points.length; i += 2) {
    const u = points[i] - fromX;
    const v = points[i + 1] - fromY;
    const nextU = points[i + 2] - fromX; // NaN after the last point, which is therefore kept
    const nextV = points[i + 3] - fromY;
    const reach = nextU * nextU + nextV * nextV;
    area += (u * nextV - v * nextU) / 2;
    if (area * area <= tolerance * tolerance * reach && reach >= u * u + v * v) continue;
    [fromX, fromY, area] = [points[i], points[i + 1], 0];
    kept.push(fromX, fromY);
  }
  return kept;
}
