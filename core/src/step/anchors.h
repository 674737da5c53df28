// Anchors between ticks. step/solids.h has what a tick does with them.
#ifndef JG_ANCHORS_H
#define JG_ANCHORS_H

#include "step/solids.h"

// Gives an anchor its solid's mass and gravity. `sharers` is how many of its anchors have springs.
void jg_weigh_anchor(jg_particles *particles, const jg_solid *solid, const jg_anchor *anchor,
                     int sharers);
void jg_weigh_anchors(jg_simulation *simulation, const jg_solid *solid);

// Before the springs are laid out: weighs the anchors again, if springs have come or gone.
void jg_review_anchors(jg_simulation *simulation);

// Gives an anchor its place and its velocity.
void jg_carry_anchor(jg_simulation *simulation, const jg_solid *solid, const jg_anchor *anchor);

#endif
