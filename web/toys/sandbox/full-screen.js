/** The button that gives the sandbox the whole screen, where the browser allows that. */
import { make, setAttribute } from '../../demo/view/dom.js';
import { drawIcon } from '../../demo/view/icons.js';

const ICONS = {
  enter: 'M5 9.5V5h4.5M14.5 5H19v4.5M19 14.5V19h-4.5M9.5 19H5v-4.5',
  leave: 'M5 9.5h4.5V5M14.5 5v4.5H19M19 14.5h-4.5V19M9.5 19v-4.5H5',
};

/** @param {import('../../demo/view/view.js').View} view */
export function addFullScreen(view) {
  if (!document.fullscreenEnabled) return;
  const { element } = view.owner;
  const isFull = () => element.matches(':fullscreen');
  const button = make('button', {
    part: 'button full-screen',
    class: 'icon',
    onclick: () => (isFull() ? document.exitFullscreen() : element.requestFullscreen()),
  });
  function show() {
    const way = isFull() ? 'leave' : 'enter';
    button.replaceChildren(drawIcon(ICONS[way]));
    for (const name of ['title', 'aria-label'])
      setAttribute(button, name, view.translate(`sandbox.${way}`));
  }
  show();
  view.listen(element, 'fullscreenchange', show);
  view.root.querySelector('[part~=more]')?.before(button);
}
