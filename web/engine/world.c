// The wasm side of world.js. Options are taken in the order of the tables in options.js.
#include "host.h"

#include "base/memory.h"
#include "world/insides.h"

#include <stdio.h>
#include <string.h>

static void take(double *field) { *field = jg_take(*field); }

static int take_choice(const char *what, const char *const *names, int otherwise) {
  jg_name name;
  return jg_has_argument() ? jg_find_name(ERROR, what, take_name(&name), names) : otherwise;
}

static int take_substeps(void) {
  return jg_has_argument() ? jg_take_int("substeps", 1, JG_MAX_SUBSTEPS) : JG_AUTO;
}

static int take_particle(const jg_world *world, const char *name) {
  int count = jg_world_positions(world, NULL, 0) / 2;
  return jg_take_int(name, 0, count ? count - 1 : 0);
}

// ---- Filling ----

EXPORT("create") void jg_js_create(void) {
  jg_world_def def = jg_default_world();
  take(&def.gravity);
  take(&def.damping);
  def.solver = take_choice("solver", jg_solver_names, def.solver);
  take(&def.dt);
  def.substeps = take_substeps();
  take(&def.restitution);
  take(&def.friction);
  def.has_bounds = jg_has_argument();
  if (def.has_bounds) def.bounds = jg_take_box();
  jg_world *world = NULL;
  if (all_well()) jg_world_create(&def, &world, ERROR);
  jg_give((uintptr_t)world);
}

EXPORT("free") void jg_js_free(jg_world *world) { jg_world_free(world); }

EXPORT("addParticle") void jg_js_add_particle(jg_world *world) {
  jg_particle_def def = jg_default_particle();
  take(&def.x);
  take(&def.y);
  take(&def.vx);
  take(&def.vy);
  take(&def.mass);
  take(&def.radius);
  def.pinned = jg_take(def.pinned) != 0;
  int index = 0;
  jg_world_add_particle(world, &def, &index, ERROR);
  jg_give(index);
}

EXPORT("setParticle") void jg_js_set_particle(jg_world *world) {
  int index = take_particle(world, "index");
  jg_particle_state state;
  if (!all_well() || jg_world_get_particle(world, index, &state, ERROR) != JG_OK) return;
  take(&state.x);
  take(&state.y);
  take(&state.vx);
  take(&state.vy);
  state.pinned = jg_take(state.pinned) != 0;
  jg_world_set_particle(world, index, &state, ERROR);
}

EXPORT("addSpring") void jg_js_add_spring(jg_world *world) {
  jg_spring_def def = jg_default_spring();
  def.a = take_particle(world, "a");
  def.b = take_particle(world, "b");
  take(&def.stiffness);
  take(&def.cubic);
  take(&def.damping);
  if (jg_has_argument()) {
    take(&def.rest);
    if (def.rest == JG_AUTO) jg_check_range(ERROR, "rest", def.rest, 0, JG_MAX_MAGNITUDE);
  }
  int index = 0;
  if (all_well()) jg_world_add_spring(world, &def, &index, ERROR);
  jg_give(index);
}

EXPORT("addPolygon") void jg_js_add_polygon(jg_world *world) {
  jg_vec vertices[JG_MAX_VERTICES];
  jg_polygon polygon = jg_take_polygon(vertices);
  if (all_well()) jg_world_add_polygon(world, &polygon, ERROR);
}

static int take_side(const char *name) { return jg_take_int(name, 2, JG_MAX_PARTICLES / 2); }

static void give_body(jg_body body) {
  jg_give(body.first);
  jg_give(body.count);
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
  def.pin = take_choice("pin", pins, def.pin);
  jg_body body = {0, 0};
  if (all_well()) jg_world_add_cloth(world, &def, &body, ERROR);
  give_body(body);
}

EXPORT("addJelly") void jg_js_add_jelly(jg_world *world) {
  static const char *const models[] = {"springs", "area", "fem", NULL};
  jg_jelly_def def = jg_default_jelly();
  take(&def.x);
  take(&def.y);
  take(&def.width);
  take(&def.height);
  def.columns = take_side("columns");
  def.rows = take_side("rows");
  def.model = take_choice("model", models, def.model);
  take(&def.stiffness);
  take(&def.cubic);
  take(&def.viscosity);
  take(&def.tension);
  take(&def.density);
  take(&def.young);
  take(&def.poisson);
  jg_body body = {0, 0};
  if (all_well()) jg_world_add_jelly(world, &def, &body, ERROR);
  give_body(body);
}

