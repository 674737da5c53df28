// The wasm side of the methods that add things, and that change one particle or spring.
#include "world.h"

#include "world/world.h"

// ---- Particles ----

int jg_take_index(const char *name) { return jg_take_int(name, 0, INT32_MAX); }

int jg_take_particle(const jg_world *world, const char *name) {
  int count = jg_world_positions(world, NULL, 0) / 2;
  return jg_take_int(name, 0, count ? count - 1 : 0);
}

int jg_take_group(void) { return jg_take_int("group", -INT32_MAX, INT32_MAX); }

// Its index, and its numbers in each of the world's arrays, for JS to mend its copies with.
static void give_particle(const jg_world *world, int index) {
  jg_give(index);
  if (!all_well()) return;
  float numbers[JG_PARTICLE_COLUMNS];
  jg_read_particles(world, 0, JG_PARTICLE_COLUMNS, index, 1, numbers);
  for (int k = 0; k < JG_PARTICLE_COLUMNS; k++) jg_give(numbers[k]);
}

EXPORT("addParticle") void jg_js_add_particle(jg_world *world) {
  jg_particle_def def = jg_default_particle();
  take(&def.x);
  take(&def.y);
  take(&def.vx);
  take(&def.vy);
  take(&def.mass);
  take(&def.radius);
  take_flag(&def.pinned);
  take_flag(&def.rolls);
  take(&def.spin);
  def.group = jg_take_group();
  int index = 0;
  if (all_well()) jg_world_add_particle(world, &def, &index, ERROR);
  give_particle(world, index);
}

EXPORT("setParticle") void jg_js_set_particle(jg_world *world) {
  int index = jg_take_particle(world, "index");
  jg_particle_state state;
  if (!all_well() || jg_world_get_particle(world, index, &state, ERROR) != JG_OK) return;
  take(&state.x);
  take(&state.y);
  take(&state.vx);
  take(&state.vy);
  take(&state.mass);
  if (state.mass == 0) jg_check_positive(ERROR, "mass", 0); // to C it would mean no change
  take(&state.spin);
  take_flag(&state.pinned);
  if (all_well()) jg_world_set_particle(world, index, &state, ERROR);
  give_particle(world, index);
}

// ---- Springs ----

jg_spring_def jg_take_spring(const jg_world *world) {
  jg_spring_def def = jg_default_spring();
  def.a = jg_take_particle(world, "a");
  def.b = jg_take_particle(world, "b");
  take(&def.stiffness);
  take(&def.cubic);
  take(&def.damping);
  if (jg_has_argument()) {
    take(&def.rest);
    if (def.rest == JG_AUTO) jg_check_range(ERROR, "rest", def.rest, 0, JG_MAX_MAGNITUDE);
  }
  take(&def.strength);
  take_flag(&def.slack);
  return def;
}

EXPORT("addSpring") void jg_js_add_spring(jg_world *world) {
  jg_spring_def def = jg_take_spring(world);
  int index = 0;
  if (all_well()) jg_world_add_spring(world, &def, &index, ERROR);
  jg_give(index);
}

EXPORT("setSpring") void jg_js_set_spring(jg_world *world) {
  int index = jg_take_index("index");
  jg_spring_state state;
  if (!all_well() || jg_world_get_spring(world, index, &state, ERROR) != JG_OK) return;
  take(&state.stiffness);
  take(&state.damping);
  take(&state.rest);
  jg_world_set_spring(world, index, &state, ERROR);
}

EXPORT("tension") void jg_js_tension(const jg_world *world) {
  int index = jg_take_index("index");
  jg_spring_state state;
  if (!all_well() || jg_world_get_spring(world, index, &state, ERROR) != JG_OK) return;
  if (!state.broken) jg_give(state.tension);
}

// ---- Obstacles and forces ----

EXPORT("addPolygon") void jg_js_add_polygon(jg_world *world) {
  jg_vec vertices[JG_MAX_VERTICES];
  jg_polygon polygon = jg_take_polygon(vertices);
  jg_thing added = {JG_THING_OBSTACLE};
  if (all_well()) jg_world_add_obstacle(world, &polygon, &added.obstacle, ERROR);
  jg_give_thing(&added);
}

IMPORT("force")
bool jg_run_force(void *generation, double time, int count, const float *positions,
                  const float *velocities, const float *masses, float *forces);

static bool run_force(const jg_force_input *input, float *forces, void *generation) {
  return jg_run_force(generation, input->time, input->count, input->positions, input->velocities,
                      input->masses, forces);
}

