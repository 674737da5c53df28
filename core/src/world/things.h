// Handles, and the coming and going of the things that they stand for.
//
// Bodies, obstacles and forces are listed in order of creation, with no gaps, so an index into one
// of those lists lasts only until the next removal. What lasts is the generation.
#ifndef JG_THINGS_H
#define JG_THINGS_H

#include "world/world.h"

// ---- handles.c ----

// Gives the body that was just placed, the last of its simulation, a generation and its particles.
void jg_admit_mesh(jg_simulation *simulation);

// The same in the last part, for a call that returns a handle. `body` may be NULL.
void jg_admit_body(jg_world *world, jg_body *body);

jg_body jg_handle_of(const jg_world *world, int part, const jg_mesh *mesh);

typedef struct jg_found_body {
  jg_mesh *mesh; // NULL if the handle was refused
  jg_simulation *simulation;
} jg_found_body;

jg_found_body jg_find_body(const jg_world *world, jg_body body, jg_error *error);

// `what` is "body", "obstacle" or "force".
void jg_refuse_handle(jg_error *error, const char *what);

// ---- remove.c ----

// Takes `length` items out of a list, from `first`.
void jg_close_gap(void *list, size_t item_size, int *count, int first, int length);

// Refuses, if the thing is one that a scene counts on.
bool jg_check_not_kept(jg_error *error, bool kept);

// With its particles, and every spring on them.
void jg_remove_body(jg_simulation *simulation, int index);

// ---- springs.c, obstacles.c and forces.c ----

// Finds the part that holds a spring, and makes `index` local to it. Gives NULL on failure.
jg_simulation *jg_locate_spring(const jg_world *world, int *index, jg_error *error);

void jg_remove_obstacle(jg_world *world, jg_obstacle obstacle, jg_error *error);
void jg_remove_force(jg_world *world, jg_force force, jg_error *error);

// Fails if a force function did in the last tick.
void jg_report_forces(jg_world *world, jg_error *error);

// ---- readings.c ----

// (cos, sin) of the rotation that best carries a body's rest shape onto its particles.
jg_vec jg_best_turn(const jg_particles *particles, const jg_mesh *mesh);

#endif
