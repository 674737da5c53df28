// One cohort's tick, cut into substeps. Start reading at run_substep.
#include "base/elementary.h"
#include "bodies/clay.h"
#include "bodies/threads.h"
#include "contacts/contacts.h"
#include "step/events.h"

// Slower than this (m/s) is rest; left alone, a decaying speed ends as a slow subnormal float.
static const float LEAST_SPEED = 1e-18F;

typedef struct stepper {
  jg_simulation *simulation;
  const jg_cohort *cohort;
  jg_runs own;            // its particles
  jg_particles particles; // with scratch for their velocities and spins
  jg_system system;
  jg_contact_step contacts;
  jg_solid_step solids;
  jg_liquid_step *liquids;
  float kept_by_half; // the share of a velocity that drag leaves in half a substep
  bool is_held;       // by the pointer
} stepper;

static bool has_liquids(const stepper *s) { return JG_WITH_LIQUIDS && s->cohort->has_pool; }

// ---- Before ----

static void gather_members(stepper *s) {
  jg_simulation *simulation = s->simulation;
  jg_schedule *schedule = &simulation->schedule;
  EACH_ISLAND (island, schedule, s->cohort) {
    for (int k = island->first; k < island->end; k++) {
      int collider = schedule->order[k];
      jg_collider *it = &simulation->contacts.colliders[collider];
      it->cohort = s->contacts.cohort;
      int tied = s->cohort->has_springs ? schedule->members[collider].assembly : 0;
      if (tied && schedule->assemblies[tied - 1].first_collider == collider) {
        schedule->stepped[s->system.assembly_count++] = &schedule->assemblies[tied - 1];
      }
      if (!is_soft(it)) continue;
      schedule->meshes[s->system.mesh_count++] = mesh_of_collider(simulation, it);
      schedule->bodies[s->contacts.body_count++] = collider;
    }
  }
}

// A pin that has been sent somewhere travels there at an even speed (storage/particles.h).
static void load_particles(const stepper *s) {
  const jg_particles stored = s->simulation->particles, p = s->particles;
  jg_field force = s->simulation->solver.force;
  wide per_tick = wide_of((float)(-1 / s->simulation->options.dt));
  const wide_vec zero = {wide_of(0), wide_of(0)};
  EACH_WIDE_IN (i, p.active) {
    wide_vec start = field_load(stored.remainder, i), sent = wide_scale(start, per_tick),
             v = field_load(stored.velocity, i);
    wide_mask is_free = load(p.inverse_mass + i) > 0;
    field_store(p.velocity, i,
                (wide_vec){wide_select(is_free, v.x, sent.x), wide_select(is_free, v.y, sent.y)});
    field_store(p.shift, i, start);
    field_store(p.previous_shift, i, start);
    field_store(p.lag, i, zero);
    field_store(force, i, zero);
    store(p.spin + i, load(stored.spin + i));
    store(p.turn + i, load(stored.angle_remainder + i));
  }
}

static bool meets_moving_scenery(const stepper *s) {
  const jg_simulation *simulation = s->simulation;
  for (int pair = s->cohort->contacts.first_pair; pair;
       pair = simulation->contacts.pairs[pair].next) {
    const jg_collider *other = collider_at(&simulation->contacts, pair, 1);
    if (other->type == JG_RIGID_RING && is_moving(&simulation->obstacles.list[other->first]))
      return true;
  }
  return false;
}

