// The cloths and jellies of a simulation, and what a tick asks of them beyond their springs.
#ifndef JG_BODIES_H
#define JG_BODIES_H

#include "bodies/mesh.h"
#include "springs/springs.h"

typedef struct jg_bodies {
  int count;
  jg_mesh *meshes;
  int cell_batch_count;
  struct jg_cell_batch *cell_batches; // cells.h
} jg_bodies;

// The cloth or jelly that a particle belongs to, or NULL.
jg_mesh *jg_mesh_of(const jg_bodies *bodies, const jg_particles *particles, int particle);

// ---- Building (lattice.c) ----

int jg_lattice_spring_count(const jg_mesh *mesh);

// Fills reserved room with a mesh, its particles and its springs. Returns the mesh's index.
int jg_place_lattice(jg_bodies *bodies, jg_particles *particles, jg_springs *springs, jg_mesh mesh,
                     jg_vec origin);

// ---- Around a tick ----

// After anything is added or retuned.
void jg_prepare_bodies(jg_bodies *bodies, const jg_particles *particles, const jg_springs *springs);

void jg_untangle_bodies(jg_bodies *bodies, jg_particles *particles);

// If `keeps_spin`, the angular momentum of each flying jelly is noted, and then restored but for
// the share that drag takes.
void jg_begin_bodies(jg_bodies *bodies, const jg_particles *particles, bool keeps_spin);
void jg_end_bodies(const jg_bodies *bodies, jg_particles *particles, double kept_by_drag);

// ---- In a substep ----

// Finite elements and surface tension, which are forces under every solver. With a `stable_dt`
// above 0, elements too stiff for substeps of that length are softened.
bool jg_has_body_forces(const jg_bodies *bodies);
void jg_add_body_forces(const jg_bodies *bodies, const jg_particles *particles, jg_field shift,
                        jg_field force, float stable_dt);

// Areas, which are constraints.
void jg_project_bodies(const jg_bodies *bodies, jg_particles *particles);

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
