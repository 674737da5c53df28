// The site build, on small articles written here.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { formatLive } from '../../web/article/page/numbers.js';
import { cutFunction } from '../../web/article/site/listing.js';
import { shorten } from '../../web/article/site/shorten.js';
import { renderSite } from '../../web/article/site/site.js';

const FRONT = ['title', 'description', 'preview', 'contents', 'darkTheme', 'dismiss', 'live']
  .map((key) => `${key}: The "${key}" <of> it`)
  .join('\n');

/** The body starts on line 12. */
const article = (body) => `---\n${FRONT}\n---\n# Title {#top}\n\n${body}\n`;

async function render(en, zh = en, { address, save = (text) => text } = {}) {
  const read = async (lang) => ({ file: `${lang}.md`, source: save(article({ en, zh }[lang])) });
  return (await renderSite(read, address)).files;
}

const pageOf = async (...args) => (await render(...args)).get('index.html');

const SPRING = '::: figure spring still=0.5 cubic=0\nA caption.';

const MISTAKES = [
  ['bad TeX in a line', 'One line,\nand $\\frac{1$ another.', /^en\.md:13: KaTeX/],
  ['bad TeX set apart', 'Text.\n\n$$\\nonsense$$', /^en\.md:14: .*\\nonsense/],
  ['bad TeX in a caption', `${SPRING}\nMore $\\oops$.`, /^en\.md:14: .*\\oops/],
  ['bad TeX in a list', '> - One\n> - $\\oops$', /^en\.md:13: .*\\oops/],
  ['an unclosed formula', '$$x\n\nText.', /^en\.md:12: a formula must end/],
  ['a stray dollar', 'One line,\nand $x another.', /^en\.md:13: .*never closed/],
  ['an unknown scene', '::: figure sprung\nA caption.', /^en\.md:12: .*"sprung".*spring/],
  ['an unknown setting', '::: figure spring mas=2\nA caption.', /^en\.md:12: "mas"/],
  ['a setting out of range', `[heavy]{mass=900}\n\n${SPRING}`, /^en\.md:12: mass="900"/],
  ['a bad time for the still', '::: figure spring still=soon\nText.', /^en\.md:12: still="soon"/],
  ['a figure with no caption', '::: figure spring', /^en\.md:12: .*caption/],
  ['two figures in a section', `${SPRING}\n\n${SPRING}`, /^en\.md:15: a second figure/],
  ['one scene twice', `${SPRING}\n\n## Again {#again}\n\n${SPRING}`, /^en\.md:17: .*already/],
  ['an unknown control', `${SPRING}\n\n{{squash}}`, /^en\.md:15: .*no control "squash"/],
  ['an unknown measure', `${SPRING}\n\n$$\\live{mood}{0.0}$$`, /^en\.md:15: .*mood/],
  ['a live number with no figure', '$$\\live{force}{0.0}$$', /^en\.md:12: .*needs a figure/],
  ['an unknown quantity', '[words]{sped}', /^en\.md:12: no quantity "sped"/],
  ['a missing file', '::: code core/none.c f', /^en\.md:12: there is no file "core\/none\.c"/],
  ['a missing function', '::: code core/src/solvers/euler.c oiler', /^en\.md:12: .*"oiler"/],
  [
    'a colour for a name that the listing lacks',
    '::: code core/src/solvers/euler.c euler\nspeed=velocity',
    /^en\.md:12: .*"speed"/,
  ],
  ['an unknown directive', '::: picture x', /^en\.md:12: no directive "picture"/],
  ['a heading with no anchor', '## Heading', /^en\.md:12: .*anchor/],
  ['an anchor used twice', '## Heading {#top}', /^en\.md:12: .*taken/],
  ['a link to no section', 'See\n[there](#nowhere).', /^en\.md:12: .*"#nowhere"/],
];

for (const [name, body, message] of MISTAKES) {
  test(`${name} fails with file and line`, () => assert.rejects(render(body), { message }));
}

test('what only one language has fails where it stands', async () => {
  const lone = ['$$a = b$$', 'So $a = b$.', SPRING, '## More {#more}'];
  for (const extra of lone) {
    const longer = `Text.\n\n${extra}`;
    await assert.rejects(render(longer, 'Text.'), { message: /^en\.md:14: .*zh\.md/ });
    await assert.rejects(render('Text.', longer), { message: /^zh\.md:14: .*en\.md/ });
  }
  await assert.rejects(render('$$a = b$$', '$$a = c$$'), { message: /^en\.md:12: the formula/ });
});

test('the words in a formula may be translated', async () => {
  const files = await render('$$\\text{error} = 1$$', '$$\\text{误差} = 1$$');
  assert.match(files.get('zh/index.html'), /<mtext>误差<\/mtext>/);
});

test('CRLF and a byte-order mark give the same site', async () => {
  const body = `One $x$\ntwo.\n\n${SPRING}\n\n$$\\F = 1$$\n\n::: code core/src/solvers/euler.c euler`;
  const save = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  assert.deepEqual(await render(body, body, { save }), await render(body));
});

