#include "bodies/jelly.h"

#include "base/memory.h"
#include "bodies/clay.h"

#include <string.h>

static const double DIAGONAL_RATIO = 0.7; // a brace's share of the stiffness

// With no cell size given. However thin a shape is, it then needs no more substeps than a square.
static const double CELLS_ACROSS = 10;

static const double OUTLINE_TOLERANCE = 0.05; // cells
static const double WELD_RADIUS = 0.03;       // cells
static const double LEAST_AREA = 1e-6;        // cells

// ---- Meshing ----

// Rewrites a region in cells, on the smallest grid that holds it in its middle.
static jg_vec move_onto_grid(jg_region *region, jg_box box, double cell) {
  jg_vec size = vec_scale(vec(box.xmax - box.xmin, box.ymax - box.ymin), 1 / cell);
  jg_vec grid = vec(greater(ceil(size.x - 1e-6), 1), greater(ceil(size.y - 1e-6), 1));
  jg_vec margin = vec_scale(vec_sub(grid, size), 0.5);
  for (int i = 0; i < jg_point_count(region); i++) {
    jg_vec p = vec_move(margin, vec_sub(region->points[i], vec(box.xmin, box.ymin)), 1 / cell);
    region->points[i] = vec(clamp(p.x, 0, grid.x), clamp(p.y, 0, grid.y));
  }
  return vec_move(vec(box.xmin, box.ymin), margin, -cell);
}

// Welding, simplifying and padding change the total fill a little; the mass must be as given.
static void scale_fills(jg_embedding *shape, double total) {
  double sum = 0;
  for (int c = 0; c < shape->cell_count; c++) sum += shape->cells[c].fill;
  for (int c = 0; c < shape->cell_count; c++) {
    shape->cells[c].fill = (float)greater(shape->cells[c].fill * total / sum, JG_MIN_FILL);
  }
}

void jg_mesh_outline(jg_embedding *shape, jg_vec *origin, const jg_jelly_def *def,
                     jg_error *error) {
  jg_region region, simple = {0};
  if (jg_make_region(&region, "outline", &def->outline, def->holes, def->hole_count, error)) {
    jg_box box = jg_box_of(region.points, jg_point_count(&region));
    double cell = def->cell;
    if (cell == 0) cell = greater(box.xmax - box.xmin, box.ymax - box.ymin) / CELLS_ACROSS;
    double given = jg_region_area(&region);
    if (jg_check_positive(error, "cell", cell) &&
        (!region.needs_weld || jg_weld_region(&region, WELD_RADIUS * cell, error))) {
      double welded = jg_region_area(&region);
      *origin = move_onto_grid(&region, box, cell);
      double area = jg_region_area(&region) * (given / welded);
      if (area < LEAST_AREA) {
        jg_fail(error, JG_BAD_SHAPE, "outline is too small for a cell of %g; choose a smaller",
                cell);
      }
      if (jg_simplify_region(&simple, &region, OUTLINE_TOLERANCE, error) &&
          jg_embed_region(shape, &simple, NULL, error)) {
        shape->cell_size = vec(cell, cell);
        scale_fills(shape, area);
      }
    }
  }
  jg_free_region(&region);
  jg_free_region(&simple);
}

// ---- A jelly's own arrays ----

// Zeroed, if there is nothing to copy.
static void *duplicate(const void *items, int count, size_t size, jg_error *error) {
  void *copy = count ? jg_allocate(count, size, error) : NULL;
  return copy && items ? memcpy(copy, items, count * size) : copy;
}

void jg_own_jelly_arrays(jg_mesh *mesh, jg_error *error) {
  jg_embedding *shape = &mesh->shape;
  shape->cells = duplicate(shape->cells, shape->cell_count, sizeof *shape->cells, error);
  shape->points = duplicate(shape->points, shape->point_count, sizeof *shape->points, error);
  mesh->nodes = duplicate(mesh->nodes, shape->node_count, sizeof *mesh->nodes, error);
  mesh->batches = duplicate(mesh->batches, mesh->batch_count, sizeof *mesh->batches, error);
  if (is_clay(mesh)) mesh->clay->make(mesh, mesh->dents, NULL, error);
}

