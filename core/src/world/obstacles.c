// Adding obstacles.
#include "geometry/shapes.h"
#include "world/arrays.h"
#include "world/world.h"

jg_status jg_world_add_polygon(jg_world *world, const jg_polygon *polygon, jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_given(error, "world", world) || !jg_check_given(error, "polygon", polygon)) {
    return error->status;
  }
  jg_vec clean[JG_MAX_VERTICES];
  int count = jg_clean_polygon("polygon", polygon, clean, error);
  if (jg_reserve(last_part(world), (jg_growth){.obstacles = 1, .corners = count}, error)) {
    jg_place_obstacle(&last_part(world)->contacts, clean, count);
  }
  return error->status;
}
