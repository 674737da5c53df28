// Finds the islands of what is awake, by a flood fill over pairs and assemblies. Nothing that is
// fixed joins two islands, and nothing that sleeps is looked at unless the flood reaches it.
#include "contacts/discs.h"
#include "step/simulation.h"

typedef struct flood {
  jg_simulation *simulation;
  int64_t tick, visit;
  int end; // of `order`
} flood;

static inline void reach(flood *f, int collider) {
  jg_schedule *schedule = &f->simulation->schedule;
  const jg_collider *it = &f->simulation->contacts.colliders[collider];
  if (schedule->members[collider].visit == f->visit || it->fixed || it->cohort >= f->tick) return;
  schedule->members[collider].visit = f->visit;
  schedule->order[f->end++] = collider;
}

static inline void weigh(jg_weights *weights, const jg_particles *particles,
                         const jg_collider *it) {
  int i = it->first;
  if (it->count == 0 || particles->radius[i] == 0 || is_pinned(particles, i)) return;
  weights->heaviest = greater(weights->heaviest, particles->mass[i] * pull_on(particles, i));
  weights->frailest =
      greater(weights->frailest, (double)particles->inverse_mass[i] / particles->radius[i]);
}

// Grows an island from the colliders that it has.
static void spread(flood *f, jg_island *island) {
  jg_simulation *simulation = f->simulation;
  jg_contacts *contacts = &simulation->contacts;
  const jg_schedule *schedule = &simulation->schedule;
  jg_weights weights = {0};
  for (int k = island->first; k < f->end; k++) {
    int collider = schedule->order[k];
    const jg_membership *member = &schedule->members[collider];
    const jg_collider *it = &contacts->colliders[collider];
    if (!it->awake) jg_wake(simulation, collider);
    weigh(&weights, &simulation->particles, it);
    island->has_body |= !it->loose && !is_solid(it);
    island->held |= member->grounded;
    island->slippery |= it->friction == 0;
    if (member->substeps > island->substeps) island->substeps = member->substeps;
    EACH_PAIR_OF (link, contacts, collider) {
      const jg_collider *other = &contacts->colliders[partner_at(contacts, link)];
      island->held |= other->fixed;
      island->slippery |= other->friction == 0;
      reach(f, partner_at(contacts, link));
    }
    if (!member->assembly) continue;
    const jg_assembly *assembly = &schedule->assemblies[member->assembly - 1];
    island->substeps = (int)greater(island->substeps, assembly->substeps);
    reach(f, member->next_tied ? member->next_tied : assembly->first_collider);
  }
  island->end = f->end;
  if (island->end - island->first == 1) weights.heaviest = 0; // nothing lies on it
  island->substeps = (int)greater(island->substeps, jg_substeps_for_discs(simulation, weights));
}

// A user's force may join anything to anything.
static void flood_islands(flood *f) {
  jg_simulation *simulation = f->simulation;
  jg_schedule *schedule = &simulation->schedule;
  const jg_collider *colliders = simulation->contacts.colliders;
  bool in_step = simulation->forces.count > 0;
  int seeds = schedule->awake_count;
  schedule->island_count = 0;
  for (int k = 0; k < seeds; k++) {
    jg_island island = {f->end, .next = JG_NONE};
    for (; k < seeds; k++) {
      if (colliders[schedule->awake[k]].awake) reach(f, schedule->awake[k]);
      if (!in_step) break;
    }
    if (f->end == island.first) continue;
    spread(f, &island);
    schedule->islands[schedule->island_count++] = island;
  }
  // What has been stepped already is in no island now, but is still awake.
  int count = 0;
  for (int k = 0; k < seeds; k++) {
    const jg_collider *it = &colliders[schedule->awake[k]];
    if (it->awake && it->cohort >= f->tick) schedule->awake[count++] = schedule->awake[k];
  }
  for (int k = 0; k < f->end; k++) schedule->awake[count++] = schedule->order[k];
  schedule->awake_count = count;
}

// ---- Cohorts ----

