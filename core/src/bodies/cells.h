// A jelly's cells, four at a time. The cells of a batch share no node. Where it can, a batch takes
// every other cell along a row, so that its corners are two runs of eight particles.
#ifndef JG_CELLS_H
#define JG_CELLS_H

#include "bodies/mesh.h"

// The springs of a cell: four sides, then two braces.
enum {
  JG_BOTTOM_SIDE,
  JG_TOP_SIDE,
  JG_LEFT_SIDE,
  JG_RIGHT_SIDE,
  JG_RISING_BRACE,
  JG_FALLING_BRACE
};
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

  // In this substep: each link as it began, and λ/2 for each unit of error in the area.
  float span_x[JG_LINKS][JG_BATCH], span_y[JG_LINKS][JG_BATCH], yield[JG_BATCH];

  // A side belongs to the first of the cells that it lies between, and has a share of 0 in the
  // other.
  float share[JG_LINKS][JG_BATCH];   // of the material's stiffness
  float damping[JG_LINKS][JG_BATCH]; // impulse per unit of parting speed, in one substep
  int spring[JG_LINKS][JG_BATCH];    // counted from the jelly's first
  int cell[JG_BATCH];                // of its shape
} jg_cell_batch;

#define EACH_CELL_BATCH(cells, mesh)                                                               \
  for (jg_cell_batch * (cells) = (mesh)->batches, *cells##_end = (cells) + (mesh)->batch_count;    \
       (cells) < cells##_end; (cells)++)

// Most cells leave their bottom and left sides to their neighbours.
#define EACH_SPRING_OF(link, cells)                                                                \
  JG_UNROLLED for (int(link) = 0; (link) < JG_LINKS;                                               \
                   (link)++) if (((link) != JG_BOTTOM_SIDE && (link) != JG_LEFT_SIDE) ||           \
                                 (cells)->links >> (link)&1)

JG_INLINE wide_vec link_span(const jg_cell_batch *cells, int lane, int link) {
  return (wide_vec){load(cells->span_x[link] + lane), load(cells->span_y[link] + lane)};
}

// ---- Corners ----

// A field at a batch's corners, as two runs. For a scattered batch they are a copy, so that a
// kernel has one way to load and store, and makes no call while its registers are full.
typedef struct jg_window {
  jg_field bottom, top;
} jg_window;

typedef struct jg_window_copy {
  float x[2][2 * JG_BATCH], y[2][2 * JG_BATCH];
} jg_window_copy;

void jg_gather_corners(const jg_cell_batch *cells, const float *x, const float *y,
                       jg_window_copy *copy);
void jg_scatter_corners(const jg_cell_batch *cells, float *x, float *y, const jg_window_copy *copy);

JG_INLINE jg_window window_on(jg_window_copy *copy) {
  return (jg_window){{copy->x[0], copy->y[0]}, {copy->x[1], copy->y[1]}};
}

JG_INLINE jg_window open_window(const jg_mesh *mesh, const jg_cell_batch *cells, jg_field f,
                                jg_window_copy *copy) {
  if (JG_RARELY(cells->scattered)) {
    jg_gather_corners(cells, f.x + mesh->first, f.y + mesh->first, copy);
    return window_on(copy);
  }
  int bottom = mesh->first + cells->nodes[JG_BOTTOM_LEFT][0];
  int top = mesh->first + cells->nodes[JG_TOP_LEFT][0];
  return (jg_window){{f.x + bottom, f.y + bottom}, {f.x + top, f.y + top}};
}

// Needed only after writing.
JG_INLINE void close_window(const jg_mesh *mesh, const jg_cell_batch *cells, jg_field f,
                            const jg_window_copy *copy) {
  if (JG_RARELY(cells->scattered))
    jg_scatter_corners(cells, f.x + mesh->first, f.y + mesh->first, copy);
}

JG_INLINE void load_corners(jg_window w, int lane, wide_vec at[4]) {
  load_alternate(w.bottom.x + 2 * lane, &at[JG_BOTTOM_LEFT].x, &at[JG_BOTTOM_RIGHT].x);
  load_alternate(w.bottom.y + 2 * lane, &at[JG_BOTTOM_LEFT].y, &at[JG_BOTTOM_RIGHT].y);
  load_alternate(w.top.x + 2 * lane, &at[JG_TOP_LEFT].x, &at[JG_TOP_RIGHT].x);
  load_alternate(w.top.y + 2 * lane, &at[JG_TOP_LEFT].y, &at[JG_TOP_RIGHT].y);
}

// The bottom goes first, since in a narrow jelly its empty lanes lie over the top.
JG_INLINE void store_corners(jg_window w, int lane, const wide_vec at[4]) {
  store_alternate(w.bottom.x + 2 * lane, at[JG_BOTTOM_LEFT].x, at[JG_BOTTOM_RIGHT].x);
  store_alternate(w.bottom.y + 2 * lane, at[JG_BOTTOM_LEFT].y, at[JG_BOTTOM_RIGHT].y);
  store_alternate(w.top.x + 2 * lane, at[JG_TOP_LEFT].x, at[JG_TOP_RIGHT].x);
  store_alternate(w.top.y + 2 * lane, at[JG_TOP_LEFT].y, at[JG_TOP_RIGHT].y);
}

JG_INLINE void add_at_corners(jg_window w, int lane, const wide_vec by[4]) {
  add_alternate(w.bottom.x + 2 * lane, by[JG_BOTTOM_LEFT].x, by[JG_BOTTOM_RIGHT].x);
  add_alternate(w.bottom.y + 2 * lane, by[JG_BOTTOM_LEFT].y, by[JG_BOTTOM_RIGHT].y);
  add_alternate(w.top.x + 2 * lane, by[JG_TOP_LEFT].x, by[JG_TOP_RIGHT].x);
  add_alternate(w.top.y + 2 * lane, by[JG_TOP_LEFT].y, by[JG_TOP_RIGHT].y);
}

// Where the corners are, given their shifts.
JG_INLINE void place_corners(const jg_cell_batch *cells, int lane, const wide_vec shift[4],
                             wide_vec p[4]) {
  p[0] = shift[0];
  JG_UNROLLED for (int k = 1; k < 4; k++) {
    p[k] = wide_add(shift[k], (wide_vec){load(cells->x[k] + lane), load(cells->y[k] + lane)});
  }
}

JG_INLINE wide_vec span_between(const wide_vec p[4], int link) {
  return wide_sub(p[JG_LINK_ENDS[link][1]], p[JG_LINK_ENDS[link][0]]);
}

// Twice the signed area of the triangle that corner k makes with its two neighbours.
JG_INLINE wide corner_area(const wide_vec p[4], int k) {
  bool is_low = k == JG_BOTTOM_LEFT || k == JG_BOTTOM_RIGHT;
  bool is_left = k == JG_BOTTOM_LEFT || k == JG_TOP_LEFT;
  return wide_cross(span_between(p, is_low ? JG_BOTTOM_SIDE : JG_TOP_SIDE),
                    span_between(p, is_left ? JG_LEFT_SIDE : JG_RIGHT_SIDE));
}

JG_INLINE wide least_corner_area(const wide_vec p[4]) {
  return wide_min(wide_min(corner_area(p, 0), corner_area(p, 1)),
                  wide_min(corner_area(p, 2), corner_area(p, 3)));
}

// ---- Teams ----

// In a sweep through a small jelly, each batch waits for the results of the last. So a few jellies
// are swept together, a batch of each in turn, and the processor overlaps them.
enum { JG_TEAM = 4 };

typedef struct jg_team {
  const jg_mesh *meshes[JG_TEAM];
  int count, most_batches;
} jg_team;

typedef void jg_cell_kernel(const jg_mesh *mesh, const jg_cell_batch *cells,
                            const jg_particles *particles);

JG_INLINE void sweep_team(const jg_team *team, bool backwards, jg_cell_kernel *kernel,
                          const jg_particles *particles) {
  for (int turn = 0; turn < team->most_batches; turn++) {
    int k = backwards ? team->most_batches - 1 - turn : turn;
    for (int m = 0; m < team->count; m++) {
      const jg_mesh *mesh = team->meshes[m];
      if (k < mesh->batch_count) kernel(mesh, &mesh->batches[k], particles);
    }
  }
}

// ---- cells.c and corners.c ----

// Sorts a jelly's cells into new batches, and numbers its springs.
void jg_batch_cells(jg_mesh *mesh, jg_error *error);

// After a mass or a pin changes.
void jg_weigh_cells(const jg_mesh *mesh, const jg_particles *particles);

// Notes where the corners are, at the start of a tick.
void jg_anchor_cells(const jg_mesh *mesh, const jg_particles *particles);

// Finds the span of every link, for the kernels below.
void jg_measure_cells(const jg_mesh *mesh, jg_field shift);

// ---- The kernels: area.c, cell_springs.c and fem.c ----

void jg_project_areas(const jg_team *team, const jg_particles *particles);

// Only keeps each corner from closing. A linear material resists too little to stop a hard blow
// from turning it inside out. Returns whether any had closed too far.
bool jg_project_corners(const jg_mesh *mesh, const jg_particles *particles);

// The share of its area that a jelly had lost or gained when its cells were last anchored.
double jg_area_error(const jg_mesh *mesh);

// Whether the springs are stable as forces, in substeps of `dt`.
bool jg_are_cell_springs_stable(const jg_mesh *mesh, float dt);

// For substeps of `dt`. If `implicit`, they also damp as much as projecting the springs would.
void jg_tune_dashpots(const jg_mesh *mesh, float dt, bool implicit);

// Lets the springs' dashpots slow the velocities for a substep.
void jg_apply_dashpots(const jg_team *team, const jg_particles *particles);

void jg_add_cell_spring_forces(const jg_mesh *mesh, jg_field force, float dt);
void jg_add_element_forces(const jg_mesh *mesh, jg_field force, float stable_dt);

#endif
