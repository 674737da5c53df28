// What the sandbox's tests share.
import { readFileSync } from 'node:fs';
import { decode, encode } from '../../web/toys/sandbox/drawing.js';
import { starter } from '../../web/toys/sandbox/starters.js';
import { arc, box } from '../toys/strokes.js';
import { button, get } from './element.js';
import { frames, loadedFigure } from './harness.js';
import { DEVICES, handOn } from './toys.js';

export const fixture = (name) =>
  readFileSync(new URL(`../toys/fixtures/${name}`, import.meta.url), 'utf8').trim();
export const FIXTURE = fixture('drawing-1.txt');
export const boardWith = (parts, width = 4) => encode({ ...starter('empty', width), ...parts });
export const linkTo = (drawing) => `#jiggle=1&scene=sandbox&drawing=${drawing}&end`;
export const loop = (x, y, radius = 0.35) => arc(x, y, radius, 0.85, 10);

/** Gives the function that opens a paused sandbox, by default an empty one. */
export const sandboxIn =
  (blog) =>
  async (device = 'mouse', attributes = `drawing="${boardWith()}"`, options = {}) => {
    const opened = await blog.figure(`scene="sandbox" paused ${attributes}`, {
      ...DEVICES[device],
      ...options,
    });
    return { ...opened, hand: await handOn(opened, device) };
  };

function stopClock() {
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (callback) => request(() => callback(0));
}

/** The same for one that plays as the reader sees it, but in which time passes only by `hand.run`. */
export const playingIn = (blog) => async (device) => {
  const opened = await sandboxIn(blog)(device, undefined, { init: stopClock });
  await opened.figure.evaluate((element) => element.play());
  return opened;
};

const KEYS = { L: 'ArrowLeft', R: 'ArrowRight', U: 'ArrowUp', D: 'ArrowDown', E: 'Enter' };

/** "R3 E n" is three times right, Enter, and N. */
export async function typeKeys(page, text) {
  for (const word of text.split(' ')) {
    for (let i = 0; i < (+word.slice(1) || 1); i++)
      await page.keyboard.press(KEYS[word[0]] ?? word);
  }
}

/** The text of the file that a button gives. */
export async function downloaded(figure, name) {
  const [file] = await Promise.all([
    figure.page().waitForEvent('download'),
    button(figure, name).click(),
  ]);
  return readFileSync(await file.path(), 'utf8');
}

export const drawingOf = async (figure) => decode(await get(figure, 'drawing'));
export const kindsOf = async (figure) =>
  `${(await drawingOf(figure)).things.map(({ kind }) => kind)}`;

export async function reload(page) {
  await page.reload();
  await loadedFigure(page);
  await frames(page);
}

export const jellyAt = (x, y, width, height, material = 'firm') => ({
  kind: 'jelly',
  material,
  colour: 'blue',
  pose: { x, y, angle: 0 },
  shape: [box(0, 0, width, height)],
});
