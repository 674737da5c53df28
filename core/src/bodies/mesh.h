// The geometry of cloths and jellies.
#ifndef JG_MESH_H
#define JG_MESH_H

#include "bodies/measures.h"
#include "storage/particles.h"

// A body: a grid of particles, numbered row by row from `first`. A rope has one row.
typedef struct jg_mesh {
  int first, columns, rows;
  int first_spring, spring_count;
  jg_body_kind kind; // says which of these it has
  jg_jelly_def jelly;
  jg_rope_def rope; // without its path
  jg_cloth_def cloth;
  double diagonal_ratio; // of the stiffness
  int first_cell_batch, cell_batch_count;
  int last_colour; // where it begins, among those batches
  bool tethered;   // pinned, or joined by a spring to something else
  int ticks_tangled;
  bool parting, was_parting; // from another jelly, in this tick and in the last
  jg_box swept_box;          // holds a jelly throughout this tick
  double travel;             // how far its outline may move in this tick
  bool flying;               // nothing can touch it in this tick
  double spin;               // if flying: its angular momentum at the start of this tick
} jg_mesh;

static inline bool is_jelly(const jg_mesh *mesh) { return mesh->kind == JG_JELLY; }

static inline int jg_node_count(const jg_mesh *mesh) { return mesh->columns * mesh->rows; }

static inline int jg_node(const jg_mesh *mesh, int column, int row) {
  return mesh->first + row * mesh->columns + column;
}

static inline int jg_outline_count(const jg_mesh *mesh) {
  return 2 * (mesh->columns + mesh->rows - 2);
}

// The particle `k` places round a jelly's outline, anticlockwise from the bottom left.
// `k` may be up to one lap out of range.
static inline int jg_outline_node(const jg_mesh *mesh, int k) {
  int across = mesh->columns - 1;
  int up = mesh->rows - 1;
  int lap = 2 * (across + up);
  if (k < 0) k += lap;
  if (k >= lap) k -= lap;
  if (k < across) return jg_node(mesh, k, 0);
  if (k < across + up) return jg_node(mesh, across, k - across);
  if (k < 2 * across + up) return jg_node(mesh, 2 * across + up - k, up);
  return jg_node(mesh, 0, lap - k);
}

static inline int jg_triangle_count(const jg_mesh *mesh) {
  return 2 * (mesh->columns - 1) * (mesh->rows - 1);
}

jg_triangle jg_mesh_triangle(const jg_mesh *mesh, int index);

// The width and height of one cell at rest.
jg_vec jg_cell_size(const jg_mesh *mesh);
double jg_shortest_side(const jg_mesh *mesh);

// Where a jelly's particle lies at rest, from the jelly's middle.
jg_vec jg_rest_position(const jg_mesh *mesh, int particle);

jg_mesh_measures jg_measure_mesh(const jg_particles *particles, const jg_mesh *mesh);

// Quicker: fills in only the members down to `inertia`.
jg_mesh_measures jg_measure_motion(const jg_particles *particles, const jg_mesh *mesh);

// Adds whatever rigid turning gives a body without pins that angular momentum.
void jg_set_spin(jg_particles *particles, const jg_mesh *mesh, double angular_momentum);

double jg_perimeter(const jg_particles *particles, const jg_mesh *mesh);

#endif
