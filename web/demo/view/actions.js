/** Buttons for a scene's presets and actions. */
import { box, setAttribute } from './dom.js';
import { textButton } from './icons.js';

/** @import { View } from './view.js' */

/** @param {View} view */
export function makeButtons(view) {
  const { scene, player, hand, translate } = view;

  /** @type {(name: string, onclick: () => void, isPressed: () => boolean) => HTMLElement} */
  function toggle(name, onclick, isPressed) {
    const button = textButton(translate(name), () => {
      onclick();
      view.refresh();
    });
    button.name = name;
    view.updates.push(() => setAttribute(button, 'aria-pressed', isPressed()));
    return button;
  }

  const presets = scene.presets.map(({ name, values }) =>
    toggle(
      name,
      () => {
        const rebuilds = scene.params.some((param) => param.rebuilds && param.name in values);
        view.choose(() =>
          rebuilds ? player.reset({ ...player.values, ...values }) : player.set(values),
        );
        view.owner.wake();
      },
      () => Object.entries(values).every(([key, value]) => player.world.get(key) === value),
    ),
  );

  const actions = scene.actions
    .filter(({ trigger }) => trigger !== 'hold')
    .map(({ name, trigger }) => {
      const pickUp = () => {
        hand.lift();
        hand.tool = hand.tool === name ? null : name;
      };
      const button =
        trigger === 'stroke'
          ? toggle(name, pickUp, () => hand.tool === name)
          : textButton(translate(name), () => hand.tap(name));
      return Object.assign(button, { name, className: 'action' });
    });
  return box('buttons', ...presets, ...actions);
}

/** Buttons that are held down, as the keys of a game are. @param {View} view */
export function makePad(view) {
  const { scene, hand, listen } = view;
  const buttons = scene.actions
    .filter(({ trigger }) => trigger === 'hold')
    .map(({ name }) => {
      const button = textButton(view.translate(name));
      listen(
        button,
        'pointerdown pointerup pointercancel pointerleave',
        (/** @type {PointerEvent} */ event) => {
          const down = event.type === 'pointerdown';
          if (down && event.button) return;
          // The keys should work next, and a thumb should be able to slide to the next button.
          if (down) view.stage.canvas.focus({ preventScroll: true });
          const touched = /** @type {Element} */ (event.target);
          if (down && event.isTrusted) touched.releasePointerCapture(event.pointerId);
          hand.hold(name, event.pointerId, down);
        },
      );
      listen(button, 'pointerenter', (/** @type {PointerEvent} */ event) => {
        if (event.pointerType === 'touch') hand.hold(name, event.pointerId, true);
      });
      listen(button, 'keydown keyup blur', (/** @type {KeyboardEvent} */ { type, key }) => {
        if (type === 'blur' || key === ' ' || key === 'Enter')
          hand.hold(name, button, type === 'keydown');
      });
      listen(button, 'mousedown contextmenu', (event) => event.preventDefault());
      view.updates.push(() => button.classList.toggle('down', hand.held.has(name)));
      return button;
    });
  return box('pad', ...buttons);
}
