// An obstacle that is one-way stops only what comes from one side, and is not already in it.
#ifndef JG_ONE_WAY_H
#define JG_ONE_WAY_H

#include "collision/manifold.h"
#include "collision/nearest.h"

// Whether a point of the collider at `end` of a pair, which would touch the other at `near`, is to
// pass instead.
bool jg_lets_through(const jg_contact_step *step, int pair, int end, const jg_nearest *near);

// A body is tested for crossings as if it were moved by this, since it may lie a little way in.
jg_vec jg_lift_of(const jg_listing *listing);

// As a pair is listed. A jelly that crosses the obstacle, and that it does not hold up, passes on
// until all of it is clear.
void jg_note_passage(const jg_listing *listing, bool crosses);

#endif
