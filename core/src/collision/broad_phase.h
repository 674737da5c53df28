// The broad phase. Each collider has a box, fattened by a margin, and a pair for each box that
// meets it. Nothing is looked at until it leaves its box, so what rests costs nothing.
#ifndef JG_BROAD_PHASE_H
#define JG_BROAD_PHASE_H

#include "collision/state.h"

enum { JG_SCENERY_LAYER, JG_BODY_LAYER, JG_DISC_LAYER, JG_POINT_LAYER }; // of the hash

// Gives a collider a new box, and makes the pairs that it lacks. It drops none, so it is safe
// within a tick. Returns the first new pair; the rest follow by `next`.
int jg_refit(jg_contacts *contacts, const jg_world_def *options, int collider, jg_box box);

// The same for a loose particle that will go from `from` by `step`, and by `ahead` m after that.
int jg_refit_loose(jg_contacts *contacts, const jg_world_def *options, int collider, jg_vec from,
                   jg_vec step, double ahead);

// The margin that such a particle would get.
double jg_loose_margin(const jg_collider *it, const jg_world_def *options, double ahead);

// Pairs a disc with the bodies in a box, which is further than its own box reaches.
void jg_foresee(jg_contacts *contacts, int collider, jg_box box);

// Finds the pair of two colliders, or makes it. Gives 0 if there is no room.
int jg_require_pair(jg_contacts *contacts, int a, int b);

// Between ticks: drops the pairs of a collider whose boxes have parted, or one pair.
void jg_prune_pairs(jg_contacts *contacts, const jg_world_def *options, int collider);
void jg_drop_pair(jg_contacts *contacts, int pair);

#endif
