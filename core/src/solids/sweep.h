// Solves patches by the law of contacts/law.h, four at a time.
#ifndef JG_PATCH_SWEEP_H
#define JG_PATCH_SWEEP_H

#include "solids/state.h"

// Gives the rows the impulses of the lanes that have just been filled. If `counted`, they are this
// substep's.
void jg_warm_patches(const jg_solid_step *step, bool counted);

// Bounces what is about to hit: all of it, or only in the lanes that are restless.
void jg_bounce_patches(jg_solid_step *step, bool all);

// One sweep, with the push-out.
void jg_solve_patches(jg_solid_step *step);

// Another, without it, of the lanes that are restless.
void jg_relax_patches(jg_solid_step *step);

// As the tick ends: tells each patch its normal and the places of its points.
void jg_locate_patches(const jg_solid_step *step);

#endif
