// What the files that step solids share.
#ifndef JG_STEP_SOLIDS_H
#define JG_STEP_SOLIDS_H

#include "step/simulation.h"

// ---- solid_changes.c: the first two stages ----

void jg_replace_solid_colliders(jg_simulation *simulation);
void jg_prepare_solids(jg_simulation *simulation);

// ---- solid_rates.c ----

// Before a tick, for a solid, an anchor or a jelly with a joint.
void jg_ask_for_substeps(jg_simulation *simulation, int collider);

// As a cohort's tick ends: lets the loads on its solids raise their rates.
void jg_note_loads(const jg_solid_step *step);

// ---- solid_grip.c ----

// The mass that the pointer carries over that of the solid that it holds; 0 unless that is of this
// cohort.
double jg_pointer_load(const jg_solid_step *step);

void jg_pull_solid(const jg_solid_step *step);

// ---- ties.c ----

// Before a tick, once every thing has a collider: brings the tied pairs up to date.
void jg_tie_solids(jg_simulation *simulation);

// Before each tick: what a motor turns does not sleep, however slowly it goes.
void jg_keep_motors_awake(jg_simulation *simulation, int collider);

// The rate, 1/h, that the joints of a solid or a jelly ask for.
double jg_rate_for_joints(const jg_simulation *simulation, int collider);

// ---- anchors.c ----

// As a cohort's tick begins.
void jg_begin_anchors(jg_simulation *simulation, const jg_cohort *cohort, jg_solid_step *step);

// In each substep: hands the solids what the solver gave their anchors; and once the solids have
// moved, sets the anchors off again.
void jg_feel_anchors(jg_solid_step *step);
void jg_lead_anchors(jg_solid_step *step);

// Between ticks: gives a solid's anchors its place and its velocity.
void jg_carry_anchors(jg_simulation *simulation, const jg_solid *solid);

#endif
