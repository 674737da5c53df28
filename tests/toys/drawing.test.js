import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { deflateSync, inflateSync } from 'node:zlib';
import { makeEmbedCode, makeLink } from '../../web/demo/element/link-format.js';
import { decode, drawingIn, encode, LIMITS, squaresOn } from '../../web/toys/sandbox/drawing.js';
import { mould } from '../../web/toys/sandbox/mould.js';
import { starter } from '../../web/toys/sandbox/starters.js';
import { scribble, seeded, shakyBlob } from './strokes.js';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const TEXT = fixture('drawing-1.txt').trim();
const rounded = (drawing) =>
  JSON.parse(JSON.stringify(drawing, (_, v) => (typeof v === 'number' ? +v.toFixed(6) : v)));
const pack = (bytes) => `1.${deflateSync(Buffer.from(bytes)).toString('base64url')}`;
const BYTES = [...inflateSync(Buffer.from(TEXT.slice(2), 'base64url'))];

function faultOf(text) {
  try {
    decode(text);
  } catch (error) {
    return error.fault ?? error;
  }
}

test('a version 1 drawing opens whole', () => {
  assert.deepEqual(rounded(decode(TEXT)), JSON.parse(fixture('drawing-1.json')));
});

test('a version 2 drawing opens whole, and is written the same', () => {
  for (const name of ['drawing-2', 'drawing-2-stone', 'drawing-2-water']) {
    const text = fixture(`${name}.txt`).trim();
    assert.deepEqual(rounded(decode(text)), JSON.parse(fixture(`${name}.json`)));
    assert.equal(encode(decode(text)), text);
  }
});

test('stone and hinges that make no sense, or pass a limit, are refused', () => {
  const drawing = JSON.parse(fixture('drawing-2-stone.json'));
  const [[body, wheel], [axle]] = [drawing.things, drawing.hinges];
  const ball = { kind: 'ball', centre: [0, 1], radius: 0.1 };
  const alone = (thing) => ({ things: [thing], ties: [], hinges: [] });
  for (const [change, fault] of [
    [alone({ ...wheel, radius: 0 }), 'damaged'],
    [alone({ ...body, radius: 1 }), 'damaged'],
    [alone({ ...wheel, radius: LIMITS.wheel + 0.01 }), 'damaged'],
    [{ width: LIMITS.metres + 0.1 }, 'damaged'],
    [{ hinges: [{ ...axle, other: axle.thing }] }, 'damaged'],
    [{ hinges: [{ ...axle, other: 5 }] }, 'damaged'],
    [{ things: [ball, ...drawing.things.slice(1)] }, 'damaged'],
    [{ pins: [{ thing: 0, at: [0, 0], place: [0, 0] }] }, 'damaged'],
    [{ hinges: Array(LIMITS.fasteners + 1).fill(axle) }, 'crowded'],
  ]) {
    assert.throws(() => encode({ ...drawing, ...change }), { fault }, JSON.stringify(change));
  }
  assert.equal(
    faultOf(`1${encode({ ...drawing, width: 4, ...alone(wheel) }).slice(1)}`),
    'damaged',
  );
});

test('taps and water that make no sense, or pass a limit, are refused', () => {
  const drawing = JSON.parse(fixture('drawing-2-water.json'));
  const { columns, rows } = squaresOn(drawing.width, drawing.height);
  const first = (count) => [...Array(count).keys()];
  for (const [change, fault] of [
    [{ water: [columns * rows] }, 'damaged'],
    [{ water: [5, 5] }, 'damaged'],
    [{ water: [-1] }, 'damaged'],
    [{ water: first(LIMITS.drops + 1) }, 'flooded'],
    [{ water: first(LIMITS.drops + 1).map((i) => 2 * i) }, 'flooded'],
    [{ taps: [{ at: [0, 1], isOn: 2 }] }, 'damaged'],
    [{ taps: Array(LIMITS.taps + 1).fill(drawing.taps[0]) }, 'taps'],
  ]) {
    assert.throws(() => encode({ ...drawing, ...change }), { fault }, JSON.stringify(change));
  }
  for (const part of [{ things: drawing.things }, { taps: drawing.taps }, { water: [0] }]) {
    const text = encode({ ...starter('empty', 4), ...part });
    assert.deepEqual(
      [text[0], faultOf(text), faultOf(`1${text.slice(1)}`)],
      ['2', undefined, 'damaged'],
    );
  }
});

