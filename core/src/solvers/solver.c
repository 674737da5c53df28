#include "solvers/solver.h"

jg_solver_step *const jg_solvers[] = {
    [JG_EULER] = jg_step_euler,
    [JG_SYMPLECTIC_EULER] = jg_step_symplectic_euler,
    [JG_VERLET] = jg_step_verlet,
    [JG_VELOCITY_VERLET] = jg_step_velocity_verlet,
    [JG_RK4] = jg_step_rk4,
    [JG_PBD] = jg_step_position_based,
    [JG_XPBD] = jg_step_position_based,
    [JG_AUTO_SOLVER] = jg_step_position_based,
};

void jg_accelerate(const jg_system *system, jg_field shift, jg_field velocity, float elapsed) {
  const jg_particles *particles = system->particles;
  jg_field force = system->state->force, acceleration = system->state->acceleration;
  jg_field_clear(force, particles->count);
  bool springs_pull = !jg_projects(system->options->solver);
  if (springs_pull) {
    jg_add_spring_forces(system->springs, shift, force);
    jg_add_bending_forces(system->springs, particles, shift, force);
  }
  jg_add_body_forces(system->bodies, particles, shift, force, springs_pull ? 0 : system->h);
  jg_add_user_forces(system->forces, particles, shift, velocity, elapsed, force);

  // a = F / m + g, and a pin feels neither.
  const float *inverse_mass = particles->inverse_mass;
  wide g = wide_of((float)system->options->gravity);
  EACH_WIDE (i, particles->count) {
    wide w = load(inverse_mass + i);
    wide_vec a = wide_scale(field_load(force, i), w);
    a.y -= wide_select(w > 0, g, wide_of(0));
    field_store(acceleration, i, a);
  }
  if (springs_pull) jg_add_damping(system->springs, particles, shift, velocity, acceleration);
}
