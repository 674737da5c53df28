/** The code editor and the syntax check, which are fetched when a listing is first edited. */
import { parse } from 'acorn';
import { createEditor } from 'prism-code-editor';
import { defaultKeymap, editHistory, editorCommands } from 'prism-code-editor/commands';
import 'prism-code-editor/languages/clike';
import { languages } from 'prism-code-editor/prism';
import 'prism-code-editor/prism/languages/javascript';
import { Fault } from '../experiments/fault.js';

// Every name is a token, so that those of quantities can be coloured.
languages.javascript.name = /[A-Za-z_$][\w$]*/;

/** Tab is left to move the focus. */
const KEYS = Object.fromEntries(Object.entries(defaultKeymap).filter(([key]) => !/tab/i.test(key)));

/** Throws a Fault with the line, in the same words in every browser. @param {string} code */
export function checkSyntax(code) {
  try {
    parse(code, { ecmaVersion: 'latest', sourceType: 'module' });
  } catch (error) {
    const { message, loc } = /** @type {Error & { loc?: { line: number } }} */ (error);
    throw new Fault('thrown', message.replace(/ \(\d+:\d+\)$/, ''), loc?.line);
  }
}

/**
 * @param {HTMLElement} holder
 * @param {object} options
 * @param {string} options.code
 * @param {string} options.label
 * @param {Map<string | null, string | null>} options.quantities of names
 * @param {(code: string) => void} options.onEdit
 */
export function openEditor(holder, { code, label, quantities, onEdit }) {
  const options = { language: 'javascript', value: code, lineNumbers: true, wordWrap: true };
  const editor = createEditor(holder, options, editorCommands(KEYS, []), editHistory());
  const { textarea } = editor;
  textarea.setAttribute('aria-label', label);

  function colourNames() {
    for (const token of holder.querySelectorAll('.token:not([data-quantity], .comment)')) {
      const quantity = quantities.get(token.textContent);
      if (quantity) token.setAttribute('data-quantity', quantity);
    }
  }
  colourNames();
  editor.on('update', (value) => {
    colourNames();
    onEdit(value);
  });

  return {
    /** @param {string} value */
    setCode: (value) => editor.setOptions({ value }),
    /** @param {number} offset in characters */
    focusAt(offset) {
      textarea.setSelectionRange(offset, offset);
      textarea.focus({ preventScroll: true });
    },
    /** @param {number | undefined} line from 1 */
    blame(line) {
      [...editor.lines].forEach((element, i) => {
        element.classList.toggle('at-fault', i === line);
      });
      textarea.setAttribute('aria-invalid', `${line !== undefined}`);
    },
  };
}
