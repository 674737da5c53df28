// Adding and removing force functions. Like an option, one applies to every part of a world.
#include "world/arrays.h"
#include "world/things.h"

jg_status jg_world_add_force(jg_world *world, jg_force_function *function, void *context,
                             jg_force *force, jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_world(error, world)) return error->status;
  if (!function) return jg_fail(error, JG_BAD_VALUE, "function must not be NULL");
  for (int p = 0; p < world->part_count; p++) {
    if (!jg_reserve(jg_part(world, p), (jg_growth){.forces = 1}, error)) return error->status;
  }
  jg_user_force added = {++last_part(world)->generation, function, context};
  for (int p = 0; p < world->part_count; p++) {
    jg_simulation *simulation = jg_part(world, p);
    simulation->forces.list[simulation->forces.count++] = added;
    simulation->retuned = true;
  }
  if (force) force->generation = added.generation;
  return JG_OK;
}

void jg_remove_force(jg_world *world, jg_force force, jg_error *error) {
  bool found = false;
  for (int p = 0; p < world->part_count; p++) {
    jg_user_forces *user = &jg_part(world, p)->forces;
    for (int f = 0; f < user->count; f++) {
      if (user->list[f].generation != force.generation) continue;
      if (!jg_check_not_kept(error, force.generation <= last_part(world)->kept.generation)) return;
      jg_close_gap(user->list, sizeof *user->list, &user->count, f, 1);
      found = jg_part(world, p)->retuned = true;
    }
  }
  if (!found) jg_refuse_handle(error, "force");
}

void jg_report_forces(jg_world *world, jg_error *error) {
  for (int p = 0; p < world->part_count; p++) {
    const jg_user_forces *user = &jg_part(world, p)->forces;
    if (!user->failed) continue;
    if (user->bad_particle < 0) jg_fail(error, JG_FORCE_FAILED, "a force function gave up");
    jg_fail(error, JG_FORCE_FAILED, "the force that was given to particle %d is not finite",
            jg_particles_before(world, p) + user->bad_particle);
  }
}

void jg_move_force_contexts(jg_world *world, const void *from, void *to) {
  jg_user_forces *user = &world->simulation.forces;
  for (int f = 0; f < user->count; f++) {
    if (user->list[f].context == from) user->list[f].context = to;
  }
}
