// Bounces, each taken at the very moment of touching.
#ifndef JG_IMPACTS_H
#define JG_IMPACTS_H

#include "collision/state.h"

// The first thing that a particle will hit in what is left of this substep.
typedef struct jg_impact {
  float since;          // when it last bounced, from 0 to 1 through the substep
  float step_x, step_y; // if it has: how far it would now go in a whole substep
  float time;
  int slot;    // of its pair in the batches of discs, or JG_NONE for scenery
  int next;    // the next particle that hits something, or JG_NONE
  bool listed; // whether it does
} jg_impact;

// Keeps the loose particles in their boxes, and bounces them. Returns whether anything bounced.
bool jg_bounce(jg_contact_step *step);

#endif
