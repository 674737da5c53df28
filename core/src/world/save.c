// Hands a world to a writer, in the format of docs/saving.md.
#include "world/saved.h"

// ---- Particles ----

static void put_columns(const jg_output *in, const jg_saved_column *table,
                        const jg_simulation *simulation, bool as_zeros) {
  for (const jg_saved_column *column = table; column->name; column++) {
    jg_output list = jg_out_list(in, column->name);
    float *const *arrays = arrays_of(column, simulation);
    for (int i = 0; i < simulation->particles.count; i++) {
      for (int k = 0; k < column->width; k++)
        jg_out_number(&list, NULL, as_zeros ? 0 : jg_shortest(arrays[k][i]));
    }
  }
}

// Few particles have any of these, so each is a list of indices and values.
static void put_own_values(const jg_output *in, const jg_simulation *simulation) {
  const jg_particles *particles = &simulation->particles;
  for (const jg_field_def *field = jg_particle_fields; field->name; field++) {
    if (!field->given) continue;
    jg_output list = jg_out_list(in, field->name);
    for (int i = 0; i < particles->count; i++) {
      if (is_removed(particles, i) || is_anchor(particles, i)) continue;
      jg_particle_def def = jg_own_values(simulation, i);
      if (jg_has_field(field, &def))
        OUT_ROW(&list, NULL, i, jg_shortest(jg_get_field(field, &def)));
    }
  }
}

// An anchor is pinned only by way of its solid.
static bool is_pin(const jg_particles *particles, int i) {
  return is_pinned(particles, i) && !is_removed(particles, i) && !is_anchor(particles, i);
}

static void put_particles(const jg_output *in, const jg_simulation *simulation) {
  const jg_particles *particles = &simulation->particles;
  put_columns(in, jg_saved_columns, simulation, false);
  jg_output groups = jg_out_list(in, "groups");
  for (int i = 0; i < particles->count; i++)
    jg_out_number(&groups, NULL,
                  particles->role[i] == JG_LOOSE && !is_anchor(particles, i) ? particles->group[i]
                                                                             : 0);
  jg_output pinned = jg_out_list(in, "pinned");
  for (int i = 0; i < particles->count; i++) {
    if (is_pin(particles, i)) jg_out_number(&pinned, NULL, i);
  }
  jg_output rolling = jg_out_list(in, "rolling");
  for (int i = 0; i < particles->count; i++) {
    if (particles->rim_inverse_mass[i] > 0) jg_out_number(&rolling, NULL, i);
  }
  jg_output travelling = jg_out_list(in, "travelling");
  for (int i = 0; i < particles->count; i++) {
    jg_vec back = field_get(particles->remainder, i);
    if (is_pin(particles, i) && vec_length(back) > 0) OUT_ROW(&travelling, NULL, i, back.x, back.y);
  }
  put_own_values(in, simulation);
  // A file has no log of changes, so it is written awake if the next tick might wake anything.
  put_columns(in, jg_particle_state_columns, simulation, jg_has_changes(simulation));
}

// ---- Springs, a field at a time ----

// Gives a field of spring `s`, or returns false if that spring is not listed.
typedef bool spring_reader(const jg_springs *springs, int s, const jg_field_def *field,
                           double *value);

static bool read_definition(const jg_springs *springs, int s, const jg_field_def *field,
                            double *value) {
  const jg_spring *spring = &springs->list[s];
  if (spring->state == JG_VACANT || spring->owner != JG_OF_USER) return false;
  jg_saved_spring saved = {jg_spring_def_of(spring), s, !is_whole(spring)};
  *value = jg_shown_field(field, &saved);
  return true;
}

// A jelly's springs get their tension from their stretch.
static bool read_state(const jg_springs *springs, int s, const jg_field_def *field, double *value) {
  jg_spring spring = springs->list[s];
  double tension = spring.owner == JG_OF_JELLY ? 0 : jg_spring_tension(springs, NULL, s);
  spring.tension = fabs(tension) < JG_LARGEST_SAVED / 2 ? (float)tension : 0;
  *value = jg_get_field(field, &spring);
  return spring.state != JG_VACANT;
}

