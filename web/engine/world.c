// The wasm side of making, running and reading a world.
#include "world.h"

#include "base/memory.h"
#include "world/world.h"

#include <string.h>

static int take_substeps(void) {
  return jg_has_argument() ? jg_take_int("substeps", 1, JG_MAX_SUBSTEPS) : JG_AUTO;
}

EXPORT("create") void jg_js_create(void) {
  jg_world_def def = jg_default_world();
  jg_world *world = NULL;
  if (jg_take_form(JG_WORLD_FORM, &def, NULL, NULL)) jg_world_create(&def, &world, ERROR);
  jg_give((uintptr_t)world);
}

EXPORT("free") void jg_js_free(jg_world *world) { jg_world_free(world); }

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

// In the order in which world.js numbers them.
static int read_array(const jg_world *world, int which, void *words, int capacity) {
  static int (*const floats[])(const jg_world *, float *,
                               int) = {jg_world_positions, jg_world_velocities, jg_world_masses,
                                       jg_world_radii,     jg_world_angles,     jg_world_spins};
  if (which < 6) return floats[which](world, words, capacity);
  return (which == 6 ? jg_world_springs : jg_world_triangles)(world, words, capacity);
}

EXPORT("array") void jg_js_array(const jg_world *world) {
  int which = (int)jg_take(0);
  int count = read_array(world, which, NULL, 0);
  void *words = jg_allocate(count, 4, ERROR);
  if (words) jg_give_words(words, read_array(world, which, words, count));
  jg_release(words);
}

// Some columns of a run of particles, for JS to mend its copies with.
EXPORT("columns") void jg_js_columns(const jg_world *world) {
  int column = (int)jg_take(0);
  int width = (int)jg_take(0);
  int first = (int)jg_take(0);
  int count = (int)jg_take(0);
  float *numbers = jg_allocate(count, width * sizeof *numbers, ERROR);
  if (!numbers) return;
  jg_read_particles(world, column, width, first, count, numbers);
  jg_give_words(numbers, width * count);
  jg_release(numbers);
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
  jg_world_get(world, take_name(&name), &value, ERROR);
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
