// Hands a world to a writer, in the format of docs/saving.md.
#include "world/saved.h"

// An object or a list that is being written. Within a list, names are NULL.
typedef struct place {
  jg_writer *write;
  void *context, *node;
  jg_error *error;
} place;

static place put(const place *in, const char *name, jg_value value) {
  value.name = name;
  if (!jg_failed(in->error) && !in->write(in->node, &value, in->context))
    jg_fail(in->error, JG_NO_MEMORY, "the writer gave up");
  return (place){in->write, in->context, value.node, in->error};
}

static place put_list(const place *in, const char *name) {
  return put(in, name, (jg_value){JG_VALUE_LIST});
}

static place put_object(const place *in, const char *name) {
  return put(in, name, (jg_value){JG_VALUE_OBJECT});
}

static void put_text(const place *in, const char *name, const char *text) {
  put(in, name, (jg_value){JG_VALUE_TEXT, .text = text});
}

// What a tick that blew up has left in the running state is written as 0, and so is -0.
static void put_number(const place *in, const char *name, double number) {
  put(in, name, (jg_value){JG_VALUE_NUMBER, .number = isfinite(number) ? number + 0.0 : 0});
}

static void put_row(const place *in, const char *name, const double *numbers, int count) {
  place row = put_list(in, name);
  for (int k = 0; k < count; k++) put_number(&row, NULL, numbers[k]);
}

