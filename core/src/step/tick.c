// One tick, cut into substeps. Start reading at jg_tick, at the bottom.
#include "base/elementary.h"
#include "bodies/stays.h"
#include "step/simulation.h"

// Slower than this (m/s) is rest; left alone, a decaying speed ends as a slow subnormal float.
static const float LEAST_SPEED = 1e-18F;

jg_contact_context jg_contact_context_of(jg_simulation *simulation) {
  return (jg_contact_context){.contacts = &simulation->contacts,
                              .particles = &simulation->particles,
                              .obstacles = &simulation->obstacles,
                              .options = &simulation->options,
                              .substeps = simulation->substeps.count,
                              .h = simulation->substeps.h,
                              .all_pairs = simulation->tuning.all_pairs,
                              .cell_size = simulation->tuning.cell_size};
}

static jg_system system_of(jg_simulation *simulation) {
  jg_chain_step chains = {.chains = &simulation->chains,
                          .springs = &simulation->springs,
                          .particles = &simulation->particles,
                          .h = simulation->substeps.h,
                          .gravity = simulation->options.gravity,
                          .substeps = simulation->substeps.count};
  return (jg_system){.particles = &simulation->particles,
                     .chains = chains,
                     .springs = &simulation->springs,
                     .bodies = &simulation->bodies,
                     .forces = &simulation->forces,
                     .state = &simulation->solver,
                     .options = &simulation->options,
                     .h = simulation->substeps.h,
                     .sweeps = simulation->tuning.sweeps};
}

jg_contact_context jg_prepare(jg_simulation *simulation) {
  if (!is_stale(simulation)) return jg_contact_context_of(simulation);
  float old_h = simulation->substeps.h;
  simulation->substeps = jg_plan_substeps(simulation, &simulation->chains);
  jg_prepare_bodies(&simulation->bodies, &simulation->particles, &simulation->springs,
                    simulation->options.solver, simulation->substeps.h);
  jg_prepare_springs(&simulation->springs, &simulation->particles, simulation->options.solver,
                     simulation->substeps.h);
  jg_lay_stays(&simulation->bodies, &simulation->springs);
  jg_contact_context contacts = jg_contact_context_of(simulation);
  jg_prepare_contacts(&contacts, &simulation->springs, &simulation->bodies, old_h);
  simulation->retuned = simulation->particles.changed = false;
  return contacts;
}

// dv/dt = -c v, solved exactly, so that no amount of drag can overshoot.
static void apply_drag(jg_simulation *simulation, float share_kept) {
  if (share_kept == 1) return;
  jg_particles *particles = &simulation->particles;
  EACH_WIDE (i, particles->count) {
    wide_vec v = field_load(particles->velocity, i);
    wide_mask is_free = load(particles->inverse_mass + i) > 0;
    wide lost = wide_select(is_free, wide_of(1 - share_kept), wide_of(0));
    field_store(particles->velocity, i, wide_sub(v, wide_scale(v, lost)));
  }
  simulation->solver.fresh = false;
}

// Drag slows a spin as it does a velocity.
static void turn_discs(jg_particles *particles, float h, float kept_by_half) {
  EACH_WIDE (i, particles->count) {
    wide spin = load(particles->spin + i);
    store(particles->turn + i, load(particles->turn + i) + spin * h);
    spin *= kept_by_half * kept_by_half;
    store(particles->spin + i, wide_select(wide_abs(spin) < LEAST_SPEED, wide_of(0), spin));
  }
}

