// Points against edges.
#ifndef JG_EDGE_CONTACTS_H
#define JG_EDGE_CONTACTS_H

#include "contacts/contacts.h"
#include "contacts/law.h"

// ---- Listing (edge_listing.c) ----

void jg_clear_edge_contacts(jg_contacts *contacts);

// Lists a contact if the two can meet and are within their margins of each other.
void jg_consider_edge(const jg_contact_context *context, int point, int edge);

// Whether a point may meet a shape other than its own.
bool jg_may_meet(const jg_surface *surface, int point, int shape);

// Finds or lists the contact, however far apart the two are. Gives NULL if there is no room.
jg_contact *jg_require_contact(const jg_contact_context *context, int point, int edge);

// ---- Solving (linear.c and edge_contacts.c) ----

// Brings a contact's normal and its model up to date, and returns whether it touches in this
// substep. If it does not, it lets go.
bool jg_linearise(const jg_contact_context *context, jg_contact *contact, float least_size);

// Adds that share of a contact's push and friction to the rows.
void jg_apply_push(const jg_contacts *contacts, const jg_contact *contact, float share);

// Adds what the contacts pushed last time to the rows.
void jg_repeat_edge_pushes(const jg_contacts *contacts);

// One sweep. Returns whether it changed anything so much that another is needed.
bool jg_press_edges(const jg_contact_context *context, jg_contact_law law, bool first_sweep);

// Adds a push on a point, made by an edge, to the force on the obstacle that either belongs to.
void jg_load_obstacle(const jg_contact_context *context, const jg_contact *contact, jg_vec push);

#endif
