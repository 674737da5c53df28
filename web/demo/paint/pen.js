/** CSS pixels. An error this small cannot be seen. */
const UNSEEN = 0.08;

/** What has been worked out for each theme, and the most of it that is kept. @type {WeakMap<object, Map<string, any>>} */
const memos = new WeakMap();
const MOST_MEMOS = 2000;

/** Each runs from (0, 0) to (1, 0), or out to a unit circle, and is transformed to fit. @type {WeakMap<string[], CanvasGradient>} */
const gradients = new WeakMap();

/** A canvas context that takes a panel's coordinates. Line widths stay in CSS pixels. */
export class Pen {
  /** The opacity of the mark in hand. */
  opacity = 1;
  /** Its line width, in CSS pixels. */
  weight = 1;
  colour = '';
  /** Whether it has painted since this was last cleared. */
  used = false;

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

  /** Keeps a result, such as a mixed colour, for as long as the theme lasts. @type {<T>(key: string, work: () => T) => T} */
  once(key, work) {
    const { theme } = this.look;
    let known = memos.get(theme);
    if (!known || known.size > MOST_MEMOS) {
      known = new Map();
      memos.set(theme, known);
    }
    if (!known.has(key)) known.set(key, work());
    return known.get(key);
  }

  /**
   * Fills the path with evenly spaced colours, from (x, y) along (dx, dy) or all round it.
   * @type {(colours: string[], x: number, y: number, dx: number, dy: number, round?: boolean) => void}
   */
  fillGradient(colours, x, y, dx, dy, round = false) {
    const { context } = this;
    if (!(dx || dy)) return;
    let gradient = context.canvas && gradients.get(colours);
    if (!gradient) {
      gradient = round
        ? context.createRadialGradient(0, 0, 0, 0, 0, 1)
        : context.createLinearGradient(0, 0, 1, 0);
      for (const [i, colour] of colours.entries())
        gradient.addColorStop(i / (colours.length - 1), colour);
      if (context.canvas) gradients.set(colours, gradient);
    }
    const { ratio } = this.look;
    context.setTransform(ratio * dx, ratio * dy, -ratio * dy, ratio * dx, ratio * x, ratio * y);
    this.fill(gradient);
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
  }

  /** @param {string | CanvasGradient} paint */
  fill(paint = this.colour, alpha = 1) {
    this.used = true;
    this.context.globalAlpha = this.opacity * alpha;
    this.context.fillStyle = paint;
    this.context.fill();
  }

  stroke(paint = this.colour, alpha = 1) {
    this.used = true;
    this.context.globalAlpha = this.opacity * alpha;
    this.context.strokeStyle = paint;
    this.context.stroke();
  }

  /**
   * Writes text on a halo of paper.
   * @param {string} text
   * @param {number} x
   * @param {number} y Of its middle.
   * @param {number} anchor The part of its width that lies left of x.
   * @param {import('../view/layout.js').Rect | null} area It is moved or squeezed to stay inside this.
   */
  write(
    text,
    x,
    y,
    anchor,
    bold = false,
    area = this.area,
    size = this.area.width < 150 ? 11 : 12.5,
  ) {
    const { context } = this;
    const { theme } = this.look;
    const font = `${bold ? 650 : 500} ${size}px ${theme.font}`;
    context.font = font;
    const natural = this.once(`${font} ${text}`, () => context.measureText(text).width);
    const width = Math.min(natural, area ? area.width - 8 : natural);
    let [left, middle] = [x - anchor * width, y];
    if (area) {
      const room = Math.max(9, 0.6 * size);
      left = clamp(left, area.x + 4, area.x + area.width - 4 - width);
      middle = clamp(y, area.y + room, area.y + area.height - room);
    }
    const baseline = middle + 0.35 * size;
    this.used = true;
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
