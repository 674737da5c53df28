// Reading and writing the corners of a batch of cells.
#include "bodies/cells.h"

void jg_anchor_cells(const jg_mesh *mesh, const jg_particles *particles) {
  EACH_CELL_BATCH (cells, mesh) {
    EACH_LANE (lane) {
      wide_vec p[4];
      load_corners(cells, lane, nodes_of(mesh, particles->position), p);
      JG_UNROLLED for (int k = 1; k < 4; k++) {
        store(cells->x[k] + lane, p[k].x - p[0].x);
        store(cells->y[k] + lane, p[k].y - p[0].y);
      }
    }
  }
}

void jg_gather_corners(const jg_cell_batch *cells, int lane, jg_field f, wide_vec at[4]) {
  for (int k = 0; k < 4; k++) {
    const int *nodes = cells->nodes[k] + lane;
    at[k] = (wide_vec){load_scattered(f.x, nodes), load_scattered(f.y, nodes)};
  }
}

void jg_scatter_corners(const jg_cell_batch *cells, int lane, jg_field f, const wide_vec by[4]) {
  for (int k = 0; k < 4; k++) {
    add_scattered(f.x, cells->nodes[k] + lane, by[k].x);
    add_scattered(f.y, cells->nodes[k] + lane, by[k].y);
  }
}
