// What the element's tests share: one browser and one server for a file, and a page for each test.
import assert from 'node:assert/strict';
import { after, afterEach, before } from 'node:test';
import { frames, launch, loadedFigure, newPage, serve } from './harness.js';

export const SCRIPT = '<script type="module" src="/lib/jiggle-demo.js"></script>';
export const PHONE = { viewport: { width: 375, height: 800 }, hasTouch: true, isMobile: true };

export const html = (body, { head = SCRIPT, root = 'lang="en"' } = {}) =>
  `<!doctype html><html ${root}><meta charset="utf-8"><title>A blog</title>
<meta name="viewport" content="width=device-width">${head}<body>${body}`;

/** Runs in the page before anything else: notes the element's events and counts frame requests. */
function spy() {
  window.events = [];
  for (const type of ['load', 'error']) {
    const note = (event) => event.target.localName === 'jiggle-demo' && events.push(event.type);
    document.addEventListener(type, note, true);
  }
  const request = window.requestAnimationFrame;
  window.requests = 0;
  window.requestAnimationFrame = (callback) => {
    if (!`${callback}`.includes('[native code]')) window.requests++;
    return request(callback);
  };
}

/** Call it at the top of a test file. A test fails if its page's console is not clean. */
export function useBlog() {
  const blog = { pages: [] };
  before(async () => {
    [blog.browser, blog.server] = [await launch(), await serve()];
  });
  afterEach(async () => {
    const pages = blog.pages.splice(0);
    const problems = pages.flatMap((page) => (page.mayComplain ? [] : page.problems));
    await Promise.all(pages.map((page) => page.close()));
    assert.deepEqual(problems, []);
  });
  after(() => Promise.all([blog.browser.close(), blog.server.close()]));

  blog.visit = async (url, { init, ...options } = {}) => {
    const page = await newPage(blog.browser, options);
    blog.pages.push(page);
    await page.addInitScript(spy);
    if (init) await page.addInitScript(init);
    await page.goto(url);
    return page;
  };

  /** Opens a page with this body. */
  blog.open = (body, { head, root, hash = '', server = blog.server, ...options } = {}) => {
    server.routes['/a/b/'] = html(body, { head, root });
    return blog.visit(`${server.url}/a/b/${hash}`, options);
  };

  /** Opens a page with one figure, and room to scroll, and waits for it to load. */
  blog.figure = async (attributes, options) => {
    const tag = `<jiggle-demo ${attributes}>Fallback</jiggle-demo>`;
    const body = `<main style="max-width:640px;height:4000px"><h1>Post</h1>${tag}</main>`;
    const page = await blog.open(body, options);
    const figure = await loadedFigure(page);
    // The plots come later, and ask for a frame when they do.
    await until(figure, ({ shadowRoot }) => !shadowRoot.querySelector('[part~=plot]:empty'));
    await page.evaluate(() => scrollTo(0, 0));
    await frames(page);
    return { page, figure };
  };
  return blog;
}

export const part = (figure, name) => figure.locator(`[part~="${name}"]`);
export const button = (figure, name) => figure.getByRole('button', { name, exact: true });
export const hashOf = (figure) => figure.evaluate(({ world }) => world.hash());
export const timeOf = (figure) => figure.evaluate(({ world }) => world.time);
export const get = (figure, name) => figure.evaluate(({ world }, key) => world.get(key), name);
export const measure = (figure, name) =>
  figure.evaluate(({ world }, key) => world.measure(key), name);
export const toClient = (figure, x, y) => figure.evaluate((el, at) => el.toClient(...at), [x, y]);
export const picture = (figure) => part(figure, 'canvas').evaluate((canvas) => canvas.toDataURL());

/** Waits until a function of the element is true. */
export async function until(figure, holds, value) {
  const source = `(${holds})(document.querySelector('jiggle-demo'), ${JSON.stringify(value)})`;
  await figure.page().waitForFunction(source, null, { polling: 20 });
}

/** The canvas's red, green, blue and alpha under a point of the screen. */
export const pixelAt = (figure, point) =>
  part(figure, 'canvas').evaluate((canvas, [x, y]) => {
    const box = canvas.getBoundingClientRect();
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    const scale = canvas.width / box.width;
    return [...copy.getImageData((x - box.x) * scale, (y - box.y) * scale, 1, 1).data];
  }, point);

/** How far a global counter rises in `count` frames, after `skipped`. No frame falls between calls. */
export const riseOf = (page, counter, skipped, count) =>
  page.evaluate(
    async ([counter, skipped, count]) => {
      for (let i = 0; i < skipped; i++) await new Promise(requestAnimationFrame);
      const before = window[counter];
      for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
      return window[counter] - before;
    },
    [counter, skipped, count],
  );

/** How many frames the page asks for while the browser shows ten. */
export const framesRequested = (page) => riseOf(page, 'requests', 5, 10);

/** A real finger, as the browser's own gesture handling sees it. */
export async function finger(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type, ...points) =>
    session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  return {
    down: (...points) => send('touchStart', ...points),
    up: () => send('touchEnd'),
    cancel: () => send('touchCancel'),
    async slide([x, y], [dx, dy]) {
      // All at once, so that a busy machine cannot turn the slide into a long press.
      const at = (i) => [x + (dx * i) / 8, y + (dy * i) / 8];
      await Promise.all(
        Array.from({ length: 9 }, (_, i) => send(i ? 'touchMove' : 'touchStart', at(i))),
      );
      await frames(page);
    },
  };
}

export function assertNear(actual, expected, tolerance, what = 'the value') {
  const message = `${what} is ${actual}, not ${expected} ± ${tolerance}`;
  assert.ok(Math.abs(actual - expected) <= tolerance, message);
}
