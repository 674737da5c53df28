// Lays patches out in lanes, so that no two in a batch share a side that can move. Batches last for
// a cohort's tick.
#ifndef JG_PATCH_BATCHES_H
#define JG_PATCH_BATCHES_H

#include "solids/sides.h"

// In the order in which they are solved.
#define EACH_PATCH_BATCH(batch, step)                                                              \
  for (int batch##_colour = 0; (step)->colours >> batch##_colour; batch##_colour++)                \
    for (jg_patch_batch * (batch) = patch_batch_at(step, (step)->first_batch[batch##_colour]);     \
         batch; (batch) = patch_batch_at(step, (batch)->next))

static inline jg_patch_batch *patch_batch_at(const jg_solid_step *step, int link) {
  return link ? step->state->batches + link - 1 : NULL;
}

static inline void store_vec(float (*both)[JG_BATCH], int lane, jg_vec value) {
  both[0][lane] = (float)value.x;
  both[1][lane] = (float)value.y;
}

// Gives a patch a lane, unless it has one or there is no room, and fills that. `sides` are the
// pair's.
void jg_place_patch(jg_solid_step *step, jg_patch *patch, const jg_side *sides);

// Hands what its lane has kept back to a patch.
void jg_read_patch(const jg_solid_step *step, jg_patch *patch);

// The same, and takes its impulses back from the rows. It keeps the lane, which is now empty.
void jg_lift_patch(const jg_solid_step *step, jg_patch *patch);

// Both sides of that patch have been jolted, so all their patches must be solved again.
void jg_upset_neighbours(jg_solid_step *step, int link);

#endif