test('a drawing is found in whatever people put round it', () => {
  const link = (drawing) => makeLink('https://example.org/2026.10/1.html', 'sandbox', { drawing });
  const tag = (drawing) => makeEmbedCode('/v1.2/jiggle-demo.js', { drawing }, 'Sandbox');
  const wrapped = (text, start) => text.replace(/.{1,30}/g, `${start}$&\r\n`);
  // The ends of these fall at each place in a group of base64.
  const balls = [1, 2, 3, 4, 5, 6].map((count) => {
    const things = Array.from({ length: count }, (_, i) => ({
      kind: 'ball',
      centre: [0.37 * i, 1],
      radius: 0.1,
    }));
    return encode({ ...starter('empty', 4), things });
  });
  assert.equal(new Set(balls.map(({ length }) => length % 4)).size, 3);
  for (const text of [TEXT, fixture('drawing-2.txt').trim(), ...balls]) {
    for (const file of [
      text,
      `2026.10.04 castle\n${text}`,
      `1. castle 7\n\n${text}\n`,
      `我的城堡：“${text}”。`,
      `${text}\n\n-- \nSent from my phone`,
      `${text}\nAnna`,
      `"${text}"`,
      `\`\`\`text\n${text}\n\`\`\`\n`,
      `${wrapped(text, '> ')}\r\nThanks`,
      wrapped(link(text), ''),
      encodeURIComponent(link(text)),
      tag(text),
      `${link(text)}\n${tag(text)}`,
    ]) {
      assert.equal(drawingIn(file), text, file);
    }
  }
  assert.throws(() => drawingIn(`${TEXT}\n${balls[0]}`), { fault: 'several', detail: 2 });
  for (const file of ['', '2026.10.04 castle', '1.5 kg of sugar', '{"jiggle":2}']) {
    assert.throws(() => drawingIn(file), { fault: 'foreign' });
  }
  assert.equal(faultOf(drawingIn(`castle\n"${TEXT.slice(0, -9)}"`)), 'cut');
});

test('opening and saving changes nothing, and any zlib will do', () => {
  assert.equal(encode(decode(TEXT)), TEXT);
  assert.deepEqual(decode(pack(BYTES)), decode(TEXT));
});

test('the example in the manual is what the manual says', () => {
  const manual = readFileSync(new URL('../../docs/drawing.md', import.meta.url), 'utf8');
  const { things } = rounded(decode(/^1\.\S+$/m.exec(manual)[0]));
  assert.deepEqual(things, [{ kind: 'ball', centre: [1.3, 2], radius: 0.2 }]);
});

test('a byte-order mark, line breaks and indentation make no difference', () => {
  assert.deepEqual(decode(`\ufeff ${TEXT.replace(/.{20}/g, '$&\r\n  ')}\r\n`), decode(TEXT));
});

test('a drawing that is cut short anywhere is refused as such', () => {
  for (let length = 2; length < TEXT.length; length++) {
    assert.equal(faultOf(TEXT.slice(0, length)), 'cut', `at ${length}`);
  }
});

test('no changed character gives a different drawing', () => {
  for (let i = 2; i < TEXT.length; i++) {
    for (const character of 'A7_%') {
      const text = TEXT.slice(0, i) + character + TEXT.slice(i + 1);
      if (faultOf(text)) assert.match(faultOf(text), /^(damaged|cut|large)$/);
      else assert.deepEqual(decode(text), decode(TEXT));
    }
  }
});

test('each other refusal names its cause', () => {
  const size = BYTES.slice(0, 4);
  assert.equal(faultOf(`3${TEXT.slice(1)}`), 'newer');
  assert.equal(faultOf('{"jiggle":1}'), 'foreign');
  assert.equal(faultOf(`1.${'A'.repeat(LIMITS.characters)}`), 'long');
  assert.equal(faultOf(pack(Buffer.alloc(LIMITS.bytes + 1))), 'large');
  assert.equal(faultOf(pack(Buffer.alloc(20e6))), 'large');
  assert.equal(faultOf(pack([...size, 0xf2, 1])), 'crowded');
  assert.equal(faultOf(pack([...BYTES, 0])), 'damaged');
  assert.equal(faultOf(pack([...size, 0, 2, 0, 0, 0, 0, 0, 0])), 'damaged', 'a pin in no thing');
});

test('what could not be opened is not written', () => {
  const ball = { kind: 'ball', centre: [0, 1], radius: 0.1 };
  const things = Array(LIMITS.things + 1).fill(ball);
  assert.throws(() => encode({ ...starter('empty', 4), things }), { fault: 'crowded' });
});

test('a link of a dozen drawn things stays under 2,000 characters', () => {
  const random = seeded(2);
  for (const strokeOf of [() => shakyBlob(random, 0, 0, 0.7), () => scribble(random, 0, 0, 150)]) {
    const things = Array.from({ length: 12 }, () => ({
      kind: 'jelly',
      material: 'soft',
      colour: 'pink',
      pose: { x: random(), y: random(), angle: random() },
      shape: mould(strokeOf(), 'jelly', [], [-9, -9, 9, 9])[0],
    }));
    const drawing = encode({ ...starter('empty', 6), things });
    const { length } = makeLink('https://example.org/2026/how-to-make-jelly/', 'sandbox', {
      drawing,
    });
    assert.ok(length < 2000, `${length}`);
  }
});
