#include "solvers/solver.h"

static jg_solver_step *const STEPS[] = {
    [JG_EULER] = jg_step_euler,
    [JG_SYMPLECTIC_EULER] = jg_step_symplectic_euler,
    [JG_VERLET] = jg_step_verlet,
    [JG_VELOCITY_VERLET] = jg_step_velocity_verlet,
    [JG_RK4] = jg_step_rk4,
    [JG_PBD] = jg_step_position_based,
    [JG_XPBD] = jg_step_position_based,
    [JG_AUTO_SOLVER] = jg_step_position_based,
};

static void find_lag(const jg_particles *particles, float h) {
  EACH_WIDE_IN (i, particles->active) {
    wide_vec step =
        wide_sub(field_load(particles->shift, i), field_load(particles->previous_shift, i));
    wide_vec ahead = wide_scale(field_load(particles->velocity, i), wide_of(h));
    field_store(particles->lag, i, wide_sub(ahead, step));
  }
}

void jg_solve_substep(const jg_system *system) {
  jg_particles *particles = system->particles;
  jg_traits traits = jg_solver_traits[system->options->solver];
  if (!traits.projects)
    jg_field_copy(particles->previous_shift, particles->shift, particles->active);
  STEPS[system->options->solver](system, system->h);
  if (!traits.projects && traits.runs_ahead) find_lag(particles, system->h);
}

void jg_add_forces(const jg_system *system, jg_field shift, jg_field velocity, float elapsed) {
  const jg_particles *particles = system->particles;
  jg_field force = system->state->force;
  bool projects = jg_projects(system->options->solver);
  EACH_ASSEMBLY (assembly, system) {
    jg_add_spring_forces(system->springs, &assembly->sets[JG_AS_FORCE], shift, force);
  }
  jg_add_jelly_forces(system->meshes, system->mesh_count, particles, shift, force,
                      projects ? system->h : 0);
  EACH_MESH (mesh, system) {
    if (projects || mesh->rope.bending == 0) continue;
    jg_add_bending_forces(system->springs->list + mesh->first_spring, mesh->spring_count, particles,
                          shift, force);
  }
  jg_add_user_forces(system->forces, particles, shift, velocity, elapsed, force);
}

void jg_accelerate(const jg_system *system, jg_field shift, jg_field velocity, float elapsed) {
  const jg_particles *particles = system->particles;
  jg_field force = system->state->force, acceleration = system->state->acceleration;
  jg_field_clear(force, particles->active);
  jg_add_forces(system, shift, velocity, elapsed);

  // a = F / m + g, and a pin feels neither.
  const float *inverse_mass = particles->inverse_mass;
  wide g = wide_of((float)system->options->gravity);
  EACH_WIDE_IN (i, particles->active) {
    wide w = load(inverse_mass + i);
    wide_vec a = wide_scale(field_load(force, i), w);
    a.y -= wide_select(w > 0, g * load(particles->gravity_scale + i), wide_of(0));
    field_store(acceleration, i, a);
  }
  EACH_ASSEMBLY (assembly, system) {
    jg_add_damping(system->springs, &assembly->sets[JG_AS_FORCE], particles, shift, velocity,
                   acceleration);
  }
}
