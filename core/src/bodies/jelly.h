// Building jellies. Those that are added, cut from another or restored all start as an embedding.
#ifndef JG_JELLY_H
#define JG_JELLY_H

#include "bodies/bodies.h"

// Meshes the outline and holes of a definition. `origin` is given the place of the grid's origin.
void jg_mesh_outline(jg_embedding *shape, jg_vec *origin, const jg_jelly_def *def, jg_error *error);

// Makes a jelly of that material and shape, with its own arrays but no particles or springs yet.
// The shape and its grid's origin are as made. It must be placed or freed, even after a failure.
jg_mesh jg_make_jelly(const jg_jelly_def *def, const jg_embedding *shape, jg_vec origin,
                      jg_error *error);

// Gives a jelly that has been copied arrays of its own; after a failure, some are NULL.
void jg_own_jelly_arrays(jg_mesh *mesh, jg_error *error);
void jg_free_jelly_arrays(jg_mesh *mesh);
double jg_jelly_bytes(const jg_mesh *mesh);

// Fills the room that the jelly has claimed with its particles, at rest, and its springs.
void jg_place_jelly(const jg_mesh *mesh, jg_particles *particles, jg_springs *springs);

// These bring its masses, and its springs, into line with its material.
void jg_weigh_jelly(const jg_mesh *mesh, jg_particles *particles);
void jg_tune_jelly(const jg_mesh *mesh, jg_springs *springs);

// Brings its cells into line with its scale, and its masses with them. Its springs are left to
// tune.
void jg_scale_jelly(jg_mesh *mesh, jg_particles *particles);

// A node's mass over what its share of the material weighs: 1, unless it was given its own.
double jg_extra_weight(const jg_mesh *mesh, const jg_particles *particles, int particle);

// ---- Cutting (pieces.c) ----

// How a node of a piece was moving, as a place in the jelly that it was cut from.
typedef struct jg_node_source {
  jg_vec position, velocity;
  int particle; // the one that it copies, or -1
} jg_node_source;

typedef struct jg_piece {
  jg_mesh mesh;
  jg_node_source *sources; // one for each node
  int parent;              // the index of the body that it was cut from; left to the caller
  struct jg_piece *next;
} jg_piece;

// The pieces that a blade would leave of a jelly, or NULL if it would leave it whole. Between them
// they have exactly its mass, momentum and energy. They are to be freed, even after a failure.
jg_piece *jg_cut_jelly(const jg_mesh *mesh, const jg_particles *particles, jg_polyline blade,
                       jg_error *error);

// Frees a list of pieces, but not the arrays of their meshes.
void jg_free_pieces(jg_piece *pieces);

#endif
