/** A still of a figure as SVG, for pages without JavaScript and for print. Used by the build. */

import { translator } from '../strings/text.js';
import { planLayout } from '../view/layout.js';
import { transformOf } from './atlas.js';
import { makePens, paintDrawing } from './painter.js';
import { makeTheme } from './theme.js';

/** @import { Picture } from '../pictures/picture.js' */

/** As on a phone. */
const RATIO = 2;
/** Device pixels. */
const OVERLAP = 3;

/** @param {number[]} entries */
const matrix = (entries) => `matrix(${entries.map((entry) => +entry.toPrecision(5)).join(' ')})`;

/** @param {number[]} numbers */
const list = (...numbers) => numbers.map((n) => Math.round(n * 10) / 10).join(' ');

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);

/** Of unit size, as the painter's all are. */
class Gradient {
  stops = '';

  /** @param {string} tag @param {string} geometry */
  constructor(tag, geometry) {
    this.tag = tag;
    this.geometry = geometry;
  }

  /** Not every SVG reader knows #rrggbbaa. @type {(offset: number, colour: string) => void} */
  addColorStop(offset, colour) {
    const opacity = Number.parseInt(colour.slice(7) || 'ff', 16) / 255;
    this.stops += `<stop offset="${offset}" stop-color="${colour.slice(0, 7)}" stop-opacity="${opacity.toFixed(2)}"/>`;
  }
}

/** As much of a canvas context as the painter uses, written down as SVG. */
export class SvgContext {
  fillStyle = '';
  strokeStyle = '';
  globalAlpha = 1;
  lineWidth = 1;
  lineCap = 'butt';
  lineJoin = 'round';
  font = '';
  /** @type {number[]} */
  dashes = [];
  openGroups = 0;
  /** Where the next gradient lies. */
  gradientTransform = '';
  /** @type {string[]} */
  #parts = [];
  /** @type {SvgContext[]} */
  #saved = [];
  #path = '';
  /** Each picture is written once. @type {Map<Picture, string>} */
  #pictures = new Map();
  #prefix;

  /** @param {string} prefix Keeps the ids of stills on one page apart. */
  constructor(prefix) {
    this.#prefix = prefix;
  }

  toString() {
    return this.#parts.join('');
  }

  save() {
    this.#saved.push({ ...this });
  }

  restore() {
    const saved = /** @type {SvgContext} */ (this.#saved.pop());
    this.#parts.push('</g>'.repeat(this.openGroups - saved.openGroups));
    Object.assign(this, saved);
  }

  /** @param {number[]} dashes */
  setLineDash(dashes) {
    this.dashes = dashes;
  }

  beginPath() {
    this.#path = '';
  }

  closePath() {
    this.#path += 'Z';
  }

  /** @param {number[]} point */
  moveTo(...point) {
    this.#path += `M${list(...point)}`;
  }

  /** @param {number[]} point */
  lineTo(...point) {
    this.#path += `L${list(...point)}`;
  }

  /** @param {number[]} points */
  quadraticCurveTo(...points) {
    this.#path += `Q${list(...points)}`;
  }

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  rect(x, y, width, height) {
    this.#path += `M${list(x, y)}h${list(width)}v${list(height)}h${list(-width)}Z`;
  }

  /** A whole circle, or less than half of one. @type {(x: number, y: number, r: number, from: number, to: number, anticlockwise?: boolean) => void} */
  arc(x, y, r, from, to, anticlockwise = false) {
    const sweep = +!anticlockwise;
    if (Math.abs(to - from) < Math.PI) {
      const [start, end] = [from, to].map((a) => list(x + r * Math.cos(a), y + r * Math.sin(a)));
      this.#path += `L${start}A${list(r, r)} 0 0 ${sweep} ${end}`;
      return;
    }
    // SVG enlarges radii that are too small to reach, which makes each half exact after rounding.
    const across = list(2 * r);
    this.#path += `M${list(x - r, y)}a.01 .01 0 1 ${sweep} ${across} 0a.01 .01 0 1 ${sweep} -${across} 0Z`;
  }

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  fillRect(x, y, width, height) {
    this.beginPath();
    this.rect(x, y, width, height);
    this.fill();
  }

  /** The painter sets a transform only to fit a gradient to a path that it has traced. @param {number[]} entries */
  setTransform(...entries) {
    this.gradientTransform = matrix(entries.map((entry) => entry / RATIO));
  }

  /** @param {number[]} entries */
  transform(...entries) {
    this.#parts.push(`<g transform="${matrix(entries)}">`);
    this.openGroups++;
  }

  /** In a unit square. @param {Picture} picture */
  drawImage(picture) {
    this.#parts.push(`<use href="#${this.#idOf(picture)}"${this.#opacity()}/>`);
  }

  /** Each triangle reaches a little over its neighbours, or their smoothed edges would leave seams. @type {(patch: import('./atlas.js').Patch, left: number, top: number) => void} */
  drawPatch({ picture, corners }, left, top) {
    const image = this.#idOf(picture);
    this.transform(1, 0, 0, 1, left, top);
    for (let i = 0; i < corners.length; i += 12) {
      const [x, y] = [0, 1].map(
        (k) => (corners[i + k] + corners[i + 4 + k] + corners[i + 8 + k]) / 3,
      );
      const points = [0, 4, 8].map((k) => {
        const [dx, dy] = [corners[i + k] - x, corners[i + k + 1] - y];
        const growth = 1 + OVERLAP / Math.hypot(dx, dy);
        return list(x + growth * dx, y + growth * dy);
      });
      const id = this.#newId();
      this.#parts.push(
        `<clipPath id="${id}"><path d="M${points.join('L')}Z"/></clipPath>`,
        `<g clip-path="url(#${id})"${this.#opacity()}><use href="#${image}" transform="${matrix(transformOf(corners, i, 1, 1))}"/></g>`,
      );
    }
  }

