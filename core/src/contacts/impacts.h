// Bounces, each taken at the very moment of touching.
#ifndef JG_IMPACTS_H
#define JG_IMPACTS_H

#include "contacts/contacts.h"

// The first thing that a particle will hit in what is left of this substep.
typedef struct jg_impact {
  float since; // when it last bounced, from 0 to 1 through the substep
  float time;  // above 1 if it hits nothing
  int other;   // a disc, or JG_SCENERY
  int next;    // the next particle that hits something, or -1
} jg_impact;

enum { JG_SCENERY = -1 };

void jg_bounce(const jg_contact_context *context);

#endif