// What is knocked off its way can only be stopped by what has yet to be stepped. So loose particles
// come first, and a body that nothing is near comes last.
static void form_cohorts(jg_schedule *schedule) {
  int first_with[JG_MAX_SUBSTEPS + 1] = {0}; // an island, plus 1
  for (int k = schedule->island_count - 1; k >= 0; k--) {
    jg_island *island = &schedule->islands[k];
    if (island->has_body) continue;
    island->next = first_with[island->substeps] - 1;
    first_with[island->substeps] = k + 1;
  }
  schedule->cohort_count = 0;
  for (int count = 1; count <= JG_MAX_SUBSTEPS; count++) {
    if (first_with[count])
      schedule->cohorts[schedule->cohort_count++] =
          (jg_cohort){first_with[count] - 1, .substeps = count};
  }
  for (int alone = 0; alone < 2; alone++) {
    for (int k = 0; k < schedule->island_count; k++) {
      const jg_island *island = &schedule->islands[k];
      if (island->has_body && (island->end - island->first == 1 && !island->held) == alone)
        schedule->cohorts[schedule->cohort_count++] =
            (jg_cohort){k, .substeps = island->substeps, .has_body = true};
    }
  }
}

// Marks its particles, and returns the run that holds them all.
static jg_run mark_particles(jg_simulation *simulation, jg_cohort *cohort) {
  jg_schedule *schedule = &simulation->schedule;
  jg_run all = {simulation->particles.count, 0};
  jg_weights weights = {0};
  double mass = 0, weight = 0;
  EACH_ISLAND (island, schedule, cohort) {
    for (int k = island->first; k < island->end; k++) {
      const jg_collider *it = &simulation->contacts.colliders[schedule->order[k]];
      cohort->pinned |= schedule->members[schedule->order[k]].substeps > 0;
      cohort->has_pool |= is_pool(it);
      if (it->count == 0) continue;
      int pins = 0;
      for (int i = it->first; i < it->first + it->count; i++) {
        schedule->marks[i / 32] |= 1U << i % 32;
        pins += is_pinned(&simulation->particles, i);
        if (simulation->solver.lead[i] > 0) continue;
        mass += simulation->particles.mass[i];
        weight += (double)simulation->particles.mass[i] * simulation->particles.gravity_scale[i];
      }
      all = (jg_run){it->first < all.first ? it->first : all.first,
                     it->first + it->count > all.end ? it->first + it->count : all.end};
      schedule->islands[island - schedule->islands].held |= pins > 0;
      weigh(&weights, &simulation->particles, it);
      cohort->pinned |= pins > 0;
      cohort->moving += it->count - pins;
      cohort->has_loose |= it->loose;
      cohort->has_springs |= schedule->members[schedule->order[k]].assembly > 0;
      cohort->leads |= simulation->solver.lead[it->first] > 0;
    }
  }
  // Drops push at the start of a substep, so what they push can take no lead.
  cohort->pinned |= cohort->has_pool;
  cohort->leads &= !cohort->has_pool;
  cohort->gravity_scale = mass > 0 ? (float)(weight / mass) : 0;
  cohort->uneven =
      !cohort->has_body && jg_substeps_for_discs(simulation, weights) > cohort->substeps;
  return all;
}

static void extend_runs(jg_run *runs, int first, int *end, jg_run more) {
  if (*end == first || runs[*end - 1].end < more.first) runs[(*end)++] = more;
  runs[*end - 1].end = more.end;
}

// Turns the marks into runs from `first` on, and wipes them. Returns the end.
static int list_runs(jg_simulation *simulation, jg_cohort *cohort, int first) {
  jg_schedule *schedule = &simulation->schedule;
  jg_run all = mark_particles(simulation, cohort);
  int end = cohort->first_run = first;
  for (int word = all.first / 32; 32 * word < all.end; word++) {
    int i = 32 * word;
    for (uint32_t bits = schedule->marks[word]; bits; bits >>= 1, i++) {
      if (bits & 1) extend_runs(schedule->runs, first, &end, (jg_run){i, i + 1});
    }
    schedule->marks[word] = 0;
  }
  cohort->first_block = end;
  for (int k = first; k < cohort->first_block; k++) {
    jg_run run =
        simulation->forces.count ? (jg_run){0, simulation->particles.count} : schedule->runs[k];
    jg_run whole = {run.first / JG_BATCH * JG_BATCH,
                    (run.end + JG_BATCH - 1) / JG_BATCH * JG_BATCH};
    extend_runs(schedule->runs, cohort->first_block, &end, whole);
  }
  return cohort->end_block = end;
}