static void begin(stepper *s, int64_t tick) {
  jg_simulation *simulation = s->simulation;
  const jg_cohort *cohort = s->cohort;
  const jg_world_def *options = &simulation->options;
  jg_schedule *schedule = &simulation->schedule;
  jg_traits traits = jg_solver_traits[options->solver];
  s->own = (jg_runs){schedule->runs + cohort->first_run, cohort->first_block - cohort->first_run};
  s->particles = simulation->particles;
  s->particles.active =
      (jg_runs){schedule->runs + cohort->first_block, cohort->end_block - cohort->first_block};
  s->particles.velocity = schedule->velocity;
  s->particles.spin = schedule->spin;
  s->contacts = (jg_contact_step){&simulation->contacts,
                                  &s->particles,
                                  &simulation->obstacles,
                                  options,
                                  tick,
                                  ++simulation->contacts.clock,
                                  cohort->contacts,
                                  schedule->bodies,
                                  .any_loose = cohort->has_loose,
                                  .least_radius = cohort->least_radius,
                                  .scenery_moves = cohort->has_loose && meets_moving_scenery(s),
                                  .lags = traits.runs_ahead && (cohort->leads || !traits.projects),
                                  .hits = &simulation->hits,
                                  .note_bounce = jg_events ? jg_events->note_bounce : NULL,
                                  .solids = &simulation->solids};
  s->system = (jg_system){&s->particles,
                          &simulation->springs,
                          schedule->stepped,
                          schedule->meshes,
                          .contacts = &s->contacts,
                          .forces = &simulation->forces,
                          .state = &simulation->solver,
                          .options = options,
                          .leads = cohort->leads,
                          .sweeps = simulation->tuning.sweeps};
  gather_members(s);

  s->solids.contacts = &s->contacts;
  double for_pools = 0;
  if (has_liquids(s)) {
    s->liquids->contacts = &s->contacts;
    s->liquids->solids = &s->solids;
    for_pools = simulation->liquid_stages->rate(simulation, cohort, s->liquids);
  }
  int substeps = s->contacts.substeps =
      jg_substeps_for_now(simulation, cohort, s->system.mesh_count, for_pools);
  float h = s->contacts.h = s->system.h = (float)(options->dt / substeps);
  s->system.chains = (jg_chain_step){
      &simulation->chains, &simulation->springs, &s->particles, h, options->gravity, substeps,
      cohort->first_chain, traits.keeps_energy};
  s->kept_by_half = options->damping > 0 ? (float)jg_exp(-options->damping * h / 2) : 1;
  const jg_pointer *pointer = &simulation->pointer;
  s->is_held =
      pointer->count > 0 &&
      simulation->contacts.colliders[simulation->contacts.collider_of[pointer->held[0]]].cohort ==
          s->contacts.cohort;
  simulation->solver.fresh = false;

  load_particles(s);
  if (runs_solids(simulation)) simulation->solid_stages->begin(simulation, cohort, &s->solids);
  EACH_MESH (mesh, &s->system) {
    if (is_jelly(mesh)) jg_anchor_jelly(mesh, &s->particles, options->solver, h);
    if (!is_jelly(mesh)) jg_damp_angles(mesh, &s->particles, &simulation->springs, options->dt);
    jg_anchor_springs(&simulation->springs, &mesh->stays, &s->particles);
  }
  EACH_ASSEMBLY (assembly, &s->system) {
    for (int k = 0; k < JG_BATCHED_METHODS; k++)
      jg_anchor_springs(&simulation->springs, &assembly->sets[k], &s->particles);
  }
  jg_begin_chains(&s->system.chains);
  jg_begin_contacts(&s->contacts);
  if (has_liquids(s)) simulation->liquid_stages->begin(s->liquids);
}

// ---- The substeps ----

// dv/dt = -c v, solved exactly, so that no amount of drag can overshoot.
static void apply_drag(const stepper *s) {
  if (s->kept_by_half == 1) return;
  const jg_particles p = s->particles;
  EACH_WIDE_IN (i, p.active) {
    wide_vec v = field_load(p.velocity, i);
    wide lost = wide_select(load(p.inverse_mass + i) > 0, wide_of(1 - s->kept_by_half), wide_of(0));
    field_store(p.velocity, i, wide_sub(v, wide_scale(v, lost)));
  }
  s->simulation->solver.fresh = false;
}

// Drag slows a spin as it does a velocity.
static void turn_discs(const stepper *s) {
  const jg_particles p = s->particles;
  EACH_WIDE_IN (i, p.active) {
    wide spin = load(p.spin + i);
    store(p.turn + i, load(p.turn + i) + spin * s->system.h);
    spin *= s->kept_by_half * s->kept_by_half;
    store(p.spin + i, wide_select(wide_abs(spin) < LEAST_SPEED, wide_of(0), spin));
  }
}

// Summing pulls would slow a large body by a twentieth, so if nothing else needs the sum, its
// springs give the last substep's pull as their tension.
static void watch_springs(const jg_system *system, bool last_substep) {
  EACH_ASSEMBLY (assembly, system) {
    for (int k = 0; k < JG_BATCHED_METHODS; k++)
      assembly->sets[k].recording = assembly->sets[k].watched || last_substep;
  }
  EACH_MESH (mesh, system) mesh->stays.recording = last_substep;
}