void jg_free_jelly_arrays(jg_mesh *mesh) {
  jg_free_embedding(&mesh->shape);
  jg_release(mesh->nodes);
  jg_release(mesh->batches);
  if (!is_clay(mesh)) return;
  jg_release(mesh->dents);
  jg_release(mesh->clay_batches);
}

double jg_jelly_bytes(const jg_mesh *mesh) {
  const jg_embedding *shape = &mesh->shape;
  size_t of_clay =
      shape->cell_count * sizeof *mesh->dents + mesh->batch_count * sizeof *mesh->clay_batches;
  return (double)(is_clay(mesh) * of_clay + shape->cell_count * sizeof *shape->cells +
                  shape->point_count * sizeof *shape->points +
                  shape->node_count * sizeof *mesh->nodes +
                  mesh->batch_count * sizeof *mesh->batches);
}

// Each cell shares its mass among its four corners, so a finer mesh weighs the same.
static void find_nodes(jg_mesh *mesh) {
  const jg_embedding *shape = &mesh->shape;
  jg_box box = box_around(jg_corner_place(shape->cells, 0));
  double fill = 0;
  for (const jg_cell *cell = shape->cells; cell < shape->cells + shape->cell_count; cell++) {
    for (int k = 0; k < 4; k++) {
      jg_jelly_node *node = &mesh->nodes[cell->nodes[k]];
      jg_vec place = jg_corner_place(cell, k);
      bool outside = cell->outside >> k & 1 && (node->share == 0 || node->outside);
      *node = (jg_jelly_node){(int)place.x, (int)place.y, node->share + cell->fill / 4, outside};
      mesh->middle = vec_move(mesh->middle, place, cell->fill / 4);
      box = box_including(box, place);
    }
    fill += cell->fill;
    mesh->fullest = (float)greater(mesh->fullest, cell->fill);
  }
  mesh->middle = vec_scale(mesh->middle, 1 / fill);
  mesh->columns = (int)(box.xmax - box.xmin) + 1;
  mesh->rows = (int)(box.ymax - box.ymin) + 1;
}

// 1 / Σ w² / m
static double point_mass(const jg_mesh *mesh, jg_outline_point point) {
  double inverse = 0;
  for (int k = 0; k < 4; k++) {
    double weight = jg_corner_weight(point.u, point.v, k);
    inverse += weight * weight / mesh->nodes[mesh->shape.cells[point.cell].nodes[k]].share;
  }
  return 1 / inverse;
}

static double share_of(const jg_mesh *mesh, const jg_cell_batch *cells, int link, int lane) {
  return cells->share[link][lane] * (link < JG_SIDES ? 1 : mesh->diagonal_ratio);
}

static void find_quickest_spring(jg_mesh *mesh) {
  EACH_CELL_BATCH (cells, mesh) {
    for (int n = 0; n < JG_LINKS * cells->count; n++) {
      int link = n % JG_LINKS, lane = n / JG_LINKS;
      double w = 0;
      for (int end = 0; end < 2; end++)
        w += 1.0 / mesh->nodes[cells->nodes[JG_LINK_ENDS[link][end]][lane]].share;
      mesh->quickest_spring =
          (float)greater(mesh->quickest_spring, share_of(mesh, cells, link, lane) * w);
    }
  }
}

jg_mesh jg_make_jelly(const jg_jelly_def *def, const jg_embedding *shape, jg_vec origin,
                      jg_error *error) {
  jg_mesh mesh = {.kind = JG_JELLY,
                  .jelly = *def,
                  .shape = *shape,
                  .made = {origin, shape->cell_size},
                  .diagonal_ratio = DIAGONAL_RATIO};
  mesh.shape.cell_size = vec_scale(shape->cell_size, def->scale);
  jg_jelly_def *kept = &mesh.jelly;
  if (kept->outline.count) kept->columns = kept->rows = 0;
  kept->outline = (jg_polygon){0};
  kept->holes = NULL;
  kept->hole_count = 0;
  jg_own_jelly_arrays(&mesh, error);
  if (jg_failed(error)) return mesh;
  find_nodes(&mesh);
  mesh.lightest_point = 1;
  for (int i = 0; i < shape->point_count; i++) {
    mesh.lightest_point = (float)lesser(mesh.lightest_point, point_mass(&mesh, shape->points[i]));
  }
  jg_batch_cells(&mesh, error);
  if (!jg_failed(error)) find_quickest_spring(&mesh);
  return mesh;
}