  /** @param {Picture} picture */
  #idOf(picture) {
    if (!this.#pictures.has(picture)) {
      const id = this.#newId();
      this.#pictures.set(picture, id);
      const square = 'width="1" height="1" preserveAspectRatio="none"';
      this.#parts.push(
        `<defs><image id="${id}" href="${escaped(picture.href ?? '')}" ${square}/></defs>`,
      );
    }
    return this.#pictures.get(picture);
  }

  fill() {
    const paint = /** @type {string | Gradient} */ (this.fillStyle);
    if (typeof paint !== 'string') {
      const { tag, geometry, stops } = paint;
      const id = this.#newId();
      const place = `gradientUnits="userSpaceOnUse" gradientTransform="${this.gradientTransform}"`;
      this.#parts.push(`<${tag} id="${id}" ${geometry} ${place}>${stops}</${tag}>`);
      this.fillStyle = `url(#${id})`;
    }
    this.#parts.push(`<path d="${this.#path}"${this.#filled()}/>`);
  }

  stroke() {
    this.#parts.push(`<path d="${this.#path}"${this.#stroked()}/>`);
  }

  clip() {
    const id = this.#newId();
    this.#parts.push(`<clipPath id="${id}"><path d="${this.#path}"/></clipPath>`);
    this.#parts.push(`<g clip-path="url(#${id})">`);
    this.openGroups++;
  }

  createLinearGradient = () => new Gradient('linearGradient', 'x2="1"');
  createRadialGradient = () => new Gradient('radialGradient', 'cx="0" cy="0" r="1"');

  /** An estimate: a Han character is square, and others are a little over half that. @param {string} text */
  measureText(text) {
    const ems = [...text].reduce((sum, c) => sum + (c > '\u2e80' ? 1 : 0.56), 0);
    return { width: ems * Number.parseFloat(this.font.split(' ')[1]) };
  }

  /** @type {(text: string, x: number, y: number, width: number) => void} */
  fillText(text, x, y, width) {
    this.#text(text, x + width / 2, y, this.#filled());
  }

  /** @type {(text: string, x: number, y: number, width: number) => void} */
  strokeText(text, x, y, width) {
    this.#text(text, x + width / 2, y, this.#stroked());
  }

  /** @type {(text: string, x: number, y: number, paint: string) => void} */
  #text(text, x, y, paint) {
    const [weight, size] = this.font.split(' ');
    const font = `font-weight="${+weight > 500 ? 700 : 400}" font-size="${size}"`;
    this.#parts.push(`<text x="${list(x)}" y="${list(y)}" ${font}${paint}>${escaped(text)}</text>`);
  }

  #newId() {
    return `${this.#prefix}-${this.#parts.length}`;
  }

  #opacity() {
    return this.globalAlpha < 1 ? ` opacity="${this.globalAlpha.toFixed(2)}"` : '';
  }

  #filled() {
    return ` fill="${this.fillStyle}"${this.#opacity()}`;
  }

  #stroked() {
    const dashes = this.dashes.length ? ` stroke-dasharray="${list(...this.dashes)}"` : '';
    const line = `stroke-width="${list(this.lineWidth)}" stroke-linecap="${this.lineCap}"`;
    return ` fill="none" stroke="${this.strokeStyle}" ${line}${dashes}${this.#opacity()}`;
  }
}

/**
 * @param {import('../types.js').Scene} scene
 * @param {import('../types.js').Drawing} drawing
 * @param {object} options
 * @param {number} options.width
 * @param {number} [options.height] By default, that of the live figure's stage.
 * @param {string} options.lang
 * @param {boolean} [options.dark]
 * @param {import('../strings/text.js').Strings} options.strings The scene's own.
 */
export function stillSvg(scene, drawing, { width, height, lang, dark = false, strings }) {
  const size = { width, height: height ?? Math.round(planLayout(scene, width).stageHeight) };
  const theme = makeTheme(dark);
  const look = { ...size, ratio: RATIO, theme, translate: translator(lang, strings) };
  const svg = new SvgContext(`${scene.name}-${dark ? 'dark' : 'light'}`);
  const context = /** @type {CanvasRenderingContext2D} */ (/** @type {unknown} */ (svg));
  paintDrawing(makePens(context, scene, drawing.view, look), scene, drawing);
  const box = `width="${width}" height="${size.height}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${box} viewBox="0 0 ${width} ${size.height}" font-family="${theme.font}" text-anchor="middle" stroke-linejoin="round"><rect ${box} fill="${theme.paper}"/>${svg}</svg>`;
}
