/** Starts each editable listing's figure when it comes near, and its editor when it is touched. */
import { importChunk } from '../../engine/chunks.js';

const NEAR = '600px';

/**
 * How many characters into the listing a click was.
 * @param {Element} source
 */
function caretIn(source) {
  const { anchorNode, anchorOffset = 0 } = getSelection() ?? {};
  if (!anchorNode || !source.contains(anchorNode)) return 0;
  const before = new Range();
  before.setStart(source, 0);
  before.setEnd(anchorNode, anchorOffset);
  return `${before}`.length;
}

/**
 * @param {HTMLElement} listing
 * @param {HTMLElement} figure
 */
export function offerEditing(listing, figure) {
  /** @type {ReturnType<typeof import('../editing/index.js').startExperiment> | undefined} */
  let experiment;
  async function start() {
    try {
      const { startExperiment } = await importChunk(() => import('../editing/index.js'));
      experiment ??= startExperiment(listing, figure);
    } catch {
      const status = /** @type {HTMLElement} */ (listing.querySelector('[role=status]'));
      status.textContent = `${status.dataset.failure}`;
    }
    return experiment;
  }

  const watcher = new IntersectionObserver(
    (entries) => entries.some(({ isIntersecting }) => isIntersecting) && start(),
    { rootMargin: NEAR },
  );
  watcher.observe(listing);
  watcher.observe(figure);

  const still = /** @type {HTMLElement} */ (listing.querySelector('pre'));
  still.addEventListener('click', async () => {
    if (getSelection()?.type === 'Range') return; // the reader is copying
    const caret = caretIn(still);
    (await start())?.edit(caret);
  });
  listing.querySelector('button')?.addEventListener('click', async () => {
    (experiment ?? (await start()))?.press();
  });
}
