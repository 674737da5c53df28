/** The ways in which a reader hands a picture over: choosing, dropping and pasting. */
import { box, make } from '../../demo/view/dom.js';
import { textButton } from '../../demo/view/icons.js';

/** @import { View } from '../../demo/view/view.js' */

/** Drawing programs copy a picture as the text of an SVG. @type {(data: DataTransfer | null) => File[]} */
function filesIn(data) {
  const text = data?.getData('text/plain') ?? '';
  const drawn = /^\s*<(svg|\?xml)/.test(text) ? [new File([text], 'SVG')] : [];
  return data?.files.length ? [...data.files] : drawn;
}

/** @type {(view: View, take: (files: File[]) => void) => void} */
function acceptDrops({ root, stage, listen, translate }, take) {
  const target = box('drop', translate('picture.drop'));
  stage.canvas.after(target);
  listen(root, 'dragenter dragover dragleave drop', (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    const { type, dataTransfer } = event;
    target.classList.toggle('shown', type === 'dragenter' || type === 'dragover');
    if (dataTransfer) dataTransfer.dropEffect = 'copy';
    if (type !== 'drop') return;
    event.stopPropagation(); // or a page that uploads whatever is dropped on it would get it
    take(filesIn(dataTransfer));
  });
}

/** A paste is the figure's if it has the focus, or is in view while nothing that takes text has. @type {(view: View, take: (files: File[]) => void) => void} */
function acceptPastes({ owner, signal }, take) {
  /** @param {ClipboardEvent} event */
  function paste(event) {
    const files = filesIn(event.clipboardData);
    const [target] = event.composedPath();
    const isTyping = target instanceof Element && target.matches(':read-write');
    const focused = document.querySelector('jiggle-demo[scene=picture i]:focus-within');
    const isSpare = files.length && !isTyping && !focused && owner.onScreen();
    if (event.defaultPrevented || !(isSpare || owner.element.matches(':focus-within'))) return;
    event.preventDefault();
    event.stopPropagation();
    take(files);
  }
  window.addEventListener('paste', paste, { capture: true, signal });
}

/** Returns the button for choosing. @type {(view: View, take: (files: File[]) => void) => HTMLElement[]} */
export function addIntake(view, take) {
  acceptDrops(view, take);
  acceptPastes(view, take);
  const input = make('input', { type: 'file', accept: 'image/*', hidden: '' });
  view.listen(input, 'change', () => {
    if (input.files?.length) take([...input.files]);
    input.value = ''; // so that the same file can be chosen again
  });
  const button = textButton(view.translate('picture.choose'), () => input.click());
  button.className = 'action';
  return [button, input];
}
