// Makes contacts linear, for the sweep.
//
// A constraint has two sides. A side is some rows, each with a term that says how it moves the
// place of contact, or else it is kinematic, and has only a step of its own. That is all that the
// sweep knows of a disc, a rope, a jelly or an obstacle.
#ifndef JG_CONSTRAINTS_H
#define JG_CONSTRAINTS_H

#include "collision/nearest.h"

// Makes a contact active, with a constraint for the place `near`, and turns the impulse that it is
// giving to match. Gives NULL, and leaves it inactive, if neither side can move or there is no
// room.
jg_constraint *jg_linearise(jg_contact_step *step, jg_contact *contact,
                            const jg_encounter *encounter, const jg_nearest *near);

// Takes its impulse back, and makes it inactive.
void jg_release_contact(const jg_contact_step *step, jg_contact *contact);

#endif
