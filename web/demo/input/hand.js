/** The reader's hand in the world, whether a mouse, a finger or the keyboard moves it. */

/** @import { Drawing } from '../types.js' */
/** @typedef {{ panel: number, point: [x: number, y: number] }} Place */

export class Hand {
  /** The stroke action that it draws with, in place of grabbing. @type {string | null} */
  tool = null;
  /** Where it is, while it is down. @type {Place | undefined} */
  place;
  /** The hold actions that are down, and the keys and fingers on each. @type {Map<string, Set<unknown>>} */
  held = new Map();
  /** Whether the scene has left the press to the page, which may scroll. */
  yields = false;
  #player;
  #onUse;

  /**
   * @param {import('../play/player.js').Player} player
   * @param {() => void} onUse
   */
  constructor(player, onUse) {
    this.#player = player;
    this.#onUse = onUse;
  }

  /** Whether the scene takes the pointer itself, in place of dragging. */
  get points() {
    return !!this.#player.run.point;
  }

  /** Returns whether there was anything to do there. @param {Place} place */
  press(place) {
    this.lift(true);
    if (this.points) this.yields = !this.#send('down', place);
    else if (!this.tool && !this.#player.grab(...place.point)) return false;
    this.place = place;
    if (!this.yields) this.#onUse();
    return true;
  }

  /** Whether a touch that the scene would leave to the page is about to end a replay. @param {Place} place */
  wouldSpoil({ point }) {
    const { timeline, run } = this.#player;
    return timeline.rewound && !timeline.rehearse(() => run.point?.('down', ...point));
  }

  /** Only a press ends a replay. @param {Place} place */
  hover(place) {
    if (this.points && !this.#player.timeline.rewound) this.#send('hover', place);
  }

  /** @param {Place} place */
  move(place) {
    const from = this.place;
    if (!from) return;
    this.place = place;
    if (this.points) this.#send('move', place);
    else if (this.tool) this.#player.takeOver().act(this.tool, ...from.point, ...place.point);
    else this.#player.takeOver().drag(...place.point);
  }

  /** @param {boolean} [cancelled] Whether it was not the reader's wish. */
  lift(cancelled) {
    const { place } = this;
    if (!place) return;
    this.place = undefined;
    if (this.yields && !cancelled) this.#onUse();
    if (this.points) this.#send(cancelled ? 'cancel' : 'up', place);
    else this.#player.takeOver().release();
  }

  /** @type {(gesture: import('../play/run.js').Gesture, place: Place) => boolean | undefined} */
  #send(gesture, { point }) {
    this.#player.takeOver();
    return this.#player.run.point?.(gesture, ...point);
  }

  /** @param {string} action */
  tap(action) {
    this.#player.takeOver().act(action);
    this.#onUse();
  }

  /**
   * An action is down for as long as any key or finger is on it.
   * @type {(action: string, source: unknown, down: boolean) => void}
   */
  hold(action, source, down) {
    const sources = this.held.get(action) ?? new Set();
    sources[down ? 'add' : 'delete'](source);
    if (sources.size > 0 === this.held.has(action)) return;
    if (down) this.held.set(action, sources);
    else this.held.delete(action);
    this.#player.takeOver().act(action, +down);
    if (down) this.#onUse();
  }

  letGo() {
    this.lift(true);
    for (const [action, sources] of this.held) {
      for (const source of sources) this.hold(action, source, false);
    }
  }
}

/**
 * The places that a drawing offers to be held by.
 * @param {Drawing} drawing
 * @returns {(Place & { quantity: string | null })[]}
 */
export const handlesOf = ({ marks, stopped }) =>
  marks
    .filter(({ kind, panel }) => kind === 'handles' && !stopped[panel])
    .flatMap(({ numbers, panel, quantity }) =>
      Array.from({ length: numbers.length / 2 }, (_, i) => ({
        panel,
        quantity,
        point: [numbers[2 * i], numbers[2 * i + 1]],
      })),
    );
