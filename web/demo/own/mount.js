/** What a scene that a script defines tells its page: its events, and its mistakes. */

/** @param {import('../view/view.js').View} view */
export function mount({ player, owner, updates }) {
  player.onEvent = (name, detail) => owner.element.dispatchEvent(new CustomEvent(name, { detail }));
  /** @type {Error | undefined} */
  let reported;
  updates.push(() => {
    const { mistake } = player.run;
    if (mistake === reported) return;
    reported = mistake;
    owner.report(mistake);
  });
}