static void run_substeps(jg_simulation *simulation, const jg_contact_context *contacts) {
  jg_particles *particles = &simulation->particles;
  const jg_world_def *options = &simulation->options;
  jg_system system = system_of(simulation);
  system.contacts = contacts;
  // Half the drag on each side of a substep keeps a second-order solver second order.
  float kept_by_half = (float)jg_exp(-options->damping * system.h / 2);
  simulation->solver.fresh = false;
  jg_begin_chains(&system.chains);
  for (int i = 0; i < simulation->substeps.count; i++) {
    if (simulation->pointer.count > 0) {
      jg_pull_held(&simulation->pointer, particles, options, system.h);
      simulation->solver.fresh = false;
    }
    apply_drag(simulation, kept_by_half);
    if (jg_projects(options->solver) || simulation->chains.island_count > 0 ||
        simulation->contacts.active) {
      jg_field_copy(particles->previous_shift, particles->shift, particles->count);
    }
    jg_watch_springs(&simulation->springs, i + 1 == simulation->substeps.count);
    system.substep = i;
    jg_solvers[options->solver](&system, system.h);
    simulation->forces.time += options->dt / simulation->substeps.count;
    jg_snap_springs(&simulation->springs, (i + 1.0) / simulation->substeps.count);
    if (jg_ease_bodies(&simulation->bodies, particles, simulation->substeps.count))
      simulation->solver.fresh = false;
    if (jg_resolve_contacts(contacts, i)) simulation->solver.fresh = false;
    if (particles->any_rolls) turn_discs(particles, system.h, kept_by_half);
    apply_drag(simulation, kept_by_half);
  }
}

static bool has_blown_up(const jg_particles *particles, float top_speed) {
  float farthest = (float)(1000 * JG_MAX_MAGNITUDE);
  EACH_WIDE (i, particles->count) {
    wide_vec v = field_load(particles->velocity, i);
    wide_vec x = wide_add(field_load(particles->position, i), field_load(particles->shift, i));
    // Written so that NaN fails.
    wide_mask sane =
        (wide_dot(v, v) <= top_speed * top_speed) & (wide_dot(x, x) <= farthest * farthest);
    if (wide_any(sane == 0)) return true;
  }
  return false;
}

// Leaves everything where the tick began.
static void freeze(jg_particles *particles, jg_obstacles *obstacles) {
  for (int o = 0; o < obstacles->count; o++) obstacles->list[o].force = vec(0, 0);
  jg_field_clear(particles->shift, particles->count);
  jg_field_clear(particles->velocity, particles->count);
  for (int i = 0; i < particles->count; i++) particles->spin[i] = particles->turn[i] = 0;
}

// position += shift, and angle += turn
static void commit_shifts(jg_particles *particles) {
  for (int i = 0; particles->any_rolls && i < particles->count; i++) {
    particles->angle[i] += particles->turn[i];
    particles->turn[i] = 0;
  }
  int n = wide_count(particles->count);
  for (int axis = 0; axis < 2; axis++) {
    wide *x = along(particles->position, axis);
    wide *v = along(particles->velocity, axis);
    wide *remainder = along(particles->remainder, axis);
    const wide *shift = along(particles->shift, axis);
    for (int i = 0; i < n; i++) {
      wide rounded = x[i] + shift[i];
      remainder[i] = shift[i] - (rounded - x[i]);
      x[i] = rounded;
      v[i] = wide_select(wide_abs(v[i]) < LEAST_SPEED, wide_of(0), v[i]);
    }
  }
}

void jg_tick(jg_simulation *simulation) {
  jg_particles *particles = &simulation->particles;
  if (simulation->diverged) return;
  simulation->retuned |= jg_foresee_blows(simulation);
  simulation->retuned |=
      jg_follow_loads(&simulation->bodies, &simulation->options, simulation->substeps.h);
  jg_contact_context contacts = jg_prepare(simulation);
  if (particles->count == 0) {
    jg_end_contacts(&contacts); // obstacles still arrive
    return;
  }

  jg_untangle_bodies(&simulation->bodies, particles);
  jg_confine(&simulation->contacts, particles, &simulation->options);
  jg_field_copy(particles->shift, particles->remainder, particles->count);
  jg_begin_contacts(&contacts, &simulation->bodies);
  if (particles->any_travels) jg_start_travelling_pins(particles, simulation->options.dt);
  jg_anchor_bodies(&simulation->bodies, particles);
  jg_anchor_springs(&simulation->springs.batches, particles);
  jg_anchor_springs(&simulation->springs.stays, particles);

  run_substeps(simulation, &contacts);

  double top_speed = lesser(simulation->tuning.speed_limit, simulation->substeps.runaway_speed);
  simulation->diverged = has_blown_up(particles, (float)top_speed);
  if (simulation->diverged) {
    freeze(particles, &simulation->obstacles);
    return;
  }
  jg_end_contacts(&contacts);
  if (particles->any_travels) jg_stop_travelling_pins(particles);
  commit_shifts(particles);
  jg_confine(&simulation->contacts, particles, &simulation->options);
}
