// Verlet's method keeps the previous position in place of a velocity. Here both positions are
// measured from where the particle is now, since a float far from zero would lose a dt².
#include "solvers/solver.h"

static wide verlet(wide x, wide previous, wide a, float dt) {
  return 2 * x - previous + a * dt * dt;
}

// x(t - dt) = x - v dt + ½ a dt²: for the first step, and whenever something else has set v.
static void recall(wide *previous, const wide *v, const wide *a, int n, float dt) {
  for (int i = 0; i < n; i++) previous[i] = a[i] * dt * dt / 2 - v[i] * dt;
}

static void advance(wide *shift, wide *previous, const wide *a, int n, float dt) {
  for (int i = 0; i < n; i++) {
    wide next = verlet(wide_of(0), previous[i], a[i], dt);
    shift[i] += next;
    previous[i] = -next;
  }
}

// The inverse of `recall`, for damping, contacts and callers, which all want a velocity.
static void find_velocities(jg_particles *particles, const jg_solver_state *state, float dt) {
  EACH_WIDE_IN (i, particles->active) {
    wide_vec mean = wide_scale(field_load(state->verlet.previous, i), wide_of(-1));
    wide_vec a = field_load(state->acceleration, i);
    wide_vec v = {mean.x / dt + a.x * dt / 2, mean.y / dt + a.y * dt / 2};
    field_store(particles->velocity, i, v);
  }
}

void jg_step_verlet(const jg_system *system, float dt) {
  jg_particles *particles = system->particles;
  jg_solver_state *state = system->state;
  jg_field previous = state->verlet.previous;
  bool disturbed = !state->fresh;
  if (disturbed) jg_accelerate(system, particles->shift, particles->velocity, 0);
  EACH_AXIS (axis, run, particles->active) {
    const wide *a = along(state->acceleration, axis, run);
    if (disturbed)
      recall(along(previous, axis, run), along(particles->velocity, axis, run), a, wide_count(run),
             dt);
    advance(along(particles->shift, axis, run), along(previous, axis, run), a, wide_count(run), dt);
  }
  find_velocities(particles, state, dt); // with the old a: near enough for damping forces
  jg_accelerate(system, particles->shift, particles->velocity, dt);
  find_velocities(particles, state, dt);
  state->fresh = true;
}
