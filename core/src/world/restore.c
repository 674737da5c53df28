// Builds a world from the format of docs/saving.md. It starts as vacant slots; each thing is then
// added as usual, so that it meets the same checks, with the search for room aimed at its slots.
//
// Version 1 differs in that `springs` is a list of records, its default solver is xpbd, and it
// lacks `sleep`, the `viscosity` of ropes and cloths, and the running state.
#include "world/restore.h"

#include "base/memory.h"

// The parts of a file.
typedef struct file {
  jg_source source;
  int version;
  jg_record world, particles;
  jg_value springs, bodies, obstacles, joints;
  jg_record spring_columns; // from version 2
  int particle_count, spring_count;
} file;

void jg_check_slot(jg_error *error, const char *name, int wanted, int got) {
  if (got != wanted) jg_fail(error, JG_BAD_VALUE, "%s is %d, a place that is taken", name, wanted);
}

static double as_signed(const jg_source *source, jg_value value) {
  return jg_as_number(source, value, -JG_LARGEST_SAVED, JG_LARGEST_SAVED);
}

// ---- Particles ----

enum { X, Y, VX, VY, MASS, RADIUS, ANGLE, SPIN };
enum { PINNED = 1, ROLLS = 2 };

static jg_value column_of(file *f, const char *name, int width) {
  jg_value list = list_in(&f->particles, name);
  if (list.count != width * f->particle_count) {
    jg_fail(f->source.error, JG_BAD_VALUE, "%s must have %d numbers, to match masses, not %d", name,
            width * f->particle_count, list.count);
  }
  return list;
}

static void mark_listed(file *f, const char *name, uint8_t mark, uint8_t *marks) {
  const jg_source *source = &f->source;
  jg_value list = list_in(&f->particles, name), masses = list_in(&f->particles, "masses");
  for (int k = 0; k < list.count && !jg_failed(source->error); k++) {
    double i = as_signed(source, jg_item(source, list, k));
    bool is_slot = i >= 0 && i < masses.count && i == floor(i);
    if (is_slot && as_signed(source, jg_item(source, masses, (int)i)) != 0) {
      marks[(int)i] |= mark;
    } else {
      jg_fail(source->error, JG_BAD_VALUE, "%s must list particles, but there is no particle %.10g",
              name, i);
    }
  }
}

// One that has a mass, and that no body has taken, is added here.
static void restore_particle(jg_simulation *simulation, int i, const double *numbers, int group,
                             int marks, jg_error *error) {
  jg_particles *particles = &simulation->particles;
  bool lives = numbers[MASS] != 0 || !is_removed(particles, i);
  if (lives) jg_check_range(error, "mass", numbers[MASS], JG_LIGHTEST_SAVED, JG_LARGEST_SAVED);
  if (lives && is_removed(particles, i)) {
    jg_particle_def def = {
        .mass = 1, .radius = numbers[RADIUS], .rolls = marks & ROLLS, .group = group};
    particles->slots.search_from = i;
    jg_add_particle(simulation, &def, error);
  }
  if (jg_failed(error)) return;
  jg_put_position(particles, i, vec(numbers[X], numbers[Y]));
  if (!lives) return;
  jg_put_mass(particles, i, numbers[MASS]);
  jg_put_pin(particles, i, marks & PINNED);
  jg_put_velocity(particles, i, vec(numbers[VX], numbers[VY]));
  if (particles->rim_inverse_mass[i] == 0) return;
  particles->angle[i] = (float)numbers[ANGLE];
  particles->spin[i] = (float)numbers[SPIN];
}

static void restore_travel(jg_particles *particles, const jg_source *source, jg_value value) {
  double row[3];
  value.name = "each of travelling";
  jg_as_row(source, value, row, 3);
  jg_check_range(source->error, "x", row[1], -JG_LARGEST_SAVED, JG_LARGEST_SAVED);
  jg_check_range(source->error, "y", row[2], -JG_LARGEST_SAVED, JG_LARGEST_SAVED);
  if (!jg_check_whole(source->error, "index", row[0], 0, particles->count - 1)) return;
  int i = (int)row[0];
  if (!is_pinned(particles, i) || is_removed(particles, i)) {
    jg_fail(source->error, JG_BAD_VALUE, "only a pinned particle can travel, and %d is none", i);
    return;
  }
  field_set(particles->remainder, i, vec(row[1], row[2]));
}

