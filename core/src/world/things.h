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

// `what` is "body", "obstacle", "force", "joint" or "liquid".
void jg_refuse_handle(jg_error *error, const char *what);

// ---- pick.c ----

typedef struct jg_search {
  jg_vec point;
  double distance; // to `nearest`, or the reach while there is none; 0 inside it
  jg_thing nearest;
} jg_search;

// Of things that are equally near, the last to be offered wins.
void jg_offer(jg_search *search, double distance, jg_thing thing);

// The distance to a closed shape, gathered one edge at a time.
typedef struct jg_boundary {
  double distance;
  int winding;
} jg_boundary;

void jg_add_edge(jg_boundary *boundary, jg_vec from, jg_vec to, jg_vec point);

// 0 or less inside it.
double jg_distance_to_mesh(const jg_simulation *simulation, const jg_mesh *mesh, jg_vec point);

// ---- remove.c ----

// Takes `length` items out of a list, from `first`.
void jg_close_gap(void *list, size_t item_size, int *count, int first, int length);

// Refuses, if the thing is one that a scene counts on.
bool jg_check_not_kept(jg_error *error, bool kept);

// ---- readings.c ----

// `velocity` and `spin` are what the impulses would give.
bool jg_check_push(jg_error *error, jg_vec impulse, double angular, jg_vec velocity, double spin);

// (cos, sin) of the rotation that best carries a body's rest shape onto its particles.
jg_vec jg_best_turn(const jg_particles *particles, const jg_mesh *mesh);

#endif
