// What the two halves of jg_world_restore share.
#ifndef JG_RESTORE_H
#define JG_RESTORE_H

#include "world/records.h"
#include "world/saved.h"

// Makes the next spring that is added take that slot, if it is vacant.
void jg_aim_springs(jg_simulation *simulation, int first, jg_error *error);

// Refuses a thing that did not get the slot that it had.
void jg_check_slot(jg_error *error, const char *name, int wanted, int got);

// Adds a body at rest. Its particles are put in their places later.
void jg_restore_body(jg_simulation *simulation, jg_record *body);

#endif
