// The functions that were given to jg_world_add_force.
#ifndef JG_USER_FORCES_H
#define JG_USER_FORCES_H

#include "storage/particles.h"

typedef struct jg_user_force {
  uint32_t generation;
  jg_force_function *function;
  void *context;
} jg_user_force;

typedef struct jg_user_forces {
  int count;
  jg_user_force *list; // in order of creation
  double time;         // at the start of this substep
  bool running;        // one of the functions is
  bool failed;         // in this tick, which goes on without them
  int bad_particle;    // if so: one whose force was not finite, or -1 if a function gave up

  float *positions, *velocities, *forces; // as the functions see them: x, y, x, y, ...
} jg_user_forces;

// Adds to `force` what the functions give for these shifts and velocities, `elapsed` seconds into
// the substep.
void jg_add_user_forces(jg_user_forces *user, const jg_particles *particles, jg_field shift,
                        jg_field velocity, double elapsed, jg_field force);

#endif
