// Every array of a simulation is listed in one table, and reserved ahead of whatever is added.
#ifndef JG_ARRAYS_H
#define JG_ARRAYS_H

#include "step/simulation.h"

typedef struct jg_growth {
  int particles, loose, discs, springs, chainable, threads, hub_ends, meshes, edges, obstacles,
      corners, forces, solids, solid_corners, anchors, joints, liquids, drops;
  bool walls;        // they are about to be set
  bool force_solver; // one is about to be chosen
} jg_growth;

// Refuses what would pass a limit.
bool jg_check_growth(const jg_simulation *simulation, jg_growth more, jg_error *error);

// Makes room for that much more, or refuses. Nothing that the simulation holds changes. The
// particles and the springs each get one run of slots, which starts at their `slots.next`.
bool jg_reserve(jg_simulation *simulation, jg_growth more, jg_error *error);

// Only enlarges the arrays, so that many small additions need not move them again and again.
void jg_grow_arrays(jg_simulation *simulation, jg_growth more, jg_error *error);

// Even after a failure, `copy` has arrays to free.
void jg_copy_simulation(jg_simulation *copy, const jg_simulation *simulation, jg_error *error);
void jg_free_arrays(jg_simulation *simulation);
double jg_array_bytes(const jg_simulation *simulation);

#endif
