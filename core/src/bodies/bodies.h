// The cloths and jellies of a simulation, and what a tick asks of them beyond their springs.
#ifndef JG_BODIES_H
#define JG_BODIES_H

#include "bodies/mesh.h"
#include "springs/springs.h"

#include <stddef.h>

typedef struct jg_bodies {
  int count;
  int vertex_count;   // of them all: jg_count_vertices
  jg_mesh *meshes;    // in no order, since the last fills the gap when one is removed
  int oldest, newest; // counting from 1, or 0
  int64_t run;        // counts the calls that step them
  int tears;          // so far
} jg_bodies;

static inline jg_mesh *body_at(const jg_bodies *bodies, int link) {
  return link ? &bodies->meshes[link - 1] : NULL;
}

// In order of creation.
#define EACH_BODY(mesh, bodies)                                                                    \
  for (const jg_mesh *(mesh) = body_at(bodies, (bodies)->oldest); mesh;                            \
       (mesh) = body_at(bodies, (mesh)->later))

// The cloth or jelly that a particle belongs to, or NULL.
jg_mesh *jg_mesh_of(const jg_bodies *bodies, const jg_particles *particles, int particle);

// ---- Around a tick ----

// The rates, 1/h, below which a jelly would be softer than it was told to be, or unstable.
double jg_jelly_accuracy_rate(const jg_mesh *mesh, const jg_world_def *options);
double jg_jelly_stability_rate(const jg_mesh *mesh);

// Before each tick, given the last one's substep: lets the load on a jelly change its rate.
void jg_follow_load(jg_mesh *mesh, const jg_world_def *options);

// As a tick in substeps of `h` begins: sets how firmly its areas are held.
void jg_firm_up(jg_mesh *mesh, double h);

// After it is added or retuned: chooses how its springs are run, in substeps of up to `h`.
void jg_prepare_jelly(jg_mesh *mesh, const jg_particles *particles, const jg_springs *springs,
                      jg_solver solver, float h);

// At the start of each tick, in this order. `placed` says that some node was put where it is, and
// `loaded` that something may be lying on it.
void jg_untangle_jelly(jg_mesh *mesh, jg_particles *particles, bool placed, bool loaded);
void jg_anchor_jelly(jg_mesh *mesh, const jg_particles *particles, jg_solver solver, float h);

// Whether a knot has lasted so long that something must be caught in it. This holds for a few ticks
// in each second, in which the jelly should pass through its neighbours.
bool jg_is_snagged(const jg_mesh *mesh);

// ---- In a substep ----

// Moves a tangled jelly by one substep's part of its easing.
void jg_ease_jelly(const jg_mesh *mesh, jg_particles *particles, int substeps);

// Finite elements and surface tension, which are forces under every solver. `stable_dt` is the
// substep of a solver that projects, and otherwise 0: elements too stiff for it are softened, and
// the springs that are applied in cells add their pull, and their damping to the velocities.
void jg_add_jelly_forces(jg_mesh *const *meshes, int count, const jg_particles *particles,
                         jg_field shift, jg_field force, float stable_dt);

// Areas, which are constraints. Returns whether it may have moved any node.
bool jg_project_jellies(jg_mesh *const *meshes, int count, const jg_particles *particles);

// ---- Reading ----

// Surface tension fades out in an edge of the outline that is shorter than this.
static inline double jg_shortest_taut_edge(const jg_mesh *mesh) {
  return jg_shortest_side(mesh) / 4;
}

// Of a JG_MODEL_FEM jelly: the energy in its triangles, the stress in one, and a bound on ω of its
// fastest vibration.
double jg_element_energy(const jg_particles *particles, const jg_mesh *mesh);
jg_stress jg_element_stress(const jg_particles *particles, const jg_mesh *mesh, int triangle);
double jg_fastest_element_mode(const jg_mesh *mesh);

#endif
