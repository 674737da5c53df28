// A jelly's cells, four at a time. A batch takes every other cell along a row, so its cells share
// no corner, and their corners are two runs of eight particles.
#ifndef JG_CELLS_H
#define JG_CELLS_H

#include "bodies/bodies.h"

// Anticlockwise.
enum { JG_BOTTOM_LEFT, JG_BOTTOM_RIGHT, JG_TOP_RIGHT, JG_TOP_LEFT };

// A lane past the end of the row has no area and no weight, so it moves nothing.
typedef struct jg_cell_batch {
  int bottom, top; // the first cell's left corners
  bool odd;        // whether its cells are the black squares of the chessboard
  float rest_area[JG_BATCH];
  float x[4][JG_BATCH], y[4][JG_BATCH]; // from the bottom left corner at the start of the tick
  float weight[4][JG_BATCH];            // inverse masses
} jg_cell_batch;

static inline jg_cell_batch *first_cells(const jg_bodies *bodies, const jg_mesh *mesh) {
  return bodies->cell_batches + mesh->first_cell_batch;
}

JG_INLINE void load_corners(const jg_cell_batch *cells, int lane, jg_field f, wide_vec at[4]) {
  int bottom = cells->bottom + 2 * lane, top = cells->top + 2 * lane;
  load_alternate(f.x + bottom, &at[JG_BOTTOM_LEFT].x, &at[JG_BOTTOM_RIGHT].x);
  load_alternate(f.y + bottom, &at[JG_BOTTOM_LEFT].y, &at[JG_BOTTOM_RIGHT].y);
  load_alternate(f.x + top, &at[JG_TOP_LEFT].x, &at[JG_TOP_RIGHT].x);
  load_alternate(f.y + top, &at[JG_TOP_LEFT].y, &at[JG_TOP_RIGHT].y);
}

JG_INLINE void add_at_corners(const jg_cell_batch *cells, int lane, jg_field f,
                              const wide_vec by[4]) {
  int bottom = cells->bottom + 2 * lane, top = cells->top + 2 * lane;
  add_alternate(f.x + bottom, by[JG_BOTTOM_LEFT].x, by[JG_BOTTOM_RIGHT].x);
  add_alternate(f.y + bottom, by[JG_BOTTOM_LEFT].y, by[JG_BOTTOM_RIGHT].y);
  add_alternate(f.x + top, by[JG_TOP_LEFT].x, by[JG_TOP_RIGHT].x);
  add_alternate(f.y + top, by[JG_TOP_LEFT].y, by[JG_TOP_RIGHT].y);
}

// Where the corners are now.
JG_INLINE void place_corners(const jg_cell_batch *cells, int lane, jg_field shift, wide_vec p[4]) {
  load_corners(cells, lane, shift, p);
  JG_UNROLLED for (int k = 1; k < 4; k++) {
    p[k] = wide_add(p[k], (wide_vec){load(cells->x[k] + lane), load(cells->y[k] + lane)});
  }
}

// Twice the signed area of the triangle that corner k makes with its two neighbours.
JG_INLINE wide corner_area(const wide_vec p[4], int k) {
  return wide_cross(wide_sub(p[(k + 1) % 4], p[k]), wide_sub(p[(k + 3) % 4], p[k]));
}

JG_INLINE wide least_corner_area(const wide_vec p[4]) {
  return wide_min(wide_min(corner_area(p, 0), corner_area(p, 1)),
                  wide_min(corner_area(p, 2), corner_area(p, 3)));
}

// Only the models area and fem have any.
int jg_count_cell_batches(const jg_mesh *mesh);

void jg_fill_cells(const jg_bodies *bodies, const jg_particles *particles, jg_mesh *mesh);

// Notes where the corners are, at the start of a tick.
void jg_anchor_cells(const jg_bodies *bodies, const jg_particles *particles, const jg_mesh *mesh);

// Between ticks: whether any cell has a corner that is flat or inside out.
bool jg_has_folded_cell(const jg_bodies *bodies, const jg_particles *particles,
                        const jg_mesh *mesh);

void jg_project_areas(const jg_bodies *bodies, const jg_mesh *mesh, jg_field shift);
void jg_add_element_forces(const jg_bodies *bodies, const jg_mesh *mesh, jg_field shift,
                           jg_field force, float stable_dt);

#endif
