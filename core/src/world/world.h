// What stands behind the functions of jiggle.h. This folder checks their arguments and reserves
// room; the layers below trust what they are given, and never allocate.
#ifndef JG_WORLD_H
#define JG_WORLD_H

#include "base/error.h"
#include "step/simulation.h"
#include "world/arrays.h"
#include "world/director.h"
#include "world/fields.h"
#include "world/plain.h"

// A plain world is a simulation and a clock, and is its own only part.
struct jg_world {
  jg_simulation simulation; // empty in a directed world
  double time;
  double banked; // seconds given to jg_world_advance and not yet run

  const jg_director *director; // NULL in a plain world
  void *client;
  jg_world *const *parts;
  int part_count;
};

// ---- panels.c and panel_lists.c ----

jg_simulation *jg_part(const jg_world *world, int part);

// The one whose options stand for the world's.
const jg_simulation *jg_leading_simulation(const jg_world *world);

// That of the next body, obstacle or force to be added.
uint32_t jg_next_generation(const jg_world *world);

// Gives the world that span of bytes of `values`, and leaves its other options.
void jg_change_options(jg_world *world, const jg_world_def *values, size_t offset, size_t size,
                       jg_error *error);

double jg_total_measure(const jg_world *world, int which);
void jg_run_tick(jg_world *world, jg_error *error);

// jg_read_columns, for one particle or for those of one body.
void jg_read_particles(const jg_world *world, int column, int width, int first, int count,
                       float *numbers);

// ---- options.c ----

bool jg_check_options(jg_error *error, const jg_world_def *options);

// These refuse what is more than the solver can run.
bool jg_check_stiffness(jg_error *error, jg_solver solver, jg_spring_owner owner, const char *name,
                        double value);
bool jg_check_model(jg_error *error, jg_solver solver, jg_model model);

// ---- springs.c ----

jg_spring_def jg_spring_def_of(const jg_spring *spring);

// ---- bodies.c ----

// The struct that jg_body_fields describes for its kind.
void *jg_definition_of(const jg_mesh *mesh);

// ---- threads.c ----

// Whether the solver can run a rope or a cloth.
bool jg_check_threads(jg_error *error, jg_solver solver, const jg_mesh *mesh);

// `what` names its points, if there are too many.
bool jg_check_polyline(jg_error *error, const char *what, jg_polyline path);

// ---- jellies.c ----

bool jg_check_cell_mass(jg_error *error, const jg_jelly_def *material, jg_vec cell_as_made);

// Adds a jelly whose fields and mesh have been checked. `origin` is that of its grid.
jg_mesh *jg_add_meshed_jelly(jg_simulation *simulation, const jg_jelly_def *def,
                             const jg_embedding *shape, jg_vec origin, jg_error *error);

// Counts the room that a jelly needs, and puts it there once that is reserved.
void jg_add_jelly_growth(jg_growth *growth, const jg_mesh *jelly);
jg_mesh *jg_insert_jelly(jg_simulation *simulation, jg_mesh jelly);

#endif