// One row of the list of those that have a friction, a restitution or a gravity scale of their own.
static void restore_own_value(jg_simulation *simulation, const jg_field_def *field, jg_vec row,
                              jg_error *error) {
  jg_particles *particles = &simulation->particles;
  if (!jg_check_whole(error, "index", row.x, 0, particles->count - 1)) return;
  int i = (int)row.x;
  if (is_removed(particles, i)) jg_fail(error, JG_BAD_VALUE, "there is no particle %d", i);
  jg_particle_def def = jg_own_values(simulation, i);
  jg_give_field(field, &def, row.y, error);
  if (particles->role[i] != JG_LOOSE && (def.surface.has_friction || def.surface.has_restitution))
    jg_fail(error, JG_BAD_VALUE, "particle %d has its body's %s", i, field->name);
  if (!jg_failed(error)) jg_put_surface(particles, i, &def.surface, def.gravity_scale.value);
}

static void restore_own_values(jg_simulation *simulation, file *f) {
  const jg_source *source = &f->source;
  for (const jg_field_def *field = jg_particle_fields; field->name; field++) {
    jg_value list = field->given ? optional_list(&f->particles, field->name) : (jg_value){0};
    list.name = "it";
    for (int k = 0; k < list.count && !jg_failed(source->error); k++) {
      restore_own_value(simulation, field, jg_as_vec(source, jg_item(source, list, k)),
                        source->error);
      jg_place_error(source->error, field->name, k);
    }
  }
}

static void restore_particles(jg_simulation *simulation, file *f) {
  const jg_source *source = &f->source;
  jg_error *error = source->error;
  jg_value lists[JG_PARTICLE_COLUMNS] = {0};
  for (int c = 0; jg_saved_columns[c].name; c++)
    lists[c] = column_of(f, jg_saved_columns[c].name, jg_saved_columns[c].width);
  jg_value groups = column_of(f, "groups", 1);
  uint8_t *marks = jg_allocate(f->particle_count, 1, error);
  mark_listed(f, "pinned", PINNED, marks);
  mark_listed(f, "rolling", ROLLS, marks);
  for (int i = 0; i < f->particle_count && !jg_failed(error); i++) {
    double numbers[JG_PARTICLE_COLUMNS] = {0}, *next = numbers;
    for (int c = 0; jg_saved_columns[c].name; c++) {
      for (int k = 0, width = jg_saved_columns[c].width; k < width; k++)
        *next++ = as_signed(source, jg_item(source, lists[c], width * i + k));
    }
    int group = jg_as_whole(source, jg_item(source, groups, i), INT32_MIN, INT32_MAX);
    restore_particle(simulation, i, numbers, group, marks[i], error);
    if (!jg_failed(error)) continue;
    jg_error cause = *error;
    jg_fail(jg_error_clear(error), cause.status, "particle %d: %s", i, cause.message);
  }
  jg_release(marks);
  jg_value travelling = list_in(&f->particles, "travelling");
  for (int k = 0; k < travelling.count && !jg_failed(error); k++) {
    restore_travel(&simulation->particles, source, jg_item(source, travelling, k));
    jg_place_error(error, "travelling", k);
  }
  restore_own_values(simulation, f);
  jg_place_error(error, "particles", -1);
}

// ---- Springs ----

void jg_aim_springs(jg_simulation *simulation, int first, jg_error *error) {
  jg_springs *springs = &simulation->springs;
  springs->slots.search_from = springs->count;
  jg_growth gap = {.springs = first - springs->count};
  if (gap.springs > 0 && !jg_reserve(simulation, gap, error)) return;
  for (; springs->count < first; springs->slots.vacant++) {
    springs->list[springs->count++].state = JG_VACANT;
  }
  springs->slots.search_from = first;
}

static void restore_spring(jg_world *world, jg_record *spring) {
  jg_error *error = spring->source->error;
  jg_saved_spring saved = {jg_default_spring()};
  jg_read_fields(spring, jg_saved_spring_fields, &saved, 0);
  jg_read_fields(spring, jg_spring_fields, &saved.def, 0);
  jg_close_record(spring);
  jg_aim_springs(&world->simulation, saved.index, error);
  int index = 0;
  if (jg_failed(error) || jg_world_add_spring(world, &saved.def, &index, error) != JG_OK) return;
  jg_check_slot(error, "index", saved.index, index);
  if (saved.broken) jg_break_spring(&world->simulation.springs, index);
}

static void open_springs(file *f) {
  if (f->version == 1) {
    f->springs = list_in(&f->world, "springs");
    f->spring_count = f->springs.count;
    return;
  }
  jg_open_record(&f->spring_columns, &f->source, jg_member(&f->world, "springs"));
  if (jg_failed(f->source.error)) return;
  f->spring_count = list_in(&f->spring_columns, "index").count;
  jg_check_columns(&f->spring_columns, f->spring_count);
  jg_place_error(f->source.error, "springs", -1);
}

