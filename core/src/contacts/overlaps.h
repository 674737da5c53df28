// Contacts keep things apart that begin apart. This deals with those that do not.
#ifndef JG_OVERLAPS_H
#define JG_OVERLAPS_H

#include "contacts/contacts.h"

// Before a tick: finds what has been put inside something else since the last one.
void jg_find_overlaps(const jg_contact_context *context, jg_bodies *bodies);

// After a search: gives each point that is inside a closed shape a contact that leads it out.
void jg_find_ways_out(const jg_contact_context *context);

// After that, what was placed counts as having travelled.
void jg_forget_placing(const jg_contact_context *context);

#endif
