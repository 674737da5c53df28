// Liquids in one plain world. They are listed in order of creation, with no gaps.
#ifndef JG_WORLD_LIQUIDS_H
#define JG_WORLD_LIQUIDS_H

#include "world/liquid_calls.h"

// How far from a drop it is wet, in spacings. Such discs leave no gap between drops at rest.
#define JG_WET 0.7

// ---- liquid_fields.c ----

extern const jg_field_def jg_liquid_fields[]; // of jg_liquid_def, but its shape

// ---- liquids.c ----

// Refuses a count of drops that is past the limit.
bool jg_check_drops(jg_error *error, double count, double spacing);

// Whether one more liquid of that material may be added.
bool jg_check_new_liquid(jg_error *error, const jg_simulation *simulation,
                         const jg_liquid_def *def);

// These two fill reserved room.
jg_held_liquid *jg_insert_liquid(jg_simulation *simulation, const jg_liquid_def *def);
jg_drop *jg_insert_drop(jg_liquids *liquids, jg_held_liquid *liquid, jg_vec position,
                        jg_vec velocity);

// Makes room for some liquids and drops, or refuses.
bool jg_reserve_drops(jg_simulation *simulation, int liquids, double drops, double spacing,
                      jg_error *error);

jg_held_liquid *jg_add_liquid(jg_simulation *simulation, const jg_liquid_def *def, jg_error *error);

// NULL, and an error, if the handle stands for nothing.
jg_held_liquid *jg_find_liquid(const jg_liquids *liquids, jg_liquid liquid, jg_error *error);

static inline int slot_of_liquid(const jg_liquids *liquids, const jg_held_liquid *liquid) {
  return (int)(liquid - liquids->list);
}

void jg_write_liquid_option(jg_liquids *liquids, jg_held_liquid *liquid, const char *name,
                            double value, jg_error *error);

// Returns how many drops went.
int jg_drain(jg_liquids *liquids, jg_held_liquid *liquid, const jg_shape *shape, jg_error *error);
void jg_remove_liquid(jg_simulation *simulation, jg_liquid liquid, jg_error *error);

// ---- liquid_calls.c ----

bool jg_is_liquid_asleep(const jg_simulation *simulation, const jg_held_liquid *liquid);

// ---- liquid_panels.c ----

// What a handle stands for. After a refusal `liquid` is NULL.
typedef struct jg_located_liquid {
  jg_simulation *simulation;
  jg_held_liquid *liquid;
} jg_located_liquid;

jg_located_liquid jg_locate_liquid(const jg_world *world, jg_liquid liquid, jg_error *error);

#endif
