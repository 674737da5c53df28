/** The way in to pictures, in a browser. Only a scene that has some loads it. */
import { DownloadError, once } from '../../engine/chunks.js';
import { cutOut } from './cut-out.js';
import { decode } from './decode.js';
import { Picture } from './picture.js';
import { PictureError } from './problems.js';

/** @type {(context: CanvasRenderingContext2D, name: string) => Promise<Picture>} */
export async function pictureOn(context, name) {
  const source = context.canvas;
  const pixels = context.getImageData(0, 0, source.width, source.height);
  const cut = await cutOut(pixels, name);
  context.putImageData(pixels, 0, 0);
  return new Picture({ ...cut, source });
}

/** @type {(file: Blob, name: string, address?: string) => Promise<Picture>} */
export const readPicture = async (file, name, address) =>
  pictureOn(await decode(file, name, address), name);

/** @param {string} address */
async function download(address) {
  try {
    const response = await fetch(address);
    if (response.ok) return await response.blob();
    const { status } = response;
    throw new PictureError(status === 404 ? 'missing' : 'refused', address, `${status}`);
  } catch (error) {
    if (error instanceof PictureError) throw error;
    // A script is not told why a fetch failed. But if the server answers one whose reply stays
    // unread, it was for want of CORS.
    const reply = await fetch(address, { method: 'HEAD', mode: 'no-cors' }).catch(() => {});
    throw new PictureError(reply?.type === 'opaque' ? 'cors' : 'unreachable', address);
  }
}

/** Figures that show the same picture share it. @type {Map<unknown, Promise<Picture>>} */
const fetched = new Map();

/** @param {string} address Relative to the page. */
export function fetchPicture(address) {
  const { href } = Object.assign(document.createElement('a'), { href: address });
  return once(fetched, href, async () => readPicture(await download(address), address, href));
}

/**
 * A definition's `images`.
 * @param {[key: string, address: string][]} addresses
 * @param {string} lang Of the error, if one cannot be had.
 * @returns {Promise<Record<string, Picture>>}
 */
export async function fetchPictures(addresses, lang) {
  try {
    const loading = addresses.map(async ([key, address]) => [key, await fetchPicture(address)]);
    return Object.fromEntries(await Promise.all(loading));
  } catch (cause) {
    if (!(cause instanceof PictureError)) throw cause;
    throw new (cause.ofDownload ? DownloadError : Error)(cause.inLanguage(lang), { cause });
  }
}