static void restore_springs(jg_world *world, file *f) {
  jg_record *spring = &f->spring_columns;
  f->springs.name = "a spring";
  for (int k = 0; k < f->spring_count && !jg_failed(f->source.error); k++) {
    spring->row = k;
    if (f->version == 1) jg_open_record(spring, &f->source, jg_item(&f->source, f->springs, k));
    restore_spring(world, spring);
    jg_place_error(f->source.error, "springs", k);
  }
}

// ---- Lists of records ----

// The solids are in the order of their records.
static void restore_anchors(jg_simulation *simulation, file *f) {
  const jg_source *source = &f->source;
  jg_solid *solid = solid_at(&simulation->solids, simulation->solids.oldest);
  for (int k = 0; solid && k < f->bodies.count && !jg_failed(source->error); k++) {
    jg_record body;
    jg_saved_body saved = {0};
    jg_open_record(&body, source, jg_item(source, f->bodies, k));
    jg_read_fields(&body, jg_kind_fields, &saved, 0);
    if (saved.kind != JG_SOLID) continue;
    jg_restore_anchors(simulation, solid, source, optional_list(&body, "anchors"));
    jg_place_error(source->error, "bodies", k);
    solid = solid_at(&simulation->solids, solid->later);
  }
}

static void restore_each(jg_simulation *simulation, const jg_source *source, jg_value list,
                         void restore(jg_simulation *, jg_record *)) {
  for (int k = 0; k < list.count && !jg_failed(source->error); k++) {
    jg_value item = jg_item(source, list, k);
    item.name = "it";
    jg_record record;
    jg_open_record(&record, source, item);
    restore(simulation, &record);
    jg_close_record(&record);
    jg_place_error(source->error, list.name, k);
  }
}

static void restore_liquids(jg_simulation *simulation, file *f) {
  restore_each(simulation, &f->source, optional_list(&f->world, "liquids"), jg_restore_liquid);
  jg_restore_drops(simulation, &f->source, jg_member(&f->world, "drops"),
                   optional_list(&f->world, "pools").count);
}

// ---- The running state ----

static void restore_particle_state(jg_simulation *simulation, file *f) {
  const jg_source *source = &f->source;
  for (const jg_saved_column *column = jg_particle_state_columns; column->name; column++) {
    if (is_missing(jg_member(&f->particles, column->name))) continue;
    jg_value list = column_of(f, column->name, column->width);
    for (int n = 0; n < list.count && !jg_failed(source->error); n++) {
      float value = (float)as_signed(source, jg_item(source, list, n));
      int i = n / column->width;
      if (!is_removed(&simulation->particles, i))
        arrays_of(column, simulation)[n % column->width][i] = value;
    }
  }
  jg_close_record(&f->particles);
  jg_place_error(source->error, "particles", -1);
}

// It has a row for each spring that is not vacant, those of bodies included.
static void restore_spring_state(jg_simulation *simulation, file *f) {
  jg_springs *springs = &simulation->springs;
  jg_value state = jg_member(&f->world, "springState");
  if (is_missing(state)) return;
  jg_record columns;
  jg_open_record(&columns, &f->source, state);
  int count = springs->count - springs->slots.vacant;
  jg_check_columns(&columns, count);
  for (int s = 0; s < springs->count && !jg_failed(f->source.error); s++) {
    if (springs->list[s].state == JG_VACANT) continue;
    columns.row++;
    jg_read_fields(&columns, jg_spring_state_fields, &springs->list[s], 0);
  }
  if (count > 0) jg_close_record(&columns);
  jg_place_error(f->source.error, "springState", -1);
}

static void restore_contacts(jg_simulation *simulation, file *f) {
  const jg_source *source = &f->source;
  jg_value list = optional_list(&f->world, "contacts");
  list.name = "a contact";
  for (int k = 0; k < list.count && !jg_failed(source->error); k++) {
    jg_restore_contact(simulation, source, jg_item(source, list, k));
    jg_place_error(source->error, "contacts", k);
  }
}

// ---- The world ----

static void open_file(file *f) {
  const jg_source *source = &f->source;
  jg_value root = jg_item(source, (jg_value){.name = "the world"}, 0);
  jg_value version = {JG_VALUE_NULL};
  if (root.kind == JG_VALUE_OBJECT) {
    jg_open_record(&f->world, source, root);
    version = jg_member(&f->world, "jiggle");
  }
  double number = version.kind == JG_VALUE_NUMBER ? version.number : 0;
  if (number > JG_SAVED_VERSION) {
    jg_fail(source->error, JG_BAD_VALUE, "its version is %g, which needs a newer Jiggle", number);
  } else if (number >= 1 && number == floor(number)) {
    f->version = (int)number;
  } else {
    jg_fail(source->error, JG_BAD_FORMAT, "its field \"jiggle\" must be the version, from 1 to %d",
            JG_SAVED_VERSION);
  }
  if (jg_failed(source->error)) return;
  jg_member(&f->world, "view"); // only a page has a use for it
  open_springs(f);
  f->bodies = list_in(&f->world, "bodies");
  f->obstacles = list_in(&f->world, "obstacles");
  f->joints = optional_list(&f->world, "joints");
  jg_open_record(&f->particles, source, jg_member(&f->world, "particles"));
  f->particle_count = list_in(&f->particles, "masses").count;
}

