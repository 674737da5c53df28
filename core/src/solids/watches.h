// A cohort's pairs of solids, through its tick. Each is watched, and looked at again when it has
// moved.
#ifndef JG_WATCHES_H
#define JG_WATCHES_H

#include "solids/state.h"

// With the rows filled: gives each patch a lane, and the rows its last impulses.
void jg_begin_patches(jg_solid_step *step);

// Once the sides' steps are known: finds the patches of the pairs that are new or have moved.
// Returns whether there were any. Unless `since` is 0, only what has been jolted since then is
// looked at.
bool jg_review_patches(jg_solid_step *step, int64_t since);

// After each substep, for the obstacles that move.
void jg_drive_obstacles(const jg_solid_step *step);

// If the tick is not `kept`, it is to be run again.
void jg_end_patches(jg_solid_step *step, bool kept);

#endif
