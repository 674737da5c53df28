// What stands behind the functions of jiggle.h. This folder checks their arguments and reserves
// room; the layers below trust what they are given, and never allocate.
#ifndef JG_WORLD_H
#define JG_WORLD_H

#include "base/error.h"
#include "step/simulation.h"
#include "world/arrays.h"
#include "world/director.h"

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

static inline int part_count(const jg_world *world) { return world ? world->part_count : 0; }

// The first part's `dt` is the world's tick.
jg_simulation *jg_part(const jg_world *world, int part);

static inline jg_simulation *last_part(const jg_world *world) {
  return jg_part(world, world->part_count - 1);
}

int jg_particles_before(const jg_world *world, int part);

// Finds the part that holds a living particle, and makes `index` local to it. Gives -1 on failure.
int jg_locate_particle(const jg_world *world, const char *name, int *index, jg_error *error);

// ---- options.c ----

extern const char *const jg_option_names[]; // the numeric ones

bool jg_check_options(jg_error *error, const jg_world_def *options);

// These refuse what is out of range, or more than the solver can run.
bool jg_check_stiffness(jg_error *error, jg_solver solver, jg_spring_owner owner, const char *name,
                        double value);
bool jg_check_model(jg_error *error, jg_solver solver, jg_model model);

// ---- springs.c and threads.c ----

bool jg_check_strength(jg_error *error, double strength);

// The material of a rope or a cloth.
bool jg_check_threads(jg_error *error, jg_solver solver, const jg_mesh *mesh);

// `what` names its points, if there are too many.
bool jg_check_polyline(jg_error *error, const char *what, jg_polyline path);

// ---- jellies.c ----

bool jg_check_jelly(jg_error *error, const jg_jelly_def *material, jg_vec cell_size);

// Adds a jelly that was meshed before, with its grid's origin at (0, 0). Checks the mesh too.
jg_status jg_add_meshed_jelly(jg_world *world, const jg_jelly_def *material,
                              const jg_embedding *shape, jg_body *body, jg_error *error);

// Counts the room that a jelly needs, and puts it there once that is reserved.
void jg_add_jelly_growth(jg_growth *growth, const jg_mesh *jelly);
jg_mesh *jg_insert_jelly(jg_world *world, jg_mesh jelly, jg_vec origin, jg_body *body);

// ---- measure.c ----

extern const char *const jg_measure_names[]; // those that every world has

#endif
