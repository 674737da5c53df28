import assert from 'node:assert/strict';
import { test } from 'node:test';
import { areaOf } from '../../web/demo/pictures/polygons.js';
import { assertNear, button, part, useBlog } from './element.js';
import { libFile, loadedFigure, serve } from './harness.js';
import { animatedGif, badPictures, painted, svgOf, turned } from './pictures.js';

const blog = useBlog();
const paint = (...given) => painted(blog.browser, ...given);

/** Makes jellies of a picture 4 m wide. */
const scriptFor = (images) => `import { defineScene } from '/lib/jiggle-demo.js';
defineScene('worn', {
  view: [0, 0, 4, 4],
  images: ${JSON.stringify(images)},
  build({ world, images: { it } }) {
    window.it = it;
    window.placed = it?.place({ x: 0, y: 0, width: 4 });
    for (const shape of placed?.shapes ?? []) world.addJelly(shape);
  },
});`;

function open(images, { lang = 'en', server = blog.server } = {}) {
  server.routes['/worn.js'] = scriptFor(images);
  const tag = `<jiggle-demo scene="worn" lang="${lang}" paused>Fallback</jiggle-demo>`;
  return blog.open(tag, { head: '<script type="module" src="/worn.js"></script>', server });
}

/** Runs in the page. `shaved` counts the solid pixels outside the outlines, and `pale` the visible ones of a light colour. */
function examine() {
  const { width, height, source, opaque } = window.it;
  const { data } = source.getContext('2d').getImageData(0, 0, width, height);
  const stencil = new OffscreenCanvas(width, height).getContext('2d');
  stencil.setTransform(width / 4, 0, 0, -width / 4, 0, height);
  for (const { outline, holes } of placed.shapes) {
    stencil.fill(
      new Path2D([outline, ...holes].map((ring) => `M${ring.join('L')}Z`).join('')),
      'evenodd',
    );
  }
  const inside = stencil.getImageData(0, 0, width, height).data;
  let [shaved, pale] = [0, 0];
  for (let i = 0; i < data.length; i += 4) {
    if (data[i + 3] > 127 && inside[i + 3] < 64) shaved++;
    if (data[i + 3] > 64 && inside[i + 3] && data[i + 1] > 130) pale++;
  }
  const at = (u, v) => [...source.getContext('2d').getImageData(u * width, v * height, 1, 1).data];
  return {
    shapes: placed.shapes,
    box: placed.skin.box,
    width,
    height,
    opaque,
    shaved,
    pale,
    corner: at(0, 0),
    upper: at(0.5, 0.25),
  };
}

async function load(name, bytes, server = blog.server) {
  server.routes[`/a/b/${name}`] = bytes;
  const page = await open({ it: name }, { server });
  await loadedFigure(page);
  return page.evaluate(examine);
}

/** In the pixels of a picture 400 wide. */
const radiusOf = (ring) => 100 * Math.sqrt(areaOf(ring) / Math.PI);

const RING_AND_DISC = (context, disc) => {
  disc(130, 150, 100);
  disc(320, 100, 40);
  context.globalCompositeOperation = 'destination-out';
  disc(130, 150, 40);
  disc(130, 70, 1.5);
};

test('PNG, WebP and SVG give each part, largest first, with its holes and none of it shaved', async () => {
  const svg = svgOf(
    '<circle cx="320" cy="100" r="40"/><circle cx="130" cy="150" r="70" fill="none" stroke="red" stroke-width="60"/>',
  );
  for (const [name, bytes] of [
    ['it.png', await paint(RING_AND_DISC)],
    ['it.webp', await paint(RING_AND_DISC, { type: 'webp' })],
    ['it.svg', svg],
    ['served-as-anything', `\ufeff<?xml version="1.0"?>\r\n<!-- Saved by hand -->\r\n${svg}`],
    ['utf-16.svg', Buffer.from(`\ufeff${svg}`, 'utf16le')],
  ]) {
    const { shapes, box, opaque, shaved } = await load(name, bytes);
    assert.deepEqual(
      shapes.map(({ holes }) => holes.length),
      [1, 0],
      name,
    );
    assertNear(radiusOf(shapes[0].outline), 101, 1, name);
    assertNear(radiusOf(shapes[0].holes[0]), 39, 1.5, name);
    assertNear(radiusOf(shapes[1].outline), 41, 1, name);
    assert.equal(shaved, 0, name);
    for (const [i, edge] of [0, 0, 4, 3].entries()) assertNear(box[i], edge, 0.01);
    for (const [i, edge] of [30 / 400, 50 / 300, 360 / 400, 250 / 300].entries())
      assertNear(opaque[i], edge, 0.005);
  }
});

test('a soft edge is kept, and specks are no part of the shapes or of the opaque box', async () => {
  const bytes = await paint((context, disc) => {
    for (let i = 0; i < 40; i++) disc(5 + 10 * i, 10 + (i % 2) * 280, 1 + (i % 3));
    context.filter = 'blur(6px)';
    disc(200, 150, 100);
  });
  const { shapes, opaque } = await load('soft.png', bytes);
  assert.equal(shapes.length, 1);
  assertNear(radiusOf(shapes[0].outline), 104, 2);
  assertNear(opaque[0], 96 / 400, 0.01);
});

