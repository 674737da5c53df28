// Adding particles, and reading and writing them one at a time.
#include "world/arrays.h"
#include "world/world.h"

static void check_spin(jg_error *error, double spin, bool rolls) {
  if (spin != 0 && !rolls)
    jg_fail(error, JG_BAD_VALUE, "spin must be 0, except in a disc that rolls");
}

int jg_add_particle(jg_simulation *simulation, const jg_particle_def *def, jg_error *error) {
  jg_check_fields(error, jg_particle_fields, def, 0);
  if (def->rolls && def->radius < JG_MIN_MAGNITUDE)
    jg_fail(error, JG_BAD_VALUE, "a particle that rolls needs a radius");
  check_spin(error, def->spin, def->rolls);
  float radius = jg_failed(error) ? 0 : (float)def->radius;
  if (!jg_reserve(simulation, (jg_growth){.particles = 1, .loose = 1, .discs = radius > 0}, error))
    return -1;
  return jg_place_particle(&simulation->particles, def, JG_LOOSE);
}

jg_particle_state jg_get_particle(const jg_simulation *simulation, int index) {
  const jg_particles *particles = &simulation->particles;
  jg_vec x = position_of(particles, index);
  jg_vec v = velocity_of(particles, index);
  return (jg_particle_state){x.x,
                             x.y,
                             v.x,
                             v.y,
                             is_pinned(particles, index),
                             particles->mass[index],
                             particles->spin[index]};
}

// How far a pin may travel in a tick: its radius, or half its shortest spring.
static double reach_of(const jg_simulation *simulation, int index) {
  const jg_mesh *mesh = jg_mesh_of(&simulation->bodies, &simulation->particles, index);
  double shortest = lesser(jg_shortest_tie(&simulation->springs, index),
                           mesh ? jg_shortest_side(mesh) : INFINITY);
  return greater(simulation->particles.radius[index], shortest < INFINITY ? shortest / 2 : 0);
}

void jg_set_particle(jg_simulation *simulation, int index, const jg_particle_state *state,
                     jg_error *error) {
  jg_particles *particles = &simulation->particles;
  bool reweighs = state->mass != 0 && state->mass != particles->mass[index];
  jg_particle_def def = {
      state->x, state->y, state->vx, state->vy, reweighs ? state->mass : 1, .spin = state->spin};
  jg_check_fields(error, jg_particle_fields, &def, 0);
  check_spin(error, state->spin, particles->rim_inverse_mass[index] > 0);
  if (jg_failed(error)) return;
  if (reweighs) jg_put_mass(particles, index, state->mass);
  jg_vec was = position_of(particles, index);
  if ((float)state->x != was.x || (float)state->y != was.y) {
    bool stays_pinned = state->pinned && is_pinned(particles, index);
    if (stays_pinned)
      jg_send_pin(particles, index, vec(state->x, state->y), reach_of(simulation, index));
    if (!stays_pinned) jg_put_position(particles, index, vec(state->x, state->y));
  }
  if (particles->spin[index] != (float)state->spin)
    note_change(&particles->changes, index, JG_DISTURBED);
  particles->spin[index] = (float)state->spin;
  jg_put_pin(particles, index, state->pinned);
  jg_put_velocity(particles, index, vec(state->vx, state->vy));
}
