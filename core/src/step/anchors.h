// Anchors. step/solids.h has the rest of what a tick does with them.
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

// As the solver has it, but with no list of chains.
jg_chain_step jg_chain_step_of(const jg_solid_step *step);

// In each substep, just before the chains are solved (solid_chains.c).
void jg_offset_anchors(jg_solid_step *step);

#endif
