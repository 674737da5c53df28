// A contact on a light rope feels only the nodes that it touches, not the load that they carry. So
// its constraint is also given to the chain, as a support (chains/supports.h). The impulse that the
// chain finds for it becomes its warm start, and the sweep then has little left to do.
#ifndef JG_CHAIN_CONTACTS_H
#define JG_CHAIN_CONTACTS_H

#include "chains/chains.h"
#include "collision/state.h"

// jg_project_chains, with the contacts that press on them.
void jg_project_supported_chains(jg_contact_step *step, const jg_chain_step *chains);

// jg_pass_on_pushes, after the contacts have been resolved.
void jg_settle_chains(const jg_contact_step *step, const jg_chain_step *chains);

#endif