test('a live number starts as the still’s, in both the HTML and the MathML', async () => {
  const html = await pageOf('::: figure spring mass=2.5\nText.\n\n$$\\live{mass}{0.00}$$');
  assert.match(html, /<mn data-live="get mass 0\.00">2\.50<\/mn>/);
  assert.match(html, /<span data-live="get mass 0\.00" data-quantity="mass"[^>]*>2\.50</);
});

test('a still shows the scene at the time and with the settings asked for', async () => {
  const stillOf = async (options) => {
    const files = await render(`::: figure spring ${options}\nText.`);
    return files.get('assets/stills/spring-en-light.svg');
  };
  const stills = [await stillOf(''), await stillOf('still=0.5'), await stillOf('mass=4')];
  assert.equal(new Set(stills).size, 3);
  assert.equal(await stillOf('still.mass=4'), stills[2]);
  assert.match(stills[1], /<polyline points="[\d., ]{100}/, 'the plot is there too');
  assert.match(
    await pageOf('::: figure spring still.mass=4\nText.'),
    /<jiggle-demo scene="spring">/,
  );
});

test('the sharing tags are escaped, and absolute once the address is known', async () => {
  const files = await render(SPRING, SPRING, { address: 'https://example.org/a/b' });
  const html = files.get('zh/index.html');
  assert.match(html, /og:title" content="The &quot;title&quot; &lt;of&gt; it"/);
  assert.match(html, /og:image" content="https:\/\/example\.org\/a\/b\/assets\/preview\.png"/);
  assert.match(html, /rel="canonical" href="https:\/\/example\.org\/a\/b\/zh\/"/);
  const png = Buffer.from(files.get('assets/preview.png'));
  assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [1200, 630]);
  await assert.rejects(render('', '', { address: 'example.org' }), /SITE_URL "example.org"/);
});

test('a listing is the definition, and not a call or a declaration', () => {
  const definition = 'int twice(int x,\n          int y) {\n  if (x) {\n  }\n  return 2;\n}';
  const source = `int twice(int x);\nint f(void) {\n  return twice(1);\n}\nstatic ${definition}\n`;
  assert.equal(cutFunction(source, 'twice'), definition);
  assert.equal(cutFunction('int a(void) { return 1; }\nint b(void) {\n}', 'a').length, 25);
  assert.equal(cutFunction(source, 'wice'), undefined);
});

test('a shortened path visits the same places, and one with arcs is left alone', () => {
  const [before, after] = ['M10 20L11.5 19Q12 21 14 22ZM5 5', 'm10 20l1.5-1q.5 2 2.5 3zm-5-15'];
  assert.equal(shorten(`<path d="${before}"/>`), `<path d="${after}"/>`);
  const arc = '<path d="M1 1A2 2 0 0 1 3 3"/>';
  assert.equal(shorten(arc), arc);
});

test('a live number keeps to its shape', () => {
  const cases = [
    [1.234, '0.00', '1.23'],
    [-0.001, '-0.00', '0.00'],
    [-1.5, '-0.00', '−1.50'],
    [123.456, '0.00', '123'],
    [1999000, '000,000,000', '1,999,000'],
    [1e9, '0.00', '1e9'],
    [Number.NaN, '0.0', '?'],
  ];
  for (const [value, shape, text] of cases) assert.equal(formatLive(value, shape), text);
});

test('a result is worked out from the numbers as they are printed', async () => {
  const figure = '::: figure spring mass=2.26 stiffness=3.04\nText.\n\n';
  const [m, k, result] = ['\\live{mass}{0.0}', '\\live{stiffness}{0.0}', '\\live{period}{-00.000}'];
  const cases = [
    [`2\\pi \\sqrt{\\frac{${m}}{${k}}} = ${result}\\text{ s}`, '5.502'],
    [`-${m}^2 - (1 - ${k}) \\times 2 \\approx ${result}`, '−1.290'],
    [`\\begin{aligned} x &= ${m} / 2 \\\\ &= ${result} \\end{aligned}`, '1.150'],
    [`1 < ${m} + ${k} = ${result}`, '5.300'],
    [`${m} + x = \\live{stiffness}{0.00}`, '3.04'],
  ];
  const html = await pageOf(figure + cases.map(([tex]) => `$$${tex}$$`).join('\n\n'));
  const formulas = html.split('class="formula').slice(1);
  assert.deepEqual(
    formulas.map((formula) => [...formula.matchAll(/>([^<]*)<\/mn>/g)].at(-1)[1]),
    cases.map(([, text]) => text),
  );
});

test('the command says how to use it', () => {
  const { status, stderr } = spawnSync(process.execPath, ['web/article/build.js']);
  assert.equal(status, 2);
  assert.match(`${stderr}`, /^usage: /);
});
