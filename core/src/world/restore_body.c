// Restoring a jelly, a rope, a cloth or an obstacle.
#include "base/memory.h"
#include "bodies/clay.h"
#include "world/materials.h"
#include "world/restore.h"
#include "world/strains.h"

// ---- Jellies ----

static int whole(jg_error *error, const char *name, double value) {
  return jg_check_whole(error, name, value, 0, INT32_MAX) ? (int)value : 0;
}

static void read_cells(const jg_source *source, jg_value list, jg_embedding *shape) {
  jg_error *error = source->error;
  jg_check_limit(error, "cells", list.count, JG_MAX_PARTICLES);
  shape->cell_count = list.count;
  shape->cells = jg_allocate(list.count, sizeof *shape->cells, error);
  list.name = "each of cells";
  for (int c = 0; c < list.count && !jg_failed(error); c++) {
    double row[8];
    jg_as_row(source, jg_item(source, list, c), row, 8);
    jg_cell *cell = &shape->cells[c];
    cell->column = whole(error, "a cell's column", row[0]);
    cell->row = whole(error, "a cell's row", row[1]);
    for (int k = 0; k < 4; k++) cell->nodes[k] = whole(error, "a cell's node", row[2 + k]);
    cell->fill = (float)row[6];
    cell->outside = whole(error, "a cell's outside", row[7]);
  }
}

static void read_outlines(const jg_source *source, jg_value rings, jg_embedding *shape) {
  jg_error *error = source->error;
  rings.name = "each of outlines";
  double count = 0;
  for (int r = 0; r < rings.count; r++)
    count += jg_as_list(source, jg_item(source, rings, r)).count;
  if (!jg_check_limit(error, "points in outlines", count, JG_MAX_PARTICLES)) return;
  shape->points = jg_allocate((size_t)count, sizeof *shape->points, error);
  for (int r = 0; r < rings.count && !jg_failed(error); r++) {
    jg_value ring = jg_item(source, rings, r);
    ring.name = "each point of outlines";
    for (int k = 0; k < ring.count && shape->point_count < count; k++) {
      double row[3];
      jg_as_row(source, jg_item(source, ring, k), row, 3);
      shape->points[shape->point_count++] =
          (jg_outline_point){whole(error, "a point's cell", row[0]), (float)row[1], (float)row[2],
                             k + 1 == ring.count};
    }
  }
}

static void read_embedding(const jg_source *source, jg_value object, jg_embedding *shape) {
  jg_record mesh;
  jg_open_record(&mesh, source, object);
  shape->cell_size = jg_as_vec(source, jg_member(&mesh, "cellSize"));
  read_cells(source, list_in(&mesh, "cells"), shape);
  read_outlines(source, list_in(&mesh, "outlines"), shape);
  jg_close_record(&mesh);
}

static bool check_grid(jg_error *error, int columns, int rows, int count) {
  if ((double)columns * rows != count)
    jg_fail(error, JG_BAD_VALUE, "count must be columns times rows, not %d", count);
  return !jg_failed(error);
}

static jg_mesh *add_saved_jelly(jg_simulation *simulation, jg_record *body, int count) {
  jg_error *error = body->source->error;
  jg_jelly_def def = jg_default_jelly();
  jg_value mesh = jg_member(body, "mesh");
  jg_read_fields(body, jg_body_fields[JG_JELLY], &def, is_missing(mesh) ? 0 : JG_FIELD_RECTANGLE);
  if (is_missing(mesh)) {
    return check_grid(error, def.columns, def.rows, count) ? jg_add_jelly(simulation, &def, error)
                                                           : NULL;
  }
  jg_embedding shape = {.node_count = count};
  read_embedding(body->source, mesh, &shape);
  jg_mesh *jelly = jg_check_embedding(&shape, error)
                       ? jg_add_meshed_jelly(simulation, &def, &shape, vec(0, 0), error)
                       : NULL;
  jg_free_embedding(&shape);
  return jelly;
}

static void read_dents(jg_simulation *simulation, jg_mesh *jelly, const jg_source *source,
                       jg_value list) {
  jg_error *error = source->error;
  if (!jelly->clay) jg_make_clay(jelly, NULL, NULL, error);
  list.name = "each of dents";
  for (int n = 0; n < list.count; n++) {
    double row[5];
    jg_as_row(source, jg_item(source, list, n), row, 5);
    jg_check_whole(error, "a dent's cell", row[0], 0, jelly->shape.cell_count - 1);
    for (int k = 1; k < 5; k++) jg_check_signed(error, "each number of a dent", row[k]);
    if (jg_failed(error)) return;
    jg_row *dent = &jelly->dents[(int)row[0]];
    for (int k = 0; k < 4; k++) dent->part[k] = (float)row[1 + k];
    if (!jg_is_dent(jelly, *dent))
      jg_fail(error, JG_BAD_VALUE, "the dent of cell %d is deeper than any can be", (int)row[0]);
  }
  if (!jg_check_jelly_solver(error, simulation->options.solver, jelly)) return;
  jelly->clay->end_tick(jelly, &simulation->springs, false);
  jelly->clay->rest_springs(jelly, &simulation->springs);
}

static jg_mesh *restore_jelly(jg_simulation *simulation, jg_record *body, int count) {
  jg_mesh *jelly = add_saved_jelly(simulation, body, count);
  jg_vec origin = optional_vec(body, "origin");
  jg_value dents = optional_list(body, "dents");
  if (jelly) jelly->made.origin = origin;
  if (jelly && dents.count > 0) read_dents(simulation, jelly, body->source, dents);
  return jelly;
}

