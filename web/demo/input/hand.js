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

  /** Returns whether there was anything to do there. @param {Place} place */
  press(place) {
    this.lift();
    if (!this.tool && !this.#player.grab(...place.point)) return false;
    this.place = place;
    this.#onUse();
    return true;
  }

  /** @param {Place} place */
  move(place) {
    if (!this.place) return;
    const world = this.#player.takeOver();
    if (this.tool) world.act(this.tool, ...this.place.point, ...place.point);
    else world.drag(...place.point);
    this.place = place;
  }

  lift() {
    if (this.place) this.#player.takeOver().release();
    this.place = undefined;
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
    this.lift();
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
