/** The figure's side of the article's links, and of its memory of the reader's settings. */
import { announceSettings, onAdjust } from '../element/bridge.js';
import { readSettings } from '../element/settings.js';

/** @param {import('./view.js').View} view */
export function followArticle(view) {
  const { scene, player, hand, owner } = view;
  let announced = JSON.stringify(player.values);
  view.updates.push(() => {
    const { values } = player;
    const text = JSON.stringify(values);
    if (text !== announced) announceSettings(owner.element, values);
    announced = text;
  });

  onAdjust(
    owner.element,
    ({ settings, restart }) => {
      const { values } = readSettings(scene.params, settings);
      // The sentence round a link takes it that the world is running, and that a drag drags.
      hand.lift();
      hand.tool = null;
      view.choose(() => {
        if (restart || player.world.diverged) player.reset({ ...player.values, ...values });
        else player.set(values);
      });
      if (!restart) owner.element.play();
      view.refresh();
    },
    view.signal,
  );
}
