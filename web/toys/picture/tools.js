/** The choice between throwing and cutting. */
import { setAttribute, setText } from '../../demo/view/dom.js';
import { textButton } from '../../demo/view/icons.js';

/** Each one's stroke action. */
const TOOLS = { throw: null, cut: 'slice' };

/** Returns their buttons. @param {import('../../demo/view/view.js').View} view */
export function addTools(view) {
  const { hand, translate, root } = view;
  let isCutting = false;
  // These run after the element's own listeners, so the hand has already gone down or come up.
  view.listen(
    root,
    'pointerdown pointerup pointercancel keydown focusout',
    (/** @type {KeyboardEvent} */ event) => {
      const wasCutting = isCutting;
      isCutting = !!(hand.tool && hand.place);
      if (isCutting === wasCutting) return;
      const isDone = wasCutting && (event.type === 'pointerup' || /^(Enter| )$/.test(event.key));
      hand.tap(isDone ? 'finish' : 'sheathe');
    },
  );

  const [hint, keys] = ['#hint', '#keys'].map(
    (id) => /** @type {Element} */ (root.querySelector(id)),
  );
  view.updates.push(() => {
    setText(hint, translate(hand.tool ? 'picture.cut.hint' : 'hint'));
    setText(keys, translate(hand.tool ? 'picture.cut.keys' : 'ui.keys'));
  });

  return Object.entries(TOOLS).map(([name, tool]) => {
    const button = textButton(translate(`picture.${name}`), () => {
      hand.letGo();
      hand.tool = tool;
      view.refresh();
    });
    view.updates.push(() => setAttribute(button, 'aria-pressed', hand.tool === tool));
    return button;
  });
}
