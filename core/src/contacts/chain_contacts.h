// Contacts that press on a chain are handed to it as supports (chains/supports.h), so that they
// feel all that the chain carries. The usual pass still runs afterwards, and finds little left to
// do.
#ifndef JG_CHAIN_CONTACTS_H
#define JG_CHAIN_CONTACTS_H

#include "chains/chains.h"
#include "contacts/contacts.h"

// jg_project_chains, with the contacts that are near the chains in that substep.
void jg_project_supported_chains(const jg_contact_context *context, const jg_chain_step *step,
                                 int substep);

#endif
