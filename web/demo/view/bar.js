/** The bar at the foot of a figure, which controls time, and the drawer that it opens. */
import { importChunk } from '../../engine/chunks.js';
import { slideOnPurpose } from '../input/swipe.js';
import { SPAN } from '../play/timeline.js';
import { makeControls } from './controls.js';
import { box, make, setAttribute } from './dom.js';
import { icon, iconButton, textButton } from './icons.js';
import { WIDE } from './layout.js';
import { makeReadouts } from './readouts.js';

/** @import { View } from './view.js' */

/** The scrubber's places in a second. */
const NOTCHES = 60;

/** @param {View} view */
function makeScrubber(view) {
  const { player, translate } = view;
  const { timeline } = player;
  const input = make('input', {
    type: 'range',
    part: 'scrubber',
    min: -SPAN * NOTCHES,
    max: 0,
    value: 0,
    title: translate('ui.rewind'),
    'aria-label': translate('ui.rewind'),
  });
  slideOnPurpose(input, () => {
    const ago = -input.value / NOTCHES;
    const { length } = timeline;
    // The past is shorter than both the run and the bar only when memory has cut it short.
    const forgotten = length < Math.min(SPAN, player.world.time + timeline.ago) / 2;
    view.remark = forgotten && ago > length ? translate('ui.forgotten', length) : '';
    view.hand.letGo();
    view.owner.wait();
    player.seek(ago);
  });
  view.updates.push(() => {
    const { ago, length } = timeline;
    // Left alone between two long ticks, or the arrow keys could never get from one to the next.
    const asked = -input.value / NOTCHES;
    if (asked > length || !timeline.isAt(asked)) input.value = `${-ago * NOTCHES}`;
    // Restyling a slider costs as much as a picture, so while the past grows it shows whole seconds.
    const shown = view.playing ? Math.ceil(length) : length;
    input.style.setProperty('--from', `${1 - Math.min(shown / SPAN, 1)}`);
    input.style.setProperty('--filled', `${1 + +input.value / NOTCHES / SPAN}`);
    setAttribute(input, 'aria-valuetext', translate('ui.ago', ago));
  });
  return input;
}

/** @param {View} view */
function makeTransport(view) {
  const { player, translate } = view;
  const { element } = view.owner;
  const play = iconButton('play', '', () => {
    element.paused = !element.paused;
  });
  const slow = iconButton('slow', translate('ui.slow'), () => {
    player.slow = !player.slow;
    view.refresh();
  });
  view.updates.push(() => {
    const next = element.paused ? 'play' : 'pause';
    const label = translate(`ui.${next}`);
    if (play.title !== label) play.replaceChildren(icon(next));
    for (const name of ['title', 'aria-label']) setAttribute(play, name, label);
    setAttribute(slow, 'aria-pressed', player.slow);
  });
  return [
    play,
    iconButton('step', translate('ui.step'), () => element.step()),
    iconButton('reset', translate('ui.reset'), () => element.reset()),
    slow,
    makeScrubber(view),
  ];
}

/**
 * The button that opens the drawer. Closing it takes back whatever scrolling that needed.
 * @type {(view: View, drawer: HTMLElement) => HTMLElement}
 */
function makeOpener(view, drawer) {
  let [closedAt, openedAt] = [0, 0];
  /** @param {Element} element */
  const bring = (element) => element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const button = iconButton('more', view.translate('ui.more'), () => {
    const [opening, at] = [!!drawer.hidden, scrollY];
    drawer.hidden = !opening;
    view.root.classList.toggle('open', opening);
    setAttribute(button, 'aria-expanded', opening);
    if (opening) {
      // In a narrow figure it lies between the picture and the bar, and the picture matters more.
      for (const part of view.root.clientWidth < WIDE ? [button, view.stage.canvas] : [drawer]) {
        bring(part);
      }
      [closedAt, openedAt] = [at, scrollY];
    } else if (at === openedAt) {
      scrollTo({ top: closedAt, behavior: 'instant' });
    }
    view.refresh();
  });
  drawer.hidden = true;
  setAttribute(button, 'aria-expanded', false);
  return button;
}

/** @param {View} view */
export function makeBar(view) {
  const { translate, owner } = view;
  /** @type {((kind: 'link' | 'embed') => void) | undefined} */
  let share;
  /** @param {'link' | 'embed'} kind */
  async function copy(kind) {
    const { addSharing } = await owner.download(() => import('./jiggle-share.js'));
    if (view.signal.aborted) return;
    share ??= addSharing(view);
    share(kind);
  }
  const kinds = /** @type {const} */ (['link', 'embed']);

  // What a narrow bar has no room for moves to the drawer: the embed code first, the link last.
  const [inBar, inDrawer] = [true, false].map((wide) =>
    kinds.map((kind) => {
      const [label, onclick] = [translate(`ui.${kind}`), () => copy(kind)];
      const button = wide ? iconButton(kind, label, onclick) : textButton(label, onclick);
      // Safari opens the clipboard only straight after the click, so the code must be here by then.
      view.listen(button, 'pointerenter focus', () =>
        importChunk(() => import('./jiggle-share.js')).catch(() => {}),
      );
      button.classList.add(wide ? 'wide' : 'narrow', kind);
      return button;
    }),
  );
  const restore = textButton(translate('ui.defaults'), owner.restore);
  const picture = textButton(translate('ui.picture'), async () => {
    const { savePicture } = await owner.download(() => import('./snapshot.js'));
    if (!view.signal.aborted) savePicture(view);
  });
  const drawer = box(
    'drawer',
    makeControls(view, true),
    makeReadouts(view, true),
    make('div', { class: 'row' }, restore, picture, ...inDrawer),
  );
  const more = makeOpener(view, drawer);

  // In a still figure the settings are all that there is to reset.
  const transport = view.scene.still
    ? [iconButton('reset', translate('ui.reset'), owner.restore), make('span')]
    : makeTransport(view);
  return [box('bar', ...transport, ...inBar, more), drawer];
}
