/** Joins an editable listing to its figure: each edit is saved, checked and run. */
import { setText } from '../../demo/view/dom.js';
import { importChunk, once } from '../../engine/chunks.js';
import { Fault } from '../experiments/fault.js';
import { EXPERIMENTS, translatorOf } from '../experiments/index.js';
import { Bench } from './bench.js';
import { Runner } from './runner.js';
import { Versions } from './saved.js';
import { addShelf } from './shelf.js';

/** A pause in typing this long runs the code. */
const TYPING_MS = 200;
const MOST_CHARACTERS = 20_000;

/** @type {Map<unknown, Promise<any>>} */
const downloads = new Map();

// This module is bundled into assets/scripts/.
/** @returns {Promise<string>} */
const loadHarness = () =>
  once(downloads, 'harness', async () => {
    const response = await fetch(new URL('../worker.js', import.meta.url));
    if (!response.ok) throw new Error(`worker.js: HTTP ${response.status}`);
    return response.text();
  });
/** The page's figures use the same module, so its wasm is not fetched again. */
const loadEngine = () =>
  once(downloads, 'engine', async () => {
    const { href } = new URL('../../lib/jiggle.js', import.meta.url);
    return (await importChunk(() => import(href))).load();
  });
const loadEditor = () => importChunk(() => import('./editor.js'));

/**
 * Returns `edit`, which opens the editor with its caret at an offset, and `press`, for the button.
 * @param {HTMLElement} listing
 * @param {HTMLElement} figure
 */
export function startExperiment(listing, figure) {
  const name = `${listing.dataset.editable}`;
  const experiment = EXPERIMENTS[name];
  const translate = translatorOf(name, document.documentElement.lang);
  const [holder, status, button] = ['.source', '[role=status]', 'button'].map(
    (selector) => /** @type {HTMLElement} */ (listing.querySelector(selector)),
  );
  const original = `${holder.textContent}`;
  const named = [...holder.querySelectorAll('[data-quantity]')];
  const quantities = new Map(named.map((e) => [e.textContent, e.getAttribute('data-quantity')]));
  const bench = new Bench(figure, experiment, translate);
  const versions = new Versions(name, original);
  const updateShelf = addShelf(listing, { versions, original, translate, onPick, onForget });

  /** What is wrong with the code, if anything. */
  let problem = '';
  /** The edit that the button has just taken away. @type {string | undefined} */
  let discarded;
  /** @type {ReturnType<typeof import('./editor.js').openEditor> | undefined} */
  let editor;
  /** @type {Runner | undefined} */
  let runner;
  let attempts = 0;
  let typing = 0;

  function showStatus() {
    const warning = versions.unsaved ? 'unsaved' : versions.unreadable && 'unreadable';
    setText(status, [problem, warning && translate(warning)].filter(Boolean).join('\n'));
  }

  /** @param {unknown} error */
  function report(error) {
    const fault = error instanceof Fault ? error : new Fault('bad.chunk', `${error}`);
    const message = translate(fault.key, fault.detail);
    problem = fault.line ? translate('atLine', `${fault.line}`, message) : message;
    showStatus();
    editor?.blame(fault.line);
    bench.hold();
  }

  async function run() {
    const attempt = ++attempts;
    const { code } = versions;
    /** @type {Runner | undefined} */
    let next;
    try {
      if (code.length > MOST_CHARACTERS) throw new Fault('tooLong', `${MOST_CHARACTERS}`);
      if (code !== original) (await loadEditor()).checkSyntax(code);
      const harness = await loadHarness();
      if (attempt !== attempts) return;
      next = new Runner(harness, code, experiment.needs);
      const started = await experiment.start(next.ask, bench.setting, loadEngine);
      if (attempt !== attempts) return started.free?.();
      bench.show(started);
      [runner, next] = [next, runner];
      problem = '';
      showStatus();
      editor?.blame(undefined);
    } catch (error) {
      if (attempt === attempts) report(error);
    } finally {
      next?.stop();
    }
  }

  /** What the button brings back. A damaged record has no time, and is left to the menu. */
  const lastEdit = () => discarded ?? versions.list().findLast(({ time }) => time)?.code;

  function showVersions() {
    const key =
      versions.code !== original ? 'restore' : lastEdit() === undefined ? 'edit' : 'unrestore';
    setText(button, translate(key));
    updateShelf();
    showStatus();
  }

  function changed() {
    showVersions();
    clearTimeout(typing);
    typing = window.setTimeout(run, TYPING_MS);
  }

  /** @param {string} code */
  function onEdit(code) {
    if (code === versions.code) return;
    discarded = undefined;
    versions.write(code);
    changed();
  }

  /** @param {string} code */
  async function onPick(code) {
    if (!editor) await edit();
    if (!editor) return;
    if (versions.code !== original) discarded = versions.code;
    versions.show(code);
    editor.setCode(code);
    changed();
  }

  function onForget() {
    discarded = undefined;
    versions.forget();
    editor?.setCode(original);
    changed();
    button.focus();
  }

  /** @param {number} [offset] */
  async function edit(offset) {
    try {
      const { openEditor } = await loadEditor();
      if (!editor) {
        const [still, { scrollTop }] = [holder.firstElementChild, holder];
        const label = translate('editor');
        editor = openEditor(holder, { code: versions.code, label, quantities, onEdit });
        still?.remove();
        holder.removeAttribute('tabindex');
        holder.scrollTop = scrollTop;
      }
      if (offset !== undefined) editor.focusAt(offset);
    } catch (error) {
      status.textContent = translate('bad.chunk', `${error}`);
    }
  }

  function press() {
    const code = versions.code === original ? lastEdit() : original;
    if (code === undefined) return edit(0);
    button.focus({ preventScroll: true }); // Safari would not, and Undo's keys must reach the listing
    return onPick(code);
  }

  // A slider asks many times a second, so only its last wish waits for the run that is starting.
  let restarting = Promise.resolve();
  let queued = false;
  bench.onRestart = () => {
    if (queued) return;
    queued = true;
    restarting = restarting.then(() => {
      queued = false;
      return run();
    });
  };
  bench.onFault = report;
  listing.addEventListener('keydown', (event) => editor?.undoBy(event));
  showVersions();
  (versions.list().length > 0 ? edit() : Promise.resolve()).then(run);
  return { edit, press };
}
