// The narrow phase: decides which listed contacts touch, and keeps their constraints true.
#ifndef JG_NARROW_PHASE_H
#define JG_NARROW_PHASE_H

#include "collision/state.h"

// Makes the active contacts linear again, where they have moved since they last were.
void jg_refresh_contacts(jg_contact_step *step);

// Once each collider's motion is known: finds and solves the contacts that will begin to touch in
// this substep. After the first call in it, only colliders jolted since `since` are looked at.
void jg_discover_contacts(jg_contact_step *step, int64_t since);

#endif