// ---- Ropes and cloths. Those of version 1 have no viscosity. ----

// It is added straight, and then given its links.
static jg_mesh *restore_rope(jg_simulation *simulation, jg_record *body) {
  const jg_source *source = body->source;
  jg_rope_def def = jg_default_rope();
  def.has_viscosity = true;
  jg_read_fields(body, jg_body_fields[JG_ROPE], &def, 0);
  jg_vec direction = jg_as_vec(source, jg_member(body, "direction"));
  jg_value links = list_in(body, "links");
  const jg_vec ends[] = {{0, 0}, {def.spacing * links.count, 0}};
  def.path = (jg_polyline){ends, 2};
  jg_mesh *rope = jg_add_rope(simulation, &def, source->error);
  if (!rope) return NULL;
  rope->rope.spacing = def.spacing;
  rope->direction = direction;
  jg_check_whole(source->error, "the number of links", links.count, rope->spring_count,
                 rope->spring_count);
  links.name = "each of links";
  for (int k = 0; k < rope->spring_count; k++) {
    simulation->springs.list[rope->first_spring + k].rest =
        (float)jg_as_number(source, jg_item(source, links, k), JG_LIGHTEST_SAVED, JG_LARGEST_SAVED);
  }
  return rope;
}

static jg_mesh *restore_cloth(jg_simulation *simulation, jg_record *body, int count) {
  jg_error *error = body->source->error;
  jg_cloth_def def = jg_default_cloth();
  def.has_viscosity = true;
  jg_read_fields(body, jg_body_fields[JG_CLOTH], &def, 0);
  if (!check_grid(error, def.columns, def.rows, count)) return NULL;
  return jg_add_cloth(simulation, &def, error);
}

static void break_springs(jg_springs *springs, const jg_mesh *mesh, const jg_source *source,
                          jg_value list) {
  if (is_jelly(mesh) && list.count > 0)
    jg_fail(source->error, JG_BAD_VALUE, "a jelly has no broken springs");
  list.name = "each of broken";
  for (int k = 0; k < list.count; k++) {
    int s = jg_as_whole(source, jg_item(source, list, k), 0, mesh->spring_count - 1);
    if (jg_failed(source->error)) return;
    if (is_whole(&springs->list[mesh->first_spring + s]))
      jg_break_spring(springs, mesh->first_spring + s);
  }
}

// ---- Any body ----

void jg_read_state(jg_record *body, const jg_field_def *table, void *def) {
  jg_value value = jg_member(body, "state");
  if (is_missing(value)) return;
  jg_record state;
  jg_open_record(&state, body->source, value);
  jg_read_fields(&state, table, def, 0);
  jg_close_record(&state);
}

void jg_restore_body(jg_simulation *simulation, jg_record *body) {
  jg_error *error = body->source->error;
  jg_particles *particles = &simulation->particles;
  jg_saved_body saved = {0};
  jg_read_fields(body, jg_kind_fields, &saved, 0);
  if (saved.kind == JG_SOLID) {
    jg_restore_solid(simulation, body);
    return;
  }
  jg_read_fields(body, jg_saved_body_fields, &saved, 0);
  jg_check_whole(error, "first", saved.first, 0, particles->count - 1);
  if (!jg_check_whole(error, "count", saved.count, 1, particles->count - saved.first)) return;
  particles->slots.search_from = saved.first;
  jg_aim_springs(simulation, saved.first_spring, error);
  jg_mesh *mesh = saved.kind == JG_JELLY  ? restore_jelly(simulation, body, saved.count)
                  : saved.kind == JG_ROPE ? restore_rope(simulation, body)
                                          : restore_cloth(simulation, body, saved.count);
  if (!mesh) return;
  jg_check_slot(error, "first", saved.first, mesh->first);
  jg_check_whole(error, "count", saved.count, jg_node_count(mesh), jg_node_count(mesh));
  jg_check_slot(error, "firstSpring", saved.first_spring, mesh->first_spring);
  break_springs(&simulation->springs, mesh, body->source, optional_list(body, "broken"));
  jg_read_state(body, jg_body_state_fields, mesh);
}

// ---- Obstacles ----

static jg_pose read_pose(jg_record *obstacle, const char *name) {
  double row[sizeof(jg_pose) / sizeof(double)];
  jg_as_row(obstacle->source, jg_member(obstacle, name), row, sizeof row / sizeof *row);
  jg_pose pose = {0};
  for (int k = 0; jg_obstacle_fields[k].name; k++)
    jg_give_field(&jg_obstacle_fields[k], &pose, row[k], obstacle->source->error);
  return pose;
}

void jg_restore_obstacle(jg_simulation *simulation, jg_record *obstacle) {
  const jg_source *source = obstacle->source;
  jg_value points = list_in(obstacle, "points");
  if (!jg_check_limit(source->error, "vertices in a polygon", points.count, JG_MAX_VERTICES))
    return;
  jg_vec vertices[JG_MAX_VERTICES];
  points.name = "each of points";
  jg_as_points(source, points, vertices);
  jg_obstacle_def def = {{vertices, points.count}, .one_way = optional_vec(obstacle, "oneWay")};
  jg_read_fields(obstacle, jg_obstacle_def_fields, &def, 0);
  jg_pose pose = read_pose(obstacle, "pose"), target = read_pose(obstacle, "target");
  jg_rigid_polygon *added = jg_add_obstacle_with(simulation, &def, source->error);
  if (!added) return;
  added->pose = pose;
  jg_move_obstacle(added, &target, source->error);
}