test('a plain background is cut away with no halo, however soft the edge', async () => {
  for (const [type, background, draw] of [
    ['jpeg', 'white', (_, disc) => disc(200, 150, 100)],
    ['png', 'white', (_, disc) => disc(200, 150, 100)],
    ['jpeg', '#30e060', (_, disc) => disc(200, 150, 100)],
    [
      'jpeg',
      'white',
      (context, disc) => Object.assign(context, { filter: 'blur(3px)' }) && disc(200, 150, 100),
    ],
  ]) {
    const { shapes, pale, shaved, corner } = await load(
      `on.${type}`,
      await paint(draw, { type, background }),
    );
    assert.deepEqual(
      [shapes.length, pale, shaved, corner[3]],
      [1, 0, 0, 0],
      `${type} ${background} ${draw}`,
    );
    assertNear(radiusOf(shapes[0].outline), 102, 2);
  }
});

test('a soft shadow goes with the background', async () => {
  const shaded = (context, disc) => {
    Object.assign(context, { shadowColor: '#0006', shadowBlur: 24, shadowOffsetY: 16 });
    disc(200, 140, 100);
  };
  const { shapes } = await load(
    'shaded.jpg',
    await paint(shaded, { type: 'jpeg', background: 'white' }),
  );
  assertNear(radiusOf(shapes[0].outline), 102, 2);
});

test('what has the background’s colour inside the subject stays', async () => {
  const eye = (context, disc) => {
    disc(200, 150, 140);
    context.fillStyle = 'white';
    disc(200, 75, 30);
  };
  const { shapes, upper } = await load(
    'eye.jpg',
    await paint(eye, { type: 'jpeg', background: 'white' }),
  );
  assert.deepEqual([shapes[0].holes, upper[3]], [[], 255]);
});

test('with no plain background, no subject, or only crumbs, a picture is a rounded card', async () => {
  for (const draw of [
    (context) => context.fillRect(0, 150, 400, 150),
    () => {},
    (context) => {
      for (let i = 0; i < 300; i++)
        context.fillRect(20 + 18 * (i % 20), 20 + 18 * Math.floor(i / 20), 8, 8);
    },
  ]) {
    const { shapes, corner, upper, opaque } = await load(
      'card.jpg',
      await paint(draw, { type: 'jpeg', background: 'skyblue' }),
    );
    assert.deepEqual([shapes.length, corner[3], upper[3], opaque], [1, 0, 255, [0, 0, 1, 1]]);
    assertNear(areaOf(shapes[0].outline), 11.93, 0.05);
  }
});

test('a photo of 48 megapixels is turned upright by its EXIF, and kept small', async () => {
  const left = (context) => context.fillRect(0, 0, 4000, 6000);
  const bytes = await paint(left, { type: 'jpeg', background: 'blue', width: 8000, height: 6000 });
  const { width, height, upper } = await load('photo.jpg', turned(bytes));
  assert.deepEqual([width, height], [768, 1024]);
  assert.ok(upper[0] > 180 && upper[2] < 60, `its top is ${upper}`);
});

test('an animated GIF gives its first frame', async () => {
  assert.deepEqual((await load('two.gif', animatedGif())).upper, [255, 0, 0, 255]);
});

async function complaint(images, options) {
  const page = await open(images, options);
  page.mayComplain = true;
  const figure = page.locator('jiggle-demo');
  await page.waitForFunction(() => events.includes('error'));
  assert.ok(await page.getByText('Fallback').isVisible());
  return { figure, message: await part(figure, 'message').textContent() };
}

test('a picture that cannot be used gets a message that names the cause', async () => {
  for (const [name, bytes, words] of await badPictures(blog.browser)) {
    blog.server.routes[encodeURI(`/a/b/${name}`)] = bytes;
    assert.match((await complaint({ it: name })).message, words);
  }
  assert.match(
    (await complaint({ it: 'nothing.png' }, { lang: 'zh' })).message,
    /“nothing.png”是空的/,
  );
  assert.match((await complaint({ it: 3 })).message, /scene.images.it must be a string, not 3/);
});

test('a missing picture is named, and can be tried again', async () => {
  const { figure, message } = await complaint({ it: 'late.svg' });
  assert.match(message, /“late.svg” was not found \(HTTP 404\)/);
  blog.server.routes['/a/b/late.svg'] = svgOf('<circle r="99"/>');
  await button(figure, 'Retry').click();
  await loadedFigure(figure.page());
});

test('another origin’s picture needs CORS, and the message says so', async (t) => {
  const body = svgOf('<circle r="99"/>');
  const headers = { 'access-control-allow-origin': '*' };
  const other = await serve({ routes: { '/closed.svg': body, '/open.svg': { body, headers } } });
  t.after(other.close);
  assert.match((await complaint({ it: `${other.url}/closed.svg` })).message, /another site.*CORS/);
  await loadedFigure(await open({ it: `${other.url}/open.svg` }));
});

test('a site’s own pictures load under the strictest policy that the manual allows', async (t) => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  const strict = await serve({ headers: { 'content-security-policy': policy } });
  t.after(strict.close);
  assert.equal((await load('it.png', await paint(RING_AND_DISC), strict)).shapes.length, 2);
  assert.equal((await load('it.svg', svgOf('<circle r="99"/>'), strict)).shapes.length, 1);
});

test('only a scene that has pictures fetches the code for them', async () => {
  const fetchesIt = async (images) => {
    blog.server.requests.length = 0;
    await loadedFigure(await open(images));
    return blog.server.requests.includes(libFile('jiggle-pictures'));
  };
  blog.server.routes['/a/b/it.svg'] = svgOf('<circle r="99"/>');
  assert.deepEqual([await fetchesIt({}), await fetchesIt({ it: 'it.svg' })], [false, true]);
});
