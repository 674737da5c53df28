// Reading and changing materials by name, and reading what touches.
#ifndef JG_MATERIALS_H
#define JG_MATERIALS_H

#include "step/simulation.h"
#include "world/fields.h"

// ---- bodies.c ----

void jg_get_material(const jg_simulation *simulation, const jg_mesh *mesh, const char *name,
                     double *value, jg_error *error);

// Gives a body's nodes its gravity scale.
void jg_scale_gravity(jg_particles *particles, const jg_mesh *mesh);

// ---- obstacles.c ----

jg_rigid_polygon *jg_add_obstacle_with(jg_simulation *simulation, const jg_obstacle_def *def,
                                       jg_error *error);
void jg_set_obstacle_material(jg_rigid_polygon *obstacle, const char *name, double value,
                              jg_error *error);
void jg_get_obstacle_material(const jg_simulation *simulation, const jg_rigid_polygon *obstacle,
                              const char *name, double *value, jg_error *error);

// ---- touching.c ----

// What pressed on a body's collider, which must be up to date, in the last tick.
int jg_read_touches_of(const jg_simulation *simulation, int collider, jg_touch *touches,
                       int capacity);

#endif
