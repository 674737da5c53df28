/** Runs a figure's real scene, to check what the text says of it and to take its stills. */

import { makeLink } from '../../demo/element/link.js';
import { readSettings } from '../../demo/element/settings.js';
import { stillSvg } from '../../demo/paint/svg.js';
import { runBuiltIn } from '../../demo/play/run.js';
import { translator } from '../../demo/strings/text.js';
import { heightRules, planLayout } from '../../demo/view/layout.js';
import { describeScene } from '../../engine/figure.js';
import { prepareStill as preparePicture } from '../../toys/picture/still.js';
import { prepareStill as prepareSandbox } from '../../toys/sandbox/still.js';
import { prepareStill as prepareWord } from '../../toys/word/still.js';
import { escapeHtml } from './parse.js';
import { PLOT_HEIGHT, plotSvg } from './plot.js';
import { shorten } from './shorten.js';

/** @import { Engine } from '../../engine/engine.js' */
/** @import { Loaded } from '../../demo/element/loading.js' */

const STILL_WIDTH = 640;
const LONGEST_RUN = 60;
const POSE = 'still.';

export class Figure {
  /**
   * @param {Loaded} loaded
   * @param {Record<string, string>} options the scene's settings; `still`, the seconds that it
   *   runs before its picture is taken; `still-width`, that picture's in pixels; and `still.name`,
   *   a setting for that picture alone
   * @param {{ lang: string, toRoot: string }} page
   */
  constructor(loaded, { still = '0', 'still-width': width = `${STILL_WIDTH}`, ...settings }, page) {
    if (!(Number(still) >= 0 && Number(still) <= LONGEST_RUN)) {
      throw new Error(`still="${still}" is not a time from 0 to ${LONGEST_RUN} seconds`);
    }
    if (!/^[1-9]\d\d$/.test(width)) {
      throw new Error(`still-width="${width}" is not a number of pixels from 100 to 999`);
    }
    this.width = Number(width);
    this.loaded = loaded;
    this.page = page;
    this.translate = translator(page.lang, loaded.strings);
    const pairs = Object.entries(settings);
    const posed = pairs.filter(([key]) => key.startsWith(POSE));
    this.values = this.#check(pairs.filter((pair) => !posed.includes(pair)));
    const pose = this.#check(posed.map(([key, text]) => [key.slice(POSE.length), text]));
    this.run = loaded.start({ ...this.values, ...pose });
    this.scene = this.run.scene;
    this.world = this.run.world;
    while (this.world.time < Number(still)) this.world.step();
  }

  /** @param {[name: string, text: string][]} settings */
  #check(settings) {
    const { values, problems } = readSettings(this.loaded.params, settings);
    if (problems.length > 0) throw new Error(translator('en')(...problems[0]));
    return values;
  }

  /**
   * A number for a formula, as it stands in the still.
   * @param {string} name
   * @returns {import('./math.js').Reading}
   */
  read(name) {
    const param = this.scene.params.find((row) => row.name === name);
    const source = param ? 'get' : 'measure';
    const { quantity } = param ?? this.scene.measures.find((row) => row.name === name) ?? {};
    return { source, quantity, value: Number(this.world[source](name)) };
  }

  /** @param {string} name of a control or a readout */
  label(name) {
    const { params, presets, actions, measures } = this.scene;
    const options = params.flatMap((param) => param.options ?? []).map((name) => ({ name }));
    /** @type {{ name: string, quantity?: string | null }[]} */
    const rows = [...params, ...presets, ...actions, ...measures, ...options];
    const row = rows.find((row) => row.name === name);
    if (!row) throw new Error(`the scene "${this.scene.name}" has no control "${name}"`);
    return { text: this.translate(name), quantity: row.quantity };
  }

  /** @param {Record<string, string>} settings */
  link(settings) {
    const values = this.#check(Object.entries(settings));
    return new URL(makeLink('file:///', this.scene.name, values)).hash;
  }

  /** @param {{ width: number, height?: number, dark?: boolean }} look */
  still(look) {
    const [{ lang }, { strings }] = [this.page, this.loaded];
    return stillSvg(this.scene, this.run.draw(1), { ...look, lang, strings });
  }

  /** @param {number} plots how many of them lie between the stage and this height */
  #heightBelow(plots) {
    return Math.round(planLayout(this.scene, this.width).stageHeight) + plots * PLOT_HEIGHT;
  }

  /** The stage, with the plots under it. @param {boolean} dark */
  #wholeStill(dark) {
    const look = { width: this.width, dark, translate: this.translate };
    const plots = this.scene.plots.map((plot, index) => {
      const { marks } = this.run.draw(1);
      const series = marks.filter(({ kind, panel }) => kind === 'series' && panel === index);
      return `<g transform="translate(0 ${this.#heightBelow(index)})">${plotSvg(plot, series, look)}</g>`;
    });
    const box = `0 0 ${this.width} ${this.#heightBelow(plots.length)}`;
    return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}">${this.still(look)}${plots.join('')}</svg>`;
  }

  /** @param {boolean} dark */
  #stillPath(dark) {
    return `assets/stills/${this.scene.name}-${this.page.lang}-${dark ? 'dark' : 'light'}.svg`;
  }

  /** @returns {[path: string, content: string][]} */
  files() {
    return [false, true].map((dark) => [this.#stillPath(dark), shorten(this.#wholeStill(dark))]);
  }

  /** Reserves the loaded height, and tells the stylesheet how much of it lies below the stage. */
  rules() {
    const id = `#figure-${this.scene.name}`;
    const { below } = planLayout(this.scene, this.width);
    return `${id}{--below:${below}px}${heightRules(this.scene, `.scripted ${id} jiggle-demo`)}`;
  }

  /** @param {string} caption */
  html(caption) {
    const { name } = this.scene;
    const [light, dark] = [false, true].map((dark) => this.page.toRoot + this.#stillPath(dark));
    const height = this.#heightBelow(this.scene.plots.length);
    const alt = escapeHtml(this.translate('description'));
    const image = `src="${light}" alt="${alt}" width="${this.width}" height="${height}" loading="lazy"`;
    const attributes = Object.entries({ scene: name, ...this.values })
      .map(([key, value]) => `${key}="${escapeHtml(`${value}`)}"`)
      .join(' ');
    return `<figure id="figure-${name}"><div class="stage"><jiggle-demo ${attributes}><picture>
<source media="screen and (prefers-color-scheme: dark)" srcset="${dark}"><img ${image}>
</picture></jiggle-demo></div><img class="paper-still" ${image}>
<figcaption>${caption}</figcaption></figure>\n`;
  }
}

/**
 * Every scene that the article may show, as the element has it once loaded.
 * @param {Engine} engine
 * @returns {Promise<Record<string, Loaded>>}
 */
export async function loadScenes(engine) {
  const builtIn = engine.scenes.map(async ({ name }) => {
    const scene = describeScene(engine, name);
    const strings = (await import(`../../demo/strings/scenes/${name}.js`)).default;
    /** @type {Loaded['start']} */
    const start = (values) => runBuiltIn(engine, scene, values);
    return [name, { params: scene.params, strings, start }];
  });
  const drawn = {
    word: prepareWord(engine),
    picture: await preparePicture(engine),
    sandbox: prepareSandbox(engine),
  };
  return { ...Object.fromEntries(await Promise.all(builtIn)), ...drawn };
}