// JS finds its function by the force's generation, which stands in for a context.
EXPORT("addForce") void jg_js_add_force(jg_world *world) {
  void *context = (void *)(uintptr_t)jg_next_generation(world); // NOLINT(performance-no-int-to-ptr)
  jg_thing added = {JG_THING_FORCE};
  jg_world_add_force(world, run_force, context, &added.force, ERROR);
  jg_give_thing(&added);
}

// ---- Bodies ----

// JS keeps the text. To C, a label is the generation of the body that was first given it.
static int take_label(const jg_world *world) {
  return jg_has_argument() ? (int)jg_next_generation(world) : 0;
}

static int take_side(const char *name) { return jg_take_int(name, 2, JG_MAX_PARTICLES / 2); }

static void take_rope_material(const jg_world *world, jg_rope_def *def) {
  take(&def->radius);
  take(&def->mass);
  take(&def->stiffness);
  take(&def->bending);
  take(&def->strength);
  take_flag(&def->self_contact);
  def->group = jg_take_group();
  def->label = take_label(world);
}

EXPORT("addRope") void jg_js_add_rope(jg_world *world) {
  static const char *const pins[] = {"first", "ends", "none", NULL};
  jg_vec points[JG_MAX_POINTS];
  jg_rope_def def = jg_default_rope();
  def.path = (jg_polyline){points, jg_take_points(points, "points", 0, JG_MAX_POINTS)};
  if (!all_well()) return;
  take(&def.spacing);
  def.pin = jg_take_choice("pin", pins, def.pin);
  take_rope_material(world, &def);
  jg_body body;
  if (all_well() && jg_world_add_rope(world, &def, &body, ERROR) == JG_OK) jg_give_body(body);
}

EXPORT("addCloth") void jg_js_add_cloth(jg_world *world) {
  static const char *const pins[] = {"top", "corners", "none", NULL};
  jg_cloth_def def = jg_default_cloth();
  take(&def.x);
  take(&def.y);
  def.columns = take_side("columns");
  def.rows = take_side("rows");
  take(&def.spacing);
  take(&def.mass);
  take(&def.stiffness);
  take(&def.compression);
  def.pin = jg_take_choice("pin", pins, def.pin);
  take_flag(&def.solid);
  take(&def.strength);
  def.group = jg_take_group();
  def.label = take_label(world);
  jg_body body;
  if (all_well() && jg_world_add_cloth(world, &def, &body, ERROR) == JG_OK) jg_give_body(body);
}

void jg_take_jelly_material(const jg_world *world, jg_jelly_def *def) {
  static const char *const models[] = {"springs", "area", "fem", NULL};
  def->model = jg_take_choice("model", models, def->model);
  take(&def->stiffness);
  take(&def->cubic);
  take(&def->viscosity);
  take(&def->tension);
  take(&def->density);
  take(&def->young);
  take(&def->poisson);
  def->self_contact = (int)jg_take(def->self_contact);
  def->group = jg_take_group();
  def->label = take_label(world);
}

enum { MOST_HOLES = JG_MAX_POINTS / 3 };

static void take_outline(jg_jelly_def *def, jg_vec *points, jg_polygon *holes) {
  static const char WHAT[] = "points in an outline and its holes";
  int used = jg_take_points(points, WHAT, 0, JG_MAX_POINTS);
  def->outline = (jg_polygon){points, used};
  if (!all_well()) return;
  def->holes = holes;
  def->hole_count = (int)jg_take(0);
  jg_check_limit(ERROR, "holes", def->hole_count, MOST_HOLES);
  for (int k = 0; k < def->hole_count && all_well(); k++) {
    holes[k] = (jg_polygon){points + used, jg_take_points(points, WHAT, used, JG_MAX_POINTS)};
    used += holes[k].count;
  }
  if (!all_well() || !jg_has_argument()) return;
  take(&def->cell);
  jg_check_positive(ERROR, "cell", def->cell);
}

EXPORT("addJelly") void jg_js_add_jelly(jg_world *world) {
  jg_vec points[JG_MAX_POINTS];
  jg_polygon holes[MOST_HOLES];
  jg_jelly_def def = jg_default_jelly();
  if (jg_has_argument()) {
    take_outline(&def, points, holes);
  } else {
    take(&def.x);
    take(&def.y);
    take(&def.width);
    take(&def.height);
    def.columns = take_side("columns");
    def.rows = take_side("rows");
  }
  if (all_well()) jg_take_jelly_material(world, &def);
  jg_body body;
  if (all_well() && jg_world_add_jelly(world, &def, &body, ERROR) == JG_OK) jg_give_body(body);
}
