/** The line under the picture: what to try, or else what has gone wrong. */
import { box, make, setText } from './dom.js';
import { textButton } from './icons.js';

/** Below this part of the wanted speed, the figure owns up. */
const NOTICEABLY_SLOW = 0.85;

/** @param {import('./view.js').View} view */
export function makeHint(view) {
  const { scene, player, translate } = view;
  const hint = make('p', { id: 'hint' }, translate('hint'));
  const keys = make('p', { id: 'keys' }, translate('ui.keys'));
  const notice = make('p', { role: 'status' });
  // The settings that blew it up would only do so again.
  const reset = textButton('', () => {
    view.hand.letGo();
    view.choose(() => player.reset({}));
    view.stage.canvas.focus({ preventScroll: true });
  });
  const row = box('hint', hint, keys, notice, reset);

  view.updates.push(() => {
    const { diverged } = player.world;
    const { mistake } = player.run;
    const broken = diverged || !!mistake;
    const stopped = scene.panels.filter((_, i) => view.stopped[i]).map((name) => translate(name));
    if (view.playing) view.remark = '';
    let text = view.remark;
    if (mistake) text = translate('own.stopped');
    else if (diverged) text = translate('diverged', stopped.join(translate('ui.comma')));
    else if (view.playing && player.pace < NOTICEABLY_SLOW) {
      text = translate('ui.slowed', Math.max(1, 5 * Math.round(20 * player.pace)));
    }
    setText(notice, text);
    row.classList.toggle('notice', !!text);
    hint.toggleAttribute('hidden', !!text || view.steering);
    keys.toggleAttribute('hidden', !!text || !view.steering);
    reset.toggleAttribute('hidden', !broken);
    if (!broken) return;
    const changed = scene.params.some((param) => player.world.get(param.name) !== param.default);
    setText(reset.children[0], translate(changed ? 'ui.defaults' : 'ui.reset'));
  });
  return row;
}
