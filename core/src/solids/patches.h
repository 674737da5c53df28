// The solids' patches through a cohort's tick.
#ifndef JG_PATCHES_H
#define JG_PATCHES_H

#include "solids/state.h"

// Adds an empty patch at the end of a pair's. Gives NULL if there is no room.
jg_patch *jg_add_patch(jg_solid_contacts *state, jg_contacts *contacts, int pair);

// With the rows filled: gives each patch a lane, and the rows its last impulses.
void jg_begin_patches(jg_solid_step *step);

// Once the sides' steps are known: finds the patches of the pairs that are new or have moved.
// Returns whether there were any.
bool jg_review_patches(jg_solid_step *step);

// After each substep, for the obstacles that move.
void jg_drive_obstacles(const jg_solid_step *step);

// If the tick is not `kept`, it is to be run again.
void jg_end_patches(jg_solid_step *step, bool kept);

#endif
