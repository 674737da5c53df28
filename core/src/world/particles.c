// Adding particles, and reading and writing them one at a time.
#include "world/arrays.h"
#include "world/world.h"

jg_particle_def jg_default_particle(void) { return (jg_particle_def){.mass = 1}; }

int jg_particles_before(const jg_world *world, int part) {
  int count = 0;
  for (int p = 0; p < part; p++) count += jg_part(world, p)->particles.count;
  return count;
}

int jg_locate_particle(const jg_world *world, const char *name, int *index, jg_error *error) {
  if (!jg_check_world(error, world)) return -1;
  int count = jg_particles_before(world, world->part_count);
  if (count == 0) jg_fail(error, JG_BAD_VALUE, "%s must be a particle, but there are none", name);
  if (!jg_check_whole(error, name, *index, 0, count - 1)) return -1;
  int p = 0, given = *index;
  for (; *index >= jg_part(world, p)->particles.count; p++)
    *index -= jg_part(world, p)->particles.count;
  if (!is_removed(&jg_part(world, p)->particles, *index)) return p;
  jg_fail(error, JG_BAD_VALUE, "%s must be a particle, but %d has been removed", name, given);
  return -1;
}

static void check_motion(jg_error *error, double x, double y, double vx, double vy) {
  jg_check_signed(error, "x", x);
  jg_check_signed(error, "y", y);
  jg_check_signed(error, "vx", vx);
  jg_check_signed(error, "vy", vy);
}

static void check_spin(jg_error *error, double spin, bool rolls) {
  if (spin != 0 && !rolls)
    jg_fail(error, JG_BAD_VALUE, "spin must be 0, except in a disc that rolls");
}

jg_status jg_world_add_particle(jg_world *world, const jg_particle_def *def, int *index,
                                jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_world(error, world) || !jg_check_given(error, "def", def)) {
    return error->status;
  }
  check_motion(error, def->x, def->y, def->vx, def->vy);
  jg_check_positive(error, "mass", def->mass);
  jg_check_range(error, "radius", def->radius, 0, JG_MAX_MAGNITUDE);
  jg_check_signed(error, "spin", def->spin);
  if (def->rolls && def->radius < JG_MIN_MAGNITUDE)
    jg_fail(error, JG_BAD_VALUE, "a particle that rolls needs a radius");
  check_spin(error, def->spin, def->rolls);
  jg_simulation *simulation = last_part(world);
  float radius = jg_failed(error) ? 0 : (float)def->radius;
  if (!jg_reserve(simulation, (jg_growth){.particles = 1, .discs = radius > 0}, error)) {
    return error->status;
  }
  int added = jg_place_particle(&simulation->particles, def, JG_LOOSE);
  if (index) *index = jg_particles_before(world, world->part_count - 1) + added;
  return JG_OK;
}

jg_status jg_world_get_particle(const jg_world *world, int index, jg_particle_state *state,
                                jg_error *error) {
  JG_BEGIN(error);
  int p = jg_locate_particle(world, "index", &index, error);
  if (p < 0 || !jg_check_given(error, "state", state)) return error->status;
  const jg_particles *particles = &jg_part(world, p)->particles;
  jg_vec x = position_of(particles, index);
  jg_vec v = velocity_of(particles, index);
  *state = (jg_particle_state){x.x,
                               x.y,
                               v.x,
                               v.y,
                               is_pinned(particles, index),
                               particles->mass[index],
                               particles->spin[index]};
  return JG_OK;
}

jg_status jg_world_set_particle(jg_world *world, int index, const jg_particle_state *state,
                                jg_error *error) {
  JG_BEGIN(error);
  int p = jg_locate_particle(world, "index", &index, error);
  if (p < 0 || !jg_check_given(error, "state", state)) return error->status;
  check_motion(error, state->x, state->y, state->vx, state->vy);
  jg_check_signed(error, "spin", state->spin);
  jg_particles *particles = &jg_part(world, p)->particles;
  check_spin(error, state->spin, particles->rim_inverse_mass[index] > 0);
  bool reweighs = state->mass != 0 && state->mass != particles->mass[index];
  if (reweighs) jg_check_positive(error, "mass", state->mass);
  if (jg_failed(error)) return error->status;
  if (reweighs) jg_put_mass(particles, index, state->mass);
  jg_vec was = position_of(particles, index);
  if (state->x != was.x || state->y != was.y) {
    bool is_pinned_disc =
        state->pinned && is_pinned(particles, index) && particles->radius[index] > 0;
    (is_pinned_disc ? jg_send_pin : jg_put_position)(particles, index, vec(state->x, state->y));
  }
  particles->spin[index] = (float)state->spin;
  jg_put_pin(particles, index, state->pinned);
  jg_put_velocity(particles, index, vec(state->vx, state->vy));
  return JG_OK;
}
