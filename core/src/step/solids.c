// What a tick does for solids, stage by stage. The table is at the bottom.
#include "step/solids.h"

#include "solids/joints.h"
#include "solids/movers.h"
#include "solids/sweep.h"
#include "solids/watches.h"
#include "step/stillness.h"

enum { MOST_ROUNDS = 4 }; // in a substep; more than one only after a violent blow

// ---- A cohort's tick ----

// After a violent blow, what has been jolted may be heading for something new.
static void relax_patches(jg_solid_step *step) {
  int64_t since = 0;
  for (int round = 0; round < MOST_ROUNDS && (round == 0 || step->jolted); round++) {
    int64_t next = ++step->contacts->contacts->clock;
    if (since) jg_track_movers(step, since);
    step->jolted = false;
    if (jg_review_patches(step, since)) jg_bounce_patches(step, false);
    jg_relax_patches(step);
    since = next;
  }
}

static void pass(jg_solid_step *step, jg_solid_pass which) {
  switch (which) {
  case JG_WARM_SOLIDS:
    jg_begin_patches(step);
    jg_warm_joints(step);
    break;
  case JG_SOLVE_SOLIDS:
    jg_feel_anchors(step);
    if (step->pointer_load > 0) jg_pull_solid(step);
    jg_bounce_patches(step, true);
    jg_solve_patches(step);
    jg_solve_joints(step);
    jg_track_movers(step, 0);
    break;
  case JG_RELAX_SOLIDS:
    for (int round = 0; round < MOST_ROUNDS && (round == 0 || step->folded); round++) {
      step->folded = false;
      relax_patches(step);
      jg_relax_joints(step);
    }
  }
}

// Shell's method. An island's own order depends on when it was found, and so on other islands.
static void sort_colliders(int *list, int count) {
  for (int gap = count / 3 + 1; count > 1; gap = gap / 3 + 1) {
    for (int k = gap, j; k < count; k++) {
      int item = list[k];
      for (j = k; j >= gap && list[j - gap] > item; j -= gap) list[j] = list[j - gap];
      list[j] = item;
    }
    if (gap == 1) return;
  }
}

// The solids come first, and then the jellies that have joints.
static void gather_colliders(const jg_simulation *simulation, const jg_cohort *cohort,
                             jg_solid_step *step) {
  const jg_schedule *schedule = &simulation->schedule;
  for (int round = 0; round < 1 + (cohort->has_body && simulation->joints.count > 0); round++) {
    EACH_ISLAND (island, schedule, cohort) {
      for (int k = island->first; k < island->end; k++) {
        int collider = schedule->order[k];
        const jg_collider *it = &simulation->contacts.colliders[collider];
        bool is_wanted = round == 0
                             ? is_solid(it)
                             : it->type == JG_SOFT_RING && schedule->members[collider].substeps;
        if (is_wanted) step->state->colliders[step->collider_count++] = collider;
      }
    }
    if (round == 0) step->solid_count = step->collider_count;
  }
  sort_colliders(step->state->colliders, step->solid_count);
}

// A cohort with neither solids nor discs may still come to meet a solid, but only by its edges.
static void begin(jg_simulation *simulation, const jg_cohort *cohort, jg_solid_step *step) {
  if (!cohort->pinned && !cohort->has_loose) return;
  step->simulation = simulation;
  step->state = &simulation->solid_contacts;
  step->joints = &simulation->joints;
  step->bodies = &simulation->bodies;
  step->colliders = step->state->colliders;
  step->contacts->solid_step = step;
  step->contacts->pass_solids = pass;
  if (cohort->pinned) gather_colliders(simulation, cohort, step);
  jg_begin_movers(step);
  jg_begin_anchors(simulation, cohort, step);
  step->pointer_load = (float)jg_pointer_load(step);
}

static void advance(jg_simulation *simulation, jg_solid_step *step) {
  if (!step->simulation) return;
  jg_advance_movers(step);
  jg_drive_obstacles(step);
  jg_lead_anchors(step);
  if (step->contacts->substep == step->contacts->substeps)
    simulation->diverged |= !jg_are_movers_sane(step, simulation->tuning.speed_limit);
}

// As sleep.c does for particles. A pinned solid that moves at all never sleeps.
static void time_stillness(jg_solid *solid, const jg_world_def *options, bool wet) {
  double reach = solid->shape->reach, remembered = MEMORY / (MEMORY + options->dt);
  double most =
      (wet ? AFLOAT : 1) * STILL * lesser(2 * solid->shape->thickness, large_size(options));
  jg_pose drift = {solid->travel.x + remembered * solid->drift.x,
                   solid->travel.y + remembered * solid->drift.y,
                   solid->travel.angle + remembered * solid->drift.angle};
  double way = greater(fabs(drift.x) + fabs(drift.y),
                       (fabs(solid->velocity.x) + fabs(solid->velocity.y)) * options->dt);
  double swung = greater(fabs(drift.angle), fabs(solid->spin) * options->dt) * reach;
  bool is_still = greater(way, swung) < most && !solid->def.pinned;
  solid->drift = is_still ? drift : (jg_pose){0};
  solid->still = is_still ? solid->still + (float)options->dt : 0;
}

static void end(jg_simulation *simulation, jg_solid_step *step, bool kept) {
  if (!step->simulation) return;
  if (kept) jg_note_loads(step);
  jg_end_patches(step, kept);
  jg_end_joints(step, kept);
  bool may_sleep = !simulation->options.never_sleeps && simulation->forces.count == 0;
  EACH_MOVER (slot, step) {
    jg_solid *solid = &simulation->solids.list[slot];
    if (kept) jg_commit_mover(step, slot);
    if (kept && may_sleep)
      time_stillness(solid, &simulation->options, step->state->movers[slot].wet);
    jg_rest_rows(&simulation->contacts, slot, solid);
    if (kept && solid->first_anchor) jg_carry_anchors(simulation, solid);
    simulation->awake += kept && !solid->def.pinned;
  }
}

const jg_solid_stages jg_stages_for_solids = {jg_replace_solid_colliders, jg_prepare_solids, begin,
                                              advance, end};
