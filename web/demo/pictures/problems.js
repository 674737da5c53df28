/** Why a picture cannot be used, in the reader's language. */
import { translator } from '../strings/text.js';

/** {0} is the picture's name. @satisfies {import('../strings/text.js').Strings} */
const CAUSES = {
  missing: ['The picture “{0}” was not found (HTTP {1}).', '找不到图片“{0}”（HTTP {1}）。'],
  refused: [
    'The server did not send the picture “{0}” (HTTP {1}).',
    '服务器没有发来图片“{0}”（HTTP {1}）。',
  ],
  unreachable: [
    'The picture “{0}” could not be fetched. Check its address and the network.',
    '无法获取图片“{0}”，请检查地址和网络。',
  ],
  cors: [
    'The picture “{0}” is on another site, which does not let this page read it (CORS).',
    '图片“{0}”在别的网站上，对方不允许本页读取（CORS）。',
  ],
  unreadable: [
    '“{0}” could not be opened. It may be a folder, or have been moved.',
    '打不开“{0}”。它可能是文件夹，或已被移走。',
  ],
  empty: ['The file “{0}” is empty.', '文件“{0}”是空的。'],
  other: [
    '“{0}” is not a picture. Use a PNG, JPEG, WebP, GIF or SVG file.',
    '“{0}”不是图片。请使用 PNG、JPEG、WebP、GIF 或 SVG 文件。',
  ],
  format: [
    'This browser cannot read “{0}”, which is a {1} picture. Save it as JPEG or PNG.',
    '“{0}”是 {1} 图片，此浏览器无法读取。请另存为 JPEG 或 PNG。',
  ],
  damaged: [
    'The picture “{0}” is damaged, or too large for this browser.',
    '图片“{0}”已损坏，或大得让此浏览器无法读取。',
  ],
  svg: [
    'The SVG picture “{0}” is damaged, or this page does not allow it.',
    'SVG 图片“{0}”已损坏，或本页不允许使用。',
  ],
  blank: [
    'The picture “{0}” is empty: all of it is transparent.',
    '图片“{0}”是空的：整张都是透明的。',
  ],
  specks: [
    'The picture “{0}” has only specks, too small to make jelly of.',
    '图片“{0}”里只有零星的小点，太小了，做不成果冻。',
  ],
};

/** Characters of a name that a message quotes. Its end says most. */
const LONGEST_NAME = 60;

export class PictureError extends Error {
  /**
   * @param {keyof typeof CAUSES} kind
   * @param {string} name
   * @param {string} [detail]
   */
  constructor(kind, name, detail = '') {
    super();
    const quoted = name.length > LONGEST_NAME ? `…${name.slice(-LONGEST_NAME)}` : name;
    /** @param {string} lang */
    this.inLanguage = (lang) => translator(lang, CAUSES)(kind, quoted, detail);
    this.message = this.inLanguage('en');
    /** Whether asking again may help. */
    this.ofDownload = ['missing', 'refused', 'unreachable'].includes(kind);
  }
}
