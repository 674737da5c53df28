// A pinned disc that is moved a short way travels there during the next tick, so that it pushes
// what is in its way. Its position is at the end of the way already, and its `remainder` leads back
// to the start; a tick begins its shift from there.
#include "step/simulation.h"

void jg_start_travelling_pins(jg_particles *particles, double dt) {
  for (int i = 0; i < particles->count; i++) {
    if (!is_pinned(particles, i)) continue;
    field_set(particles->velocity, i, vec_scale(field_get(particles->remainder, i), -1 / dt));
  }
}

void jg_stop_travelling_pins(jg_particles *particles) {
  for (int i = 0; i < particles->count; i++) {
    if (!is_pinned(particles, i)) continue;
    field_set(particles->shift, i, vec(0, 0));
    field_set(particles->velocity, i, vec(0, 0));
  }
  particles->any_travels = false;
}
