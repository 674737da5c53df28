// An island sleeps once all of it has been still for a while. It is then in no cohort, and costs
// nothing until something changes it or comes near.
#include "step/stillness.h"

// What nothing holds would go on for ever, so it must be this much slower again.
static const double ADRIFT = 0.01;

// A slow swing is still as it turns back, but the forces on it do not balance. At rest they do, to
// this share of gravity.
static const double UNBALANCED = 1e-5;

void jg_wake(jg_simulation *simulation, int collider) {
  jg_collider *it = &simulation->contacts.colliders[collider];
  jg_schedule *schedule = &simulation->schedule;
  if (it->fixed) return;
  *(is_solid(it)  ? &solid_of_collider(simulation, it)->still
    : is_pool(it) ? &pool_of_collider(simulation, it)->still
                  : &schedule->still[it->first]) = 0;
  if (it->awake) return;
  for (int i = it->first; i < it->first + it->count; i++) schedule->still[i] = 0;
  it->awake = simulation->contacts.regrouped = true;
  schedule->awake[schedule->awake_count++] = collider;
}

void jg_wake_partners(jg_simulation *simulation, int collider) {
  EACH_PAIR_OF (link, &simulation->contacts, collider)
    jg_wake(simulation, partner_at(&simulation->contacts, link));
}

bool jg_is_asleep(const jg_simulation *simulation, int particle) {
  return simulation->schedule.still[particle] == JG_ASLEEP && !simulation->options.never_sleeps;
}

static void time_stillness(jg_simulation *simulation, jg_runs runs, float share) {
  const jg_particles p = simulation->particles;
  const jg_schedule s = simulation->schedule;
  float dt = (float)simulation->options.dt;
  wide remembered = wide_of(MEMORY / (MEMORY + dt));
  wide large = wide_of((float)large_size(&simulation->options));
  EACH_WIDE_IN (i, runs) {
    wide size = load(s.size + i),
         most = share * wide_select(size > 0, wide_min(size, large), large);
    wide_vec drift = wide_move(field_load(p.travel, i), field_load(s.drift, i), remembered);
    wide_vec way = wide_scale(field_load(p.velocity, i), wide_of(dt));
    wide rim_way = load(p.spin + i) * load(p.radius + i) * TIME_TO_SLEEP;
    wide_mask is_still = wide_max(wide_max(wide_dot(drift, drift), wide_dot(way, way)),
                                  rim_way * rim_way) < most * most;
    wide_mask is_own = wide_first(i_end - i);
    field_store_where(is_own, s.drift, i,
                      wide_scale(drift, wide_select(is_still, wide_of(1), wide_of(0))));
    store_where(is_own, s.still + i, wide_select(is_still, load(s.still + i) + dt, wide_of(0)));
  }
}

static bool has_stopped(const jg_simulation *simulation, const jg_island *island) {
  const jg_particles *particles = &simulation->particles;
  const jg_schedule *schedule = &simulation->schedule;
  jg_vec momentum = {0, 0}, impulse = {0, 0};
  double mass = 0;
  bool floats = false, has_pool = false;
  for (int k = island->first; k < island->end; k++) {
    const jg_collider *it = &simulation->contacts.colliders[schedule->order[k]];
    for (int i = it->first; i < it->first + it->count; i++) {
      if (schedule->still[i] < TIME_TO_SLEEP) return false;
      if (is_pinned(particles, i)) continue;
      momentum = vec_move(momentum, velocity_of(particles, i), particles->mass[i]);
      impulse = vec_move(impulse, field_get(schedule->velocity, i), particles->mass[i]);
      mass += particles->mass[i];
      floats |= particles->gravity_scale[i] == 0;
    }
    if (is_solid(it)) {
      const jg_solid *solid = solid_of_collider(simulation, it);
      if (solid->still < TIME_TO_SLEEP) return false;
      momentum = vec_move(momentum, solid->velocity, solid->mass);
      impulse = vec_move(impulse, solid->gained, solid->mass);
      mass += solid->mass;
      floats |= given_scale(solid->def.gravity_scale) == 0;
    } else if (is_pool(it)) {
      if (pool_of_collider(simulation, it)->still < 2 * TIME_TO_SLEEP) return false;
      has_pool = true;
    } else if (!it->loose && mesh_of_collider(simulation, it)->ticks_tangled > 0) {
      return false;
    }
  }
  const jg_world_def *options = &simulation->options;
  if (has_pool && options->gravity != 0) return true;
  if (vec_length(impulse) > UNBALANCED * mass * typical_gravity(options) * options->dt)
    return false;
  bool may_drift = !island->held || island->slippery || floats || options->gravity == 0;
  return !may_drift ||
         vec_length(momentum) * TIME_TO_SLEEP <= mass * ADRIFT * STILL * large_size(options);
}

static void put_to_sleep(jg_simulation *simulation, const jg_island *island) {
  jg_particles *particles = &simulation->particles;
  for (int k = island->first; k < island->end; k++) {
    jg_collider *it = &simulation->contacts.colliders[simulation->schedule.order[k]];
    it->awake = false;
    if (is_solid(it)) {
      jg_solid *solid = solid_of_collider(simulation, it);
      stop_solid(solid);
      solid->still = JG_ASLEEP;
    } else if (is_pool(it)) {
      jg_pool *pool = pool_of_collider(simulation, it);
      simulation->liquid_stages->stop(&simulation->liquids, pool);
      pool->still = JG_ASLEEP;
    }
    for (int i = it->first; i < it->first + it->count; i++) {
      field_set(particles->velocity, i, vec(0, 0));
      field_set(particles->travel, i, vec(0, 0));
      particles->spin[i] = 0;
      simulation->schedule.still[i] = JG_ASLEEP;
    }
  }
  simulation->contacts.regrouped = true;
}

void jg_let_sleep(jg_simulation *simulation, const jg_cohort *cohort) {
  const jg_schedule *schedule = &simulation->schedule;
  if (simulation->options.never_sleeps || simulation->forces.count > 0) return;
  time_stillness(
      simulation,
      (jg_runs){schedule->runs + cohort->first_run, cohort->first_block - cohort->first_run},
      (float)(cohort->has_pool ? AFLOAT * STILL : STILL));
  EACH_ISLAND (island, schedule, cohort) {
    if (has_stopped(simulation, island)) put_to_sleep(simulation, island);
  }
}