static inline void list_pairs_of(const flood *f, jg_cohort *cohort, int collider,
                                 int *first_of_discs) {
  const jg_contacts *contacts = &f->simulation->contacts;
  note_restitution(&cohort->contacts, &contacts->colliders[collider]);
  EACH_PAIR_OF (link, contacts, collider) {
    const jg_collider *other = &contacts->colliders[partner_at(contacts, link)];
    note_restitution(&cohort->contacts, other);
    if (!other->fixed && (link % 2 || other->cohort >= f->tick)) continue;
    if (is_of_discs(contacts, link / 2)) {
      contacts->pairs[link / 2].next = *first_of_discs;
      *first_of_discs = link / 2;
    } else {
      add_to_set(contacts, &cohort->contacts, link / 2);
    }
  }
}

// In the order of the particles, so that neighbouring pairs read neighbouring rows.
static void list_pairs(const flood *f, jg_cohort *cohort) {
  jg_contacts *contacts = &f->simulation->contacts;
  const jg_schedule *schedule = &f->simulation->schedule;
  int first_of_discs = 0;
  cohort->least_radius = INFINITY;
  for (const jg_run *run = schedule->runs + cohort->first_block;
       run-- > schedule->runs + cohort->first_run;) {
    for (int i = run->end - 1; i >= run->first; i--) {
      const jg_collider *it = &contacts->colliders[contacts->collider_of[i]];
      if (it->type == JG_DISC && it->radius < cohort->least_radius)
        cohort->least_radius = it->radius;
      list_pairs_of(f, cohort, contacts->collider_of[i], &first_of_discs);
      i = it->first;
    }
  }
  EACH_ISLAND (island, schedule, cohort) {
    for (int k = island->end - 1; JG_WITH_SOLIDS && cohort->pinned && k >= island->first; k--) {
      if (contacts->colliders[schedule->order[k]].count == 0)
        list_pairs_of(f, cohort, schedule->order[k], &first_of_discs);
    }
  }
  cohort->contacts.first_batch =
      jg_batch_discs(contacts, &f->simulation->particles, first_of_discs);
}

static void list_chains(jg_simulation *simulation, jg_cohort *cohort) {
  jg_schedule *schedule = &simulation->schedule;
  cohort->first_chain = JG_NONE;
  EACH_ISLAND (island, schedule, cohort) {
    for (int k = island->first; k < island->end && simulation->chains.count > 0; k++) {
      const jg_collider *it = &simulation->contacts.colliders[schedule->order[k]];
      for (int i = it->first; i < it->first + it->count; i++) {
        int chain = jg_chain_starting_at(&simulation->chains, i);
        if (chain == JG_NONE) continue;
        simulation->chains.list[chain].next = cohort->first_chain;
        cohort->first_chain = chain;
      }
    }
  }
}

void jg_find_islands(jg_simulation *simulation, int64_t tick) {
  jg_contacts *contacts = &simulation->contacts;
  jg_schedule *schedule = &simulation->schedule;
  jg_unbatch_discs(contacts);
  flood f = {simulation, tick, ++contacts->clock};
  flood_islands(&f);
  form_cohorts(schedule);
  for (int k = 0, runs = 0; k < schedule->cohort_count; k++) {
    runs = list_runs(simulation, &schedule->cohorts[k], runs);
    list_pairs(&f, &schedule->cohorts[k]);
    if (schedule->cohorts[k].has_springs) list_chains(simulation, &schedule->cohorts[k]);
    if (!schedule->cohorts[k].has_springs) schedule->cohorts[k].first_chain = JG_NONE;
  }
  contacts->regrouped = false;
  contacts->homeless = 0;
}