EXPORT("setMaterial") void jg_js_set_material(jg_world *world) {
  jg_body body;
  jg_name name;
  body.first = (int)jg_take(0);
  body.count = (int)jg_take(0);
  take_name(&name);
  jg_world_set_material(world, body, name.text, jg_take(0), ERROR);
}

// ---- Running ----

EXPORT("step") void jg_js_step(jg_world *world) {
  int ticks = jg_take_int("ticks", 0, JG_MAX_TICKS);
  if (all_well()) jg_world_step(world, ticks, ERROR);
}

EXPORT("advance") void jg_js_advance(jg_world *world) {
  int ticks = 0;
  jg_world_advance(world, jg_take(0), &ticks, ERROR);
  jg_give(ticks);
}

EXPORT("grab") void jg_js_grab(jg_world *world) {
  double x = jg_take(0);
  bool caught = false;
  jg_world_grab(world, x, jg_take(0), &caught, ERROR);
  jg_give(caught);
}

EXPORT("drag") void jg_js_drag(jg_world *world) {
  double x = jg_take(0);
  jg_world_drag(world, x, jg_take(0), ERROR);
}

EXPORT("release") void jg_js_release(jg_world *world) { jg_world_release(world); }

EXPORT("act") void jg_js_act(jg_world *world) {
  enum { MOST = 64 };
  jg_name name;
  take_name(&name);
  double values[MOST];
  int count = 0;
  while (count < MOST && jg_has_argument()) values[count++] = jg_take(0);
  jg_world_act(world, name.text, values, count, ERROR);
}

// ---- Reading ----

EXPORT("time") void jg_js_time(const jg_world *world) { jg_give(jg_world_time(world)); }

EXPORT("diverged") void jg_js_diverged(const jg_world *world) { jg_give(jg_world_diverged(world)); }

EXPORT("hash") void jg_js_hash(const jg_world *world) {
  uint64_t hash = jg_world_hash(world);
  jg_give((uint32_t)(hash >> 32));
  jg_give((uint32_t)hash);
}

static int read_array(const jg_world *world, int which, void *words, int capacity) {
  switch (which) {
  case 0: return jg_world_positions(world, words, capacity);
  case 1: return jg_world_velocities(world, words, capacity);
  case 2: return jg_world_springs(world, words, capacity);
  default: return jg_world_triangles(world, words, capacity);
  }
}

EXPORT("array") void jg_js_array(const jg_world *world) {
  int which = (int)jg_take(0);
  int count = read_array(world, which, NULL, 0);
  void *words = jg_allocate(count, 4, ERROR);
  if (words) jg_give_words(words, read_array(world, which, words, count));
  jg_release(words);
}

EXPORT("measure") void jg_js_measure(const jg_world *world) {
  jg_name name;
  double value = 0;
  jg_world_measure(world, take_name(&name), &value, ERROR);
  jg_give(value);
}

// ---- Options and parameters ----

EXPORT("set") void jg_js_set(jg_world *world) {
  jg_name name;
  bool is_substeps = strcmp(take_name(&name), "substeps") == 0;
  double value = is_substeps ? take_substeps() : jg_take(0);
  if (all_well()) jg_world_set(world, name.text, value, ERROR);
}

EXPORT("get") void jg_js_get(const jg_world *world) {
  jg_name name;
  double value = 0;
  if (jg_world_get(world, take_name(&name), &value, ERROR) == JG_BAD_NAME) {
    // The message ends with a list of names. C has calls of its own for the one that it lacks.
    size_t used = strlen(ERROR->message);
    (void)snprintf(ERROR->message + used, sizeof ERROR->message - used, ", bounds");
  }
  jg_give(value);
}

EXPORT("setChoice") void jg_js_set_choice(jg_world *world) {
  jg_name name;
  jg_name choice;
  take_name(&name);
  jg_world_set_choice(world, name.text, take_name(&choice), ERROR);
}

EXPORT("getChoice") void jg_js_get_choice(const jg_world *world) {
  jg_name name;
  const char *choice = NULL;
  jg_world_get_choice(world, take_name(&name), &choice, ERROR);
  jg_give_text(choice);
}

EXPORT("setBounds") void jg_js_set_bounds(jg_world *world) {
  bool has_bounds = jg_has_argument();
  jg_box bounds = jg_take_box();
  jg_world_set_bounds(world, has_bounds ? &bounds : NULL, ERROR);
}

EXPORT("getBounds") void jg_js_get_bounds(const jg_world *world) {
  jg_box bounds;
  if (jg_world_get_bounds(world, &bounds)) jg_give_box(bounds);
}
