// Contacts run after the solver in each substep, whichever solver it is. Each is a point with a
// radius against an edge or another point. The files, each of which uses only those above it:
//
//   law.h            the one law
//   sweep.c          the solver; discs.c is the same for four pairs of discs at once
//   constraints.c    makes contacts linear for it
//   crossings.c      leads out what is inside something, or through it
//   listing.c        lists a pair's contacts
//   narrow_phase.c   decides which of them touch
//   motion.c         copies the particles' steps to the solver's rows and back, and tracks them
//   impacts.c        bounces loose particles, at the exact time of touching
//   chain_contacts.c hands constraints to the chains that they press on
//   contacts.c       the stages, in order
#ifndef JG_CONTACTS_H
#define JG_CONTACTS_H

#include "collision/state.h"

// Before a cohort's substeps, in each of them, and after them. A substep returns whether it may
// have changed any particle's motion. If the tick is not `kept`, it is to be run again.
void jg_begin_contacts(jg_contact_step *step);
bool jg_resolve_contacts(jg_contact_step *step);
void jg_end_contacts(const jg_contact_step *step, bool kept);

// The mean force on an obstacle in the last tick, or in the last in which things lay awake on it.
jg_vec jg_force_on(const jg_contacts *contacts, const jg_rigid_polygon *obstacle);

#endif
