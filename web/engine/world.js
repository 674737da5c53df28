// A world. Its methods are documented in jiggle.d.ts, and their other halves are in world.c.
import { ask, change, changeParticle, changeSprings, extra, readArray } from './calls.js';
import { number, optional, optionsOf, point, polygon, refuse, string } from './check.js';
import { forceRunner } from './forces.js';
import { adopt, Body, idOfThing, listOf, remove, thingOf } from './handles.js';
import { INNER } from './host.js';
import { observable } from './operations.js';
import { bounds, checkOf, formOf } from './options.js';

/**
 * @import * as api from './jiggle.js'
 * @import { Host } from './host.js'
 * @import { SceneTables } from './scenes.js'
 */

/** How near `pick` must land unless it is told, in m. */
const REACH = 0.15;

/** Several times as fast as `values.flat()`. @param {unknown[]} values */
const flat = (values) => /** @type {unknown[]} */ ([]).concat(...values);

/** @type {(world: World, name: string, values: unknown[], own?: unknown) => any} */
const add = (world, name, values, own) => adopt(world, change(world, name, flat(values))[0], own);

/** @type {(world: World, form: string, options: unknown) => unknown[]} */
const read = (world, form, options) => formOf(world[INNER].host, form).read(options);

/**
 * What a name stands for: a parameter of the scene, or else an option.
 * @type {(world: World, name: string) => import('./options.js').Field | undefined}
 */
function variable(world, name) {
  const { scene, host } = world[INNER];
  const param = scene?.params.find((param) => param.name === name);
  if (!param) return formOf(host, 'world').fields.get(name);
  const choices = [...(param.options ?? [])];
  return { type: param.options ? 'choice' : 'number', required: true, choices };
}

/** @implements {api.World} */
export class World {
  /** @type {import('./calls.js').Inner} */
  [INNER];

  /**
   * @param {Host} host
   * @param {number} address
   * @param {SceneTables} [scene]
   */
  constructor(host, address, scene) {
    this[INNER] = { host, address, scene, arrays: [], handles: new Map() };
  }

  /** @param {api.ParticleOptions} options @returns {number} */
  addParticle(options) {
    return changeParticle(this, 'addParticle', read(this, 'particle', options));
  }

  /** @param {number} index @param {api.ParticleChanges} changes */
  setParticle(index, changes) {
    changeParticle(this, 'setParticle', [
      number(index, 'index'),
      ...read(this, 'particleChanges', changes),
    ]);
  }

  /** @param {api.SpringOptions} options @returns {number} */
  addSpring(options) {
    return changeSprings(this, 'addSpring', read(this, 'spring', options))[0];
  }

  /** @param {number} index @param {api.SpringChanges} changes */
  setSpring(index, changes) {
    ask(this, 'setSpring', [number(index, 'index'), ...read(this, 'springChanges', changes)]);
  }

  /** @param {number} index @returns {number | null} */
  tension(index) {
    return ask(this, 'tension', [number(index, 'index')])[0] ?? null;
  }

  /** @param {api.Polygon} vertices @param {api.ObstacleOptions} options @returns {api.Obstacle} */
  addPolygon(vertices, options = {}) {
    const { checks } = formOf(this[INNER].host, 'obstacle');
    const values = optionsOf({ ...checks, oneWay: optional(point) })(options);
    return add(this, 'addPolygon', [polygon(vertices, 'polygon'), ...values], options.label);
  }

  /** @param {api.RopeOptions} options @returns {api.SoftBody} */
  addRope(options) {
    return add(this, 'addRope', read(this, 'rope', options), options.label);
  }

  /** @param {api.ClothOptions} options @returns {api.SoftBody} */
  addCloth(options) {
    return add(this, 'addCloth', read(this, 'cloth', options), options.label);
  }

  /** @param {api.JellyOptions | api.OutlineJellyOptions} options @returns {api.SoftBody} */
  addJelly(options) {
    const isShape = /** @type {any} */ (options)?.outline !== undefined;
    const values = read(this, isShape ? 'outline' : 'rectangle', options);
    return add(this, 'addJelly', [isShape, ...values], options.label);
  }

  /** @param {api.SolidOptions} options @returns {api.Solid} */
  addSolid(options) {
    return extra(this, 'addSolid', options);
  }

  /** @param {api.HingeOptions} options @returns {api.Joint} */
  addHinge(options) {
    return extra(this, 'addHinge', options);
  }

  /** @param {api.SliderOptions} options @returns {api.Joint} */
  addSlider(options) {
    return extra(this, 'addSlider', options);
  }

  /** @param {api.LiquidOptions} [options] @returns {api.Liquid} */
  addLiquid(options) {
    return extra(this, 'addLiquid', options);
  }

  /** @param {api.ForceFunction} force @returns {api.Force} */
  addForce(force) {
    if (typeof force !== 'function') refuse('force', 'a function', force);
    this[INNER].onForce ??= forceRunner(this);
    return add(this, 'addForce', [], force);
  }

