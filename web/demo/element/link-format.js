/** Links and embed code. docs/links.md defines the format, which every release must still read. */

/** @typedef {import('../types.js').Values} Values */
/**
 * @typedef {object} Link
 * @property {string} scene
 * @property {number} nth Which of the page's figures of that scene, from 1.
 * @property {[name: string, text: string][]} settings Still to be checked against the scene.
 * @property {import('../strings/text.js').Message[]} problems
 */

const VERSION = '1';
const SCENE = /^\s*scene\s*$/i;
const NTH = /^\s*nth\s*$/i;
const START = /(?:^#?|[?&])(jiggle(?:=|%(?:25)*3d).*)/is;
/** Whether the first `=` or the first `&` is percent-encoded, as all the others then are. */
const ENCODED = /^jiggle(%|=[^&%]*%(25)*26)/i;
/** In a link that is encoded in part: `%26` before a field, as against one inside a value. */
const STRAY_SEPARATOR = /%26(?=(amp;)*([\w-]+=|end(?!.*&(amp;)*end)))/gi;
const MOST_ENCODINGS = 4;

/**
 * Mail and chat programs escape a link's separators, as in a URL or as in HTML.
 * @param {string} text
 */
function unescapeSeparators(text) {
  let [plain, encodings] = [text, 0];
  for (; ENCODED.test(plain) && encodings < MOST_ENCODINGS; encodings++) {
    const isWhole = /^jiggle%/i.test(plain); // or else only the `&`s were encoded
    plain = plain.replace(isWhole ? /%[2-7][\da-f]/gi : /%2[56]/g, decodeURIComponent);
  }
  plain = plain
    .replace(STRAY_SEPARATOR, '&')
    .replace(/%3d/gi, '=')
    .replace(/&(amp;)+/gi, '&');
  return { plain, encodings };
}

/**
 * The end mark may run into the punctuation after the link; `end-mass=2` is a parameter.
 * @param {string[]} field
 */
const isEnd = ([name, value]) =>
  /^end(?![a-z\d])/i.test(name) && !(value && /^end[_-]\w/i.test(name));

/**
 * Reads the fragment of a URL. Returns null if it is not a link to a figure.
 * @param {string} hash
 * @returns {Link | null}
 */
export function parseLink(hash) {
  const text = START.exec(hash)?.[1];
  if (!text) return null;
  const { plain, encodings } = unescapeSeparators(text);
  const [[, version], ...fields] = new URLSearchParams(plain);
  const end = fields.findIndex(isEnd);

  /** @type {Link} */
  const link = { scene: '', nth: 1, settings: [], problems: [] };
  if (version && version !== VERSION) link.problems.push(['bad.version', version.slice(0, 12)]);
  if (encodings > 1) link.problems.push(['bad.encoded']);
  if (end < 0) link.problems.push(['bad.cut']);
  link.scene = (fields.find(([name]) => SCENE.test(name))?.[1] ?? '').trim().toLowerCase();
  // With no end mark the last field is dropped: "50" may be what is left of "500".
  for (const [name, value] of fields.slice(0, end)) {
    if (NTH.test(name) && /^[1-9]\d{0,3}$/.test(value)) link.nth = +value;
    else if (!SCENE.test(name)) link.settings.push([name, value]);
  }
  return link;
}

/**
 * Lists every parameter, so that the link outlives a change of the defaults.
 * @param {string} page The address of the page that holds the figure.
 * @param {string} scene
 * @param {Values} values
 * @param {number} [nth]
 */
export function makeLink(page, scene, values, nth = 1) {
  const fields = new URLSearchParams({ jiggle: VERSION, scene });
  if (nth > 1) fields.set('nth', `${nth}`);
  for (const [name, value] of Object.entries(values)) fields.set(name, `${value}`);
  const url = new URL(page);
  // A site that routes by fragment needs its route kept.
  const route = /^#[/!]/.test(url.hash) ? url.hash.replace(START, '') : '';
  url.hash = `${route}${route && (route.includes('?') ? '&' : '?')}${fields}&end`;
  return url.href;
}

/**
 * The two lines that put a figure on another page.
 * @param {string} script The address of jiggle-demo.js.
 * @param {Values} values The tag's attributes.
 * @param {string} fallback
 */
export function makeEmbedCode(script, values, fallback) {
  /** @param {unknown} text */
  const escaped = (text) => `${text}`.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);
  const attributes = Object.entries(values)
    .map(([name, value]) => ` ${name}="${escaped(value)}"`)
    .join('');
  return `<script type="module" src="${escaped(script)}"></script>
<jiggle-demo${attributes}>${escaped(fallback)}</jiggle-demo>`;
}
