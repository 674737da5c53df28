// What the reader of the sandbox's drawings promises, tried on generated ones.
import assert from 'node:assert/strict';
import { deflateSync, inflateSync } from 'node:zlib';
import { load } from 'jiggle';
import { Board } from '../../web/toys/sandbox/board.js';
import {
  DrawingError,
  decode,
  encode,
  KINDS,
  MATERIALS,
  UNIT,
} from '../../web/toys/sandbox/drawing.js';

const engine = await load();
/** A drawing costs as much as many links, so only one seed in this many gets one. */
const RARITY = 10;

/** Every kind of thing and of fastener, with taps and water, and all its numbers as the text holds them. */
function drawingBy(typist) {
  const length = (least, most) =>
    Math.round((least + (most - least) * typist.random()) / UNIT) * UNIT;
  const point = (far = 1.5) => [length(-far, far), length(0, 2 * far)];
  const some = (most, make) => Array.from({ length: typist.below(most + 1) }, make);
  const triangle = () => [
    [0, 0],
    [length(0.2, 1), 0],
    [0, length(0.2, 1)],
  ];
  const pose = () => ({ x: length(-1, 1), y: length(1, 3), angle: length(-6, 6) });
  const makers = {
    jelly: () => ({
      material: typist.pick(MATERIALS),
      colour: typist.pick(['blue', 'brown']),
      pose: pose(),
      shape: [triangle()],
    }),
    rope: () => ({ points: [point(), point()] }),
    wall: () => ({ points: triangle() }),
    ball: () => ({ centre: point(), radius: length(0, 0.5) }),
    stone: () => ({
      pose: pose(),
      ...(typist.below(2)
        ? { shape: [], radius: length(0.05, 1) }
        : { shape: [triangle()], radius: 0 }),
    }),
  };
  const things = ['jelly', 'stone', ...some(4, () => typist.pick(KINDS))].map((kind) => ({
    kind,
    ...makers[kind](),
  }));
  const among = (kinds) => [...things.keys()].filter((i) => kinds.test(things[i].kind));
  const spot = (kinds = /jelly|rope|ball|stone/) => ({
    thing: typist.pick(among(kinds)),
    at: point(0.1),
  });
  function hinge() {
    const [own, { thing: other }] = [spot(/jelly|stone/), spot(/jelly|stone/)];
    const drive = typist.pick(['free', 'fixed', 'clockwise', 'anticlockwise']);
    return { ...own, ...(other !== own.thing && { other }), drive };
  }
  const hinges = some(3, hinge);
  const taps = some(2, () => ({ at: point(), isOn: !typist.below(2) }));
  let square = 0;
  const run = () => {
    square += typist.below(400);
    return some(40, () => square++);
  };
  const water = some(3, run).flat();
  return {
    width: length(4, 12),
    height: length(4, 8),
    things,
    pins: some(2, () => ({ ...spot(/jelly|rope|ball/), place: point() })),
    ties: some(2, () => ({ ends: [spot(), spot()], length: length(0, 2) })),
    ...(hinges.length && { hinges }),
    ...(taps.length && { taps }),
    ...(water.length && { water }),
  };
}

/** With a checksum that is right, so that the damage reaches what reads the numbers. */
function damaged(typist, text) {
  const bytes = [...inflateSync(Buffer.from(text.slice(2), 'base64url'))];
  for (let edits = 1 + typist.below(2); edits > 0; edits--) {
    // The fasteners, taps and water come last, and are short.
    const at = bytes.length - 1 - typist.below(typist.pick([20, bytes.length]));
    const byte = typist.below(typist.pick([10, 256]));
    bytes.splice(at, typist.pick([0, 1, 1, 1, 1]), ...(typist.below(8) ? [byte] : []));
  }
  return `${typist.below(8) ? 2 : 1}.${deflateSync(Buffer.from(bytes)).toString('base64url')}`;
}

/** The engine may refuse it, and then leaves nothing behind. */
function assertBuilds(drawing) {
  const world = engine.world();
  let board;
  try {
    board = new Board(world, drawing);
  } catch (error) {
    assert.ok(!(error instanceof TypeError || error instanceof WebAssembly.RuntimeError), error);
    assert.equal(
      world.bodies.length + world.obstacles.length + world.joints.length + world.liquids.length,
      0,
    );
  }
  for (let i = 0; board && i < 3; i++) {
    board.tick();
    world.step();
    assert.ok(world.bodies.every(({ centre }) => centre.every(Number.isFinite)));
    assert.ok(world.liquids.every(({ positions }) => positions.every(Number.isFinite)));
  }
  world.free();
}

const plain = (drawing) => JSON.parse(JSON.stringify(drawing));

export const DRAWING_PROMISES = {
  'a drawing is read as it was written, and a damaged one is sound or refused'(typist) {
    if (typist.below(RARITY)) return;
    const drawing = drawingBy(typist);
    const text = encode(drawing);
    assert.deepEqual(plain(decode(text)), plain(drawing));
    for (const typed of [typist.mangle(text), damaged(typist, text), damaged(typist, text)]) {
      let read;
      try {
        read = decode(typed);
      } catch (error) {
        if (error instanceof DrawingError) continue;
        throw error;
      }
      assert.deepEqual(decode(encode(read)), read, typed);
      if (!typist.below(RARITY)) assertBuilds(read);
    }
  },
};
