/** Joins an editable listing to its figure: each edit is saved, checked and run. */
import { importChunk, once } from '../../engine/chunks.js';
import { Fault } from '../experiments/fault.js';
import { EXPERIMENTS, translatorOf } from '../experiments/index.js';
import { Bench } from './bench.js';
import { Runner } from './runner.js';
import { readEdit, saveEdit } from './saved.js';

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
  const saved = readEdit(name);

  let code = saved.code ?? original;
  /** What to say while the code has no fault. */
  let remark = saved.unreadable ? translate('unreadable') : '';
  /** The edit that the button has just taken away. @type {string | undefined} */
  let discarded;
  /** @type {ReturnType<typeof import('./editor.js').openEditor> | undefined} */
  let editor;
  /** @type {Runner | undefined} */
  let runner;
  let attempts = 0;
  let typing = 0;

  /** @param {unknown} error */
  function report(error) {
    const fault = error instanceof Fault ? error : new Fault('bad.chunk', `${error}`);
    const message = translate(fault.key, fault.detail);
    status.textContent = fault.line ? translate('atLine', `${fault.line}`, message) : message;
    editor?.blame(fault.line);
    bench.hold();
  }

  async function run() {
    const attempt = ++attempts;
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
      status.textContent = remark;
      editor?.blame(undefined);
    } catch (error) {
      if (attempt === attempts) report(error);
    } finally {
      next?.stop();
    }
  }

  function labelButton() {
    const key = code !== original ? 'restore' : discarded ? 'unrestore' : 'edit';
    button.textContent = translate(key);
  }

  /** @param {string} edited */
  function onEdit(edited) {
    if (edited === code) return;
    code = edited;
    remark = saveEdit(name, code === original ? undefined : code) ? '' : translate('unsaved');
    labelButton();
    clearTimeout(typing);
    typing = window.setTimeout(run, TYPING_MS);
  }

  /** @param {number} [offset] */
  async function edit(offset) {
    try {
      const { openEditor } = await loadEditor();
      if (!editor) {
        const [still, { scrollTop }] = [holder.firstElementChild, holder];
        editor = openEditor(holder, { code, label: translate('editor'), quantities, onEdit });
        still?.remove();
        holder.removeAttribute('tabindex');
        holder.scrollTop = scrollTop;
        labelButton();
      }
      if (offset !== undefined) editor.focusAt(offset);
    } catch (error) {
      status.textContent = translate('bad.chunk', `${error}`);
    }
  }

  function press() {
    if (code !== original) {
      discarded = code;
      editor?.setCode(original);
    } else if (discarded) editor?.setCode(discarded);
    else edit(0);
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
  (code === original ? Promise.resolve() : edit()).then(run);
  return { edit, press };
}