// ---- Its particles and springs ----

static jg_spring spring_of(const jg_mesh *mesh, const jg_cell_batch *cells, int link, int lane) {
  double share = share_of(mesh, cells, link, lane);
  float stiffness = (float)(share * jg_spring_stiffness(mesh));
  return (jg_spring){.a = mesh->first + cells->nodes[JG_LINK_ENDS[link][0]][lane],
                     .b = mesh->first + cells->nodes[JG_LINK_ENDS[link][1]][lane],
                     .rest = (float)jg_link_length(mesh->shape.cell_size, link),
                     .stiffness = stiffness,
                     .compression = stiffness,
                     .cubic = (float)(share * jg_spring_cubic(mesh)),
                     .damping = (float)(share * mesh->jelly.viscosity),
                     .owner = JG_OF_JELLY};
}

static void write_springs(const jg_mesh *mesh, jg_springs *springs, bool are_new) {
  EACH_CELL_BATCH (cells, mesh) {
    for (int n = 0; n < JG_LINKS * cells->count; n++) {
      int link = n % JG_LINKS, lane = n / JG_LINKS;
      if (cells->share[link][lane] == 0) continue;
      int s = mesh->first_spring + cells->spring[link][lane];
      jg_spring spring = spring_of(mesh, cells, link, lane);
      if (are_new) {
        jg_put_spring(springs, s, spring);
      } else {
        spring.lane = springs->list[s].lane;
        spring.method = springs->list[s].method;
        springs->list[s] = spring;
        jg_retune_spring(springs, s);
      }
    }
  }
  if (is_clay(mesh)) mesh->clay->rest_springs(mesh, springs);
}

static jg_role role_of(const jg_mesh *mesh, jg_jelly_node node) {
  if (node.outside) return JG_GHOST_NODE;
  return jg_is_rectangle(mesh) && node.share < 1 ? JG_OUTLINE_NODE : JG_INNER_NODE;
}

void jg_place_jelly(const jg_mesh *mesh, jg_particles *particles, jg_springs *springs) {
  jg_vec cell = mesh->shape.cell_size;
  jg_vec origin = jg_made_place(mesh, vec_scale(mesh->middle, 1 - mesh->jelly.scale));
  for (int k = 0; k < mesh->shape.node_count; k++) {
    jg_jelly_node node = mesh->nodes[k];
    jg_particle_def def = {.x = origin.x + node.column * cell.x,
                           .y = origin.y + node.row * cell.y,
                           .mass = jg_cell_mass(mesh) * node.share};
    jg_place_particle(particles, &def, role_of(mesh, node));
  }
  write_springs(mesh, springs, true);
}

void jg_weigh_jelly(const jg_mesh *mesh, jg_particles *particles) {
  for (int k = 0; k < mesh->shape.node_count; k++) {
    jg_put_mass(particles, mesh->first + k, jg_cell_mass(mesh) * mesh->nodes[k].share);
  }
}

double jg_extra_weight(const jg_mesh *mesh, const jg_particles *particles, int particle) {
  float usual = (float)(jg_cell_mass(mesh) * mesh->nodes[particle - mesh->first].share);
  return (double)particles->mass[particle] / usual;
}

void jg_scale_jelly(jg_mesh *mesh, jg_particles *particles) {
  const jg_mesh before = *mesh;
  jg_vec cell = mesh->shape.cell_size = vec_scale(mesh->made.cell_size, mesh->jelly.scale);
  EACH_CELL_BATCH (cells, mesh) {
    for (int lane = 0; lane < cells->count; lane++)
      cells->rest_area[lane] = (float)(cell.x * cell.y);
  }
  for (int k = 0; k < mesh->shape.node_count; k++) {
    double extra = jg_extra_weight(&before, particles, mesh->first + k);
    jg_put_mass(particles, mesh->first + k, jg_cell_mass(mesh) * mesh->nodes[k].share * extra);
  }
}

void jg_tune_jelly(const jg_mesh *mesh, jg_springs *springs) {
  write_springs(mesh, springs, false);
}
