// Checks a mesh that comes from outside, such as a file.
#include "base/memory.h"
#include "geometry/embedding.h"

// Two parts of a shape may share a square, and even its nodes, but both cannot cover one corner.
static bool are_twins(const jg_cell *a, const jg_cell *b) {
  enum { EVERY_CORNER = 15 };
  bool same = a->fill == b->fill && a->outside == b->outside && a->outside != EVERY_CORNER;
  for (int k = 0; k < 4; k++) same &= a->nodes[k] == b->nodes[k];
  return same;
}

static void check_doubles(const jg_embedding *mesh, jg_error *error) {
  int *latest = jg_allocate(mesh->node_count, sizeof *latest, error); // cell at each node, plus 1
  for (int c = 0; c < mesh->cell_count && !jg_failed(error); c++) {
    int node = mesh->cells[c].nodes[JG_BOTTOM_LEFT];
    if (node < 0 || node >= mesh->node_count) continue;
    if (latest[node] && are_twins(&mesh->cells[latest[node] - 1], &mesh->cells[c]))
      jg_fail(error, JG_BAD_SHAPE, "cell %d is doubled: cell %d is the same", latest[node] - 1, c);
    latest[node] = c + 1;
  }
  jg_release(latest);
}

// The first ring is the outer one, and it alone runs anticlockwise.
static void check_windings(const jg_embedding *mesh, jg_error *error) {
  static const double ROUNDING = 1e-4; // of twice an area, in cells
  for (int first = 0, ring = 0; first < mesh->point_count; ring++) {
    int end = jg_ring_end(mesh, first);
    jg_vec origin = jg_point_place(mesh, first);
    double area = 0;
    for (int k = first + 1; k + 1 < end; k++) {
      area += vec_cross(vec_sub(jg_point_place(mesh, k), origin),
                        vec_sub(jg_point_place(mesh, k + 1), origin));
    }
    if (ring == 0 && area < -ROUNDING)
      jg_fail(error, JG_BAD_SHAPE, "the outer outline is missing: the first ring is clockwise");
    if (ring > 0 && area > ROUNDING)
      jg_fail(error, JG_BAD_SHAPE, "the outer outline is doubled: ring %d is anticlockwise too",
              ring);
    first = end;
  }
}

// Every node must be in some cell, and at the same place in all that it is in.
static void check_cells(const jg_embedding *mesh, jg_error *error) {
  jg_vec *places = jg_allocate(mesh->node_count, sizeof *places, error); // plus 1 in x
  int placed = 0;
  for (int c = 0; c < mesh->cell_count && !jg_failed(error); c++) {
    const jg_cell *cell = &mesh->cells[c];
    jg_check_whole(error, "a cell's column", cell->column, 0, JG_MAX_PARTICLES);
    jg_check_whole(error, "a cell's row", cell->row, 0, JG_MAX_PARTICLES);
    jg_check_range(error, "a cell's fill", cell->fill, JG_MIN_FILL / 2, 2);
    bool fits = c == 0 || jg_cell_order(cell - 1) <= jg_cell_order(cell);
    for (int k = 0; k < 4; k++) {
      if (!jg_check_whole(error, "a cell's node", cell->nodes[k], 0, mesh->node_count - 1)) break;
      jg_vec *place = &places[cell->nodes[k]], here = vec_add(jg_corner_place(cell, k), vec(1, 0));
      placed += place->x == 0;
      fits &= place->x == 0 || (place->x == here.x && place->y == here.y);
      *place = here;
    }
    if (!fits) jg_fail(error, JG_BAD_SHAPE, "cell %d is out of place among the others", c);
  }
  if (placed < mesh->node_count) jg_fail(error, JG_BAD_SHAPE, "a node is in none of the cells");
  jg_release(places);
}

bool jg_check_embedding(const jg_embedding *mesh, jg_error *error) {
  jg_check_positive(error, "a cell's width", mesh->cell_size.x);
  jg_check_positive(error, "a cell's height", mesh->cell_size.y);
  jg_check_whole(error, "the number of nodes", mesh->node_count, 4, JG_MAX_PARTICLES);
  jg_check_whole(error, "the number of cells", mesh->cell_count, 1, JG_MAX_PARTICLES);
  jg_check_whole(error, "the number of outline points", mesh->point_count, 3, JG_MAX_PARTICLES);
  if (jg_failed(error)) return false;
  check_doubles(mesh, error);
  check_cells(mesh, error);
  int in_ring = 0;
  for (int i = 0; i < mesh->point_count; i++) {
    jg_outline_point point = mesh->points[i];
    jg_check_whole(error, "an outline point's cell", point.cell, 0, mesh->cell_count - 1);
    jg_check_range(error, "an outline point's u", point.u, 0, 1);
    jg_check_range(error, "an outline point's v", point.v, 0, 1);
    if (++in_ring < 3 && point.ends_ring) break;
    if (point.ends_ring) in_ring = 0;
  }
  if (in_ring) jg_fail(error, JG_BAD_SHAPE, "a ring of the outline is open, or under 3 points");
  if (!jg_failed(error)) check_windings(mesh, error);
  return !jg_failed(error);
}
