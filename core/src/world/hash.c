// One number for a world's state, to show that two runs agree bit for bit.
#include "base/hash.h"
#include "bodies/clay.h"
#include "world/liquid_calls.h"
#include "world/solid_calls.h"

uint64_t jg_hash_simulation(uint64_t hash, const jg_simulation *simulation) {
  const jg_particles *particles = &simulation->particles;
  for (int i = 0; i < particles->count; i++) {
    hash = hash_number(hash_number(hash, particles->position.x[i]), particles->position.y[i]);
    hash = hash_number(hash_number(hash, particles->velocity.x[i]), particles->velocity.y[i]);
    if (!is_anchor(particles, i)) hash = hash_number(hash, particles->inverse_mass[i]);
  }
  uint64_t whole = 0;
  for (int s = 0; s < simulation->springs.count; s++)
    whole += is_whole(&simulation->springs.list[s]);
  hash = hash_word(hash, whole);
  hash = hash_word(hash, (uint64_t)simulation->obstacles.corner_count);
  for (int i = 0; particles->any_rolls && i < particles->count; i++) {
    hash = hash_number(hash_number(hash, particles->angle[i]), particles->spin[i]);
  }
  for (int o = 0; o < simulation->obstacles.count; o++) {
    jg_pose pose = simulation->obstacles.list[o].target;
    hash = hash_number(hash_number(hash_number(hash, pose.x), pose.y), pose.angle);
  }
  EACH_BODY (mesh, &simulation->bodies) {
    for (int n = 0; is_clay(mesh) && n < 4 * mesh->shape.cell_count; n++)
      hash = hash_number(hash, mesh->dents[n / 4].part[n % 4]);
  }
  if (runs_solids(simulation)) hash = simulation->solid_calls->hash(hash, simulation);
  if (runs_liquids(simulation)) hash = simulation->liquid_calls->hash(hash, simulation);
  return hash_word(hash, simulation->diverged);
}
