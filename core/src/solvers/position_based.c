// PBD, XPBD and the default solver: let every particle fly, move it back onto its constraints, and
// take the velocity from where it ends up. They differ in which springs are constraints, and in how
// those are projected (base/traits.h).
//
// The flight is symplectic Euler. A particle with a `lead` of ½ takes half its step before the
// forces are found and half after, which is the leapfrog method: second order, at the same cost.
#include "solvers/solver.h"

// When gravity is the only force, as it is in a pile of discs.
static void fall(const jg_system *system, float dt) {
  const jg_particles p = *system->particles;
  const float *lead = system->state->lead;
  float g = (float)system->options->gravity, led = system->leads ? dt : 0;
  EACH_WIDE_IN (i, p.active) {
    wide gained =
        wide_select(load(p.inverse_mass + i) > 0, -g * dt * load(p.gravity_scale + i), wide_of(0));
    wide_vec x = field_load(p.shift, i), v = field_load(p.velocity, i);
    wide_vec lag = {wide_of(0), load(lead + i) * gained * led};
    v.y += gained;
    store(p.velocity.y + i, v.y);
    field_store(p.lag, i, lag);
    field_store(p.previous_shift, i, x);
    field_store(p.shift, i, wide_add(x, wide_sub(wide_scale(v, wide_of(dt)), lag)));
  }
}

static void take_lead(const jg_system *system, float dt) {
  const jg_particles p = *system->particles;
  const float *lead = system->state->lead;
  EACH_WIDE_IN (i, p.active) {
    wide_vec x = field_load(p.shift, i);
    wide_vec step = wide_scale(field_load(p.velocity, i), load(lead + i) * dt);
    field_store(p.previous_shift, i, x);
    field_store(p.lag, i, step);
    field_store(p.shift, i, wide_add(x, step));
  }
}

// v += a dt, and then the rest of the step. It leaves the forces zero, for the next substep.
JG_SPECIALISED void fly(const jg_system *system, bool leads, bool forced, float dt) {
  const jg_particles p = *system->particles;
  const float *lead = system->state->lead;
  jg_field force = system->state->force;
  float g = (float)system->options->gravity;
  EACH_WIDE_IN (i, p.active) {
    wide w = load(p.inverse_mass + i);
    wide_vec v = field_load(p.velocity, i);
    if (forced) {
      v = wide_move(v, field_load(force, i), w * dt);
      field_store(force, i, (wide_vec){wide_of(0), wide_of(0)});
    }
    v.y -= wide_select(w > 0, g * dt * load(p.gravity_scale + i), wide_of(0));
    field_store(p.velocity, i, v);
    wide_vec start = field_load(leads ? p.previous_shift : p.shift, i);
    wide_vec step = wide_scale(v, wide_of(dt));
    if (leads) {
      wide_vec lag = wide_sub(wide_scale(step, load(lead + i)), field_load(p.lag, i));
      field_store(p.lag, i, lag);
      step = wide_sub(step, lag);
    } else {
      field_store(p.previous_shift, i, start);
    }
    field_store(p.shift, i, wide_add(start, step));
  }
}

// v = (x - start) / dt, written as a correction to v so that free flight loses no digits.
JG_SPECIALISED void update_velocities(const jg_system *system, bool leads, float dt) {
  const jg_particles p = *system->particles;
  const float *lead = system->state->lead;
  EACH_WIDE_IN (i, p.active) {
    wide_vec v = field_load(p.velocity, i);
    wide_vec flown = wide_move(field_load(p.previous_shift, i), v, wide_of(dt));
    wide per_second = wide_of(1 / dt);
    if (leads) per_second = wide_select(load(lead + i) > 0, wide_of(0), per_second);
    field_store(p.velocity, i, wide_move(v, wide_sub(field_load(p.shift, i), flown), per_second));
  }
}

// Returns whether there was anything to project.
static bool project(const jg_system *system, float dt) {
  // What a sweep of PBD corrects is fixed by the tick, so more substeps make a spring stiffer.
  bool extended = jg_solver_traits[system->options->solver].compliant;
  float compliance_dt = extended ? dt : (float)system->options->dt;
  bool any = false;
  EACH_MESH (mesh, system) {
    if (mesh->stays.end) jg_project_stays(system->springs, &mesh->stays, system->particles, dt);
  }
  EACH_ASSEMBLY (assembly, system) {
    jg_spring_set *swept = &assembly->sets[JG_SWEPT];
    if (swept->first == swept->end) continue;
    jg_project_springs(system->springs, swept, system->particles, extended, system->sweeps,
                       compliance_dt, dt);
    any = true;
  }
  return jg_project_jellies(system->meshes, system->mesh_count, system->particles) || any;
}

// Besides gravity. A rigid cloth has none.
static bool has_forces(const jg_system *system) {
  bool any = system->forces->count > 0;
  EACH_ASSEMBLY (assembly, system) any |= assembly->sets[JG_AS_FORCE].elastic;
  EACH_MESH (mesh, system) any |= is_jelly(mesh);
  return any;
}

void jg_step_position_based(const jg_system *system, float dt) {
  jg_particles *particles = system->particles;
  if (system->assembly_count + system->forces->count == 0) {
    fall(system, dt);
    return;
  }
  if (system->leads) take_lead(system, dt);
  EACH_ASSEMBLY (assembly, system) {
    for (jg_spring_set *set = assembly->sets; set < assembly->sets + JG_BATCHED_METHODS; set++) {
      if (set->damped) jg_damp_velocities(system->springs, set, particles, dt);
    }
  }
  jg_add_forces(system, particles->shift, particles->velocity, system->leads ? dt / 2 : 0);
  if (system->leads) {
    fly(system, true, true, dt);
    if (project(system, dt)) update_velocities(system, true, dt);
  } else {
    if (has_forces(system)) {
      fly(system, false, true, dt);
    } else {
      fly(system, false, false, dt);
    }
    if (project(system, dt)) update_velocities(system, false, dt);
  }
  jg_project_supported_chains(system->contacts, &system->chains);
}
