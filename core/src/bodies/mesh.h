// One body: a jelly, a rope or a cloth.
#ifndef JG_MESH_H
#define JG_MESH_H

#include "base/build.h"
#include "bodies/measures.h"
#include "geometry/embedding.h"
#include "springs/springs.h"

// One particle of a jelly, at rest.
typedef struct jg_jelly_node {
  int column, row;
  float share;    // of a full cell's mass
  bool outside;   // the outline
  float moved[2]; // in clay: from there to its place in the last sound shape, at a scale of 1
} jg_jelly_node;

// Cloths and rectangular jellies are grids of particles, numbered row by row from `first`, and a
// rope has one row. In any other jelly, `columns` and `rows` are those of the box round its nodes.
typedef struct jg_mesh {
  int first, columns, rows;
  int first_spring, spring_count;
  jg_body_kind kind;  // says which of these it has
  jg_jelly_def jelly; // without its outline and holes
  jg_rope_def rope;   // without its path
  jg_cloth_def cloth;
  uint32_t generation;
  jg_vec direction; // in which a rope lies when it is straight and its angle is 0

  int earlier, later; // the bodies that were made before and after it, counting from 1, or 0
  bool retuned,
      placed; // since the last tick: its material or a mass changed; a node was put where it is
  jg_box velocities;   // round those of its nodes, as the tick began
  jg_spring_set stays; // of a cloth: stays.h

  // The rest is a jelly's. It owns these arrays, whose sizes never change (jelly.c).
  jg_embedding shape; // its cells are `jelly.scale` times as large as they were made
  struct {
    jg_vec origin, cell_size;
  } made;          // its grid, where and as large as it was made. Pieces share it
  uint32_t parent; // the generation of the jelly that it was cut from, or 0
  jg_jelly_node *nodes;
  struct jg_cell_batch *batches; // cells.h
  int batch_count;
  struct {
    double h;    // the substep of its last tick, or 0
    double rate; // 1/h that its load asks for; usually 0
    int ticks;   // for which it has been too low, or, if negative, too high
  } squeeze;
  double blow_rate;      // 1/h that blows have lately asked for
  double diagonal_ratio; // of the stiffness
  jg_vec middle;         // its centre of mass at rest, in cells
  float fullest;         // the largest fill of any cell
  float lightest_point;  // the least mass that a point of its outline has, over a full cell's
  float quickest_spring; // the greatest k (w₁ + w₂), over a whole spring's k / a full cell's mass
  bool springs_in_cells; // its springs are applied a cell at a time, and not with the others
  float tuned_for;       // the substep that their dashpots are worked out for, or 0
  int ticks_tangled, ticks_sound;
  bool knotted; // it cannot get untangled without passing through itself
  struct {
    double share;        // of the way that this tick goes; usually 0
    jg_vec centre, turn; // of the rest shape that it goes towards
  } easing;

  // All NULL unless it yields, or has dents (clay.h).
  const struct jg_clay_law *clay;
  jg_row *dents; // of each cell, as the last tick left them
  struct jg_clay_batch *clay_batches;

  struct {
    double calm;       // s for which it is still unloading from its last crack
    int64_t run;       // of its `bodies`, when it last tore or came off another; or 0
    bool due;          // the last tick overstretched it
    bool is_new, shed; // in that run: it came off its parent; a piece came off it
  } tear;
} jg_mesh;

static inline bool is_jelly(const jg_mesh *mesh) { return mesh->kind == JG_JELLY; }

static inline bool is_clay(const jg_mesh *mesh) { return JG_WITH_SOLIDS && mesh->clay; }

static inline int group_of(const jg_mesh *mesh) {
  return is_jelly(mesh)          ? mesh->jelly.group
         : mesh->kind == JG_ROPE ? mesh->rope.group
                                 : mesh->cloth.group;
}

// Whether a jelly was given by its columns and rows, rather than by an outline.
static inline bool jg_is_rectangle(const jg_mesh *mesh) { return mesh->jelly.columns > 0; }

static inline int jg_node_count(const jg_mesh *mesh) {
  return is_jelly(mesh) ? mesh->shape.node_count : mesh->columns * mesh->rows;
}

// ---- Grids ----

static inline int jg_node(const jg_mesh *mesh, int column, int row) {
  return mesh->first + row * mesh->columns + column;
}

static inline int jg_outline_count(const jg_mesh *mesh) {
  return 2 * (mesh->columns + mesh->rows - 2);
}

// The particle `k` places round a rectangular jelly, anticlockwise from the bottom left.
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

// ---- Any body ----

static inline int jg_triangle_count(const jg_mesh *mesh) {
  return 2 * (is_jelly(mesh) ? mesh->shape.cell_count : (mesh->columns - 1) * (mesh->rows - 1));
}

// How many vertices it has for contacts: along its outline, its rope, or each thread of its cloth.
static inline int jg_count_vertices(const jg_mesh *mesh) {
  if (is_jelly(mesh)) return mesh->shape.point_count;
  return jg_node_count(mesh) * (mesh->kind == JG_ROPE ? 1 : 2 * mesh->cloth.solid);
}

jg_triangle jg_mesh_triangle(const jg_mesh *mesh, int index);

// The width and height of one cell at rest.
jg_vec jg_cell_size(const jg_mesh *mesh);
double jg_shortest_side(const jg_mesh *mesh);

jg_mesh_measures jg_measure_mesh(const jg_particles *particles, const jg_mesh *mesh);

// Quicker: fills in only the members down to `inertia`.
jg_mesh_measures jg_measure_motion(const jg_particles *particles, const jg_mesh *mesh);

// ---- Jellies ----

// The law of a whole spring. Those of finite elements are only there for the viscosity.
static inline double jg_spring_stiffness(const jg_mesh *mesh) {
  return mesh->jelly.model == JG_MODEL_FEM ? 0 : mesh->jelly.stiffness;
}

static inline double jg_spring_cubic(const jg_mesh *mesh) {
  return mesh->jelly.model == JG_MODEL_FEM ? 0 : mesh->jelly.cubic;
}

// Of a full cell.
double jg_cell_mass(const jg_mesh *mesh);

// Where a particle lies at rest, from the jelly's centre of mass.
jg_vec jg_rest_position(const jg_mesh *mesh, int particle);

// Where a node, counted from the jelly's first, and a point of the outline were as it was made.
static inline jg_vec jg_made_place(const jg_mesh *mesh, jg_vec in_cells) {
  return vec(mesh->made.origin.x + in_cells.x * mesh->made.cell_size.x,
             mesh->made.origin.y + in_cells.y * mesh->made.cell_size.y);
}

static inline jg_vec jg_made_node(const jg_mesh *mesh, int node) {
  return jg_made_place(mesh, vec(mesh->nodes[node].column, mesh->nodes[node].row));
}

static inline jg_vec jg_made_point(const jg_mesh *mesh, int point) {
  return jg_made_place(mesh, jg_point_place(&mesh->shape, point));
}

// A field's value at (u, v) in one of the cells, and at a point of the outline.
jg_vec jg_value_in_cell(const jg_mesh *mesh, jg_field field, int cell, double u, double v);
jg_vec jg_value_on_outline(const jg_mesh *mesh, jg_field field, int point);

// Of the outline and the holes.
double jg_perimeter(const jg_particles *particles, const jg_mesh *mesh);

// Whether a point is inside the outline, and not in a hole.
bool jg_jelly_covers(const jg_particles *particles, const jg_mesh *mesh, jg_vec point);

#endif
