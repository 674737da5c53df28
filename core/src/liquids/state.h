// What a tick keeps while it moves liquids.
#ifndef JG_LIQUID_STATE_H
#define JG_LIQUID_STATE_H

#include "collision/state.h"
#include "storage/liquids.h"

typedef struct jg_flow {
  int count;
} jg_flow;

typedef struct jg_liquid_step {
  jg_contact_step *contacts;
} jg_liquid_step;

#endif