  /** @param {api.Points} points @returns {api.Body[]} */
  cut(points) {
    const [pieces] = change(this, 'cut', polygon(points, 'points'));
    if (!pieces) return [];
    const { bodies } = this;
    const { handles } = this[INNER];
    const left = new Set(/** @type {unknown[]} */ (bodies));
    for (const [id, handle] of handles) {
      if (handle instanceof Body && !left.has(handle)) handles.delete(id);
    }
    return bodies.slice(-pieces);
  }

  /** @param {api.SoftBody} jelly @param {api.Liquid} [liquid] @returns {api.Liquid} */
  melt(jelly, liquid) {
    return extra(this, 'melt', jelly, liquid);
  }

  /** @param {number} x @param {number} y @returns {api.Thing | null} */
  pick(x, y, reach = REACH) {
    const [id] = ask(this, 'pick', [number(x, 'x'), number(y, 'y'), number(reach, 'reach')]);
    return thingOf(this, id);
  }

  /** @param {api.CastOptions} options @returns {api.Cast | null} */
  cast(options) {
    return extra(this, 'cast', options);
  }

  /** @param {api.Shape} shape @returns {api.Tangible[]} */
  within(shape) {
    return extra(this, 'within', shape);
  }

  /** @param {api.Thing | api.Force} thing */
  remove(thing) {
    remove(this, idOfThing(this, thing));
  }

  /** @param {api.SaveOptions} options */
  save(options = {}) {
    if (this[INNER].scene) throw new TypeError("a built-in scene's world cannot be saved");
    return extra(this, 'save', options);
  }

  /** @returns {api.Body[]} */
  get bodies() {
    return listOf(this, 'bodies');
  }

  /** @returns {api.Obstacle[]} */
  get obstacles() {
    return listOf(this, 'obstacles');
  }

  /** @returns {api.Joint[]} */
  get joints() {
    return extra(this, 'joints');
  }

  /** @returns {api.Liquid[]} */
  get liquids() {
    return extra(this, 'liquids');
  }

  /** @returns {api.Hit[]} */
  get hits() {
    return extra(this, 'hits');
  }

  /** @returns {api.Tear[]} */
  get torn() {
    return this[INNER].host.extras.torn?.(this) ?? []; // only the whole engine tears anything
  }

  step(ticks = 1) {
    change(this, 'step', [number(ticks, 'ticks')]);
  }

  /** @param {number} seconds @returns {number} */
  advance(seconds) {
    return change(this, 'advance', [number(seconds, 'seconds')])[0];
  }

  /** @returns {number} */
  get time() {
    return ask(this, 'time')[0];
  }

  get diverged() {
    return ask(this, 'diverged')[0] === 1;
  }

  /** @returns {Float32Array} */
  get positions() {
    return readArray(this, 0);
  }

  /** @returns {Float32Array} */
  get velocities() {
    return readArray(this, 1);
  }

  /** @returns {Float32Array} */
  get masses() {
    return readArray(this, 2);
  }

  /** @returns {Float32Array} */
  get radii() {
    return readArray(this, 3);
  }

  /** @returns {Float32Array} */
  get angles() {
    return readArray(this, 4);
  }

  /** @returns {Float32Array} */
  get spins() {
    return readArray(this, 5);
  }

  /** @returns {Uint32Array} */
  get springs() {
    return readArray(this, 6);
  }

  /** @returns {Uint32Array} */
  get triangles() {
    return readArray(this, 7);
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    const field = variable(this, string(name, 'name'));
    if (!field) {
      ask(this, 'get', [name]); // the core says which names there are
    } else if (field.type === 'box') {
      change(this, 'setBounds', bounds(value, name));
    } else {
      const check = name === 'substeps' ? optional(number) : checkOf(field);
      change(this, field.type === 'choice' ? 'setChoice' : 'set', [name, check(value, name)]);
    }
  }

  /** @param {string} name @returns {any} */
  get(name) {
    const type = variable(this, string(name, 'name'))?.type;
    if (type === 'box') return ask(this, 'getBounds')[0];
    const [value] = ask(this, type === 'choice' ? 'getChoice' : 'get', [name]);
    return type === 'boolean' ? value === 1 : value;
  }

  /** @param {string} name @param {number[]} values */
  act(name, ...values) {
    string(name, 'action');
    change(this, 'act', [name, ...values.map((value) => number(value, `a value of ${name}`))]);
  }

  /** @param {string} name @returns {number} */
  measure(name) {
    return ask(this, 'measure', [string(name, 'measure')])[0];
  }

  /** @param {number} x @param {number} y */
  grab(x, y) {
    return change(this, 'grab', [number(x, 'x'), number(y, 'y')])[0] === 1;
  }

  /** @param {number} x @param {number} y */
  drag(x, y) {
    change(this, 'drag', [number(x, 'x'), number(y, 'y')]);
  }

  release() {
    change(this, 'release');
  }

  hash() {
    return ask(this, 'hash')
      .map((half) => half.toString(16).padStart(8, '0'))
      .join('');
  }

  free() {
    if (this[INNER].address) change(this, 'free');
    this[INNER].address = 0;
  }
}

observable(World.prototype, 'world', (world) => world);
