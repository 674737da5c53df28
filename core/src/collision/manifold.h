// Making a pair's list of contacts again. The new list grows at the end of the pool, and starts
// with the contacts that have something to remember.
#ifndef JG_MANIFOLD_H
#define JG_MANIFOLD_H

#include "collision/colliders.h"

typedef struct jg_listing {
  jg_contact_step *step;
  int pair;
  jg_collider *ends[2];
  int first, limit; // in the pool
} jg_listing;

jg_listing jg_begin_listing(jg_contact_step *step, int pair);

// Any contact of that point of the collider at `end`, or NULL. The rest follow by `next`.
jg_contact *jg_contact_of_point(const jg_listing *listing, int end, int point);

// Finds the contact, or adds it. Gives NULL if there is no room.
jg_contact *jg_list_contact(const jg_listing *listing, int end, int point, int edge);

void jg_end_listing(const jg_listing *listing);

// Between ticks: empties a pair's list, as if the two had only just met.
void jg_forget_contacts(jg_contacts *contacts, int pair);

#endif