#define PUT_ROW(in, name, ...)                                                                     \
  put_row(in, name, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

// The number with the fewest digits, from 6 to 9, that rounds to the same float.
static double shortest(double value) {
  static const double LARGEST_EXACT_POWER = 1e22;
  if (value == 0) return 0;
  double scale = 1;
  while (fabs(value) * scale < 1e5) scale *= 10;
  for (int digits = 6; digits <= 9 && scale <= LARGEST_EXACT_POWER; digits++) {
    double rounded = copysign(floor(fabs(value) * scale + 0.5), value) / scale;
    if ((float)rounded == (float)value) return rounded;
    scale *= 10;
  }
  return value;
}

// ---- Fields ----

static void put_as(const place *in, const char *name, const jg_field_def *field, double value) {
  if (field->choices) {
    put_text(in, name, field->choices[(int)value]);
  } else if (field->type == JG_AS_BOOL || field->type == JG_AS_SWITCH) {
    put(in, name, (jg_value){JG_VALUE_BOOL, .number = value});
  } else if (value == INFINITY && field->flags & JG_FIELD_INFINITE) {
    put_text(in, name, "Infinity");
  } else {
    put_number(in, name, field->type == JG_AS_FLOAT ? shortest(value) : value);
  }
}

static void put_fields(const place *in, const jg_field_def *table, const void *def, int skip) {
  for (const jg_field_def *field = table; field->name; field++) {
    if (field->flags & (skip | JG_FIELD_UNSAVED) || !jg_has_field(field, def)) continue;
    if (is_scalar(field)) {
      put_as(in, field->name, field, jg_shown_field(field, def));
    } else {
      const jg_box *box = member_of(field, def);
      PUT_ROW(in, field->name, box->xmin, box->ymin, box->xmax, box->ymax);
    }
  }
}

// ---- Particles ----

static void put_columns(const place *in, const jg_saved_column *table,
                        const jg_simulation *simulation, bool as_zeros) {
  for (const jg_saved_column *column = table; column->name; column++) {
    place list = put_list(in, column->name);
    float *const *arrays = arrays_of(column, simulation);
    for (int i = 0; i < simulation->particles.count; i++) {
      for (int k = 0; k < column->width; k++)
        put_number(&list, NULL, as_zeros ? 0 : shortest(arrays[k][i]));
    }
  }
}

static void put_particles(const place *in, const jg_simulation *simulation) {
  const jg_particles *particles = &simulation->particles;
  put_columns(in, jg_saved_columns, simulation, false);
  place groups = put_list(in, "groups");
  for (int i = 0; i < particles->count; i++)
    put_number(&groups, NULL, particles->role[i] == JG_LOOSE ? particles->group[i] : 0);
  place pinned = put_list(in, "pinned");
  for (int i = 0; i < particles->count; i++) {
    if (is_pinned(particles, i) && !is_removed(particles, i)) put_number(&pinned, NULL, i);
  }
  place rolling = put_list(in, "rolling");
  for (int i = 0; i < particles->count; i++) {
    if (particles->rim_inverse_mass[i] > 0) put_number(&rolling, NULL, i);
  }
  place travelling = put_list(in, "travelling");
  for (int i = 0; i < particles->count; i++) {
    jg_vec back = field_get(particles->remainder, i);
    if (is_pinned(particles, i) && vec_length(back) > 0)
      PUT_ROW(&travelling, NULL, i, back.x, back.y);
  }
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
static void put_spring_column(const place *in, jg_field_def field, const jg_springs *springs,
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
    put_as(in, field.name, &stored, first);
    return;
  }
  place list = put_list(in, field.name);
  for (s = 0; s < springs->count; s++) {
    if (read(springs, s, &field, &value)) put_as(&list, NULL, &stored, value);
  }
}

static void put_spring_columns(const place *in, const jg_field_def *table,
                               const jg_springs *springs, spring_reader *read) {
  for (; table->name; table++) put_spring_column(in, *table, springs, read);
}

// ---- Bodies and obstacles ----

static void put_embedding(const place *in, const jg_embedding *shape, jg_vec cell_size) {
  PUT_ROW(in, "cellSize", cell_size.x, cell_size.y);
  place cells = put_list(in, "cells");
  for (const jg_cell *cell = shape->cells; cell < shape->cells + shape->cell_count; cell++) {
    const int *nodes = cell->nodes;
    PUT_ROW(&cells, NULL, cell->column, cell->row, nodes[0], nodes[1], nodes[2], nodes[3],
            shortest(cell->fill), cell->outside);
  }
  place outlines = put_list(in, "outlines");
  for (int k = 0; k < shape->point_count;) {
    place ring = put_list(&outlines, NULL);
    for (int end = jg_ring_end(shape, k); k < end; k++) {
      jg_outline_point point = shape->points[k];
      PUT_ROW(&ring, NULL, point.cell, shortest(point.u), shortest(point.v));
    }
  }
}

static void put_threads(const place *in, const jg_mesh *mesh, const jg_spring *springs) {
  place broken = put_list(in, "broken");
  for (int k = 0; k < mesh->spring_count; k++) {
    if (!is_whole(&springs[k])) put_number(&broken, NULL, k);
  }
  if (mesh->kind != JG_ROPE) return;
  PUT_ROW(in, "direction", mesh->direction.x, mesh->direction.y);
  place links = put_list(in, "links");
  for (int k = 0; k < mesh->spring_count; k++) put_number(&links, NULL, shortest(springs[k].rest));
}

static void put_body(const place *in, const jg_mesh *mesh, const jg_springs *springs) {
  jg_saved_body saved = {mesh->kind, mesh->first, jg_node_count(mesh), mesh->first_spring};
  bool has_mesh = is_jelly(mesh) && !jg_is_rectangle(mesh);
  put_fields(in, jg_saved_body_fields, &saved, 0);
  put_fields(in, jg_body_fields[mesh->kind], jg_definition_of(mesh),
             has_mesh ? JG_FIELD_RECTANGLE : 0);
  if (is_jelly(mesh)) PUT_ROW(in, "origin", mesh->made.origin.x, mesh->made.origin.y);
  if (!is_jelly(mesh)) put_threads(in, mesh, springs->list + mesh->first_spring);
  if (has_mesh) {
    place embedding = put_object(in, "mesh");
    put_embedding(&embedding, &mesh->shape, mesh->made.cell_size);
  }
  if (!jg_body_state_fields->name) return;
  place state = put_object(in, "state");
  put_fields(&state, jg_body_state_fields, mesh, 0);
}

static void put_pose(const place *in, const char *name, const jg_pose *pose) {
  place row = put_list(in, name);
  for (const jg_field_def *field = jg_obstacle_fields; field->name; field++)
    put_number(&row, NULL, jg_get_field(field, pose));
}

static void put_obstacle(const place *in, const jg_rigid_polygon *obstacle, const jg_vec *corners) {
  place points = put_list(in, "points");
  for (int k = obstacle->first; k < obstacle->first + obstacle->count; k++)
    PUT_ROW(&points, NULL, corners[k].x, corners[k].y);
  put_pose(in, "pose", &obstacle->pose);
  put_pose(in, "target", &obstacle->target);
}

// ---- The world ----

static void put_world(const place *in, const jg_world *world) {
  const jg_simulation *simulation = &world->simulation;
  const jg_springs *springs = &simulation->springs;
  put_number(in, "jiggle", JG_SAVED_VERSION);
  put_fields(in, jg_clock_fields, world, 0);
  place part = put_object(in, "options");
  put_fields(&part, jg_world_fields, &simulation->options, 0);
  part = put_object(in, "particles");
  put_particles(&part, simulation);
  part = put_object(in, "springs");
  put_spring_columns(&part, jg_saved_spring_fields, springs, read_definition);
  put_spring_columns(&part, jg_spring_fields, springs, read_definition);
  part = put_list(in, "bodies");
  EACH_BODY (mesh, &simulation->bodies) {
    place body = put_object(&part, NULL);
    put_body(&body, mesh, springs);
  }
  part = put_list(in, "obstacles");
  for (int o = 0; o < simulation->obstacles.count; o++) {
    place obstacle = put_object(&part, NULL);
    put_obstacle(&obstacle, &simulation->obstacles.list[o], simulation->obstacles.corners);
  }
  part = put_object(in, "springState");
  put_spring_columns(&part, jg_spring_state_fields, springs, read_state);
  part = put_list(in, "contacts");
  double row[JG_CONTACT_WIDTH];
  for (int cursor[2] = {0}; jg_save_contact(simulation, cursor, row);) {
    for (int k = 0; k < JG_CONTACT_WIDTH; k++) row[k] = shortest(row[k]);
    put_row(&part, NULL, row, JG_CONTACT_WIDTH);
  }
}

jg_status jg_world_save(const jg_world *world, jg_writer *write, void *context, jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_world(error, world)) return error->status;
  if (!write) return jg_fail(error, JG_BAD_VALUE, "write must not be NULL");
  if (world->director)
    return jg_fail(error, JG_BAD_VALUE, "a built-in scene's world cannot be saved");
  place root = put_object(&(place){write, context, NULL, error}, NULL);
  put_world(&root, world);
  return error->status;
}
