// Runs in each browser, and reports what it computed and painted.
import { load } from '/lib/jiggle.js';
import '/lib/jiggle-demo.js';
import { frames, readArticle, until } from '/reading.js';
import { playInEngine, scripts } from '/scripts.js';

function countColours(canvas) {
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;
}

/** Shows a figure, steps it 60 times through its own method, and lets it play. */
async function show(scene) {
  document.body.innerHTML = `<jiggle-demo scene="${scene}" paused></jiggle-demo>`;
  const figure = document.body.firstChild;
  const said = () => figure.shadowRoot.querySelector('[part=message]').textContent;
  await until(`the figure ${scene}`, () => figure.world || said());
  if (!figure.world) throw new Error(said());
  for (let tick = 0; tick < 60; tick++) figure.step();
  const hash = figure.world.hash();
  figure.play();
  await frames(10);
  const colours = countColours(figure.shadowRoot.querySelector('canvas'));
  return { hash, message: said(), colours, moved: figure.world.hash() !== hash };
}

export async function run() {
  const engines = [await load(), await load({ simd: false })];
  const scenes = {};
  for (const [name, script] of Object.entries(scripts)) {
    const [simd, scalar] = engines.map((engine) => playInEngine(engine, script));
    scenes[name] = { simd, scalar, figure: await show(name) };
  }
  return {
    agent: navigator.userAgent,
    simd: engines[0].simd,
    scenes,
    reading: await readArticle(),
  };
}
