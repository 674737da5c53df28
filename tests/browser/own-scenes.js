// What the tests of defined scenes share.

export const defining = (name, definition) =>
  `<script type="module">import { defineScene } from '/lib/jiggle-demo.js'; defineScene('${name}', ${definition});</script>`;

/** Runs some ticks, and returns the world's hash after each. */
export const steps = (figure, count) =>
  figure.evaluate(
    (el, length) => Array.from({ length }, () => el.step() ?? el.world.hash()),
    count,
  );
