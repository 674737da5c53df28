/** The way in to `scene="word"`. Only a page that shows one loads it. */

import { languageOf } from '../../demo/element/host-page.js';
import { translator } from '../../demo/strings/text.js';
import { box, make, setAttribute } from '../../demo/view/dom.js';
import { textButton } from '../../demo/view/icons.js';
import { addNotice } from '../../demo/view/notice.js';
import { Room } from '../room.js';
import toolsCss from '../tools.css';
import { familyOf, loadFont, watchFont } from './font.js';
import { Typeface } from './glyphs.js';
import { DEFAULT_TEXT, wordScene } from './scene.js';
import strings from './strings.js';
import css from './word.css';

/** @import { View } from '../../demo/view/view.js' */

/**
 * Milliseconds after the last key until the letters are made, or an empty field is remarked on.
 * Pinyin on its way to a character is not yet the reader's word. But Gboard composes every word,
 * and Korean its last syllable, so what stays in the field is taken in the end.
 */
const PAUSE = { typing: 120, composing: 1200, empty: 1500 };

/** The field for the reader's own word, and the button that throws it about. @type {(view: View, typeface: () => Typeface) => void} */
function addField(view, typeface) {
  const { player, translate, owner } = view;
  const notify = addNotice(view);
  let timer = 0;
  // The field is empty, and so shows its invitation, until the word is not the page's own.
  let shown = owner.element.getAttribute('text') ?? DEFAULT_TEXT;
  /** @param {boolean} again Whether a word that is already there starts again. */
  async function spell(again) {
    const text = field.value.trim();
    await loadFont(typeface().family, text);
    if (view.signal.aborted || text !== field.value.trim()) return;
    const problem = typeface().problemWith(text);
    notify(problem);
    setAttribute(field, 'aria-invalid', !!problem && !!text);
    if (problem || (!again && text === player.world.get('text'))) return;
    shown = text; // the reader may have typed on by the time that the field is updated
    view.hand.letGo();
    view.choose(() => player.reset({ text }));
    owner.wake();
  }
  const field = make('input', {
    part: 'field',
    type: 'text',
    placeholder: translate('word.field'),
    'aria-label': translate('word.field'),
    autocomplete: 'off',
    spellcheck: false,
    enterkeyhint: 'done',
    dir: 'auto',
  });
  view.listen(field, 'input compositionend', (/** @type {InputEvent} */ event) => {
    clearTimeout(timer);
    const pause = event.isComposing ? PAUSE.composing : PAUSE.typing;
    timer = window.setTimeout(() => spell(false), field.value.trim() ? pause : PAUSE.empty);
  });
  view.listen(field, 'keydown', (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== 'Enter' || event.isComposing) return;
    clearTimeout(timer);
    spell(true);
  });

  view.updates.push(() => {
    const text = player.world.get('text');
    if (text !== shown && text !== field.value.trim()) field.value = text;
    shown = text;
  });

  const toss = textButton(translate('word.toss'), () => view.hand.tap('toss'));
  const gather = textButton(translate('word.gather'), () => {
    owner.element.reset();
    owner.wake();
  });
  view.root.querySelector('[part=hint]')?.after(box('tools', field, toss, gather));
}

/**
 * @param {import('../../engine/bare-engine.js').BareEngine} engine
 * @param {Element} element
 * @returns {Promise<import('../../demo/element/loading.js').Loaded>}
 */
export async function prepare(engine, element) {
  let typeface = new Typeface(familyOf(element));
  await loadFont(typeface.family, element.getAttribute('text') ?? DEFAULT_TEXT);
  const room = new Room(element.clientWidth);

  /** @param {View} view */
  function mount(view) {
    const { player, stage } = view;
    view.style(toolsCss + css);
    addField(view, () => typeface);
    room.follow(view);
    watchFont(view, () => {
      const text = player.world.get('text');
      const before = typeface.fingerprint(text);
      typeface = new Typeface(familyOf(element));
      if (typeface.fingerprint(text) !== before) player.reset();
    });
    view.listen(stage.canvas, 'pointermove', (/** @type {PointerEvent} */ event) => {
      const point = stage.locate(event)?.point;
      if (!point || event.buttons || !view.playing || player.timeline.rewound) return;
      player.world.act('tickle', ...point);
    });
  }

  const loaded = wordScene(engine, {
    glyphOf: (part) => typeface.glyphOf(part),
    room,
    mount,
  });
  /** @param {string} text */
  function refusal(text) {
    const problem = typeface.problemWith(text);
    return problem && translator(languageOf(element), strings)(...problem);
  }
  return { ...loaded, params: loaded.params.map((param) => Object.assign(param, { refusal })) };
}
