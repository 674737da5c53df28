// As much of an engine as a figure needs: it makes worlds, and the scenes that are linked into it.
import * as check from './check.js';
import { INNER } from './host.js';
import { formOf } from './options.js';
import { World } from './world.js';

/**
 * @import * as api from './jiggle.js'
 * @import { Host } from './host.js'
 * @import { SceneTables } from './scenes.js'
 */

/** @type {(scene: SceneTables, name: string, value: unknown) => unknown[]} */
function setting(scene, name, value) {
  const param = scene.params.find((param) => param.name === name);
  if (!param) return [name, Number.NaN, undefined]; // the core says which names there are
  if (value === undefined) return [];
  if (param.options) return [name, undefined, check.choice(param.options)(value, name)];
  return [name, check.number(value, name), undefined];
}

/** @type {(engine: BareEngine, name: string) => SceneTables} */
export function describeScene(engine, name) {
  const { scenes } = engine[INNER];
  const scene = scenes.find((scene) => scene.name === name);
  if (scene) return scene;
  const names = scenes.map((scene) => scene.name).join(', ');
  throw new RangeError(`unknown scene "${name.slice(0, 40)}"; use one of ${names}`);
}

export class BareEngine {
  /** @type {{ host: Host, scenes: SceneTables[] }} */
  [INNER];

  /** @param {Host} host @param {SceneTables[]} scenes */
  constructor(host, scenes) {
    this[INNER] = { host, scenes };
  }

  /** @param {api.WorldOptions} options */
  world(options = {}) {
    const { host } = this[INNER];
    return new World(host, host.call('create', formOf(host, 'world').read(options).flat())[0]);
  }

  /** @param {string} name @param {api.SceneParams} params */
  scene(name, params = {}) {
    const { host } = this[INNER];
    const scene = describeScene(this, check.string(name, 'scene'));
    const entries = Object.entries(check.object(params, 'params'));
    const settings = entries.flatMap(([key, value]) => setting(scene, key, value));
    return new World(host, host.call('createScene', settings, scene.address)[0], scene);
  }
}
