/** The sandbox's tools, its materials and its menu of worlds. */
import { box, make, setAttribute, setText } from '../../demo/view/dom.js';
import { drawIcon } from '../../demo/view/icons.js';
import { isDriven } from './assemblies.js';
import { LIMITS } from './drawing.js';
import { isAxle } from './hinges.js';
import { PALETTES } from './materials.js';
import { makeMenu } from './menu.js';
import { TOOLS } from './tools.js';

/** @import { View } from '../../demo/view/view.js' */
/** @import { Session } from './session.js' */

/** Outlines on a grid of 24. @type {Record<string, string>} */
const ICONS = {
  drag: 'M8 13V6.5a1.5 1.5 0 0 1 3 0V11V4.5a1.5 1.5 0 0 1 3 0V11V6a1.5 1.5 0 0 1 3 0v6V9a1.5 1.5 0 0 1 3 0v5.5a6.5 6.5 0 0 1-12 3.5l-3.5-5a1.5 1.5 0 0 1 2.4-1.8L8 13',
  draw: 'M4 20l1.2-4.8L16 4.4a2.5 2.5 0 0 1 3.6 3.6L8.8 18.8zM14 6.4l3.6 3.6M13 20.5c2-2.2 3 1.2 7-1',
  rope: 'M5 6.5C5 13 7 15 11 12s8-2 8 8M5 3a1.7 1.7 0 1 0 .01 0',
  wall: 'M3 6h18v12H3zM3 12h18M9 6v6M15 6v6M12 12v6',
  ball: 'M12 4a8 8 0 1 0 .01 0M12 4c-4 5-4 11 0 16M4.2 13.5c5-3.5 10.5-3.5 15.6 0',
  pin: 'M8.5 4h7M10 4v5l-3 4.5h10L14 9V4M12 13.5V21',
  tie: 'M6 15a3 3 0 1 0 .01 0M18 3a3 3 0 1 0 .01 0M8.2 15.8l7.6-7.6',
  hinge: 'M7.5 13a3.5 3.5 0 1 0 .01 0M7.5 16.5h.01M7.5 20H21v-5H11M4.8 14.2l8.7-10.7 3.8 3.1-6.5 8',
  motor: 'M12 8.5a3.5 3.5 0 1 0 .01 0M12 12h.01M20 13a8 8 0 1 1-1.6-5.8M19 3.2v4.5h-4.5',
  worlds: 'M3.5 5h17v14h-17zM3.5 16l5-5 4.5 4.5 2.5-2.5 5 4.5M15.5 9h.01',
  cut: 'M6.5 15a2.7 2.7 0 1 0 .01 0M17.5 15a2.7 2.7 0 1 0 .01 0M8.2 15.5L17 3.5M15.8 15.5L7 3.5',
  erase: 'M8.5 19.5L4 15 14.5 4.5l6 6-9 9zM9 10l6 6M11.5 19.5H20',
  undo: 'M9 5L4.5 9.5 9 14M4.5 9.5h10a4.7 4.7 0 0 1 0 9.5H10',
  redo: 'M15 5l4.5 4.5L15 14M19.5 9.5h-10a4.7 4.7 0 0 0 0 9.5H14',
  clear: 'M4.5 7h15M9.5 7V4.5h5V7M6.5 7l1 13h9l1-13M10.5 11v5.5M13.5 11v5.5',
};

const INKS = /** @type {(keyof typeof PALETTES)[]} */ (Object.keys(PALETTES));

/** @type {(view: View, name: string) => HTMLElement} */
const tile = ({ translate }, name) =>
  make('div', { class: 'tile' }, drawIcon(ICONS[name]), translate(`sandbox.${name}`));

/**
 * @template {string} Name
 * @param {View} view
 * @param {string} group
 * @param {readonly Name[]} names
 * @param {{ face: (name: Name) => HTMLElement, get: () => string, set: (name: Name) => void }} how
 */
function radios(view, group, names, { face, get, set }) {
  const labels = names.map((name) => {
    const choose = () => {
      set(name);
      view.refresh();
    };
    const input = make('input', { type: 'radio', name: group, onclick: choose });
    view.updates.push(() => {
      input.checked = get() === name;
    });
    return make('label', {}, input, face(name));
  });
  const label = view.translate(`sandbox.${group}`);
  return make('div', { class: group, role: 'radiogroup', 'aria-label': label }, ...labels);
}

/** With stone in hand, it tells the next step towards a car. @param {Session} session */
function hintFor({ tool, material, board, desk }) {
  if (tool === 'motor' && board.hinges.some(isDriven)) return 'running';
  const { taps, plughole, count } = board.water;
  const isPlumbing = tool === 'drag' || (tool === 'draw' && material === 'water');
  if (isPlumbing && plughole) return 'plughole';
  if (isPlumbing && taps.length) return count < LIMITS.drops ? 'tap' : 'brimming';
  if (tool !== 'draw') return tool;
  if (material === 'clay' || material === 'water') return material;
  if (material !== 'stone') return 'jelly';
  const wheels = board.hinges.filter((hinge) => hinge.other && isAxle(hinge));
  if (wheels.length && !wheels.some(isDriven)) return wheels.length > 1 ? 'wheels' : 'wheel';
  if (board.waiting.items.length) return 'waiting';
  return board.items.length && !desk.past.length ? 'crowded' : 'stone';
}

/** @type {(view: View, session: Session) => void} */
export function addToolbar(view, session) {
  const { translate, root } = view;
  const tools = radios(view, 'tool', Object.keys(TOOLS), {
    face: (name) => tile(view, name),
    get: () => session.tool,
    set: (name) => session.pick(name),
  });
  const materials = radios(view, 'material', INKS, {
    face(name) {
      const chip = make('div', { class: `chip ${name}` }, translate(`sandbox.${name}`));
      /** @type {View['theme'] | undefined} */
      let theme;
      view.updates.push(() => {
        if (theme !== view.theme)
          chip.style.setProperty('--tone', view.theme.body(PALETTES[name][0]));
        theme = view.theme;
      });
      return chip;
    },
    get: () => session.material,
    set(name) {
      session.material = name;
      session.pick('draw');
    },
  });
  /** @type {[name: string, run: () => void, can: () => unknown][]} */
  const commands = [
    ['undo', () => session.undo(), () => session.desk.past.length],
    ['redo', () => session.redo(), () => session.desk.future.length],
    ['clear', () => session.open(session.starter('empty')), () => !session.board.isEmpty],
  ];
  const buttons = commands.map(([name, onclick, can]) => {
    const button = make('button', { part: 'button', onclick }, tile(view, name));
    // A button that is really disabled would drop the keyboard's focus.
    view.updates.push(() => setAttribute(button, 'aria-disabled', !can()));
    return button;
  });

  const hint = /** @type {HTMLElement} */ (root.querySelector('#hint'));
  const pageHint = view.owner.element.getAttribute('hint');
  const first = session.tool;
  view.updates.push(() => {
    const { tool } = session;
    setText(hint, (tool === first && pageHint) || translate(`sandbox.${hintFor(session)}.hint`));
    setAttribute(view.stage.canvas, 'data-tool', tool);
  });
  hint.parentElement?.after(
    box(
      'tools',
      tools,
      ...buttons,
      materials,
      make('div', { class: 'worlds' }, makeMenu(view, session), tile(view, 'worlds')),
    ),
  );
}
