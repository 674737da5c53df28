// Reading and writing the corners of a batch of cells.
#include "bodies/cells.h"

void jg_anchor_cells(const jg_mesh *mesh, const jg_particles *particles) {
  jg_window_copy copy;
  EACH_CELL_BATCH (cells, mesh) {
    jg_window positions = open_window(mesh, cells, particles->position, &copy);
    EACH_LANE (lane) {
      wide_vec p[4];
      load_corners(positions, lane, p);
      JG_UNROLLED for (int k = 1; k < 4; k++) {
        store(cells->x[k] + lane, p[k].x - p[0].x);
        store(cells->y[k] + lane, p[k].y - p[0].y);
      }
    }
  }
}

void jg_measure_cells(const jg_mesh *mesh, jg_field shift) {
  jg_window_copy copy;
  EACH_CELL_BATCH (cells, mesh) {
    jg_window shifts = open_window(mesh, cells, shift, &copy);
    EACH_LANE (lane) {
      wide_vec p[4];
      load_corners(shifts, lane, p);
      place_corners(cells, lane, p, p);
      JG_UNROLLED for (int link = 0; link < JG_LINKS; link++) {
        wide_vec span = span_between(p, link);
        store(cells->span_x[link] + lane, span.x);
        store(cells->span_y[link] + lane, span.y);
      }
    }
  }
}

void jg_gather_corners(const jg_cell_batch *cells, const float *x, const float *y,
                       jg_window_copy *copy) {
  EACH_LANE (lane) {
    wide_vec at[4];
    EACH_OF_FOUR(k) {
      const int *nodes = cells->nodes[k] + lane;
      at[k] = (wide_vec){load_scattered(x, nodes), load_scattered(y, nodes)};
    }
    store_corners(window_on(copy), lane, at);
  }
}

void jg_scatter_corners(const jg_cell_batch *cells, float *x, float *y,
                        const jg_window_copy *copy) {
  for (int lane = 0; lane < cells->count; lane++) {
    EACH_OF_FOUR(k) {
      int row = k / 2, place = 2 * lane + (k == JG_BOTTOM_RIGHT || k == JG_TOP_RIGHT);
      x[cells->nodes[k][lane]] = copy->x[row][place];
      y[cells->nodes[k][lane]] = copy->y[row][place];
    }
  }
}