static void run_substep(stepper *s, int substep) {
  jg_simulation *simulation = s->simulation;
  const jg_system *system = &s->system;
  int count = s->contacts.substeps;
  bool *fresh = &simulation->solver.fresh;
  if (has_liquids(s)) simulation->liquid_stages->push(s->liquids);
  if (s->is_held)
    jg_pull_held(&simulation->pointer, &s->particles, &simulation->options, system->h);
  *fresh &= !s->is_held;
  apply_drag(s); // half on each side keeps a second-order solver second order
  if (substep == 0 || substep + 1 == count) watch_springs(system, substep + 1 == count);
  jg_solve_substep(system);
  simulation->forces.time += simulation->options.dt / count;
  EACH_ASSEMBLY (assembly, system) {
    for (int k = 0; k < JG_BATCHED_METHODS && simulation->springs.breakable; k++) {
      jg_snap_springs(&simulation->springs, &assembly->sets[k], (substep + 1.0) / count);
    }
  }
  EACH_MESH (mesh, system) {
    if (mesh->easing.share > 0) jg_ease_jelly(mesh, &s->particles, count);
    *fresh &= mesh->easing.share == 0;
  }
  *fresh &= !jg_resolve_contacts(&s->contacts);
  jg_settle_chains(&s->contacts, &system->chains);
  if (s->particles.any_rolls && s->cohort->has_loose) turn_discs(s);
  apply_drag(s);
  if (runs_solids(simulation)) simulation->solid_stages->advance(simulation, &s->solids);
  if (has_liquids(s)) simulation->liquid_stages->advance(s->liquids);
}

// ---- After ----

// Walls keep a blow-up finite. Call it one when springs near their limit fling a particle a quarter
// of the way across the box in one substep.
static bool has_blown_up(const stepper *s) {
  const jg_world_def *options = &s->simulation->options;
  jg_traits traits = jg_solver_traits[options->solver];
  double h = s->system.h, limit = s->simulation->tuning.speed_limit;
  if (options->has_bounds && !traits.projects &&
      s->simulation->schedule.stiffest * h * h > traits.stable_up_to) {
    jg_box box = options->bounds;
    limit = lesser(limit, lesser(box.xmax - box.xmin, box.ymax - box.ymin) / (4 * h));
  }
  const jg_particles p = s->particles;
  float farthest = (float)(1000 * JG_MAX_MAGNITUDE), top_speed = (float)limit;
  EACH_WIDE_IN (i, s->own) {
    wide_vec v = field_load(p.velocity, i),
             x = wide_add(field_load(p.position, i), field_load(p.shift, i));
    // Written so that NaN fails.
    wide_mask sane =
        (wide_dot(v, v) <= top_speed * top_speed) & (wide_dot(x, x) <= farthest * farthest);
    if (wide_any((sane == 0) & wide_first(i_end - i))) return true;
  }
  return false;
}

// total += more, keeping what rounding takes
JG_INLINE void add_exactly(wide_mask mask, float *total, float *remainder, wide more) {
  wide before = load(total), after = before + more;
  store_where(mask, remainder, more - (after - before));
  store_where(mask, total, after);
}

JG_INLINE wide unless_tiny(wide speed) {
  return wide_select(wide_abs(speed) < LEAST_SPEED, wide_of(0), speed);
}

// Symplectic Euler goes ½ a h² too far in each substep. A body in free flight is given that back,
// so that it falls as a loose particle does, whatever its substeps.
static float fall_too_far(const stepper *s) {
  const jg_world_def *options = &s->simulation->options;
  bool is_free = s->cohort->has_body && !s->cohort->pinned && s->simulation->forces.count == 0 &&
                 s->contacts.yielding_count + s->contacts.scenery_count == 0;
  return is_free && jg_solver_traits[options->solver].keeps_energy
             ? (float)(options->gravity * s->cohort->gravity_scale * options->dt * s->system.h / 2)
             : 0;
}

#define EACH_TIED(collider, simulation, assembly)                                                  \
  for (int(collider) = (assembly)->first_collider; collider;                                       \
       (collider) = (simulation)->schedule.members[collider].next_tied)

// The same under a user's force, which puts everything in one cohort. Each assembly is judged by
// itself, and its acceleration is what it has gained in spite of drag.
static void correct_flight(const stepper *s, const jg_assembly *assembly) {
  const jg_simulation *simulation = s->simulation;
  const jg_contacts *contacts = &simulation->contacts;
  const jg_particles *p = &s->particles;
  jg_vec impulse = {0, 0};
  double mass = 0;
  EACH_TIED (collider, simulation, assembly) {
    const jg_collider *it = &contacts->colliders[collider];
    if (simulation->schedule.members[collider].substeps) return;
    EACH_PAIR_OF (link, contacts, collider) {
      if (partner_at(contacts, link) != collider) return;
    }
    for (int i = it->first; i < it->first + it->count; i++) {
      if (is_pinned(p, i) || simulation->solver.lead[i] > 0) return;
      jg_vec gained = vec_sub(velocity_of(p, i), velocity_of(&simulation->particles, i));
      gained = vec_move(gained, field_get(p->shift, i), simulation->options.damping);
      impulse = vec_move(impulse, gained, p->mass[i]);
      mass += p->mass[i];
    }
  }
  EACH_TIED (collider, simulation, assembly) {
    const jg_collider *it = &contacts->colliders[collider];
    for (int i = it->first; i < it->first + it->count; i++)
      field_move(p->shift, i, impulse, -s->system.h / (2 * mass));
  }
}

