// What the article's browser tests share.
import { after } from 'node:test';
import { load } from '../../web/engine/index.js';
import { launch, newPage, serve } from './harness.js';

export const PAGES = { en: '/', zh: '/zh/' };
export const SCENES = (await load()).scenes;
export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };
export const TOUCH = { ...PHONE, viewport: { width: 375, height: 667 } };

export const figureOf = (scene) => `#figure-${scene} jiggle-demo`;

/** Returns `open`, whose pages close with their test. */
export async function startSite(serverOptions) {
  const [browser, server] = await Promise.all([launch(), serve(serverOptions)]);
  after(() => Promise.all([browser.close(), server.close()]));

  return async function open(t, path, { init, ...options } = {}) {
    const page = await newPage(browser, { reducedMotion: 'reduce', ...options });
    t.after(() => page.close());
    if (init) await page.addInitScript(init);
    page.responses = [];
    page.origins = new Set();
    page.on('response', (response) => page.responses.push(response));
    page.on('request', (request) => page.origins.add(new URL(request.url()).origin));
    await page.goto(server.url + path);
    return page;
  };
}

/** Scrolls down the page as a reader would, letting each figure load on the way. */
export async function scrollThrough(page) {
  await page.evaluate(() => scrollBy(0, 1)); // the picture toy waits for the reader to stir
  for (let y = 0; y < (await page.evaluate(() => document.documentElement.scrollHeight)); ) {
    y = await page.evaluate(async (top) => {
      const demos = [...document.querySelectorAll('jiggle-demo')];
      const isAwaited = (demo) => !demo.world && demo.getBoundingClientRect().top < innerHeight;
      scrollTo(0, top);
      do {
        await new Promise(requestAnimationFrame);
        for (const demo of demos.filter(isAwaited)) {
          const message = demo.shadowRoot?.querySelector('[part=message]').textContent;
          if (message) throw new Error(`${demo.getAttribute('scene')} did not load. ${message}`);
        }
      } while (demos.some(isAwaited));
      return top + 0.8 * innerHeight;
    }, y);
  }
}

/** Scrolls to an editable listing's figure, and gives the parts of both. */
export async function reach(page, name, awaited = 'canvas') {
  const listing = page.locator(`[data-editable=${name}]`);
  const figure = page.locator(`#figure-your-${name}`);
  await figure.scrollIntoViewIfNeeded();
  await figure.locator(awaited).waitFor();
  const [field, status, button] = ['textarea', '[role=status]', 'p > button'].map((selector) =>
    listing.locator(selector),
  );
  const shows = (holds) =>
    page.waitForFunction(
      `(${holds})([...document.querySelectorAll('#figure-your-${name} dd')].map((dd) => parseFloat(dd.textContent.replace('−', '-'))))`,
    );
  async function type(code) {
    await field.fill(code);
    await figure.scrollIntoViewIfNeeded();
  }
  return { listing, figure, field, status, button, shows, type };
}
