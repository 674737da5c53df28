/** An experiment's figure: it plays a run, and takes the reader's hand. The build wrote its HTML. */
import { announceFrame, onHighlight } from '../../demo/element/bridge.js';
import { slideOnPurpose } from '../../demo/input/swipe.js';
import { Stage } from '../../demo/paint/stage.js';
import { makeTheme } from '../../demo/paint/theme.js';
import { formatNumber, formatSetting, withUnit } from '../../demo/strings/text.js';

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
    const { canvas } = this.#stage;
    canvas.removeAttribute('tabindex');
    canvas.setAttribute('role', 'img');
    canvas.setAttribute('aria-label', translate('description'));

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
    this.#followPointer();
  }

  /** The slider's value. */
  get setting() {
    return Number(this.#element.querySelector('input')?.value);
  }

  /** @param {Run} run */
  show(run) {
    this.#run?.free?.();
    this.#run = run;
    this.#broken = false;
    const { canvas } = this.#stage;
    if (!canvas.isConnected) this.#element.querySelector('.picture')?.replaceChildren(canvas);
    this.#element.classList.remove('stale');
    this.#paint();
    this.#loop();
  }

  /** Stops and dims the picture, which the listing no longer matches. */
  hold() {
    this.#broken = true;
    this.#element.classList.add('stale');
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
      this.#paint(now - this.#writtenAt > TEXT_INTERVAL_MS);
    }
    this.#looping = false;
    this.#paint();
  }

  #paint(withText = true) {
    const run = this.#run;
    if (!run) return;
    const { scene, readouts } = this.#experiment;
    const look = { theme: this.#theme, translate: this.#translate, lit: this.#lit };
    this.#stage.paint({ view: scene.view, stopped: [], marks: run.marks() }, look);
    announceFrame(this.#element);
    if (!withText) return;
    this.#writtenAt = performance.now();
    const slots = this.#element.querySelectorAll('dd');
    run.readings().forEach((value, i) => {
      const text = withUnit(formatNumber(value, readouts[i].decimals), readouts[i].unit);
      if (slots[i].textContent !== text) slots[i].textContent = text;
    });
  }

  #followTheme() {
    const adapt = () => {
      this.#theme = makeTheme(getComputedStyle(this.#element).colorScheme === 'dark');
      this.#paint();
    };
    new MutationObserver(adapt).observe(document.documentElement, { attributes: true });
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
    const { slider } = this.#experiment;
    if (!input || !slider) return;
    const showSetting = () => {
      const text = withUnit(formatSetting(this.setting), slider.unit);
      element.querySelector('label b')?.replaceChildren(text);
      input.setAttribute('aria-valuetext', text);
      input.style.setProperty(
        '--filled',
        `${(this.setting - slider.min) / (slider.max - slider.min)}`,
      );
    };
    showSetting();
    slideOnPurpose(input, () => {
      showSetting();
      this.onRestart();
    });
  }

  #followPointer() {
    const stage = this.#stage;
    const { canvas } = stage;
    /** The run that is held. @type {Run | undefined} */
    let held;
    /** @param {PointerEvent} event */
    const drag = (event) => {
      const place = held === this.#run && stage.locate(event, 0);
      if (place) held?.drag?.(...place.point);
    };
    const release = () => {
      held?.release?.();
      held = undefined;
    };
    canvas.addEventListener('pointerdown', (event) => {
      const place = !event.button && !this.#broken && stage.locate(event);
      if (!place || !this.#run?.grab?.(...place.point)) return;
      held = this.#run;
      canvas.setPointerCapture(event.pointerId);
      drag(event);
      this.#setPaused(false);
    });
    canvas.addEventListener('pointermove', drag);
    canvas.addEventListener('lostpointercapture', release);
    // This follows pointerdown. A finger that has caught nothing scrolls the page.
    canvas.addEventListener('touchstart', (event) => held && event.preventDefault(), {
      passive: false,
    });
  }
}
