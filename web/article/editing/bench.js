/** An experiment's figure: it plays a run, and takes the reader's hand. The build wrote its HTML. */
import { announceFrame, onHighlight } from '../../demo/element/bridge.js';
import { Stage } from '../../demo/paint/stage.js';
import { makeTheme } from '../../demo/paint/theme.js';
import { formatNumber, withUnit } from '../../demo/strings/text.js';
import { make, setText } from '../../demo/view/dom.js';
import { followHands } from './handling.js';
import { followSlider } from './slider.js';

/** @import { Drawing } from '../../demo/types.js' */
/** @import { Experiment, Run } from '../experiments/types.js' */

/** Seconds. After a longer gap between frames the rest is dropped. */
const LONGEST_FRAME = 0.1;
/** Digits that change faster than this cannot be read. */
const TEXT_INTERVAL_MS = 100;

export class Bench {
  /** The reader wants the run to start again, perhaps with another setting. */
  onRestart = () => {};
  /** @type {(error: unknown) => void} */
  onFault = () => {};
  /** @type {Run | undefined} */
  #run;
  #element;
  #experiment;
  #translate;
  #stage;
  #readouts;
  /** @type {ReturnType<typeof followHands> | undefined} */
  #hands;
  /** Says which keys do what, while the keyboard's cursor shows. */
  #keys;
  #paused = false;
  #broken = false;
  #onScreen = false;
  #looping = false;
  /** @type {string | null} */
  #lit = null;
  #theme = makeTheme(false);
  #writtenAt = 0;

  /**
   * @param {HTMLElement} element
   * @param {Experiment} experiment
   * @param {import('../../demo/strings/text.js').Translate} translate
   */
  constructor(element, experiment, translate) {
    this.#element = element;
    this.#experiment = experiment;
    this.#translate = translate;
    const scene = /** @type {import('../../demo/types.js').Scene} */ (experiment.scene);
    this.#stage = new Stage(scene, () => this.#paint(), new AbortController().signal);
    this.#readouts = [...element.querySelectorAll('dd')];
    this.#keys = make('p', { id: `keys-${scene.name}`, hidden: '' }, translate('ui.keys'));
    this.#stage.canvas.setAttribute('aria-label', translate('description'));

    new IntersectionObserver((entries) => {
      this.#onScreen = !!entries.at(-1)?.isIntersecting;
      this.#loop();
    }).observe(element);
    onHighlight(element, (quantity) => {
      this.#lit = quantity;
      this.#paint();
    });
    this.#followTheme();
    this.#followControls();
    this.#followHands();
  }

  /** The slider's value. */
  get setting() {
    return Number(this.#element.querySelector('input')?.value);
  }

  /** @param {Run} run */
  show(run) {
    this.#hands?.hand.letGo();
    this.#run?.free?.();
    this.#run = run;
    this.#broken = false;
    const { canvas } = this.#stage;
    if (!canvas.isConnected)
      this.#element.querySelector('.picture')?.replaceChildren(canvas, this.#keys);
    this.#element.classList.remove('stale');
    this.#paint();
    this.#loop();
  }

  /** Stops and dims the picture and blanks its numbers, which the listing no longer matches. */
  hold() {
    this.#broken = true;
    this.#element.classList.add('stale');
    for (const readout of this.#readouts) setText(readout, formatNumber(Number.NaN));
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    this.#paused = paused;
    this.#element.querySelector('.pause')?.setAttribute('aria-pressed', `${paused}`);
    this.#loop();
  }

  async #loop() {
    if (this.#looping) return;
    this.#looping = true;
    let last = await new Promise(requestAnimationFrame);
    while (this.#run && this.#onScreen && !this.#paused && !this.#broken) {
      const now = await new Promise(requestAnimationFrame);
      const run = this.#run;
      try {
        await run.advance(Math.min((now - last) / 1000, LONGEST_FRAME));
      } catch (error) {
        if (run === this.#run && !this.#broken) this.onFault(error);
      }
      last = now;
      this.#paint(false);
    }
    this.#looping = false;
    this.#paint();
  }

  /** @returns {Drawing} */
  #draw() {
    return { view: this.#experiment.scene.view, stopped: [], marks: this.#run?.marks() ?? [] };
  }

  /**
   * The stage paints only what has moved.
   * @param {boolean} [asked] Whether it is for something other than the passing of time.
   */
  #paint(asked = true) {
    if (!this.#run) return;
    const drawing = this.#draw();
    const look = { theme: this.#theme, translate: this.#translate, lit: this.#lit };
    if (this.#stage.paint(drawing, look, asked) || asked) {
      this.#keys.toggleAttribute('hidden', !this.#hands?.paintCursor(drawing));
      announceFrame(this.#element);
    }
    const now = performance.now();
    if (this.#broken || !(asked || now - this.#writtenAt > TEXT_INTERVAL_MS)) return;
    this.#writtenAt = now;
    this.#run.readings().forEach((value, i) => {
      const { decimals, unit } = this.#experiment.readouts[i];
      setText(this.#readouts[i], withUnit(formatNumber(value, decimals), unit));
    });
  }

  #followTheme() {
    const adapt = () => {
      this.#theme = makeTheme(getComputedStyle(this.#element).colorScheme === 'dark');
      this.#paint();
    };
    new MutationObserver(adapt).observe(document.documentElement, {
      attributeFilter: ['data-theme'],
    });
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', adapt);
    adapt();
  }

  #followControls() {
    const calm = matchMedia('(prefers-reduced-motion: reduce)');
    calm.addEventListener('change', () => calm.matches && this.#setPaused(true));
    this.#setPaused(calm.matches);
    const element = this.#element;
    element.querySelector('.pause')?.addEventListener('click', () => {
      this.#setPaused(!this.#paused);
    });
    element.querySelector('.restart')?.addEventListener('click', () => {
      this.#setPaused(false);
      this.onRestart();
    });

    const input = element.querySelector('input');
    const { scene, slider } = this.#experiment;
    if (input && slider) followSlider(input, `your-${scene.name}`, slider, () => this.onRestart());
  }

  #followHands() {
    const stage = this.#stage;
    const { canvas } = stage;
    if (!this.#experiment.holdable) {
      canvas.removeAttribute('tabindex');
      canvas.setAttribute('role', 'img');
      return;
    }
    canvas.setAttribute('aria-describedby', this.#keys.id);
    this.#hands = followHands({
      root: this.#element,
      stage,
      running: () => (this.#broken ? undefined : this.#run),
      draw: () => this.#draw(),
      refresh: () => this.#paint(),
      wake: () => this.#setPaused(false),
    });
  }
}
