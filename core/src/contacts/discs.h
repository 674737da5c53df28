// Discs against discs: the law of law.h for a point against an edge that has shrunk to a point.
// They are the commonest contacts, so they are solved four at a time.
#ifndef JG_DISCS_H
#define JG_DISCS_H

#include "collision/state.h"

#include <stddef.h>

// Four pairs that share no disc that can move. An empty lane joins particle 0 to itself, and has no
// radius. Impulses are divided by the pair's mass, which makes them lengths.
typedef struct jg_disc_batch {
  int next; // of its cohort, counting from 1, or 0
  int a[JG_BATCH], b[JG_BATCH];
  float span_x[JG_BATCH], span_y[JG_BATCH];       // from a to b at the start of the tick
  float radius[JG_BATCH];                         // the sum of the two, nearly
  float impulse_x[JG_BATCH], impulse_y[JG_BATCH]; // on b
  float share_a[JG_BATCH], share_b[JG_BATCH];     // how much of an impulse each disc takes
  float mu[JG_BATCH];
  float given[JG_BATCH];   // along the normal, in this tick so far
  float touched[JG_BATCH]; // as in its pair, which it is kept equal to
  float slop[JG_BATCH];    // the overlap that is left alone in this tick

  float turn_a[JG_BATCH], turn_b[JG_BATCH]; // how much of its friction each rim takes
  float friction[JG_BATCH]; // the part of the impulse that is along the rims, if any disc rolls

  float mean_x[JG_BATCH], mean_y[JG_BATCH];
  float mass[JG_BATCH];
  int pair[JG_BATCH];
  float h; // the substep that the impulses are for
} jg_disc_batch;

// How b moves as a sees it.
typedef struct jg_approach {
  wide_vec from, step;
} jg_approach;

JG_INLINE jg_approach approach_of(const jg_row *rows, const jg_disc_batch *pairs, int lane) {
  wide parts[4];
  subtract_rows(rows, pairs->b + lane, pairs->a + lane, parts);
  return (jg_approach){{load(pairs->span_x + lane) + parts[JG_FROM_X],
                        load(pairs->span_y + lane) + parts[JG_FROM_Y]},
                       {parts[JG_STEP_X], parts[JG_STEP_Y]}};
}

// The first root of |from + t step| = radius, or INFINITY if they never meet.
JG_INLINE double wait_to_touch(jg_vec from, jg_vec step, double radius) {
  double closing = -vec_dot(from, step);
  double excess = greater(vec_dot(from, from) - radius * radius, 0);
  double discriminant = closing * closing - vec_dot(step, step) * excess;
  return closing > 0 && discriminant > 0 ? excess / (closing + sqrt(discriminant)) : INFINITY;
}

JG_INLINE jg_disc_batch *batch_at(const jg_contacts *contacts, int link) {
  return link ? contacts->batches + link - 1 : NULL;
}

#define EACH_DISC_BATCH(pairs, step)                                                               \
  for (jg_disc_batch * (pairs) = batch_at((step)->contacts, (step)->set.first_batch); pairs;       \
       (pairs) = batch_at((step)->contacts, (pairs)->next))

// ---- disc_batches.c ----

// Adds batches for a list of pairs, and returns the first.
int jg_batch_discs(jg_contacts *contacts, const jg_particles *particles, int first_pair);

// For a pair that is found within a tick.
void jg_append_discs(jg_contact_step *step, int pair);

// What a pair of discs keeps, wherever it is.
jg_disc_pair jg_read_disc_pair(const jg_contacts *contacts, int pair);

// Hands what the batches keep back to their pairs, and leaves none.
void jg_unbatch_discs(jg_contacts *contacts);

// ---- discs.c ----

// At the start of a tick: measures the pairs, and adds their impulses to the rows.
void jg_warm_discs(const jg_contact_step *step);

// One sweep.
void jg_solve_discs(const jg_contact_step *step);

#endif
