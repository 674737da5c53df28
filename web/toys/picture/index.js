/** The way in to `scene="picture"`. Only a page that shows one loads it. */
import { blankCanvas } from '../../demo/pictures/decode.js';
import { fetchPicture, pictureOn, readPicture } from '../../demo/pictures/jiggle-pictures.js';
import { PictureError } from '../../demo/pictures/problems.js';
import { box, until } from '../../demo/view/dom.js';
import { addNotice } from '../../demo/view/notice.js';
import { Room } from '../room.js';
import toolsCss from '../tools.css';
import { PATHS, SIDE } from './cat.js';
import { addIntake } from './intake.js';
import css from './picture.css';
import { pictureScene } from './scene.js';
import { addTools } from './tools.js';

/**
 * @import { Picture } from '../../demo/pictures/picture.js'
 * @import { View } from '../../demo/view/view.js'
 */

/** Pixels in each of the cat's units. */
const CAT_SCALE = 3.5;
/** Milliseconds after which the reader is told that their picture is on its way. */
const PATIENCE = 400;

function drawCat() {
  const context = blankCanvas(CAT_SCALE * SIDE, CAT_SCALE * SIDE);
  context.scale(CAT_SCALE, CAT_SCALE);
  context.lineCap = context.lineJoin = 'round';
  for (const [path, colour, width] of PATHS) {
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: width });
    context[width ? 'stroke' : 'fill'](new Path2D(path));
  }
  return pictureOn(context, 'cat');
}

/** @param {Element} element */
const addressOf = (element) => element.getAttribute('image')?.trim() ?? '';

/** The picture that the page asks for. @param {string} address */
const pagePicture = (address) => (address ? fetchPicture(address) : drawCat());

/**
 * @param {import('../../engine/bare-engine.js').BareEngine} engine
 * @param {Element} element
 * @returns {Promise<import('../../demo/element/loading.js').Loaded>}
 */
export async function prepare(engine, element) {
  const room = new Room(element.clientWidth);
  let address = addressOf(element);
  /** Why the page's picture is not shown. @type {unknown} */
  let failure;
  let picture = await pagePicture(address).catch((error) => {
    failure = error;
    return drawCat();
  });
  let isReaders = false;
  /** The latest picture to be asked for. A slower one that was asked for earlier is dropped. @type {Promise<Picture> | undefined} */
  let wanted;
  /** A change of language makes a new view, even while a picture is on its way. @type {{ view: View, notify: ReturnType<typeof addNotice> }} */
  let shown;

  /** @type {(error: unknown, offer?: { label: string, run: () => void }) => void} */
  function complain(error, offer) {
    const words = error instanceof PictureError ? error.inLanguage(shown.view.lang) : `${error}`;
    shown.notify(['{0}', words], offer);
  }

  /** It stays, since the figure may not be in view yet. */
  const complainOfPage = () => complain(failure, { label: 'ui.retry', run: showPagePicture });

  /** Returns whether it is now shown. @type {(coming: Promise<Picture>, onError: (error: unknown) => void) => Promise<boolean>} */
  async function show(coming, onError) {
    wanted = coming;
    const timer = setTimeout(
      () => wanted === coming && shown.notify(['picture.reading']),
      PATIENCE,
    );
    const next = await coming.catch((error) => wanted === coming && onError(error));
    clearTimeout(timer);
    if (!next || wanted !== coming || shown.view.signal.aborted) return false;
    [picture, failure] = [next, undefined];
    const { hand, player } = shown.view;
    shown.notify();
    hand.letGo();
    player.reset();
    return true;
  }

  async function showPagePicture() {
    address = addressOf(element);
    const isShown = await show(pagePicture(address), (error) => {
      failure = error;
      complainOfPage();
    });
    if (isShown) isReaders = false;
  }

  /** @param {File[]} files */
  async function take(files) {
    const file = files.find(({ type }) => type.startsWith('image/')) ?? files[0];
    if (!file) return shown.notify(['picture.none']);
    if (!(await show(readPicture(file, file.name), complain))) return;
    isReaders = true;
    shown.view.owner.wake();
    if (files.length > 1) shown.notify(['picture.several', file.name]);
  }

  /** @param {View} view */
  function mount(view) {
    shown = { view, notify: addNotice(view) };
    view.style(toolsCss + css);
    room.follow(view);
    const row = box('tools', ...addTools(view), ...addIntake(view, take));
    view.root.querySelector('[part=hint]')?.after(row);
    if (failure) complainOfPage();
    const follow = () => addressOf(element) !== address && showPagePicture();
    until(view.signal, new MutationObserver(follow)).observe(element, {
      attributeFilter: ['image'],
    });
    follow();
  }

  /** Embed code goes to other sites, so it names the page's picture in full. @type {import('../../demo/types.js').Scene['sharing']} */
  const sharing = () => ({
    attributes:
      address && !failure ? { image: new URL(address, document.baseURI).href } : undefined,
    note: isReaders ? shown.view.translate('picture.private') : '',
  });

  return pictureScene(engine, room, () => picture, { mount, sharing });
}