// A value that several springs have, and all of them, is written once.
static void put_spring_column(const jg_output *in, jg_field_def field, const jg_springs *springs,
                              spring_reader *read) {
  jg_field_def stored = field;
  if (stored.type == JG_AS_DOUBLE) stored.type = JG_AS_FLOAT;
  double first = 0, value = 0;
  int alike = 0, s = 0;
  for (; s < springs->count; s++) {
    if (!read(springs, s, &field, &value)) continue;
    if (alike++ == 0) first = value;
    if (value != first) break;
  }
  if (alike > 1 && s == springs->count) {
    jg_out_as(in, field.name, &stored, first);
    return;
  }
  jg_output list = jg_out_list(in, field.name);
  for (s = 0; s < springs->count; s++) {
    if (read(springs, s, &field, &value)) jg_out_as(&list, NULL, &stored, value);
  }
}

static void put_spring_columns(const jg_output *in, const jg_field_def *table,
                               const jg_springs *springs, spring_reader *read) {
  for (; table->name; table++) put_spring_column(in, *table, springs, read);
}

// ---- Bodies and obstacles ----

static void put_embedding(const jg_output *in, const jg_embedding *shape, jg_vec cell_size) {
  OUT_ROW(in, "cellSize", cell_size.x, cell_size.y);
  jg_output cells = jg_out_list(in, "cells");
  for (const jg_cell *cell = shape->cells; cell < shape->cells + shape->cell_count; cell++) {
    const int *nodes = cell->nodes;
    OUT_ROW(&cells, NULL, cell->column, cell->row, nodes[0], nodes[1], nodes[2], nodes[3],
            jg_shortest(cell->fill), cell->outside);
  }
  jg_output outlines = jg_out_list(in, "outlines");
  for (int k = 0; k < shape->point_count;) {
    jg_output ring = jg_out_list(&outlines, NULL);
    for (int end = jg_ring_end(shape, k); k < end; k++) {
      jg_outline_point point = shape->points[k];
      OUT_ROW(&ring, NULL, point.cell, jg_shortest(point.u), jg_shortest(point.v));
    }
  }
}

static void put_dents(const jg_output *in, const jg_mesh *mesh) {
  jg_output dents = jg_out_list(in, "dents");
  for (int c = 0; c < mesh->shape.cell_count; c++) {
    double row[5] = {c}, size = 0;
    for (int k = 0; k < 4; k++) size += fabs(row[1 + k] = jg_shortest(mesh->dents[c].part[k]));
    if (size > 0) jg_out_row(&dents, NULL, row, 5);
  }
}

static void put_threads(const jg_output *in, const jg_mesh *mesh, const jg_spring *springs) {
  jg_output broken = jg_out_list(in, "broken");
  for (int k = 0; k < mesh->spring_count; k++) {
    if (!is_whole(&springs[k])) jg_out_number(&broken, NULL, k);
  }
  if (mesh->kind != JG_ROPE) return;
  OUT_ROW(in, "direction", mesh->direction.x, mesh->direction.y);
  jg_output links = jg_out_list(in, "links");
  for (int k = 0; k < mesh->spring_count; k++)
    jg_out_number(&links, NULL, jg_shortest(springs[k].rest));
}

static void put_body(const jg_output *in, const jg_mesh *mesh, const jg_springs *springs) {
  jg_saved_body saved = {mesh->kind, mesh->first, jg_node_count(mesh), mesh->first_spring};
  bool has_mesh = is_jelly(mesh) && !jg_is_rectangle(mesh);
  jg_out_fields(in, jg_kind_fields, &saved, 0);
  jg_out_fields(in, jg_saved_body_fields, &saved, 0);
  jg_out_fields(in, jg_body_fields[mesh->kind], jg_definition_of(mesh),
                has_mesh ? JG_FIELD_RECTANGLE : 0);
  if (is_jelly(mesh)) OUT_ROW(in, "origin", mesh->made.origin.x, mesh->made.origin.y);
  if (!is_jelly(mesh)) put_threads(in, mesh, springs->list + mesh->first_spring);
  if (is_clay(mesh)) put_dents(in, mesh);
  if (has_mesh) {
    jg_output embedding = jg_out_object(in, "mesh");
    put_embedding(&embedding, &mesh->shape, mesh->made.cell_size);
  }
  if (!jg_body_state_fields->name) return;
  jg_output state = jg_out_object(in, "state");
  jg_out_fields(&state, jg_body_state_fields, mesh, 0);
}

