// A jelly's cells, four at a time. The cells of a batch share no node. Where it can, a batch takes
// every other cell along a row, so that its corners are two runs of eight particles.
#ifndef JG_CELLS_H
#define JG_CELLS_H

#include "bodies/mesh.h"

// The springs of a cell: four sides, then two braces.
enum { JG_SIDES = 4, JG_LINKS = 6 };

static const uint8_t JG_LINK_ENDS[JG_LINKS][2] = {
    {JG_BOTTOM_LEFT, JG_BOTTOM_RIGHT}, {JG_TOP_LEFT, JG_TOP_RIGHT},
    {JG_BOTTOM_LEFT, JG_TOP_LEFT},     {JG_BOTTOM_RIGHT, JG_TOP_RIGHT},
    {JG_BOTTOM_LEFT, JG_TOP_RIGHT},    {JG_BOTTOM_RIGHT, JG_TOP_LEFT}};

static inline double jg_link_length(jg_vec cell, int link) {
  return link < 2 ? cell.x : link < JG_SIDES ? cell.y : vec_length(cell);
}

// An empty lane has no area, no weight and no springs, so it moves nothing.
typedef struct jg_cell_batch {
  int nodes[4][JG_BATCH]; // at each corner, counted from the jelly's first
  uint8_t count;
  bool scattered; // its nodes are not two runs
  bool odd;       // its cells are black squares of the chessboard
  uint8_t links;  // a bit for each link that is a spring in some lane
  float rest_area[JG_BATCH], fill[JG_BATCH];
  float x[4][JG_BATCH], y[4][JG_BATCH]; // from the bottom left corner at the start of the tick
  float weight[4][JG_BATCH];            // inverse masses

  // Of the area, in this substep: at the two right-hand corners, and λ for each unit of its error.
  float gradient_x[2][JG_BATCH], gradient_y[2][JG_BATCH], yield[JG_BATCH];

  // A side belongs to the first of the cells that it lies between, and has a share of 0 in the
  // other.
  float share[JG_LINKS][JG_BATCH];   // of the material's stiffness
  float damping[JG_LINKS][JG_BATCH]; // impulse per unit of parting speed, in one substep
  int spring[JG_LINKS][JG_BATCH];    // counted from the jelly's first
} jg_cell_batch;

// The part of a field that belongs to a jelly.
JG_INLINE jg_field nodes_of(const jg_mesh *mesh, jg_field f) {
  return (jg_field){f.x + mesh->first, f.y + mesh->first};
}

// For scattered batches. Kept out of line, since most kernels would hold several copies.
void jg_gather_corners(const jg_cell_batch *cells, int lane, jg_field f, wide_vec at[4]);
void jg_scatter_corners(const jg_cell_batch *cells, int lane, jg_field f, const wide_vec by[4]);

JG_INLINE void load_corners(const jg_cell_batch *cells, int lane, jg_field f, wide_vec at[4]) {
  if (JG_RARELY(cells->scattered)) {
    wide_vec gathered[4];
    jg_gather_corners(cells, lane, f, gathered);
    EACH_OF_FOUR(k) at[k] = gathered[k];
    return;
  }
  int bottom = cells->nodes[JG_BOTTOM_LEFT][0] + 2 * lane;
  int top = cells->nodes[JG_TOP_LEFT][0] + 2 * lane;
  load_alternate(f.x + bottom, &at[JG_BOTTOM_LEFT].x, &at[JG_BOTTOM_RIGHT].x);
  load_alternate(f.y + bottom, &at[JG_BOTTOM_LEFT].y, &at[JG_BOTTOM_RIGHT].y);
  load_alternate(f.x + top, &at[JG_TOP_LEFT].x, &at[JG_TOP_RIGHT].x);
  load_alternate(f.y + top, &at[JG_TOP_LEFT].y, &at[JG_TOP_RIGHT].y);
}

JG_INLINE void add_at_corners(const jg_cell_batch *cells, int lane, jg_field f,
                              const wide_vec by[4]) {
  if (JG_RARELY(cells->scattered)) {
    jg_scatter_corners(cells, lane, f, (wide_vec[]){by[0], by[1], by[2], by[3]});
    return;
  }
  int bottom = cells->nodes[JG_BOTTOM_LEFT][0] + 2 * lane;
  int top = cells->nodes[JG_TOP_LEFT][0] + 2 * lane;
  add_alternate(f.x + bottom, by[JG_BOTTOM_LEFT].x, by[JG_BOTTOM_RIGHT].x);
  add_alternate(f.y + bottom, by[JG_BOTTOM_LEFT].y, by[JG_BOTTOM_RIGHT].y);
  add_alternate(f.x + top, by[JG_TOP_LEFT].x, by[JG_TOP_RIGHT].x);
  add_alternate(f.y + top, by[JG_TOP_LEFT].y, by[JG_TOP_RIGHT].y);
}

// Where the corners are, given their shifts.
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

#define EACH_CELL_BATCH(cells, mesh)                                                               \
  for (jg_cell_batch * (cells) = (mesh)->batches, *cells##_end = (cells) + (mesh)->batch_count;    \
       (cells) < cells##_end; (cells)++)

// ---- cells.c and corners.c ----

// Sorts a jelly's cells into new batches, and numbers its springs.
void jg_batch_cells(jg_mesh *mesh, jg_error *error);

// After a mass or a pin changes.
void jg_weigh_cells(const jg_mesh *mesh, const jg_particles *particles);

// Notes where the corners are, at the start of a tick.
void jg_anchor_cells(const jg_mesh *mesh, const jg_particles *particles);

// ---- The kernels: area.c, cell_springs.c and fem.c ----

void jg_project_areas(const jg_mesh *mesh, const jg_particles *particles);

// Only keeps each corner from closing. A linear material resists too little to stop a hard blow
// from turning it inside out. Returns whether any had closed too far.
bool jg_project_corners(const jg_mesh *mesh, const jg_particles *particles);

// The share of its area that a jelly had lost or gained when its cells were last anchored.
double jg_area_error(const jg_mesh *mesh);

// Whether the springs are stable as forces, in substeps of `dt`.
bool jg_are_cell_springs_stable(const jg_mesh *mesh, float dt);

// For substeps of `dt`. If `implicit`, they also damp as much as projecting the springs would.
void jg_tune_dashpots(const jg_mesh *mesh, float dt, bool implicit);

// Adds the springs' pull to `force`, and lets their dashpots slow the velocities for a substep.
void jg_apply_cell_springs(const jg_mesh *mesh, const jg_particles *particles, jg_field force,
                           float dt);

void jg_add_element_forces(const jg_mesh *mesh, jg_field shift, jg_field force, float stable_dt);

#endif
