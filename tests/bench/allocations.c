// Prints how many allocations each scene makes while it is built, and then in 600 ticks.
#include "../core/allocator.h"
#include "jiggle.h"

#include <stdio.h>

// No built-in scene has a liquid or clay. Here a dam breaks over a lump of it.
static jg_status make_wet_clay(jg_world **world) {
  jg_world_def options = jg_default_world();
  options.has_bounds = true;
  options.bounds = (jg_box){-2, 0, 2, 9};
  jg_jelly_def clay = jg_default_jelly();
  clay.width = clay.height = 1;
  clay.columns = clay.rows = 8;
  clay.model = JG_MODEL_AREA;
  clay.yield_strain = 0.05;
  jg_liquid_def water = jg_default_liquid();
  water.has_shape = true;
  water.shape = (jg_shape){JG_BOX, .box = {-2, 0, -1, 2}};
  jg_status status = jg_world_create(&options, world, NULL);
  if (!status) status = jg_world_add_jelly(*world, &clay, NULL, NULL);
  return status ? status : jg_world_add_liquid(*world, &water, NULL, NULL);
}

// Of the scene of that name, or else of the wet clay.
static bool report(const char *name) {
  jg_world *world = NULL;
  allocator.requests = 0;
  if (name ? jg_scene_create(name, NULL, 0, &world, NULL) : make_wet_clay(&world)) return false;
  long building = allocator.requests;
  if (jg_world_step(world, 600, NULL) != JG_OK) return false;
  (void)printf("%ld %ld\n", building, allocator.requests - building);
  jg_world_free(world);
  return true;
}

int main(void) {
  for (int i = 0; jg_scene_name(i); i++) {
    if (!report(jg_scene_name(i))) return 1;
  }
  return !report(NULL);
}
