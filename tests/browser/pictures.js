// Pictures for tests. The browser paints and encodes them, so none is kept in the repository.
import { newPage } from './harness.js';

/**
 * Returns a file's bytes. `paint` runs in the page, with the context and a way to fill a disc.
 * With `background` the picture is opaque.
 */
export async function painted(browser, paint, options = {}) {
  const { width = 400, height = 300, type = 'png', background } = options;
  const page = await newPage(browser);
  const address = await page.evaluate(
    ([source, width, height, type, background]) => {
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      const context = canvas.getContext('2d');
      context.fillStyle = background ?? 'transparent';
      context.fillRect(0, 0, width, height);
      context.fillStyle = '#c01020';
      const disc = (x, y, radius) => {
        context.beginPath();
        context.arc(x, y, radius, 0, 7);
        context.fill();
      };
      new Function(`return ${source}`)()(context, disc);
      return canvas.toDataURL(`image/${type}`, 0.8);
    },
    [`${paint}`, width, height, type, background],
  );
  await page.close();
  return Buffer.from(address.split(',')[1], 'base64');
}

/** A JPEG with the tag by which a phone says that it was held upright: show it turned clockwise. */
export function turned(jpeg) {
  const tiff = '4d4d002a00000008' + '0001' + '011200030000000100060000' + '00000000';
  const exif = Buffer.from(`ffe10022457869660000${tiff}`, 'hex');
  return Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]);
}

/** An animation of 8 by 8 pixels: a frame of red, and then one of blue. */
export function animatedGif() {
  // Codes of 8 bits, with too few pixels for the table to grow: no compression is needed.
  const frame = (colour) => [
    ...[0x21, 0xf9, 4, 0, 2, 0, 0, 0],
    ...[0x2c, 0, 0, 0, 0, 8, 0, 8, 0, 0],
    ...[7, 66, 128, ...Array(64).fill(colour), 129, 0],
  ];
  const palette = [255, 0, 0, 0, 0, 255];
  const screen = [8, 0, 8, 0, 0x80, 0, 0];
  return Buffer.from([
    ...Buffer.from('GIF89a'),
    ...screen,
    ...palette,
    ...frame(0),
    ...frame(1),
    0x3b,
  ]);
}

export const svgOf = (body, size = 'viewBox="0 0 400 300"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${body}</svg>`;

/** Files that cannot be used: each one's name, its bytes, and the words that give the cause. */
export async function badPictures(browser) {
  const png = await painted(browser, (_, disc) => disc(200, 150, 100));
  return [
    ['clear.png', await painted(browser, () => {}), /all of it is transparent/],
    ['dust.png', await painted(browser, (_, disc) => disc(50, 50, 1)), /only specks/],
    ['nothing.png', Buffer.alloc(0), /“nothing.png” is empty/],
    ['photo.heic', Buffer.from('\0\0\0\x18ftypheic\0\0\0\0mif1heic'), /is a HEIC picture/],
    ['<b>notes.png', Buffer.from('Buy milk.\n'), /“<b>notes.png” is not a picture/],
    ['page.svg', Buffer.from('<!DOCTYPE html><p>Log in <svg></svg>'), /is not a picture/],
    ['cut.png', png.subarray(0, 40), /is damaged/],
    [
      'cut.svg',
      Buffer.from(svgOf('<circle r="9"/>').slice(0, -9)),
      /SVG picture “cut.svg” is damaged/,
    ],
  ];
}
