/** Pictures for the site's build, which has no canvas. */
import { Resvg } from '@resvg/resvg-js';
import { cutOut } from './cut-out.js';
import { Picture } from './picture.js';
import { LONGEST_SIDE } from './pixels.js';

/** @type {(svg: string, name: string) => Promise<Picture>} */
export async function pictureOfSvg(svg, name) {
  const font = { loadSystemFonts: false };
  const size = new Resvg(svg, { font });
  const mode = size.width > size.height ? 'width' : 'height';
  const { pixels, width, height } = new Resvg(svg, {
    font,
    fitTo: { mode, value: LONGEST_SIDE },
  }).render();
  const cut = await cutOut({ data: new Uint8ClampedArray(pixels), width, height }, name);
  return new Picture({
    ...cut,
    href: `data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}`,
  });
}
