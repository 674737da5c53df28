// Making, copying and freeing worlds.
#include "world/world.h"

#include "base/memory.h"
#include "world/arrays.h"

static const jg_tuning DEFAULT_TUNING = {
    .sweeps = 1, .grab_radius = 0.15, .speed_limit = 2 * JG_MAX_MAGNITUDE};

jg_status jg_world_create(const jg_world_def *def, jg_world **world, jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_given(error, "world", world)) return error->status;
  *world = NULL;
  if (jg_check_given(error, "def", def)) jg_check_options(error, def);
  jg_world *made = jg_allocate(1, sizeof *made, error);
  if (!made) return error->status;
  jg_world_direct(made, NULL, NULL, NULL, 0);
  made->simulation.options = *def;
  made->simulation.tuning = DEFAULT_TUNING;
  made->simulation.retuned = true;
  *world = made;
  return JG_OK;
}

void jg_world_free(jg_world *world) {
  if (!world) return;
  if (world->director) world->director->free(world->client);
  jg_free_arrays(&world->simulation);
  jg_release(world);
}

jg_status jg_world_copy(const jg_world *world, jg_world **copy, jg_error *error) {
  JG_BEGIN(error);
  *copy = NULL;
  jg_world *twin = jg_allocate(1, sizeof *twin, error);
  if (!twin) return error->status;
  jg_world_direct(twin, NULL, NULL, NULL, 0);
  jg_copy_simulation(&twin->simulation, &world->simulation, error);
  if (world->director) world->director->copy(world, twin, error);
  if (jg_failed(error)) {
    jg_world_free(twin);
    return error->status;
  }
  twin->time = world->time;
  twin->banked = world->banked;
  *copy = twin;
  return JG_OK;
}

double jg_world_bytes(const jg_world *world) {
  double bytes = (double)sizeof *world + jg_array_bytes(&world->simulation);
  return world->director ? bytes + world->director->bytes(world) : bytes;
}

void *jg_world_client(const jg_world *world) { return world->client; }
