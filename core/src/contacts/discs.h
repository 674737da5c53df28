// Discs against discs. The grid lists the pairs that are near each other, with a margin, and that
// list serves until some disc strays beyond its margin.
#ifndef JG_DISCS_H
#define JG_DISCS_H

#include "base/colour.h"
#include "contacts/contacts.h"

// Four pairs that share no disc. An empty lane joins particle 0 to itself and has no reach.
typedef struct jg_contact_batch {
  int a[JG_BATCH], b[JG_BATCH];
  float span_x[JG_BATCH], span_y[JG_BATCH];   // from a's anchor to b's
  float reach[JG_BATCH];                      // the sum of the radii
  float share_a[JG_BATCH], share_b[JG_BATCH]; // how much of a push each end takes
  float push_x[JG_BATCH], push_y[JG_BATCH];   // how far the last substep pushed b from a
} jg_contact_batch;

// A pair's push, kept while the list is made again.
typedef struct jg_memo {
  int b, next; // `next` counts from 1, and 0 ends the chain
  float push_x, push_y;
} jg_memo;

// For each pair, the slot (batch · JG_BATCH + lane) of the next pair that holds its a, and its b.
typedef struct jg_links {
  int after_a[JG_BATCH], after_b[JG_BATCH]; // -1 ends a chain
} jg_links;

// The parts of a disc's row: its step in this substep, and where that began, from its anchor.
enum { JG_STEP_X, JG_STEP_Y, JG_FROM_X, JG_FROM_Y };

// How b moves as a sees it.
typedef struct jg_approach {
  wide_vec from, step;
} jg_approach;

JG_INLINE jg_approach approach_of(const jg_row *rows, const jg_contact_batch *pairs, int lane) {
  wide parts[4];
  subtract_rows(rows, pairs->b + lane, pairs->a + lane, parts);
  return (jg_approach){{load(pairs->span_x + lane) + parts[JG_FROM_X],
                        load(pairs->span_y + lane) + parts[JG_FROM_Y]},
                       {parts[JG_STEP_X], parts[JG_STEP_Y]}};
}

// ---- neighbours.c ----

// Brings the list up to date. Returns whether any disc is fast enough to step past another.
bool jg_track_discs(const jg_contact_context *context);

// Makes the list again if a bounce has sent this particle well beyond its margin.
void jg_track_disc(const jg_contact_context *context, int particle);

// Brings `links` and `first_link` up to date.
void jg_link_pairs(const jg_contact_context *context);

// ---- resting.c ----

// Fills the rows from the particles; if `warm`, as though each were pushed as it was last time.
void jg_fill_rows(const jg_contact_context *context, bool warm);

// Adds up the pushes on each disc.
void jg_sum_carry(const jg_contact_context *context);

// Keeps discs from sinking into each other.
void jg_press_discs(const jg_contact_context *context);

#endif
