/**
 * A text as jellies. Each letter stands on pinned feet, and hops now and then, until it is picked
 * up or knocked over. So the text can be read. Hidden springs keep the pieces of a letter together.
 */
import {
  boxOf,
  distanceTo,
  edgesOf,
  encloses,
  lowest,
  pointsOf,
} from '../../demo/pictures/polygons.js';
import { tiesBetween } from './ties.js';

/**
 * @import { Body } from '../../engine/jiggle.js'
 * @import { Point, Shape } from '../../demo/pictures/polygons.js'
 * @import { World } from '../../demo/types.js'
 */

/**
 * @typedef {object} Piece
 * @property {Body} body
 * @property {Point} home Of its centre.
 * @property {{ particle: number, home: Point, down: boolean }[]} feet
 *
 * @typedef {object} Character
 * @property {Piece[]} pieces
 * @property {boolean} loose
 * @property {number} hopAt In seconds.
 */

const HUES = ['pink', 'orange', 'amber', 'green', 'teal', 'blue', 'purple'];
const SURROUNDINGS = { friction: 0.6, damping: 0.2 };
/** For a letter 1 m high. A smaller one is softer, so that it sags by the same part of its height. */
const MATERIAL = { density: 5, stiffness: 650, viscosity: 2.1 };
const CELLS_PER_EM = 7;
/** In rad/s. A standing letter is weightless, and drawn upright by a spring of this frequency, or thin strokes would droop. */
const POISE = 7;

// In ems.
const FIRST_FALL = { least: 0.1, most: 0.3 };
const HOP = 0.17;
/** A standing letter that is pushed this far from its place gives way, as does one that is knocked. */
const GIVE = 0.04;
// In seconds.
const FIRST_WAVE = 2.2;
const WAVE_PERIOD = 4;
const WAVE_CROSSING = 0.9;
const SHORTEST_REST = 0.8;
// In m/s.
const KNOCK = 0.9;
const SHUFFLE = 0.25;

/** The nodes that a piece stands on: those of its lowest row or two. @type {(world: World, body: Body, shape: Shape, cell: number) => number[]} */
function feetOf(world, { first, count }, shape, cell) {
  const nodes = pointsOf(world.positions.subarray(2 * first, 2 * (first + count)));
  const [, bottom] = boxOf(shape[0]);
  const [, lowestNode] = boxOf(nodes);
  const level = Math.max(lowestNode, bottom - cell / 2) + 0.9 * cell;
  return [...nodes.keys()].filter((i) => nodes[i][1] < level).map((i) => first + i);
}

export class Sign {
  /** @type {Character[]} */
  characters = [];

  /**
   * @param {World} world An empty one.
   * @param {ReturnType<typeof import('./lettering.js').typeset>} setting
   * @param {import('../room.js').Room} room
   * @param {import('../../demo/own/scene.js').Context['look']} look
   */
  constructor(world, { letters, em }, { width, bounds }, look) {
    this.world = world;
    this.em = em;
    for (const [name, value] of Object.entries({ ...SURROUNDINGS, bounds })) world.set(name, value);
    const cell = em / CELLS_PER_EM;
    const { density, stiffness, viscosity } = MATERIAL;
    const material = { density, stiffness: stiffness * em, viscosity: viscosity * em ** 1.5, cell };
    for (const [i, { pieces: shapes, x }] of letters.entries()) {
      const across = x / width + 0.5;
      const fall = em * (FIRST_FALL.least + (FIRST_FALL.most - FIRST_FALL.least) * across);
      const label = HUES[i % HUES.length];
      const pieces = shapes.map((shape) =>
        this.#addPiece(shape, fall, { ...material, label, group: i + 1 }),
      );
      for (const tie of tiesBetween(
        world,
        pieces.map(({ body }) => body),
      )) {
        look({ spring: world.addSpring(tie) }, { hidden: true });
      }
      this.characters.push({
        pieces,
        loose: false,
        hopAt: FIRST_WAVE + WAVE_CROSSING * across,
      });
    }
  }

