// The calls of jiggle.h on one plain world, which panels.h leads to. It has checked the world, and
// the indices of particles and springs; these check the rest. A reader with a NULL buffer counts.
#ifndef JG_PLAIN_H
#define JG_PLAIN_H

#include "base/error.h"
#include "step/simulation.h"

// ---- options.c ----

// Checks new options against what the simulation holds, and makes room for them.
bool jg_allow_options(jg_simulation *simulation, const jg_world_def *options, jg_error *error);
void jg_put_options(jg_simulation *simulation, const jg_world_def *options);

// ---- particles.c and springs.c. Adding gives the index, or -1. ----

int jg_add_particle(jg_simulation *simulation, const jg_particle_def *def, jg_error *error);
jg_particle_state jg_get_particle(const jg_simulation *simulation, int index);
void jg_set_particle(jg_simulation *simulation, int index, const jg_particle_state *state,
                     jg_error *error);

int jg_add_spring(jg_simulation *simulation, const jg_spring_def *def, jg_error *error);
jg_spring_state jg_get_spring(const jg_simulation *simulation, int index);
void jg_set_spring(jg_simulation *simulation, int index, const jg_spring_state *state,
                   jg_error *error);

// ---- threads.c and jellies.c. Adding gives the body, or NULL. ----

jg_mesh *jg_add_rope(jg_simulation *simulation, const jg_rope_def *def, jg_error *error);
jg_mesh *jg_add_cloth(jg_simulation *simulation, const jg_cloth_def *def, jg_error *error);
jg_mesh *jg_add_jelly(jg_simulation *simulation, const jg_jelly_def *def, jg_error *error);
int jg_read_outline(const jg_simulation *simulation, const jg_mesh *mesh, int ring, float *xy,
                    int capacity);

// ---- bodies.c, readings.c and touching.c ----

void jg_write_material(jg_simulation *simulation, jg_mesh *mesh, const char *name, double value,
                       jg_error *error);
jg_body_state jg_get_body(const jg_simulation *simulation, const jg_mesh *mesh);
void jg_give_impulse(jg_simulation *simulation, const jg_mesh *mesh, jg_vec impulse, double angular,
                     jg_error *error);
int jg_nearest_node(const jg_simulation *simulation, const jg_mesh *mesh, jg_vec point);
int jg_read_touches(const jg_simulation *simulation, const jg_mesh *mesh, jg_touch *touches,
                    int capacity);

// ---- obstacles.c ----

void jg_move_obstacle(jg_rigid_polygon *obstacle, const jg_pose *pose, jg_error *error);
jg_vec jg_obstacle_force(const jg_simulation *simulation, const jg_rigid_polygon *obstacle);
int jg_read_corners(const jg_simulation *simulation, const jg_rigid_polygon *obstacle,
                    jg_vec *points, int capacity);
void jg_remove_obstacle(jg_simulation *simulation, const jg_rigid_polygon *obstacle);

// ---- forces.c ----

// Fills reserved room.
void jg_put_force(jg_simulation *simulation, jg_user_force force);

// Its place in the list, or -1.
int jg_find_force(const jg_simulation *simulation, jg_force force);
void jg_remove_force(jg_simulation *simulation, jg_force force);

// Fails if a force function did in the last tick. Particles are counted from `first`.
void jg_report_forces(const jg_simulation *simulation, int first, jg_error *error);

// ---- cut.c, pick.c and remove.c ----

// Returns the number of pieces.
int jg_cut_bodies(jg_simulation *simulation, jg_polyline line, jg_error *error);
void jg_cut_springs(jg_simulation *simulation, jg_polyline line);

// The nearest thing within `reach`, which it lowers to that thing's distance.
jg_thing jg_pick(const jg_simulation *simulation, jg_vec point, double *reach);

// A loose particle, a spring of no body, and a body with its particles. Springs on them go too.
void jg_remove_particle(jg_simulation *simulation, int index);
void jg_remove_spring(jg_simulation *simulation, int index);
void jg_remove_body(jg_simulation *simulation, int index);

// ---- read.c, measure.c and hash.c ----

// Copies `width` of the particles' columns, from `column`, a particle at a time.
void jg_read_columns(const jg_simulation *simulation, int column, int width, int first, int count,
                     float *numbers);

// Particles are counted from `first`.
int jg_read_springs(const jg_simulation *simulation, int first, uint32_t *ends);
int jg_read_triangles(const jg_simulation *simulation, int first, uint32_t *corners);

extern const char *const jg_measure_names[];
double jg_read_measure(const jg_simulation *simulation, int which);

uint64_t jg_hash_simulation(uint64_t hash, const jg_simulation *simulation);

#endif
