// Handles, and what the files that make and unmake things share.
//
// Bodies, obstacles and forces are listed in order of creation, with no gaps, so an index into one
// of those lists lasts only until the next removal. What lasts is the generation.
#ifndef JG_THINGS_H
#define JG_THINGS_H

#include "world/world.h"

// ---- handles.c ----

// Gives the body that was just placed, the last of its simulation, a generation and its particles.
jg_mesh *jg_admit_mesh(jg_simulation *simulation);

jg_body jg_handle_of(const jg_mesh *mesh);

// Each gives NULL if the handle stands for nothing.
jg_mesh *jg_find_body(const jg_simulation *simulation, jg_body body);
jg_rigid_polygon *jg_find_obstacle(const jg_simulation *simulation, jg_obstacle obstacle);

// touching.c: what a collider stands for, or JG_THING_NONE if that has gone since the last tick.
jg_thing jg_thing_of_collider(const jg_simulation *simulation, const jg_collider *it);

// `what` is "body", "obstacle" or "force".
void jg_refuse_handle(jg_error *error, const char *what);

// ---- remove.c ----

// Takes `length` items out of a list, from `first`.
void jg_close_gap(void *list, size_t item_size, int *count, int first, int length);

// Refuses, if the thing is one that a scene counts on.
bool jg_check_not_kept(jg_error *error, bool kept);

// ---- readings.c ----

// (cos, sin) of the rotation that best carries a body's rest shape onto its particles.
jg_vec jg_best_turn(const jg_particles *particles, const jg_mesh *mesh);

#endif
