// Adding particles, and reading and writing them one at a time.
#include "collision/surfaces.h"
#include "world/arrays.h"
#include "world/world.h"

static void check_particle(jg_error *error, const jg_particle_def *def) {
  jg_check_fields(error, jg_particle_fields, def, 0);
  if (def->rolls && def->radius < JG_MIN_MAGNITUDE)
    jg_fail(error, JG_BAD_VALUE, "a particle that rolls needs a radius");
  if (def->spin != 0 && !def->rolls)
    jg_fail(error, JG_BAD_VALUE, "spin must be 0, except in a disc that rolls");
}

int jg_add_particle(jg_simulation *simulation, const jg_particle_def *def, jg_error *error) {
  check_particle(error, def);
  float radius = jg_failed(error) ? 0 : (float)def->radius;
  if (!jg_reserve(simulation, (jg_growth){.particles = 1, .loose = 1, .discs = radius > 0}, error))
    return -1;
  return jg_place_particle(&simulation->particles, def, JG_LOOSE);
}

static float usual_scale(const jg_mesh *mesh) {
  return mesh ? (float)given_scale(*gravity_of(mesh)) : 1;
}

jg_particle_state jg_get_particle(const jg_simulation *simulation, int index) {
  const jg_particles *particles = &simulation->particles;
  jg_vec x = position_of(particles, index);
  jg_vec v = velocity_of(particles, index);
  const jg_mesh *mesh = jg_mesh_of(&simulation->bodies, particles, index);
  jg_surface surface = mesh ? *surface_of(mesh) : surface_of_particle(particles, index);
  if (!surface.has_friction) surface.friction = simulation->options.friction;
  if (!surface.has_restitution) surface.restitution = mesh ? 0 : simulation->options.restitution;
  float scale = particles->gravity_scale[index];
  return (jg_particle_state){x.x,
                             x.y,
                             v.x,
                             v.y,
                             is_pinned(particles, index),
                             particles->mass[index],
                             particles->spin[index],
                             surface,
                             {scale != usual_scale(mesh), scale},
                             true,
                             particles->radius[index]};
}

// How far a pin may travel in a tick: its radius, or half its shortest spring.
static double reach_of(const jg_simulation *simulation, int index) {
  const jg_mesh *mesh = jg_mesh_of(&simulation->bodies, &simulation->particles, index);
  double shortest = lesser(jg_shortest_tie(&simulation->springs, index),
                           mesh ? jg_shortest_side(mesh) : INFINITY);
  return greater(simulation->particles.radius[index], shortest < INFINITY ? shortest / 2 : 0);
}

// It is as if it had just been put there. A mere point and a disc are different kinds of collider.
static bool resize(jg_simulation *simulation, int index, float radius, jg_error *error) {
  jg_particles *particles = &simulation->particles;
  int more = (radius > 0) - (particles->radius[index] > 0);
  if (!jg_reserve(simulation, (jg_growth){.discs = more > 0}, error)) return false;
  if (radius != particles->radius[index])
    note_change(&particles->changes, index, (more ? JG_REPLACED : 0) | JG_PLACED | JG_RETUNED);
  if (more && simulation->springs.degree[index])
    note_change(&simulation->springs.changes, index, JG_RETUNED);
  particles->discs += more;
  particles->radius[index] = radius;
  return true;
}

static bool differs(const jg_surface *given, const jg_surface *from) {
  return (given->has_friction && given->friction != from->friction) ||
         (given->has_restitution && given->restitution != from->restitution);
}

void jg_set_particle(jg_simulation *simulation, int index, const jg_particle_state *state,
                     jg_error *error) {
  jg_particles *particles = &simulation->particles;
  bool reweighs = state->mass != 0 && state->mass != particles->mass[index];
  const jg_mesh *mesh = jg_mesh_of(&simulation->bodies, particles, index);
  jg_particle_state now = jg_get_particle(simulation, index);
  bool resizes = state->has_radius && state->radius != now.radius;
  jg_particle_def def = {state->x,
                         state->y,
                         state->vx,
                         state->vy,
                         reweighs ? state->mass : 1,
                         resizes ? state->radius : 1,
                         .rolls = particles->rim_inverse_mass[index] > 0,
                         .spin = state->spin,
                         .surface = state->surface,
                         .gravity_scale = state->gravity_scale};
  if (is_anchor(particles, index))
    jg_fail(error, JG_BAD_VALUE, "that particle is an anchor; place or set its solid");
  check_particle(error, &def);
  if (mesh && (resizes || differs(&def.surface, &now.surface)))
    jg_fail(error, JG_BAD_VALUE,
            "a body's particle has its body's radius, friction and restitution");
  if (jg_failed(error) || (resizes && !resize(simulation, index, (float)def.radius, error))) return;
  jg_put_surface(particles, index, &def.surface,
                 def.gravity_scale.given ? def.gravity_scale.value : usual_scale(mesh));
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
