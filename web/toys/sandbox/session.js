/** One reader at one sandbox: the tool in hand, and the way from an edit to the desk and back. */
import { WIDE } from '../../demo/view/layout.js';
import { addNotice } from '../../demo/view/notice.js';
import { Board } from './board.js';
import { Desk } from './desk.js';
import { DrawingError, decode, encode, withoutSpace } from './drawing.js';
import { boardOf, WIDTHS } from './scene.js';
import { STARTER_NAMES, starter } from './starters.js';

/**
 * @import { Message } from '../../demo/strings/text.js'
 * @import { View } from '../../demo/view/view.js'
 * @import { Drawing } from './drawing.js'
 */

const STORAGE_KEY = 'jiggleSandbox';
/** The end of a drawing's text is its checksum. */
const CHECKSUM_CHARACTERS = 8;

/** @type {(error: unknown) => Message} */
function messageOf(error) {
  if (error instanceof DrawingError) return [`drawing.${error.fault}`, error.detail];
  return ['drawing.impossible', error instanceof Error ? error.message : `${error}`];
}

/** Whether the page was reloaded or gone back to, as against opened by a link. */
const isReturn = () =>
  performance
    .getEntriesByType('navigation')
    .some((entry) => /** @type {PerformanceNavigationTiming} */ (entry).type !== 'navigate');

/** A finger has to be able to scroll past, until its owner picks a tool. */
export const restingTool = () => (matchMedia('(pointer: coarse)').matches ? 'drag' : 'jelly');

export class Session {
  tool = restingTool();
  /** @type {import('./drawing.js').Material} */
  material = 'soft';
  /** Where the reader is pointing. @type {import('../../demo/pictures/polygons.js').Point | undefined} */
  pointer;
  /** The drawing that the page gave, if any. @type {string} */
  home = '';
  /** @type {Desk} */
  desk;
  /** Calls off the gesture that is under way. */
  interrupt = () => {};
  /** Forgets it, since its board has gone. */
  abandon = () => {};
  /** @type {ReturnType<typeof addNotice>} */
  notify = () => {};
  /** Set by `attach`, before anything is edited. */
  #view = /** @type {View} */ (/** @type {unknown} */ (undefined));
  #engine;
  #element;
  #mayBeReturn = isReturn();
  #troubleTold = false;
  /** Attributes are read again whenever any of them changes. @type {Map<string, Message | undefined>} */
  #verdicts = new Map();

  /**
   * @param {import('../../engine/bare-engine.js').BareEngine} engine
   * @param {Element} element
   */
  constructor(engine, element) {
    this.#engine = engine;
    this.#element = element;
    this.home = this.#pageDrawing() ?? '';
    this.desk = this.#deskAtHome();
  }

  /** @param {View} view */
  attach(view) {
    this.#view = view;
    this.notify = addNotice(view);
  }

