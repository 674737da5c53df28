// PBD and XPBD: let every particle fly, move it back onto its constraints, and take the velocity
// from where it ends up. The two differ only in how a spring is projected.
#include "solvers/solver.h"

// Symplectic Euler when gravity is the only force, as it usually is.
static void fall(jg_particles *particles, double gravity, float dt) {
  jg_field shift = particles->shift, velocity = particles->velocity;
  const float *inverse_mass = particles->inverse_mass;
  wide gained = wide_of((float)gravity * dt);
  EACH_WIDE (i, particles->count) {
    wide_vec v = field_load(velocity, i);
    v.y -= wide_select(load(inverse_mass + i) > 0, gained, wide_of(0));
    store(velocity.y + i, v.y);
    field_store(shift, i, wide_add(field_load(shift, i), wide_scale(v, wide_of(dt))));
  }
}

// v = (x - start) / dt, written as a correction to v so that free flight loses no digits.
static void update_velocities(wide *v, const wide *x, const wide *start, int n, float dt) {
  float per_second = 1 / dt;
  for (int i = 0; i < n; i++) v[i] += (x[i] - (start[i] + v[i] * dt)) * per_second;
}

void jg_step_position_based(const jg_system *system, float dt) {
  jg_particles *particles = system->particles;
  jg_damp_velocities(system->springs, particles, dt);
  if (system->forces->count > 0 || jg_has_body_forces(system->bodies)) {
    jg_step_symplectic_euler(system, dt);
  } else {
    fall(particles, system->options->gravity, dt);
  }
  if (system->springs->count == 0 && system->bodies->count == 0) return;

  // What a sweep of PBD corrects is fixed by the tick, so more substeps make a spring stiffer.
  bool extended = system->options->solver == JG_XPBD;
  float compliance_dt = extended ? dt : (float)system->options->dt;
  jg_project_stays(&system->springs->stays, particles, dt);
  jg_project_springs(&system->springs->batches, particles, extended, system->sweeps, compliance_dt,
                     dt);
  jg_project_bodies(system->bodies, particles);
  for (int axis = 0; axis < 2; axis++) {
    update_velocities(along(particles->velocity, axis), along(particles->shift, axis),
                      along(particles->previous_shift, axis), wide_count(particles->count), dt);
  }
  jg_project_supported_chains(system->contacts, &system->chains, system->substep);
}
