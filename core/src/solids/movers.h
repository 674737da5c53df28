// Moves the solids' rows through a cohort's substeps, by the leapfrog method.
//
// Whatever contacts and joints add to a solid's rows in one substep is there again as the next
// begins. That is their warm start, so each adds only the change in its impulse.
#ifndef JG_MOVERS_H
#define JG_MOVERS_H

#include "solids/state.h"

// The slot of each solid of the cohort.
#define EACH_MOVER(slot, step)                                                                     \
  for (int slot##_k = 0, (slot) = 0;                                                               \
       slot##_k < (step)->solid_count &&                                                           \
       ((slot) = (step)->contacts->contacts->colliders[(step)->colliders[slot##_k]].first, true);  \
       slot##_k++)

static inline jg_row *rows_of_solid(const jg_contacts *contacts, int slot) {
  return contacts->rows + row_of_solid(contacts, slot);
}

// How far turning by a radian moves its outline, at most. A circle's stays where it is.
static inline double swing_of(const jg_solid_shape *shape) {
  return shape->part_count == 1 && shape->circle_count == 1 ? 0 : shape->reach;
}

// Below a tenth of a radian, these terms of the series are all that matter.
JG_INLINE jg_vec turned_by(jg_vec turn, double angle) {
  double square = angle * angle;
  if (JG_RARELY(square > 0.01)) return vec_rotate(turn, jg_direction(angle));
  double c =
      1 - square * (0.5 - square * (1.0 / 24 - square * (1.0 / 720 - square * (1.0 / 40320))));
  double s = 1 - square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040)));
  return vec_rotate(turn, vec(c, angle * s));
}

// Between ticks, its rows show it standing where it is.
void jg_rest_rows(const jg_contacts *contacts, int slot, const jg_solid *solid);

void jg_begin_movers(jg_solid_step *step);

// Adds to a solid's step in this substep, as a force or a bounce does. It is no warm start.
void jg_nudge_solid(const jg_solid_step *step, int slot, jg_vec by, double turn);

// The same for an impulse, times the substep, at `arm` from its centre.
void jg_strike_solid(const jg_solid_step *step, int slot, jg_vec impulse, jg_vec arm);

// Bounds each solid's motion in this substep, and finds new pairs for those that leave their boxes.
// Unless `since` is 0, only those that have been jolted since then.
void jg_track_movers(jg_solid_step *step, int64_t since);

// Ends a substep.
void jg_advance_movers(const jg_solid_step *step);

// After the last: whether none has blown up; and gives one solid what its rows have come to.
bool jg_are_movers_sane(const jg_solid_step *step, double speed_limit);
void jg_commit_mover(const jg_solid_step *step, int slot);

#endif
