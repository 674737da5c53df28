// The solids' patches through a cohort's tick.
#ifndef JG_PATCHES_H
#define JG_PATCHES_H

#include "solids/sides.h"

// A point of a patch, in the world, on the incident side's surface.
typedef struct jg_spot {
  jg_vec place, normal; // which is towards the pair's first collider
  double gap;
} jg_spot;

// `stillness` is that of the pair's first patch.
jg_spot jg_spot_of(const jg_patch *patch, int k, const jg_bearing *bearings, int stillness);

// The same for the lower point of a patch that has any, within a tick or once it has been kept.
jg_spot jg_lowest_spot(const jg_solid_step *step, const jg_patch *patch);

// Adds an empty patch at the end of a pair's. Gives NULL if there is no room.
jg_patch *jg_add_patch(jg_solid_contacts *state, jg_contacts *contacts, int pair);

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
