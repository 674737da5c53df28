/** Copy link and Copy embed code. The text is shown as well, since a clipboard may be refused. */

import { makeEmbedCode, makeLink } from '../element/link-format.js';
import { strings as linkStrings, readLink, reveal } from '../element/open-link.js';
import { scriptAddress } from '../element/script-address.js';
import strings from '../strings/share.js';
import { translator } from '../strings/text.js';
import { box, make } from './dom.js';
import { textButton } from './icons.js';
import { reservation } from './reservation.js';
import css from './style/share.css';

export { parseLink } from '../element/link-format.js';

/** Opening a link needs this chunk anyway. */
export const opener = { reveal, readLink, strings: linkStrings };

/**
 * Adds the panel to a view, and returns the function that copies.
 * @param {import('./view.js').View} view
 */
export function addSharing(view) {
  const { scene, player, owner } = view;
  const translate = translator(view.lang, strings);
  const field = make('textarea', { readonly: '', spellcheck: false });
  const status = make('p', { role: 'status' });
  /** @type {Element | null} */
  let opener = null;
  const close = textButton(translate('ui.close'), () => {
    panel.hidden = true;
    if (opener instanceof HTMLElement) opener.focus();
  });
  const panel = box('share', field, status, close);
  view.style(css);
  view.root.append(panel);

  /** What the scene adds, and the settings at which it was asked. @type {import('../types.js').Sharing} */
  let added = {};
  let askedAt = '';
  function shared() {
    const { values } = player;
    const settings = JSON.stringify(values);
    if (settings !== askedAt) [added, askedAt] = [scene.sharing?.() ?? {}, settings];
    return { ...values, ...added.values };
  }

  function embedCode() {
    const values = shared();
    const changed = scene.params.filter((param) => values[param.name] !== param.default);
    const settings = Object.fromEntries(changed.map(({ name }) => [name, values[name]]));
    const chosen = ['controls', 'hint'].map((name) => [name, owner.element.getAttribute(name)]);
    const attributes = {
      ...(scene.src ? { src: scene.src } : { scene: scene.name }),
      ...settings,
      ...added.attributes,
      ...Object.fromEntries(chosen.filter(([, value]) => value)),
      style: reservation(scene),
    };
    const note = scene.own ? `<!-- ${translate('ui.ownScript', scene.name)} -->\n` : '';
    return note + makeEmbedCode(scriptAddress(), attributes, view.translate('title'));
  }

  const link = () => makeLink(location.href, scene.name, shared(), owner.nth());
  let write = link;

  // The text follows the settings, and is then no longer what was copied.
  view.updates.push(() => {
    if (panel.hidden || field.value === write()) return;
    field.value = write();
    status.textContent = translate('ui.changed');
  });

  /** @param {'link' | 'embed'} kind */
  async function copy(kind) {
    const isLink = kind === 'link';
    opener = owner.element.shadowRoot?.activeElement ?? null;
    write = isLink ? link : embedCode;
    askedAt = '';
    field.value = write();
    field.rows = isLink ? 2 : 4;
    field.setAttribute('aria-label', translate(`ui.${kind}Text`));
    status.textContent = '';
    panel.hidden = false;
    let outcome = 'ui.copied';
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      outcome = 'ui.copy';
      field.focus();
      field.select();
    }
    status.textContent = [
      translate(outcome),
      added.note,
      isLink ? '' : translate('ui.hosting'),
    ].join(' ');
    panel.scrollIntoView({ block: 'nearest' });
  }
  return copy;
}
