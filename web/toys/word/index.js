/** The way in to `scene="word"`. Only a page that shows one loads it. */

import { languageOf } from '../../demo/element/host-page.js';
import { translator } from '../../demo/strings/text.js';
import { box, make, setAttribute, until } from '../../demo/view/dom.js';
import { textButton } from '../../demo/view/icons.js';
import { WIDE } from '../../demo/view/layout.js';
import { addNotice } from '../../demo/view/notice.js';
import { fontOf, Typeface } from './glyphs.js';
import { DEFAULT_TEXT, layout, wordScene } from './scene.js';
import strings from './strings.js';
import css from './word.css';

/** @import { View } from '../../demo/view/view.js' */

/** Milliseconds after the last key until the letters are made, and until an empty field is remarked on. */
const [TYPING_PAUSE, EMPTY_PAUSE] = [120, 1500];
/** The word is set again when the picture's shape has changed by this part. */
const RESHAPE = 0.02;

/** A web font's letters may have to be fetched. A font that fails leaves its fallback. @type {(family: string, text: string) => Promise<unknown>} */
const loadFont = (family, text) => document.fonts.load(fontOf(family), text).catch(() => {});

/** @param {Element} element */
const familyOf = (element) =>
  getComputedStyle(element).getPropertyValue('--jiggle-font').trim() || 'system-ui, sans-serif';

/** The field for the reader's own word, and the button that throws it about. @type {(view: View, typeface: () => Typeface) => void} */
function addField(view, typeface) {
  const { player, translate, owner } = view;
  const notify = addNotice(view);
  let timer = 0;
  /** @param {boolean} again Whether a word that is already there starts again. */
  async function spell(again) {
    const text = field.value.trim();
    await loadFont(typeface().family, text);
    if (view.signal.aborted || text !== field.value.trim()) return;
    const problem = typeface().problemWith(text);
    notify(problem);
    setAttribute(field, 'aria-invalid', !!problem && !!text);
    if (problem || (!again && text === player.world.get('text'))) return;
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
    // Pinyin on its way to a character is not yet the reader's word.
    if (event.isComposing) return;
    timer = window.setTimeout(() => spell(false), field.value.trim() ? TYPING_PAUSE : EMPTY_PAUSE);
  });
  view.listen(field, 'keydown', (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== 'Enter' || event.isComposing) return;
    clearTimeout(timer);
    spell(true);
  });

  // The field is empty, and so shows its invitation, until the word is not the page's own.
  let shown = owner.element.getAttribute('text') ?? DEFAULT_TEXT;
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
  let { aspect } = layout(element.clientWidth >= WIDE);

  /** @param {View} view */
  function mount(view) {
    const { player, stage, signal } = view;
    view.style(css);
    addField(view, () => typeface);

    const observer = new ResizeObserver(([{ contentRect }]) => {
      const shown = contentRect.width / contentRect.height;
      if (!(shown > 0 && shown < Infinity) || Math.abs(shown / aspect - 1) < RESHAPE) return;
      aspect = shown;
      player.reset();
    });
    until(signal, observer).observe(stage.canvas);
    // A link's or a script's text may need a part of the font that has only now come.
    view.listen(document.fonts, 'loadingdone', () => {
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
    aspect: () => aspect,
    mount,
  });
  /** @param {string} text */
  function refusal(text) {
    const problem = typeface.problemWith(text);
    return problem && translator(languageOf(element), strings)(...problem);
  }
  return { ...loaded, params: loaded.params.map((param) => Object.assign(param, { refusal })) };
}
