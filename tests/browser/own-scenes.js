// What the tests of defined scenes share.
import { part, pixelAt, toClient } from './element.js';
import { frames } from './harness.js';

export const defining = (name, definition) =>
  `<script type="module">import { defineScene } from '/lib/jiggle-demo.js'; defineScene('${name}', ${definition});</script>`;

/** Runs some ticks, and returns the world's hash after each. */
export const steps = (figure, count) =>
  figure.evaluate(
    (el, length) => Array.from({ length }, () => el.step() ?? el.world.hash()),
    count,
  );

/** Opens a scene. What `build` returns is also the page's `state`. */
export const showBuilt = (
  blog,
  view,
  build,
  { entries = '', attributes = 'paused', ...options } = {},
) =>
  blog.figure(`scene="mine" ${attributes}`, {
    head: defining(
      'mine',
      `{ view: [${view}], ${entries}
        build: (given) => (Object.assign(window, { look: given.look }), window.state = (${build})(given)) }`,
    ),
    ...options,
  });

export async function colourAt(figure, x, y) {
  await frames(figure.page());
  return pixelAt(figure, await toClient(figure, x, y));
}

export const greyOf = ([red, green, blue]) => 0.3 * red + 0.59 * green + 0.11 * blue;

export async function seek(figure, ticks) {
  await part(figure, 'scrubber').fill(`${ticks}`);
  await frames(figure.page());
}