  get board() {
    return boardOf(this.#view.player.run);
  }

  /** One of the worlds to start from, or an empty one, to suit the figure's width. @param {string} name */
  starter(name) {
    return encode(starter(name, WIDTHS[this.#element.clientWidth >= WIDE ? 'wide' : 'narrow']));
  }

  /** Why a text cannot be opened, if it cannot. Only the engine knows all that it refuses. @param {string} text */
  problemWith(text) {
    if (!this.#verdicts.has(text)) {
      const world = this.#engine.world();
      try {
        new Board(world, decode(text));
        this.#verdicts.set(text, undefined);
      } catch (error) {
        this.#verdicts.set(text, messageOf(error));
      }
      world.free();
    }
    return this.#verdicts.get(text);
  }

  /** The attribute, unless it is refused. */
  #pageDrawing() {
    const text = withoutSpace(this.#element.getAttribute('drawing') ?? '');
    return text && this.problemWith(text) ? undefined : text;
  }

  /** Each drawing that a site embeds has a desk of its own. */
  #deskAtHome() {
    const { home } = this;
    const key = home ? `${STORAGE_KEY}:${home.slice(-CHECKSUM_CHARACTERS)}` : STORAGE_KEY;
    return new Desk(() => localStorage, key, home || this.starter(STARTER_NAMES[0]));
  }

  /**
   * What to build when `drawing` is set. The page's own value stands for whatever the reader has
   * made of it; any other comes from a link or a script.
   * @param {string} value
   */
  drawingFor(value) {
    this.abandon();
    const home = this.#pageDrawing() ?? this.home;
    if (home !== this.home) {
      this.home = home;
      this.desk = this.#deskAtHome();
    }
    const text = withoutSpace(value);
    if (text && text !== home && text !== this.desk.present.text) this.#follow(text);

    const problem = this.problemWith(this.desk.present.text);
    this.#verdicts.delete(this.desk.present.text);
    if (problem) {
      // The browser's copy is damaged, or a later release wrote it. It stays on the desk.
      this.desk.open(this.home || this.starter(STARTER_NAMES[0]));
      queueMicrotask(() => this.notify(problem));
    }
    return decode(this.desk.present.text);
  }

  /** @param {string} text */
  #follow(text) {
    const { desk } = this;
    // A link stays in the address, where a reload must not undo what was made from it.
    const isReload = this.#mayBeReturn && text === desk.link;
    this.#mayBeReturn = false;
    const problem = this.problemWith(text);
    if (problem) this.notify(problem);
    if (problem || isReload) return;
    desk.link = text;
    this.#takeUp(text);
  }

  /** @param {string} text */
  #takeUp(text) {
    const { present } = this.desk;
    this.desk.open(text);
    if (!present.own || present.text === text) return;
    this.notify(['sandbox.shelved'], { label: 'sandbox.back', run: () => this.undo() });
  }

  /** Opens a drawing, or says why not. @param {string} text */
  open(text) {
    const problem = this.problemWith(text);
    if (problem) this.notify(problem);
    else this.#rebuild(() => this.#takeUp(withoutSpace(text)));
  }

  undo() {
    if (this.desk.past.length) this.#rebuild(() => this.desk.undo());
  }

  redo() {
    if (this.desk.future.length) this.#rebuild(() => this.desk.redo());
  }

  /** @param {() => void} change Of the desk. */
  #rebuild(change) {
    const view = this.#view;
    this.interrupt();
    this.notify();
    view.choose(change);
    view.player.reset();
    view.owner.wake();
  }

  /**
   * Begins one step that Undo can take back, however many changes it is made of.
   * @returns {{ change: (edit: (board: Board) => boolean) => boolean, end: () => void }}
   */
  step() {
    const view = this.#view;
    /** @type {Drawing | undefined} */
    let before;
    /** @param {unknown} error */
    const giveUp = (error) => {
      before = undefined;
      view.player.reset();
      const full = error instanceof DrawingError && /crowded|large/.test(error.fault);
      this.notify(full ? ['sandbox.full'] : messageOf(error));
    };
    return {
      change: (edit) => {
        view.player.takeOver();
        const drawing = before ?? this.board.drawing;
        try {
          if (!edit(this.board)) return false;
        } catch (error) {
          giveUp(error);
          return true;
        }
        before = drawing;
        // Rewind is for what the world does, and Undo for what the reader does.
        view.player.timeline.restart();
        view.owner.wake();
        return true;
      },
      end: () => {
        if (!before) return;
        try {
          const [from, to] = [before, this.board.drawing].map(encode);
          before = undefined;
          view.choose(() => this.desk.record(from, to));
        } catch (error) {
          giveUp(error);
        }
        if (this.desk.trouble && !this.#troubleTold) this.notify([`sandbox.${this.desk.trouble}`]);
        this.#troubleTold = !!this.desk.trouble;
        view.refresh();
      },
    };
  }

  /** A step of one change. Returns whether there was any. @param {(board: Board) => boolean} edit */
  edit(edit) {
    const step = this.step();
    const changed = step.change(edit);
    step.end();
    return changed;
  }
}
