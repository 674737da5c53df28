// Discs against discs: a point against an edge that has shrunk to a point, four at a time.
#ifndef JG_DISC_CONTACTS_H
#define JG_DISC_CONTACTS_H

#include "contacts/law.h"
#include "contacts/motion.h"

// Four pairs that share no disc. An empty lane joins particle 0 to itself and has no radius.
typedef struct jg_disc_batch {
  int a[JG_BATCH], b[JG_BATCH];
  float span_x[JG_BATCH], span_y[JG_BATCH];   // from a's anchor to b's
  float radius[JG_BATCH];                     // the sum of the two
  float share_a[JG_BATCH], share_b[JG_BATCH]; // how much of a push each disc takes
  float push_x[JG_BATCH], push_y[JG_BATCH];   // how far the last substep pushed b from a
} jg_disc_batch;

// The rest of a batch, which is read only if some disc rolls.
typedef struct jg_rolling_batch {
  float share_a[JG_BATCH], share_b[JG_BATCH]; // how far friction turns each rim
  float friction[JG_BATCH];                   // the part of the push that is along the rims
} jg_rolling_batch;

// For each pair, the slot (batch · JG_BATCH + lane) of the next pair that holds its a, and its b.
typedef struct jg_links {
  int after_a[JG_BATCH], after_b[JG_BATCH]; // JG_NONE ends a chain
} jg_links;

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

// ---- disc_batches.c ----

// Sorts the pairs that were found into batches.
void jg_batch_discs(const jg_contact_context *context);

// Brings `links` and `first_link` up to date.
void jg_link_discs(jg_disc_pairs *discs, int particle_count);

// ---- disc_contacts.c ----

// Adds what the contacts pushed last time to the rows.
void jg_repeat_disc_pushes(const jg_contacts *contacts);

// One sweep.
void jg_press_discs(const jg_contacts *contacts, jg_contact_law law);

#endif
