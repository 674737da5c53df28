// Keeps what contacts remember while their lists are made again, by the keys of their two sides.
#ifndef JG_WARM_START_H
#define JG_WARM_START_H

#include "contacts/contacts.h"

typedef struct jg_memo {
  uint32_t point, other;
  int next; // in its bucket, or JG_NONE
  jg_contact_memory memory;
} jg_memo;

// Empties the lists into the memos, with each push times `scale`.
void jg_memorise_contacts(jg_contacts *contacts, float scale);

// NULL if there was no such contact.
const jg_contact_memory *jg_recall_contact(const jg_contacts *contacts, uint32_t point,
                                           uint32_t other);

// Adds up the pushes on each particle, so that one addition starts all its contacts off.
void jg_sum_pushes(const jg_contact_context *context);

#endif