static void commit(const stepper *s) {
  const jg_particles stored = s->simulation->particles, p = s->particles;
  const float *lead = s->simulation->solver.lead;
  wide given_back = wide_of(fall_too_far(s));
  EACH_WIDE_IN (i, s->own) {
    wide_mask is_own = wide_first(i_end - i);
    wide is_free = wide_select(load(p.inverse_mass + i) > 0, wide_of(1), wide_of(0));
    wide_vec shift = wide_scale(field_load(p.shift, i), is_free),
             v = wide_scale(field_load(p.velocity, i), is_free);
    shift.y += wide_select(load(lead + i) > 0, wide_of(0), given_back);
    field_store_where(is_own, stored.travel, i, wide_sub(shift, field_load(stored.remainder, i)));
    add_exactly(is_own, stored.position.x + i, stored.remainder.x + i, shift.x);
    add_exactly(is_own, stored.position.y + i, stored.remainder.y + i, shift.y);
    field_store_where(is_own, p.velocity, i, wide_sub(v, field_load(stored.velocity, i)));
    field_store_where(is_own, stored.velocity, i, (wide_vec){unless_tiny(v.x), unless_tiny(v.y)});
    if (!stored.any_rolls) continue;
    add_exactly(is_own, stored.angle + i, stored.angle_remainder + i, load(p.turn + i));
    store_where(is_own, stored.spin + i, load(p.spin + i));
  }
  EACH_RUN (run, s->own) jg_confine(&s->simulation->particles, &s->simulation->options, *run);
}

// A lone pin that has arrived is fixed again.
static void note_arrivals(const stepper *s) {
  jg_particles *particles = &s->simulation->particles;
  EACH_RUN (run, s->own) {
    for (int i = run->first; i < run->end; i++) {
      bool has_arrived =
          is_pinned(particles, i) && (particles->travel.x[i] != 0 || particles->travel.y[i] != 0);
      if (has_arrived) note_change(&particles->changes, i, JG_DISTURBED);
    }
  }
}

bool jg_step_cohort(jg_simulation *simulation, jg_cohort *cohort, int64_t tick, bool may_retry) {
  jg_liquid_step liquids; // too large to clear for every cohort
  stepper s = {simulation, cohort, .liquids = &liquids};
  int admitted = simulation->contacts.admitted;
  begin(&s, tick);
  for (int substep = 0; substep < s.contacts.substeps; substep++) run_substep(&s, substep);

  simulation->diverged |= has_blown_up(&s);
  bool kept = !simulation->diverged && !(may_retry && s.contacts.escaped);
  if (has_liquids(&s)) kept = simulation->liquid_stages->end(simulation, &liquids, kept);
  jg_end_contacts(&s.contacts, kept);
  if (jg_events) jg_events->end_substeps(simulation, &s.contacts, kept);
  cohort->contacts = s.contacts.set;
  simulation->contacts.regrouped |= cohort->uneven && simulation->contacts.admitted > admitted;
  EACH_MESH (mesh, &s.system) jg_average_pulls(&simulation->springs, &mesh->stays);
  EACH_ASSEMBLY (assembly, &s.system) {
    for (int k = 0; k < JG_BATCHED_METHODS; k++)
      jg_average_pulls(&simulation->springs, &assembly->sets[k]);
  }
  if (kept && simulation->forces.count > 0 &&
      jg_solver_traits[simulation->options.solver].keeps_energy) {
    EACH_ASSEMBLY (assembly, &s.system) correct_flight(&s, assembly);
  }
  EACH_MESH (mesh, &s.system) {
    if (is_clay(mesh)) mesh->clay->end_tick(mesh, &simulation->springs, kept);
  }
  if (kept) commit(&s);
  if (runs_solids(simulation)) simulation->solid_stages->end(simulation, &s.solids, kept);
  if (!kept) {
    EACH_ISLAND (island, &simulation->schedule, cohort) {
      for (int k = island->first; k < island->end; k++)
        simulation->contacts.colliders[simulation->schedule.order[k]].cohort = 0;
    }
    return false;
  }
  if (jg_events) jg_events->end_tick(&s.contacts);
  jg_listener *listener = simulation->particles.changes.listener;
  if (listener) listener->stepped(simulation, cohort);
  if (cohort->pinned && cohort->has_loose) note_arrivals(&s);
  simulation->awake += cohort->moving;
  if (!s.contacts.escaped) jg_let_sleep(simulation, cohort);
  return true;
}