static jg_world_def read_options(file *f) {
  jg_world_def options = jg_default_world();
  if (f->version == 1) options.solver = JG_XPBD;
  jg_record record;
  jg_open_record(&record, &f->source, jg_member(&f->world, "options"));
  jg_read_fields(&record, jg_world_fields, &options, 0);
  jg_close_record(&record);
  jg_check_options(f->source.error, &options);
  jg_place_error(f->source.error, "options", -1);
  return options;
}

// Growing once, to the whole size, takes the least memory.
static void make_room(jg_simulation *simulation, file *f) {
  const jg_source *source = &f->source;
  jg_growth all = {.particles = f->particle_count,
                   .springs = f->spring_count,
                   .chainable = f->spring_count,
                   .obstacles = f->obstacles.count,
                   .joints = f->joints.count};
  jg_check_limit(source->error, "bodies and solids", f->bodies.count,
                 JG_MAX_BODIES + JG_MAX_SOLIDS);
  jg_check_limit(source->error, "joints", f->joints.count, JG_MAX_JOINTS);
  for (int k = 0; k < f->bodies.count && !jg_failed(source->error); k++)
    jg_count_body(source, jg_item(source, f->bodies, k), &all);
  jg_check_limit(source->error, "solids", all.solids, JG_MAX_SOLIDS);
  jg_check_limit(source->error, "polygons", all.obstacles, JG_MAX_OBSTACLES);
  if (!jg_check_growth(simulation, all, source->error)) return;
  jg_value radii = list_in(&f->particles, "radii");
  for (int i = 0; i < radii.count && i < all.particles; i++)
    all.discs += jg_item(source, radii, i).number > 0;
  all.loose = all.discs;
  jg_grow_arrays(simulation, all, source->error);
  if (!jg_reserve(simulation, (jg_growth){.particles = all.particles}, source->error)) return;
  jg_particles *particles = &simulation->particles;
  for (int i = 0; i < all.particles; i++) {
    jg_vacate_particle(particles, jg_place_particle(particles, &(jg_particle_def){.mass = 1}, 0));
  }
}

// Things go in under the solver that runs everything, since a rigid spring that has snapped may
// outlive the solver that it needed.
static void restore_world(file *f, jg_world **made) {
  jg_error *error = f->source.error;
  jg_world_def options = read_options(f), tolerant = options;
  tolerant.solver = JG_AUTO_SOLVER;
  if (jg_failed(error) || jg_world_create(&tolerant, made, error) != JG_OK) return;
  jg_world *world = *made;
  jg_simulation *simulation = &world->simulation;
  make_room(simulation, f);
  restore_each(simulation, &f->source, f->bodies, jg_restore_body);
  jg_list_vacant_solids(&simulation->solids);
  if (!jg_failed(error)) restore_particles(simulation, f);
  restore_anchors(simulation, f);
  restore_springs(world, f);
  restore_each(simulation, &f->source, f->obstacles, jg_restore_obstacle);
  restore_each(simulation, &f->source, f->joints, jg_restore_saved_joint);
  restore_liquids(simulation, f);
  simulation->particles.slots.search_from = simulation->springs.slots.search_from = 0;
  jg_change_options(world, &options, 0, sizeof options, error);
  jg_read_fields(&f->world, jg_clock_fields, world, 0);

  if (!jg_failed(error)) jg_begin_running_state(simulation);
  if (!jg_failed(error)) restore_particle_state(simulation, f);
  if (!jg_failed(error)) restore_spring_state(simulation, f);
  restore_each(simulation, &f->source, optional_list(&f->world, "pools"), jg_restore_pool);
  restore_contacts(simulation, f);
  jg_close_record(&f->world);
}

jg_status jg_world_restore(jg_reader *read, void *context, jg_world **world, jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_given(error, "world", world)) return error->status;
  *world = NULL;
  if (!read) return jg_fail(error, JG_BAD_VALUE, "read must not be NULL");
  file f = {{read, context, error}};
  open_file(&f);
  if (!jg_failed(error)) restore_world(&f, world);
  if (!jg_failed(error)) return JG_OK;
  jg_world_free(*world);
  *world = NULL;
  jg_place_error(error, "saved world", -1);
  return error->status;
}
