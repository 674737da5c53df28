// The classical Runge-Kutta method: four slopes, each taken where the one before it leads.
#include "solvers/solver.h"

// to = from + slope * scale
static void move(jg_field to, jg_field from, jg_field slope, float scale, jg_runs runs) {
  EACH_WIDE_IN (i, runs) {
    wide_vec change = wide_scale(field_load(slope, i), wide_of(scale));
    field_store(to, i, wide_add(field_load(from, i), change));
  }
}

void jg_step_rk4(const jg_system *system, float dt) {
  jg_particles *particles = system->particles;
  jg_solver_state *state = system->state;
  static const float weight[] = {1, 2, 2, 1};
  static const float lead[] = {0.5F, 0.5F, 1, 0}; // how far ahead the next slope is taken
  jg_runs n = particles->active;
  jg_field x = particles->shift, v = particles->velocity, a = state->acceleration;
  jg_field trial_x = state->rk4.trial_shift, trial_v = state->rk4.trial_velocity;
  jg_field sum_v = state->rk4.velocity_sum, sum_a = state->rk4.acceleration_sum;

  jg_field_copy(trial_x, x, n);
  jg_field_copy(trial_v, v, n);
  jg_field_clear(sum_v, n);
  jg_field_clear(sum_a, n);
  for (int k = 0; k < 4; k++) {
    jg_accelerate(system, trial_x, trial_v, k > 0 ? lead[k - 1] * dt : 0);
    move(sum_v, sum_v, trial_v, weight[k], n);
    move(sum_a, sum_a, a, weight[k], n);
    move(trial_x, x, trial_v, lead[k] * dt, n);
    move(trial_v, v, a, lead[k] * dt, n);
  }
  move(x, x, sum_v, dt / 6, n);
  move(v, v, sum_a, dt / 6, n);
}
