// Ropes and cloths: bodies that are nothing but equal masses and the springs between them.
#ifndef JG_THREADS_H
#define JG_THREADS_H

#include "bodies/bodies.h"

// Each fills reserved room with a body's particles and springs, from its `first` and
// `first_spring`, and its definition.
void jg_place_rope(const jg_mesh *rope, jg_particles *particles, jg_springs *springs,
                   jg_polyline path);
void jg_place_cloth(const jg_mesh *cloth, jg_particles *particles, jg_springs *springs);

// Gives the springs of a rope or a cloth its material.
void jg_tune_threads(const jg_mesh *mesh, jg_springs *springs);

// For a rope or a cloth that is given none.
double jg_default_viscosity(const jg_mesh *mesh, const jg_world_def *options);

// The part of their viscosity that resists a rope's bending and a cloth's shearing. It is weak, so
// it is applied once a tick.
void jg_damp_angles(const jg_mesh *mesh, jg_particles *particles, const jg_springs *springs,
                    double dt);

double jg_path_length(jg_polyline path);

// The spring between two neighbouring nodes of a cloth.
jg_spring *jg_thread_between(const jg_mesh *cloth, const jg_springs *springs, int a, int b);

// Whether both springs along a triangle's sides are whole. A jelly's always are.
bool jg_is_triangle_whole(const jg_mesh *mesh, const jg_springs *springs, jg_triangle triangle);

#endif
