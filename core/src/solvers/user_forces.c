#include "solvers/user_forces.h"

// Whether every living particle has a finite force. Those of removed ones are dropped.
static bool check_forces(jg_user_forces *user, const jg_particles *particles) {
  for (int k = 0; k < 2 * particles->count; k++) {
    if (is_removed(particles, k / 2)) user->forces[k] = 0;
    if (isfinite(user->forces[k])) continue;
    user->bad_particle = k / 2;
    return false;
  }
  return true;
}

void jg_add_user_forces(jg_user_forces *user, const jg_particles *particles, jg_field shift,
                        jg_field velocity, double elapsed, jg_field force) {
  if (user->count == 0 || user->failed) return;
  for (int i = 0; i < particles->count; i++) {
    int x = 2 * i, y = x + 1;
    user->positions[x] = particles->position.x[i] + shift.x[i];
    user->positions[y] = particles->position.y[i] + shift.y[i];
    user->velocities[x] = velocity.x[i];
    user->velocities[y] = velocity.y[i];
    user->forces[x] = user->forces[y] = 0;
    // A solver that is blowing up is not the function's fault; the tick will find it diverged.
    if (!isfinite(shift.x[i] + shift.y[i] + velocity.x[i] + velocity.y[i])) return;
  }

  jg_force_input input = {user->time + elapsed, particles->count, user->positions, user->velocities,
                          particles->mass};
  user->bad_particle = -1;
  user->running = true;
  for (int f = 0; f < user->count && !user->failed; f++) {
    user->failed = !user->list[f].function(&input, user->forces, user->list[f].context);
  }
  user->running = false;
  user->failed = user->failed || !check_forces(user, particles);

  for (int i = 0; i < particles->count && !user->failed; i++) {
    force.x[i] += user->forces[2 * i];
    force.y[i] += user->forces[2 * i + 1];
  }
}