  /** @type {(shape: Shape, fall: number, options: typeof MATERIAL & { cell: number, label: string, group: number }) => Piece} */
  #addPiece(shape, fall, options) {
    const { world } = this;
    /** @type {Shape} */
    const raised = shape.map((ring) => ring.map(([x, y]) => [x, y + fall]));
    const [outline, ...holes] = raised;
    const body = world.addJelly({ outline, holes, ...options });
    const { positions } = world;
    const feet = feetOf(world, body, raised, options.cell).map((particle) => ({
      particle,
      home: /** @type {Point} */ ([positions[2 * particle], positions[2 * particle + 1] - fall]),
      down: false,
    }));
    return { body, feet, home: [body.centre[0], body.centre[1] - fall] };
  }

  /** @type {(thing: unknown) => Character | undefined} */
  #characterOf(thing) {
    return this.characters.find(({ pieces }) => pieces.some(({ body }) => body === thing));
  }

  /** @param {Piece[]} pieces */
  #unpin(pieces) {
    for (const foot of pieces.flatMap(({ feet }) => feet).filter(({ down }) => down)) {
      this.world.setParticle(foot.particle, { pinned: false });
      foot.down = false;
    }
  }

  /** @param {Character | undefined} character */
  #loosen(character) {
    if (!character) return;
    character.loose = true;
    this.#unpin(character.pieces);
  }

  /** @param {Character} character */
  #isBent({ pieces }) {
    return pieces.some(({ body, home }) => Math.abs(body.centre[0] - home[0]) > GIVE * this.em);
  }

  /**
   * The nearest piece, if it is within reach, or the point is in a hole or a gap of its letter.
   * @type {(x: number, y: number, reach: number) => Body | undefined}
   */
  pieceAt(x, y, reach) {
    const candidates = this.characters.flatMap(({ pieces }) => {
      const shapes = pieces.map(({ body }) => body.outlines.map(pointsOf));
      const [left, bottom, right, top] = boxOf(shapes.flat(2));
      const isAmong = x > left && x < right && y > bottom && y < top;
      return shapes.map(edgesOf).map((edges, i) => {
        const gap = encloses(edges, [x, y]) ? 0 : distanceTo([x, y], edges);
        return { body: pieces[i].body, gap: isAmong || gap <= reach ? gap : Infinity };
      });
    });
    return lowest(candidates, ({ gap }) => gap)?.body;
  }

  /** Frees the letter that is about to be picked up. @type {(x: number, y: number, reach: number) => void} */
  loosenAt(x, y, reach) {
    this.#loosen(this.#characterOf(this.pieceAt(x, y, reach)));
  }

  /** Makes the letter at a point hop, unless it just has. @type {(x: number, y: number) => void} */
  tickle(x, y) {
    const character = this.#characterOf(this.world.pick(x, y, 0));
    const { time } = this.world;
    const rested = character && time > character.hopAt - WAVE_PERIOD + SHORTEST_REST;
    if (rested && character.pieces.every(({ feet }) => feet[0]?.down)) this.#hop(character);
  }

  /** Throws every letter up, to come down as it may. @param {() => number} random */
  toss(random) {
    for (const character of this.characters) {
      this.#loosen(character);
      const [vx, vy, spin] = [2 * random() - 1, 2.5 + 2 * random(), 8 * random() - 4];
      for (const { body } of character.pieces) {
        const { mass } = body;
        body.push(mass * vx, mass * vy, (spin * mass * mass) / (6 * MATERIAL.density));
      }
    }
  }

  /** @param {Character} character */
  #hop({ pieces }) {
    const speed = Math.sqrt(2 * this.world.get('gravity') * HOP * this.em);
    this.#unpin(pieces);
    for (const { body } of pieces) body.push(0, body.mass * speed);
  }

  /** Before each tick. */
  tick() {
    const { world } = this;
    for (const { pieces } of this.characters.filter(({ loose }) => loose)) {
      for (const { body } of pieces) {
        const isFast = Math.hypot(...body.velocity) > KNOCK;
        for (const other of new Set(body.touching.map((touch) => touch.other))) {
          const character = this.#characterOf(other);
          if (character?.loose === false && (isFast || this.#isBent(character))) {
            this.#loosen(character);
          }
        }
      }
    }
    const standing = this.characters.filter(({ loose }) => !loose);
    // Once the reader has a letter, the rest keep still to be aimed at.
    const isWhole = standing.length === this.characters.length;
    for (const character of standing) {
      if (isWhole && world.time >= character.hopAt) {
        character.hopAt += WAVE_PERIOD;
        this.#hop(character);
      }
    }
    this.#stand(standing.flatMap(({ pieces }) => pieces));
  }

  /** Pins each foot that has come down, and shuffles it back to its place. @param {Piece[]} pieces */
  #stand(pieces) {
    const { world } = this;
    const dt = world.get('dt');
    const [positions, velocities] = [world.positions.slice(), world.velocities.slice()];
    for (const piece of pieces) {
      for (const foot of piece.feet) {
        const { particle, home } = foot;
        const [x, y] = positions.subarray(2 * particle);
        const vy = velocities[2 * particle + 1];
        const gap = Math.hypot(home[0] - x, home[1] - y);
        if (foot.down && gap > 1e-4) {
          const part = Math.min((SHUFFLE * dt) / gap, 1);
          world.setParticle(particle, { x: x + part * (home[0] - x), y: y + part * (home[1] - y) });
        } else if (!foot.down && vy < 0.1 && y + vy * dt < home[1] + 0.02 * this.em) {
          foot.down = true;
          world.setParticle(particle, { pinned: true });
        }
      }
      this.#poise(piece, dt);
    }
  }

  /** @type {(piece: Piece, dt: number) => void} */
  #poise({ body, feet, home }, dt) {
    const [x, y] = body.centre;
    const lift = POISE ** 2 * (home[1] - y) + this.world.get('gravity');
    const impulse = body.mass * dt;
    body.push(
      impulse * POISE ** 2 * (home[0] - x),
      feet.some(({ down }) => down) ? impulse * lift : 0,
    );
  }
}
