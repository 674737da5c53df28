// What the files of jg_world_restore share.
#ifndef JG_RESTORE_H
#define JG_RESTORE_H

#include "world/records.h"
#include "world/saved.h"

// ---- restore.c ----

// Makes the next spring that is added take that slot, if it is vacant.
void jg_aim_springs(jg_simulation *simulation, int first, jg_error *error);

// Refuses a thing that did not get the slot that it had.
void jg_check_slot(jg_error *error, const char *name, int wanted, int got);

// ---- restore_body.c ----

// Adds a body at rest. Its particles are put in their places later.
void jg_restore_body(jg_simulation *simulation, jg_record *body);
void jg_restore_obstacle(jg_simulation *simulation, jg_record *obstacle);

// Reads its `state` into `def`, if it has any.
void jg_read_state(jg_record *body, const jg_field_def *table, void *def);

// ---- restore_solids.c ----

// Adds the room that a body needs, as far as a glance at its record shows. It refuses nothing.
void jg_count_body(const jg_source *source, jg_value body, jg_growth *all);

// Once all solids are back, the slots that none has taken must be listed as vacant.
void jg_restore_solid(jg_simulation *simulation, jg_record *body);
void jg_list_vacant_solids(jg_solids *solids);

// These need the particles to be back. `list` is the solid's `anchors`.
void jg_restore_anchors(jg_simulation *simulation, jg_solid *solid, const jg_source *source,
                        jg_value list);
void jg_restore_saved_joint(jg_simulation *simulation, jg_record *joint);

// ---- restore_liquids.c, in this order ----

void jg_restore_liquid(jg_simulation *simulation, jg_record *liquid);
void jg_restore_drops(jg_simulation *simulation, const jg_source *source, jg_value drops,
                      int pool_count);

// It is part of the running state.
void jg_restore_pool(jg_simulation *simulation, jg_record *saved);

// ---- restore_contacts.c ----

// Once every thing is back, and before any of the running state is read.
void jg_begin_running_state(jg_simulation *simulation);

// One row of `contacts`.
void jg_restore_contact(jg_simulation *simulation, const jg_source *source, jg_value value);

#endif
