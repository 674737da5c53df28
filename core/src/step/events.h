// What follows from things meeting: hits, and the bounces of jellies, ropes and cloth. A tick
// reaches them only through this table, so that a figure that needs neither need not download them.
#ifndef JG_EVENTS_H
#define JG_EVENTS_H

#include "step/simulation.h"

typedef struct jg_event_stages {
  // `centre` is that of the pair's first particle, which the normal points at.
  void (*note_bounce)(const jg_contact_step *step, int pair, jg_vec centre, jg_vec normal);

  // After a cohort's substeps: before its result is kept or thrown away, and once it is kept.
  void (*end_substeps)(const jg_simulation *simulation, const jg_contact_step *step, bool kept);
  void (*end_tick)(const jg_contact_step *step);
} jg_event_stages;

extern const jg_event_stages jg_stages_for_events;

// That table; or, with JG_EVENTS_LINKED_LATER, NULL until whoever links it sets this.
extern const jg_event_stages *jg_events;

// rebounds.c
void jg_rebound(const jg_simulation *simulation, const jg_contact_step *step);

#endif
