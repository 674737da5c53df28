// Hinges and sliders. Only the whole engine has this, and its other half is in joints.c.
import { ask, change } from './calls.js';
import { optionsOf, point, refuse } from './check.js';
import { adopt, BODY, idOf, listOf, on, Tunable, thingOf, worldOf } from './handles.js';
import { INNER } from './host.js';
import { observable } from './operations.js';
import { formOf } from './options.js';

/**
 * @import * as api from './jiggle.js'
 * @import { Id } from './handles.js'
 * @import { World } from './world.js'
 */

/** In the order of jg_joint_kind. */
const KINDS = /** @type {const} */ (['hinge', 'slider']);

const GROUND = [0, 0, 0, 0];

/** @implements {api.Joint} */
export class Joint extends Tunable {
  /** @param {World} world @param {Id} id */
  constructor(world, id) {
    super(world, id);
    this.kind = KINDS[ask(world, 'joint', id)[0]];
  }

  /** @returns {api.Body} */
  get a() {
    return thingOf(worldOf(this), on(ask, this, 'joint')[1]);
  }

  /** @returns {api.Body | null} */
  get b() {
    return thingOf(worldOf(this), on(ask, this, 'joint')[2]);
  }

  /** @returns {number} */
  get position() {
    return on(ask, this, 'joint')[3];
  }

  /** @returns {number} */
  get speed() {
    return on(ask, this, 'joint')[4];
  }

  /** @returns {api.Vector | null} */
  get load() {
    return on(ask, this, 'joint')[5] ?? null;
  }
}

observable(Joint.prototype, 'joint', worldOf);

/** @type {(world: World) => Joint[]} */
export const joints = (world) => listOf(world, 'joints');

/**
 * Joints go with their bodies, unseen. Their handles are dropped whenever the handles have doubled,
 * which costs each addition little; until then, the core refuses them.
 * @param {World} world
 */
function dropRemovedJoints(world) {
  const inner = world[INNER];
  if (inner.handles.size < (inner.sweepAt ?? 0)) return;
  const left = new Set(joints(world));
  for (const [id, handle] of inner.handles) {
    if (handle instanceof Joint && !left.has(handle)) inner.handles.delete(id);
  }
  inner.sweepAt = 2 * inner.handles.size;
}

/** @type {(world: World, kind: number, options: api.HingeOptions) => Joint} */
function addJoint(world, kind, options) {
  /** @type {import('./check.js').Check} */
  const body = (value, name) =>
    value?.[INNER]?.id?.[0] === BODY
      ? idOf(value, world)
      : refuse(name, 'a solid or a jelly', value);
  const values = optionsOf({
    a: body,
    b: (value, name) => (value === undefined || value === null ? GROUND : body(value, name)),
    at: point,
    ...(KINDS[kind] === 'slider' && { axis: point }),
    ...formOf(world[INNER].host, KINDS[kind]).checks,
  })(options);
  const joint = adopt(world, change(world, 'addJoint', [kind, ...values.flat()])[0]);
  dropRemovedJoints(world);
  return joint;
}

/** @type {(world: World, options: api.HingeOptions) => Joint} */
export const addHinge = (world, options) => addJoint(world, 0, options);

/** @type {(world: World, options: api.SliderOptions) => Joint} */
export const addSlider = (world, options) => addJoint(world, 1, options);
