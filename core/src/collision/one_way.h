// An obstacle that is one-way stops only what comes from one side, and is not already in it.
#ifndef JG_ONE_WAY_H
#define JG_ONE_WAY_H

#include "collision/manifold.h"
#include "collision/nearest.h"

// What is no deeper in than this share of its size is lying on it.
#define JG_ONE_WAY_DEPTH 0.1

// Of length 1.
jg_vec jg_stopping_side(const jg_contact_step *step, const jg_collider *obstacle);

// Whether a point of the collider at `end` of a pair, which would touch the other at `near`, is to
// pass instead.
bool jg_lets_through(const jg_contact_step *step, int pair, int end, const jg_nearest *near);

// As a pair is listed. A jelly that crosses the obstacle, and that it does not hold up, passes on
// until all of it is clear.
void jg_note_passage(const jg_listing *listing, bool crosses);

#endif
