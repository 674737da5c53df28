#include "bodies/cells.h"

enum { SPAN = 2 * JG_BATCH }; // columns that a batch covers

int jg_count_cell_batches(const jg_mesh *mesh) {
  if (!is_jelly(mesh) || mesh->jelly.model == JG_MODEL_SPRINGS) return 0;
  int across = mesh->columns - 1;
  return (mesh->rows - 1) * ((across + SPAN - 1) / SPAN + (across + SPAN - 2) / SPAN);
}

static jg_cell_batch make_batch(const jg_particles *particles, const jg_mesh *mesh, int column,
                                int row) {
  jg_vec size = jg_cell_size(mesh);
  jg_cell_batch cells = {.bottom = jg_node(mesh, column, row),
                         .top = jg_node(mesh, column, row + 1),
                         .odd = (column + row) % 2};
  for (int lane = 0; lane < JG_BATCH && column + 2 * lane < mesh->columns - 1; lane++) {
    int corners[] = {cells.bottom, cells.bottom + 1, cells.top + 1, cells.top};
    for (int k = 0; k < 4; k++)
      cells.weight[k][lane] = particles->inverse_mass[corners[k] + 2 * lane];
    cells.rest_area[lane] = (float)(size.x * size.y);
  }
  return cells;
}

// In four colours, so that a batch never has to wait for the results of the one before it.
void jg_fill_cells(const jg_bodies *bodies, const jg_particles *particles, jg_mesh *mesh) {
  if (mesh->cell_batch_count == 0) return;
  jg_cell_batch *cells = first_cells(bodies, mesh);
  for (int colour = 0; colour < 4; colour++) {
    mesh->last_colour = (int)(cells - first_cells(bodies, mesh));
    for (int row = colour / 2; row < mesh->rows - 1; row += 2) {
      for (int column = colour % 2; column < mesh->columns - 1; column += SPAN) {
        *cells++ = make_batch(particles, mesh, column, row);
      }
    }
  }
}

void jg_anchor_cells(const jg_bodies *bodies, const jg_particles *particles, const jg_mesh *mesh) {
  for (int b = 0; b < mesh->cell_batch_count; b++) {
    jg_cell_batch *cells = first_cells(bodies, mesh) + b;
    EACH_LANE (lane) {
      wide_vec p[4];
      load_corners(cells, lane, particles->position, p);
      JG_UNROLLED for (int k = 1; k < 4; k++) {
        store(cells->x[k] + lane, p[k].x - p[0].x);
        store(cells->y[k] + lane, p[k].y - p[0].y);
      }
    }
  }
}

bool jg_has_folded_cell(const jg_bodies *bodies, const jg_particles *particles,
                        const jg_mesh *mesh) {
  for (int b = 0; b < mesh->cell_batch_count; b++) {
    const jg_cell_batch *cells = first_cells(bodies, mesh) + b;
    EACH_LANE (lane) {
      wide_vec p[4];
      load_corners(cells, lane, particles->position, p);
      if (wide_any((least_corner_area(p) <= 0) & (load(cells->rest_area + lane) > 0))) return true;
    }
  }
  return false;
}
