/** Makes room for a scene's plots, and fetches the code that draws them. */
import { box } from './dom.js';

/** @param {import('./view.js').View} view */
export function makePlots(view) {
  const { plots } = view.scene;
  const holders = plots.map(() => box('plot'));
  if (plots.length) {
    view.owner
      .download(() => import('./jiggle-plot.js'))
      .then(({ showPlots }) => {
        if (view.signal.aborted) return;
        view.painters.push(showPlots(view, holders));
        view.refresh();
      });
  }
  return box('plots', ...holders);
}
