/** <jiggle-demo>: its public surface, and its life in a page. Each feature has a file of its own. */
import { DownloadError } from '../engine/chunks.js';
import { onHighlight } from './bridge.js';
import { addStyles, listenUntil, make } from './dom.js';
import { findLink, namesakes, readLink } from './features/links.js';
import { loadScene, sceneNameOf } from './features/loading.js';
import { Messages } from './features/messages.js';
import { Pausing } from './features/pausing.js';
import { isDark, languageOf, watchAttributes, watchScreen } from './host-page.js';
import { Player } from './player.js';
import { isOn, readAttributes } from './settings.js';
import buttonsCss from './style/buttons.css';
import controlsCss from './style/controls.css';
import figureCss from './style/figure.css';
import { View } from './view.js';

/** @import { Message, Strings } from './text.js' */
/** @import { Values } from './types.js' */

/** How near the screen a figure starts to load. */
const NEAR = '600px';

const Base = globalThis.HTMLElement ?? Object;

export class JiggleDemo extends Base {
  static observedAttributes = ['paused'];

  #messages = new Messages(this);
  #pausing = new Pausing(this);
  #probe = make('i', { ontransitionend: () => this.#adapt() });
  /** Aborts when the element leaves the page. @type {AbortController | undefined} */
  #connection;
  /** The scene that is loading, running or has failed; a new object for each attempt. @type {{ name: string } | undefined} */
  #attempt;
  /** @type {Player | undefined} */
  #player;
  /** @type {View | undefined} */
  #view;
  /** @type {Strings} */
  #strings = {};
  /** What the attributes last asked for. @type {Values} */
  #values = {};
  /** The link that opened this figure. @type {import('./link-format.js').Link | undefined} */
  #link;
  /** Settles once the page's address has been read. @type {Promise<void> | undefined} */
  #linkRead;
  #onScreen = false;

  constructor() {
    super();
    const root = this.attachShadow({ mode: 'open' });
    addStyles(root, figureCss + buttonsCss + controlsCss);
    root.append(this.#probe, this.#messages.frame);
    onHighlight(this, (quantity) => this.#view?.light(quantity));
  }

  get world() {
    return this.#player?.world ?? null;
  }

  get paused() {
    return isOn(this.getAttribute('paused'));
  }

  set paused(paused) {
    this.#pausing.choose(paused);
  }

  play() {
    this.paused = false;
  }

  pause() {
    this.paused = true;
  }

  /** Pauses, and runs one tick. */
  step() {
    this.pause();
    this.#player?.step();
  }

  /** Starts the scene again, with the settings as they are. */
  reset() {
    this.#view?.hand.letGo();
    this.#player?.reset();
  }

  /** @type {(x: number, y: number) => [clientX: number, clientY: number]} */
  toClient(x, y) {
    if (!this.#view) throw new Error('toClient needs a loaded figure; wait for its load event');
    return this.#view.toClient(x, y);
  }

  attributeChangedCallback() {
    if (this.paused) this.#player?.settle();
    this.#view?.refresh();
  }

  connectedCallback() {
    if (!this.isConnected) return;
    const moved = !!this.#connection;
    this.#connection?.abort();
    this.#connection = new AbortController();
    const { signal } = this.#connection;

    this.#pausing.connect();
    this.#messages.connect(signal);
    watchScreen(this, NEAR, signal, (near) => near && !this.#attempt && this.#load());
    watchScreen(this, '0px', signal, (onScreen) => {
      this.#onScreen = onScreen;
      this.#view?.refresh();
    });
    watchAttributes(this, signal, () => this.#adapt());
    listenUntil(signal)(window, 'hashchange', () => this.#followLink());
    this.#adapt();
    if (!moved) this.#linkRead = this.#followLink();
  }

  disconnectedCallback() {
    if (this.isConnected) return; // it was only moved
    this.#connection?.abort();
    this.#connection = this.#attempt = this.#link = undefined;
    this.#messages.dropRetries();
    this.#stop();
  }

  async #load() {
    const attempt = { name: sceneNameOf(this) };
    this.#attempt = attempt;
    this.#stop();
    try {
      const [loaded] = await Promise.all([loadScene(this), this.#linkRead]);
      if (this.#attempt !== attempt) return;
      if (Array.isArray(loaded)) return this.#fail(loaded);
      this.#strings = loaded.strings;
      this.#values = this.#readAttributes(loaded.scene).values;
      this.#player = new Player(loaded.engine, loaded.scene, this.#values);
      this.#adapt();
      this.#applyLink();
      this.#view?.paint();
    } catch (error) {
      if (this.#attempt !== attempt) return;
      this.#crash(error);
      if (error instanceof DownloadError) {
        this.#messages.offerRetry(() => this.#attempt === attempt && this.#load());
      }
      return;
    }
    this.dispatchEvent(new Event('load'));
  }

  #stop() {
    this.#view?.remove();
    this.#player?.timeline.free();
    this.#view = this.#player = undefined;
    this.#messages.problems = {};
    this.#messages.show();
  }

  /** @param {unknown} error */
  #crash(error) {
    this.#fail(['bad.run', error instanceof Error ? error.message : `${error}`]);
  }

  /** @param {Message} problem */
  #fail(problem) {
    this.#stop();
    this.#messages.fail(problem);
  }

  /** @param {import('./types.js').Scene} scene */
  #readAttributes(scene) {
    const read = readAttributes(
      scene.params,
      [...this.attributes].map(({ name, value }) => [name, value]),
    );
    this.#messages.problems.attributes = read.problems;
    return read;
  }

  /** Brings the figure into line with its attributes, and with the page's language and theme. */
  #adapt() {
    if (this.#attempt && this.#attempt.name !== sceneNameOf(this)) this.#load();
    const player = this.#player;
    const dark = isDark(this, this.#probe);
    this.#messages.frame.classList.toggle('dark', dark);
    if (player) {
      const { values, bare } = this.#readAttributes(player.scene);
      for (const { name, default: initial } of player.scene.params) {
        if (values[name] !== this.#values[name]) player.set({ [name]: values[name] ?? initial });
      }
      this.#values = values;
      const lang = languageOf(this);
      const view = this.#view?.lang === lang ? this.#view : this.#makeView(player, lang);
      view.restyle(dark, bare);
    }
    this.#messages.show();
  }

  /** @type {(player: Player, lang: string) => View} */
  #makeView(player, lang) {
    this.#view?.hand.letGo();
    this.#view?.remove();
    this.#view = new View(player, lang, this.#strings, {
      element: this,
      onScreen: () => this.#onScreen,
      nth: () => namesakes(this).indexOf(this) + 1,
      wait: this.#pausing.wait,
      wake: this.#pausing.wake,
      restore: () => player.reset(this.#values),
      crash: (error) => this.#crash(error),
      download: this.#messages.download,
    });
    this.#messages.frame.append(this.#view.root);
    return this.#view;
  }

  async #followLink() {
    const link = await findLink(this).catch((error) => {
      this.#messages.offerRetry(() => this.#followLink(), error);
    });
    if (!link) return;
    this.#link = link;
    this.scrollIntoView({ block: this.#onScreen ? 'nearest' : 'start' });
    if (this.#player) this.#applyLink();
    else if (!this.#attempt) this.#load();
  }

  #applyLink() {
    const [player, link] = [this.#player, this.#link];
    if (!player || link?.scene !== player.scene.name) return;
    const { values, problems } = readLink(link, player.scene);
    this.#messages.problems.link = problems;
    player.reset({ ...this.#values, ...values });
    this.#messages.show();
  }
}
