// @ts-nocheck
/** Stands in for the readings that the engine lacks: every particle is a free point. */

export const LOOKS = { PINNED: 1, ROLLS: 2, IN_BODY: 1, RIGID: 2, SLACK: 4 };

export const looksOf = (world) => ({
  particles: new Uint8Array(world.positions.length / 2),
  springs: new Uint8Array(world.springs.length / 2),
});

export function addReadings(world) {
  if ('bodies' in world) return;
  Object.assign(world, { bodies: [], obstacles: [] });
  for (const [name, value] of Object.entries({ masses: 1, radii: 0, angles: 0 })) {
    const get = () => new Float32Array(world.positions.length / 2).fill(value);
    Object.defineProperty(world, name, { get });
  }
}
