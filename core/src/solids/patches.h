// The patches of one pair.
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

// Finds them again, for sides whose steps may differ by `motion` in this substep. Each old point
// hands its force to the nearest new one.
void jg_collide_pair(jg_solid_step *step, jg_patch *head, const jg_side *sides, double motion);

// As a tick begins, and as it ends. If it is not `kept`, it is to be run again.
void jg_begin_pair(const jg_solid_step *step, jg_patch *head);
void jg_end_pair(const jg_solid_step *step, int pair, bool kept);

#endif
