// Adding and removing force functions.
#include "world/things.h"

void jg_put_force(jg_simulation *simulation, jg_user_force force) {
  simulation->forces.list[simulation->forces.count++] = force;
  retune(simulation);
}

int jg_find_force(const jg_simulation *simulation, jg_force force) {
  int f = simulation->forces.count - 1;
  while (f >= 0 && simulation->forces.list[f].generation != force.generation) f--;
  return f;
}

void jg_remove_force(jg_simulation *simulation, jg_force force) {
  jg_user_forces *user = &simulation->forces;
  int f = jg_find_force(simulation, force);
  if (f < 0) return;
  jg_close_gap(user->list, sizeof *user->list, &user->count, f, 1);
  retune(simulation);
}

void jg_report_forces(const jg_simulation *simulation, int first, jg_error *error) {
  const jg_user_forces *user = &simulation->forces;
  if (!user->failed) return;
  if (user->bad_particle < 0) jg_fail(error, JG_FORCE_FAILED, "a force function gave up");
  jg_fail(error, JG_FORCE_FAILED, "the force that was given to particle %d is not finite",
          first + user->bad_particle);
}

void jg_move_force_contexts(jg_world *world, const void *from, void *to) {
  jg_user_forces *user = &world->simulation.forces;
  for (int f = 0; f < user->count; f++) {
    if (user->list[f].context == from) user->list[f].context = to;
  }
}
