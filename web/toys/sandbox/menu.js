/** The menu of worlds to start from, and of the reader's own drawings. */
import { make } from '../../demo/view/dom.js';
import { decode } from './drawing.js';
import { isClay } from './materials.js';
import { STARTER_NAMES } from './starters.js';

/** @import { Session } from './session.js' */

/** What the list says of a drawing. The browser keeps counts in this order, so it may only grow at its end. */
const COUNTED = ['jelly', 'rope', 'wall', 'ball', 'stone', 'clay', 'tap', 'water'];

/** How many things of each kind a reader would see in a drawing. All its water counts as one. @param {string} text */
export function countsOf(text) {
  try {
    const { things, taps = [], water } = decode(text);
    const kinds = [
      ...things
        .filter((thing) => thing.kind !== 'ball' || thing.radius)
        .map((thing) => (isClay(thing) ? 'clay' : thing.kind)),
      ...taps.map(() => 'tap'),
      ...(water ? ['water'] : []),
    ];
    return COUNTED.map((counted) => kinds.filter((kind) => kind === counted).length);
  } catch {
    return []; // opening it will say why
  }
}

/** @type {(view: import('../../demo/view/view.js').View, session: Session) => HTMLElement} */
export function makeMenu(view, session) {
  const { translate } = view;
  const date = new Intl.DateTimeFormat(view.root.lang, {
    dateStyle: 'medium',
    timeStyle: 'medium',
  });
  /** The drawing of each option. @type {WeakMap<Element, () => string>} */
  const texts = new WeakMap();
  /** @type {(label: string, text: () => string) => HTMLElement} */
  function option(label, text) {
    const element = make('option', {}, label);
    texts.set(element, text);
    return element;
  }
  /** @type {(entry: Session['shelved'][number], number: number) => HTMLElement} */
  function optionFor({ text, time, counts }, number) {
    const things = COUNTED.flatMap((kind, k) =>
      counts[k] > 0
        ? translate(`sandbox.${kind}.${counts[k] > 1 ? 'many' : 'one'}`, counts[k])
        : [],
    );
    const what = things.join(translate('sandbox.and')) || '?';
    return option(translate('sandbox.yours', number, what, date.format(time)), () => text);
  }

  const home = option(translate('sandbox.home'), () => session.home);
  const yours = make('optgroup', { label: translate('sandbox.shelf') });
  const menu = make(
    'select',
    {
      'aria-label': translate('sandbox.start'),
      onchange() {
        const text = texts.get(menu.selectedOptions[0]);
        if (text) session.open(text());
      },
      onblur() {
        menu.selectedIndex = 0;
      },
    },
    make('option', {}, translate('sandbox.start')),
    ...STARTER_NAMES.map((name) =>
      option(translate(`sandbox.${name}`), () => session.starter(name)),
    ),
  );
  /** @type {Session['shelved'] | undefined} */
  let seen;
  let listed = '';
  view.updates.push(() => {
    const { shelved } = session;
    if (shelved === seen) return;
    seen = shelved;
    if (!session.home) home.remove();
    else if (!home.parentNode) menu.options[0].after(home);
    const { present } = session.desk;
    const others = shelved.filter(({ text }) => !present.own || text !== present.text);
    // Options that are made again lose the keyboard's place among them.
    const list = `${others.map(({ text }) => text)}`;
    if (list === listed) return;
    listed = list;
    yours.replaceChildren(
      ...others.map((entry) => optionFor(entry, shelved.length - shelved.indexOf(entry))),
    );
    if (others.length) menu.append(yours);
    else yours.remove();
  });
  return menu;
}
