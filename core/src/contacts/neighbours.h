// The broad phase. A search lists the points and edges that are within a margin of each other, and
// that list serves until something strays beyond its margin (a Verlet list).
#ifndef JG_NEIGHBOURS_H
#define JG_NEIGHBOURS_H

#include "contacts/contacts.h"
#include "geometry/grid.h"

// Brings the list up to date. Returns the longest step that any particle is taking; if `warm`,
// with the push that its contacts gave it last time.
float jg_track_particles(const jg_contact_context *context, bool warm);

// Searches again if a bounce has sent this particle beyond its margin.
void jg_track_particle(const jg_contact_context *context, int particle);

// Hands `consume` the pairs among the first `count` of the neighbours' circles that overlap.
// Returns whether it got through them all.
bool jg_search_circles(const jg_contact_context *context, int count, jg_pair_consumer *consume);

#endif
