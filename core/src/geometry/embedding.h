// A shape embedded in a grid. Each cell holds one connected part of the shape, and counts for as
// much as it is filled. Where a square of the grid holds two parts it has two cells, and cells
// share nodes only where the shape runs from one into the other, so parts that lie close still move
// apart. The outline rides in the cells.
#ifndef JG_EMBEDDING_H
#define JG_EMBEDDING_H

#include "geometry/region.h"

// Anticlockwise.
enum { JG_BOTTOM_LEFT, JG_BOTTOM_RIGHT, JG_TOP_RIGHT, JG_TOP_LEFT };

typedef struct jg_cell {
  int column, row;
  int nodes[4]; // at its corners
  float fill;   // its mass and stiffness, over those of a full cell
  int outside;  // bit k is set if corner k lies outside the shape
} jg_cell;

typedef struct jg_outline_point {
  int cell;
  float u, v; // from 0 to 1, across the cell and up it
  bool ends_ring;
} jg_outline_point;

typedef struct jg_embedding {
  jg_vec cell_size; // m
  int node_count, cell_count, point_count;
  jg_cell *cells;           // by row, then by column
  jg_outline_point *points; // the outline, then the holes
} jg_embedding;

#define JG_MIN_FILL 1e-9

// Rises through the cells of a mesh, and is equal for those that share a square.
static inline double jg_cell_order(const jg_cell *cell) {
  return (double)cell->row * 2 * JG_MAX_PARTICLES + cell->column;
}

// Where corner k and a point of the outline lie, in cells from the grid's origin.
static inline jg_vec jg_corner_place(const jg_cell *cell, int k) {
  return vec(cell->column + ((k + 1) >> 1 & 1), cell->row + (k >> 1));
}

static inline jg_vec jg_point_place(const jg_embedding *mesh, int point) {
  jg_outline_point p = mesh->points[point];
  return vec(mesh->cells[p.cell].column + (double)p.u, mesh->cells[p.cell].row + (double)p.v);
}

// The end of the ring whose points start at `first`.
static inline int jg_ring_end(const jg_embedding *mesh, int first) {
  while (!mesh->points[first].ends_ring) first++;
  return first + 1;
}

// How much of corner k's motion the place (u, v) in a cell takes.
static inline double jg_corner_weight(double u, double v, int k) {
  return ((k + 1) & 2 ? u : 1 - u) * (k & 2 ? v : 1 - v);
}

// Embeds one outline and its holes, given in cells from the grid's origin, with no coordinate below
// 0. Leaves `cell_size` to the caller. Unless `samples` is NULL it is given a new array, with a
// point of the shape for each cell that the outline passes through.
bool jg_embed_region(jg_embedding *mesh, const jg_region *region, jg_vec **samples,
                     jg_error *error);

// A full grid of that many nodes, numbered row by row.
bool jg_embed_rectangle(jg_embedding *mesh, int columns, int rows, jg_error *error);

// Also safe after either has failed.
void jg_free_embedding(jg_embedding *mesh);

// Refuses a mesh from outside, such as a file, that no jelly could be built from.
bool jg_check_embedding(const jg_embedding *mesh, jg_error *error);

#endif
