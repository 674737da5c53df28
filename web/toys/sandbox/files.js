/** Saving a drawing as a file and opening one, and exporting the world as it stands. */

import { make } from '../../demo/view/dom.js';
import { textButton } from '../../demo/view/icons.js';
import { LIMITS } from './drawing.js';

/** @type {(name: string, type: string, text: string) => void} */
function download(name, type, text) {
  make('a', { href: `data:${type},${encodeURIComponent(text)}`, download: name }).click();
}

/** Notepad's "Unicode" is UTF-16, which a FileReader knows by its byte-order mark. @type {(file: Blob) => Promise<string>} */
const textOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });

/** @type {(view: import('../../demo/view/view.js').View, session: import('./session.js').Session) => void} */
export function addFileButtons(view, session) {
  const { translate, root } = view;
  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    try {
      // Enough of it to tell that it is too long, in any encoding.
      const text = await textOf(file.slice(0, 4 * LIMITS.characters));
      if (!view.signal.aborted) session.openFile(text);
    } catch (error) {
      session.notify(['sandbox.unreadable', `${error}`]);
    }
  }
  const picker = make('input', {
    type: 'file',
    hidden: '',
    accept: '.txt,text/plain',
    async onchange() {
      await open(picker.files?.[0]);
      picker.value = '';
    },
  });
  view.listen(view.stage.canvas, 'dragover drop', (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    if (event.type === 'drop') open(event.dataTransfer?.files[0]);
  });

  const save = () => download('drawing.txt', 'text/plain', `${session.capture()}\n`);
  function exportWorld() {
    const [left, bottom, right, top] = view.draw().view;
    const text = view.player.world.save({ view: [left, bottom, right, top] });
    download('world.json', 'application/json', text);
  }
  const discard = textButton(translate('sandbox.delete'), () => session.discard());
  view.updates.push(() => {
    discard.toggleAttribute(
      'hidden',
      !session.shelved.some(({ text }) => text === session.desk.present.text),
    );
  });
  root
    .querySelector('[part=drawer]')
    ?.append(make('p', { class: 'lasting' }, translate('sandbox.lasting')));
  // A drawing has no settings to restore, so these take that button's place.
  root.querySelector('[part=drawer] .row > button')?.replaceWith(
    textButton(translate('sandbox.save'), save),
    textButton(translate('sandbox.open'), () => picker.click()),
    textButton(translate('sandbox.export'), exportWorld),
    discard,
    picker,
  );
}
