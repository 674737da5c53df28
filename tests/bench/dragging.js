// A slow phone, on which a finger drags a figure about while every frame is timed.
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { DIST, launch, loadedFigure, newPage, serve } from '../browser/harness.js';

export const THROTTLE = 4;
const PHONE = { viewport: { width: 375, height: 800 }, deviceScaleFactor: 2, hasTouch: true };
/** CSS pixels, and seconds for a lap. */
const [SWING, LAP] = [60, 1.2];

/**
 * Keeps `costs`, with the script and the whole time of each frame. Its script is the frame's
 * callbacks, and all the listeners and timers since the last. A message that is posted from a
 * callback arrives once the browser has rendered that frame, unless input or the next frame is
 * waiting, which then ends it instead.
 */
function timeFrames() {
  const { port1, port2 } = new MessageChannel();
  let [script, depth, frame] = [0, 0, undefined];
  window.costs = [];
  function endFrame() {
    if (!frame) return;
    costs.push({ script, whole: frame.before + performance.now() - frame.start });
    [script, frame] = [0, undefined];
  }
  const timed = (work) =>
    function (...values) {
      if (!depth && values[0] instanceof UIEvent) endFrame();
      const start = performance.now();
      depth++;
      try {
        return work.apply(this, values);
      } finally {
        if (!--depth) script += performance.now() - start;
      }
    };
  port1.onmessage = endFrame;
  const { requestAnimationFrame: request, setTimeout: later } = window;
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      if (frame?.now !== now) {
        endFrame();
        port2.postMessage(0);
        frame = { now, start: performance.now(), before: script };
      }
      timed(callback)(now);
    });
  window.setTimeout = (callback, ...rest) => later(timed(callback), ...rest);
  const { addEventListener, removeEventListener } = EventTarget.prototype;
  const wrappers = new WeakMap();
  EventTarget.prototype.addEventListener = function (type, listener, options) {
    if (typeof listener === 'function' && !wrappers.has(listener))
      wrappers.set(listener, timed(listener));
    addEventListener.call(this, type, wrappers.get(listener) ?? listener, options);
  };
  EventTarget.prototype.removeEventListener = function (type, listener, options) {
    removeEventListener.call(this, type, wrappers.get(listener) ?? listener, options);
  };
}

/** Gives `work` a page, a function that opens a figure in it, and one that sets the throttle. */
export async function withPhone(work) {
  const [browser, server] = [await launch(), await serve({ root: join(DIST, '..') })];
  const page = await newPage(browser, PHONE);
  await page.addInitScript(timeFrames);
  const session = await page.context().newCDPSession(page);
  const throttle = (rate) => session.send('Emulation.setCPUThrottlingRate', { rate });
  async function open(attributes, script) {
    server.routes['/dist/gallery/bench.html'] =
      `<!doctype html><meta name="viewport" content="width=device-width">
      <script type="importmap">{ "imports": { "jiggle/element": "../lib/jiggle-demo.js" } }</script>
      <script type="module" src="${script ?? '../lib/jiggle-demo.js'}"></script>
      <jiggle-demo ${attributes}></jiggle-demo>`;
    await throttle(1);
    await page.goto(`${server.url}/dist/gallery/bench.html`);
    const figure = await loadedFigure(page);
    await page.waitForLoadState('networkidle');
    return figure;
  }
  return work({ page, session, open, throttle }).finally(() =>
    Promise.all([browser.close(), server.close()]),
  );
}

/** Returns the handle on the screen that is nearest to the middle, or else that. */
async function findHandle(element) {
  const { drawWorld } = await import('/web/engine/figure.js');
  const box = element.shadowRoot.querySelector('canvas').getBoundingClientRect();
  const middle = [box.x + box.width / 2, box.y + box.height / 2];
  const distance = ([x, y]) => Math.hypot(x - middle[0], y - middle[1]);
  const handles = drawWorld(element.world)
    .marks.filter(({ kind, panel }) => kind === 'handles' && !panel)
    .map(({ numbers: [x, y] }) => element.toClient(x, y))
    .filter(([x, y]) => x > box.left && x < box.right && y > box.top && y < box.bottom);
  Object.assign(window, { held: false, costs: [], began: [element.world.time, performance.now()] });
  element.addEventListener('gotpointercapture', () => Object.assign(window, { held: true }));
  return handles.sort((a, b) => distance(a) - distance(b))[0] ?? middle;
}

/** Swings what is in the middle of a figure round and round. Returns the frames' costs, and its time over real time. */
export async function drag(figure, seconds) {
  const page = figure.page();
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints });
  const [x, y] = await figure.evaluate(findHandle);
  await touch('touchStart', { x, y, id: 0 });
  const [sent, start] = [[], performance.now()];
  for (let time = 0; time < seconds; time = (performance.now() - start) / 1000) {
    // It starts sideways, which is no scroll. With a few on their way, every frame gets a move.
    const angle = (2 * Math.PI * time) / LAP;
    const [across, up] = [Math.sin(angle), 0.6 * (1 - Math.cos(angle))];
    sent.push(touch('touchMove', { x: x + SWING * across, y: y - SWING * up, id: 0 }));
    await Promise.all([sent.at(-3), setTimeout(1000 / 100)]);
  }
  await Promise.all(sent);
  await touch('touchEnd');
  return figure.evaluate(({ world }) => {
    const pace = (1000 * (world.time - began[0])) / (performance.now() - began[1]);
    return { costs, held, pace };
  });
}
