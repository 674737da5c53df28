// Two first-order methods that differ only in the order of two lines.
#include "solvers/solver.h"

// Both updates use the old values.
static void euler(wide *x, wide *v, const wide *a, int n, float dt) {
  for (int i = 0; i < n; i++) {
    x[i] = x[i] + v[i] * dt;
    v[i] = v[i] + a[i] * dt;
  }
}

// The position moves with the new velocity.
static void symplectic_euler(wide *x, wide *v, const wide *a, int n, float dt) {
  for (int i = 0; i < n; i++) {
    v[i] = v[i] + a[i] * dt;
    x[i] = x[i] + v[i] * dt;
  }
}

void jg_step_euler(const jg_system *system, float dt) {
  jg_particles *particles = system->particles;
  jg_solver_state *state = system->state;
  jg_accelerate(system, particles->shift, particles->velocity, 0);
  EACH_AXIS (axis, run, particles->active) {
    euler(along(particles->shift, axis, run), along(particles->velocity, axis, run),
          along(state->acceleration, axis, run), wide_count(run), dt);
  }
}

void jg_step_symplectic_euler(const jg_system *system, float dt) {
  jg_particles *particles = system->particles;
  jg_solver_state *state = system->state;
  jg_accelerate(system, particles->shift, particles->velocity, 0);
  EACH_AXIS (axis, run, particles->active) {
    symplectic_euler(along(particles->shift, axis, run), along(particles->velocity, axis, run),
                     along(state->acceleration, axis, run), wide_count(run), dt);
  }
}
