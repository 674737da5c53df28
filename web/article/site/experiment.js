/** An editable listing and its figure, as the build writes them. The still is of a real run. */
import { readFileSync } from 'node:fs';
import { stillSvg } from '../../demo/paint/svg.js';
import { formatNumber, formatSetting, withUnit } from '../../demo/strings/text.js';
import { EXPERIMENTS, stringsOf, translatorOf } from '../experiments/index.js';
import { PROBES, programSource } from '../experiments/probes.js';
import { colour } from './listing.js';
import { escapeHtml } from './parse.js';
import { quantityAttribute } from './quantity.js';

/** @import { Engine } from '../../engine/engine.js' */
/** @import { Ask, Run } from '../experiments/types.js' */

const STILL_WIDTH = 640;
/** Seconds that the original runs before its picture is taken. */
const STILL_AT = 1.7;
const FRAME = 1 / 60;

/** A listing as the reader sees it: a plain script, without its types. @param {string} name */
export const originalOf = (name) =>
  readFileSync(new URL(`../examples/${name}.js`, import.meta.url), 'utf8')
    .replace(/^\uFEFF|\r/g, '')
    .replace(/^\/\*\*.*\*\/\n|^export /gm, '')
    .trim();

/**
 * Runs some code for an experiment in this process.
 * @param {Engine} engine
 * @param {string} name
 * @param {{ code?: string, setting?: number, seconds?: number }} [options]
 */
export async function runHere(engine, name, { code, setting, seconds = STILL_AT } = {}) {
  const { needs, slider, start } = EXPERIMENTS[name];
  const program = new Function(`return ${programSource(code ?? originalOf(name), needs)}`)();
  /** @type {Ask} */
  const ask = async (probe, ...values) =>
    /** @type {Function} */ (PROBES[probe])(program, ...values);
  const run = await start(ask, setting ?? slider?.initial ?? 0, async () => engine);
  for (let time = 0; time < seconds; time += FRAME) await run.advance(FRAME);
  return run;
}

/** @type {(engine: Engine) => Promise<Record<string, Run>>} */
export async function runExperiments(engine) {
  const runs = Object.keys(EXPERIMENTS).map(async (name) => [name, await runHere(engine, name)]);
  return Object.fromEntries(await Promise.all(runs));
}

export class ExperimentFigure {
  /**
   * @param {Record<string, Run>} runs
   * @param {string} name
   * @param {{ lang: string, toRoot: string }} page
   */
  constructor(runs, name, page) {
    if (!Object.hasOwn(runs, name)) {
      throw new Error(`no experiment "${name}"; there are ${Object.keys(runs).join(', ')}`);
    }
    this.name = name;
    this.page = page;
    this.run = runs[name];
    this.experiment = EXPERIMENTS[name];
    this.translate = translatorOf(name, page.lang);
    const [left, bottom, right, top] = this.experiment.scene.view;
    this.height = Math.round((STILL_WIDTH * (top - bottom)) / (right - left));
  }

  /** @param {string} key */
  #words(key) {
    return escapeHtml(this.translate(key));
  }

  /** @param {string} name of the slider or a readout */
  label(name) {
    const { slider, readouts } = this.experiment;
    const row = [slider, ...readouts].find((row) => row?.name === name);
    if (!row) throw new Error(`the experiment "${this.name}" has no control "${name}"`);
    return { text: this.translate(name), quantity: row.quantity };
  }

  /** @param {boolean} dark */
  #stillPath(dark) {
    return `assets/stills/your-${this.name}-${this.page.lang}-${dark ? 'dark' : 'light'}.svg`;
  }

  /** @returns {[path: string, content: string][]} */
  files() {
    const scene = /** @type {import('../../demo/types.js').Scene} */ (this.experiment.scene);
    const drawing = { view: scene.view, stopped: [], marks: this.run.marks() };
    const { height, name, page } = this;
    const look = { width: STILL_WIDTH, height, lang: page.lang, strings: stringsOf(name) };
    return [false, true].map((dark) => [
      this.#stillPath(dark),
      stillSvg(scene, drawing, { ...look, dark }),
    ]);
  }

  /** @param {Record<string, string>} quantities of the listing's names */
  listing(quantities) {
    const code = colour(originalOf(this.name), 'js', quantities);
    const failure = escapeHtml(this.translate('bad.chunk', '').trim());
    return `<div class="listing" data-editable="${this.name}"><p>${this.#words('listing')}<button type="button">${this.#words('edit')}</button></p>
<div class="source" tabindex="0" role="group" aria-label="${this.#words('editor')}"><pre><code>${code}</code></pre></div>
<div role="status" data-failure="${failure}"></div></div>\n`;
  }

  #readouts() {
    const values = this.run.readings();
    const rows = this.experiment.readouts.map(({ name, unit, decimals, quantity }, i) => {
      const tag = quantity ? ` ${quantityAttribute(quantity)}` : '';
      const value = withUnit(formatNumber(values[i], decimals), unit);
      return `<div><dt>${this.#words(name)}</dt><dd${tag}>${value}</dd></div>`;
    });
    return `<dl>${rows.join('')}</dl>`;
  }

  #slider() {
    if (!this.experiment.slider) return '';
    const { name, initial, min, max, step, unit, quantity } = this.experiment.slider;
    const range = `min="${min}" max="${max}" step="${step}" value="${initial}"`;
    const value = withUnit(formatSetting(initial), unit);
    return `<label ${quantityAttribute(quantity)}><span>${this.#words(name)}</span><b aria-hidden="true">${value}</b><input type="range" name="${name}" ${range} autocomplete="off"></label>`;
  }

  /** @param {string} caption */
  html(caption) {
    const [light, dark] = [false, true].map((dark) => this.page.toRoot + this.#stillPath(dark));
    const image = `src="${light}" alt="${this.#words('description')}" width="${STILL_WIDTH}" height="${this.height}" loading="lazy"`;
    const buttons = `<button type="button" class="pause" aria-pressed="false">${this.#words('ui.pause')}</button><button type="button" class="restart">${this.#words('restart')}</button>`;
    return `<figure id="figure-your-${this.name}"><div class="stage bench"><div class="picture" style="aspect-ratio:${STILL_WIDTH}/${this.height}"><picture>
<source media="screen and (prefers-color-scheme: dark)" srcset="${dark}"><img ${image}>
</picture></div>${this.#readouts()}<div class="controls">${this.#slider()}${buttons}</div></div><img class="paper-still" ${image}>
<figcaption>${caption}</figcaption></figure>\n`;
  }
}
