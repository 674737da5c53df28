// One tick. Start reading at jg_tick, at the bottom; cohort.c has the substeps.
#include "step/simulation.h"

#include <string.h>

// In one tick. After that, what strays into another cohort is parted from it in the next.
enum { MOST_RETRIES = 8 };

// Whether something that can move is close enough to be lying on it.
static bool is_loaded(const jg_contacts *contacts, int collider) {
  EACH_PAIR_OF (link, contacts, collider) {
    int partner = partner_at(contacts, link);
    if (partner != collider && !contacts->colliders[partner].fixed &&
        contacts->pairs[link / 2].edges.count > 0)
      return true;
  }
  return false;
}

static void prepare_bodies(jg_simulation *simulation) {
  const jg_schedule *schedule = &simulation->schedule;
  int64_t visit = ++simulation->contacts.clock;
  for (int k = 0; simulation->bodies.count > 0 && k < schedule->awake_count; k++) {
    int collider = schedule->awake[k];
    const jg_collider *it = &simulation->contacts.colliders[collider];
    if (!is_soft(it) || !it->awake || schedule->members[collider].visit == visit) continue;
    schedule->members[collider].visit = visit;
    jg_mesh *mesh = mesh_of_collider(simulation, it);
    if (is_jelly(mesh))
      jg_untangle_jelly(mesh, &simulation->particles, mesh->placed,
                        is_loaded(&simulation->contacts, collider));
    if (is_jelly(mesh) && simulation->options.substeps == JG_AUTO)
      jg_follow_load(mesh, &simulation->options);
    jg_fit_body(simulation, collider);
    EACH_PAIR_OF (link, &simulation->contacts, collider)
      simulation->contacts.pairs[link / 2].edges.placed |= mesh->placed;
    mesh->placed = false;
  }
}

static void step_cohorts(jg_simulation *simulation) {
  jg_contacts *contacts = &simulation->contacts;
  const jg_schedule *schedule = &simulation->schedule;
  int64_t tick = ++contacts->clock;
  if (contacts->regrouped || contacts->homeless) jg_find_islands(simulation, tick);
  int retries = 0;
  for (int k = 0; k < schedule->cohort_count && !simulation->diverged; k++) {
    if (jg_step_cohort(simulation, &schedule->cohorts[k], tick, retries < MOST_RETRIES)) continue;
    jg_find_islands(simulation, tick);
    retries++;
    k = -1;
  }
  contacts->regrouped |= retries > 0;
}

// What blew up is left where the tick began, and nothing of it is left in the scratch.
static void freeze(jg_simulation *simulation) {
  jg_particles *particles = &simulation->particles;
  jg_contacts *contacts = &simulation->contacts;
  const jg_field fields[] = {particles->velocity,      particles->travel,
                             particles->shift,         particles->previous_shift,
                             particles->lag,           simulation->schedule.velocity,
                             simulation->solver.force, contacts->pushed};
  for (int s = 0; JG_WITH_SOLIDS && s < simulation->solids.slot_count; s++)
    stop_solid(&simulation->solids.list[s]);
  for (int k = 0; JG_WITH_LIQUIDS && k < simulation->liquids.pool_count; k++)
    simulation->liquid_stages->stop(&simulation->liquids, &simulation->liquids.pools[k]);
  retune(simulation);
  if (particles->count == 0) return;
  jg_run all = {0, particles->count + JG_BATCH};
  for (size_t k = 0; k < sizeof fields / sizeof *fields; k++)
    jg_field_clear(fields[k], (jg_runs){&all, 1});
  memset(particles->spin, 0, (size_t)particles->count * sizeof *particles->spin);
  memset(contacts->rows, 0, (size_t)all.end * sizeof *contacts->rows);
  for (int pair = 1; pair <= contacts->pair_count; pair++) {
    if (is_of_discs(contacts, pair)) contacts->pairs[pair].discs = (jg_disc_pair){0};
  }
}

void jg_tick(jg_simulation *simulation) {
  if (simulation->diverged) return;
  simulation->contacts.crowded = false;
  simulation->awake = simulation->schedule.most_taken = 0;
  jg_apply_changes(simulation);
  prepare_bodies(simulation);
  jg_review_boxes(simulation);
  step_cohorts(simulation);
  if (simulation->diverged) {
    freeze(simulation);
    return;
  }
  if (runs_liquids(simulation))
    simulation->liquids.stirring.at = simulation->liquids.stirring.target;
  for (int o = 0; o < simulation->obstacles.count; o++)
    jg_reach_target(&simulation->obstacles.list[o]);
#ifdef JG_DEBUG
  jg_validate(simulation);
#endif
}
