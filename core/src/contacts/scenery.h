// Walls and obstacles: what never moves.
#ifndef JG_SCENERY_H
#define JG_SCENERY_H

#include "contacts/contacts.h"

// A particle's way through this substep: from + t · step, for t from `since` to 1.
typedef struct jg_path {
  jg_vec from, step;
  double since;
} jg_path;

typedef struct jg_hit {
  double time; // t on the path; above 1 if there is no hit
  double gap;  // then: 0, or below it if the path began inside
  jg_vec normal;
} jg_hit;

#define JG_NO_HIT ((jg_hit){.time = 2})

jg_path jg_path_of(const jg_contact_context *context, int particle);

// Quick tests of the wide of particles from `i`: which of the free ones may hit anything?
wide_mask jg_beyond_walls(const jg_contact_context *context, int i);
wide_mask jg_near_obstacles(const jg_contact_context *context, int i);

// The first wall, and the first obstacle, that a particle on that path runs into.
jg_hit jg_hit_walls(const jg_contact_context *context, int particle, jg_path path);
jg_hit jg_hit_obstacles(const jg_contact_context *context, int particle, jg_path path);

// These stop particles at the surface, and let them slide along it.
void jg_press_walls(const jg_contact_context *context);
bool jg_press_obstacles(const jg_contact_context *context); // returns whether it moved any

#endif