static void put_pose(const jg_output *in, const char *name, const jg_pose *pose) {
  jg_output row = jg_out_list(in, name);
  for (const jg_field_def *field = jg_obstacle_fields; field->name; field++)
    jg_out_number(&row, NULL, jg_get_field(field, pose));
}

static void put_obstacle(const jg_output *in, const jg_rigid_polygon *obstacle,
                         const jg_vec *corners) {
  jg_output points = jg_out_list(in, "points");
  for (int k = obstacle->first; k < obstacle->first + obstacle->count; k++)
    OUT_ROW(&points, NULL, corners[k].x, corners[k].y);
  put_pose(in, "pose", &obstacle->pose);
  put_pose(in, "target", &obstacle->target);
  jg_out_fields(in, jg_obstacle_def_fields, &obstacle->def, 0);
  jg_vec side = obstacle->def.one_way;
  if (side.x != 0 || side.y != 0) OUT_ROW(in, "oneWay", side.x, side.y);
}

// ---- The world ----

// Solids and other bodies share one list, in order of creation.
static void put_bodies(const jg_output *in, const jg_simulation *simulation) {
  const jg_mesh *mesh = body_at(&simulation->bodies, simulation->bodies.oldest);
  const jg_solid *solid = solid_at(&simulation->solids, simulation->solids.oldest);
  while (mesh || solid) {
    jg_output body = jg_out_object(in, NULL);
    if (solid && (!mesh || solid->generation < mesh->generation)) {
      simulation->solid_calls->saving->solid(&body, simulation, solid);
      solid = solid_at(&simulation->solids, solid->later);
    } else {
      put_body(&body, mesh, &simulation->springs);
      mesh = body_at(&simulation->bodies, mesh->later);
    }
  }
}

static void put_world(const jg_output *in, const jg_world *world) {
  const jg_simulation *simulation = &world->simulation;
  const jg_springs *springs = &simulation->springs;
  jg_out_number(in, "jiggle", JG_SAVED_VERSION);
  jg_out_fields(in, jg_clock_fields, world, 0);
  jg_output part = jg_out_object(in, "options");
  jg_out_fields(&part, jg_world_fields, &simulation->options, 0);
  part = jg_out_object(in, "particles");
  put_particles(&part, simulation);
  part = jg_out_object(in, "springs");
  put_spring_columns(&part, jg_saved_spring_fields, springs, read_definition);
  put_spring_columns(&part, jg_spring_fields, springs, read_definition);
  part = jg_out_list(in, "bodies");
  put_bodies(&part, simulation);
  part = jg_out_list(in, "obstacles");
  for (int o = 0; o < simulation->obstacles.count; o++) {
    jg_output obstacle = jg_out_object(&part, NULL);
    put_obstacle(&obstacle, &simulation->obstacles.list[o], simulation->obstacles.corners);
  }
  part = jg_out_list(in, "joints");
  if (simulation->joints.count > 0) simulation->solid_calls->saving->joints(&part, simulation);
  if (simulation->liquids.count > 0) simulation->liquid_calls->save(in, simulation);
  part = jg_out_object(in, "springState");
  put_spring_columns(&part, jg_spring_state_fields, springs, read_state);
  part = jg_out_list(in, "contacts");
  jg_save_contacts(&part, simulation);
}

jg_status jg_world_save(const jg_world *world, jg_writer *write, void *context, jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_world(error, world)) return error->status;
  if (!write) return jg_fail(error, JG_BAD_VALUE, "write must not be NULL");
  if (world->director)
    return jg_fail(error, JG_BAD_VALUE, "a built-in scene's world cannot be saved");
  jg_output root = jg_out_object(&(jg_output){write, context, NULL, error}, NULL);
  put_world(&root, world);
  return error->status;
}
