// With rigid springs, which are put right once after each half of the step, this is RATTLE.
#include "solvers/solver.h"

static void velocity_verlet_position(wide *x, const wide *v, const wide *a, int n, float dt) {
  for (int i = 0; i < n; i++) x[i] = x[i] + v[i] * dt + 0.5F * a[i] * dt * dt;
}

static void velocity_verlet_velocity(wide *v, const wide *a, const wide *a_next, int n, float dt) {
  for (int i = 0; i < n; i++) v[i] = v[i] + 0.5F * (a[i] + a_next[i]) * dt;
}

void jg_step_velocity_verlet(const jg_system *system, float dt) {
  jg_particles *particles = system->particles;
  jg_solver_state *state = system->state;
  jg_field a = state->velocity_verlet.last_acceleration;
  jg_field guess =
      state->velocity_verlet.predicted_velocity; // damping needs v(t + dt) before it is known

  if (!state->fresh) jg_accelerate(system, particles->shift, particles->velocity, 0);
  jg_field_copy(a, state->acceleration, particles->active);
  jg_field_copy(guess, particles->velocity, particles->active);
  EACH_AXIS (axis, run, particles->active) {
    velocity_verlet_position(along(particles->shift, axis, run),
                             along(particles->velocity, axis, run), along(a, axis, run),
                             wide_count(run), dt);
    velocity_verlet_velocity(along(guess, axis, run), along(a, axis, run), along(a, axis, run),
                             wide_count(run), dt);
  }

  jg_project_supported_chains(system->contacts, &system->chains);
  jg_accelerate(system, particles->shift, guess, dt);
  EACH_AXIS (axis, run, particles->active) {
    velocity_verlet_velocity(along(particles->velocity, axis, run), along(a, axis, run),
                             along(state->acceleration, axis, run), wide_count(run), dt);
  }
  jg_project_chain_velocities(&system->chains);
  state->fresh = true;
}
