#include "geometry/embedding.h"

#include "base/memory.h"

bool jg_embed_rectangle(jg_embedding *mesh, int columns, int rows, jg_error *error) {
  int across = columns - 1, up = rows - 1;
  *mesh = (jg_embedding){
      .node_count = columns * rows, .cell_count = across * up, .point_count = 2 * (across + up)};
  mesh->cells = jg_allocate(mesh->cell_count, sizeof(jg_cell), error);
  mesh->points = jg_allocate(mesh->point_count, sizeof(jg_outline_point), error);
  if (jg_failed(error)) return false;
  for (int c = 0; c < mesh->cell_count; c++) {
    int row = c / across, node = c + row;
    mesh->cells[c] =
        (jg_cell){c % across, row, {node, node + 1, node + columns + 1, node + columns}, 1};
  }
  // The top and the left are the bottom and the right, turned half way round.
  int half = across + up;
  for (int k = 0; k < half; k++) {
    bool right = k >= across;
    int cell = right ? (k - across + 1) * across - 1 : k;
    mesh->points[k] = (jg_outline_point){cell, right, 0};
    mesh->points[half + k] =
        (jg_outline_point){mesh->cell_count - 1 - cell, !right, 1, k == half - 1};
  }
  return true;
}

void jg_free_embedding(jg_embedding *mesh) {
  jg_release(mesh->cells);
  jg_release(mesh->points);
  *mesh = (jg_embedding){0};
}
