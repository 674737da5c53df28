// Adding, moving, reading and removing obstacles.
#include "geometry/region.h"
#include "world/arrays.h"
#include "world/things.h"

jg_status jg_world_add_obstacle(jg_world *world, const jg_polygon *polygon, jg_obstacle *obstacle,
                                jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_world(error, world) || !jg_check_given(error, "polygon", polygon)) {
    return error->status;
  }
  jg_simulation *simulation = last_part(world);
  jg_region region = {0};
  if (jg_check_limit(error, "vertices in a polygon", polygon->count, JG_MAX_VERTICES) &&
      jg_check_limit(error, "polygons", simulation->obstacles.count + 1, JG_MAX_OBSTACLES) &&
      jg_make_region(&region, "polygon", polygon, NULL, 0, error) &&
      jg_reserve(simulation, (jg_growth){.obstacles = 1, .corners = jg_point_count(&region)},
                 error)) {
    jg_place_obstacle(&simulation->obstacles, jg_ring(&region, 0), ++simulation->generation);
    simulation->retuned = true;
    if (obstacle) obstacle->generation = simulation->generation;
  }
  jg_free_region(&region);
  return error->status;
}

jg_status jg_world_add_polygon(jg_world *world, const jg_polygon *polygon, jg_error *error) {
  return jg_world_add_obstacle(world, polygon, NULL, error);
}

int jg_world_obstacles(const jg_world *world, jg_obstacle *obstacles, int capacity) {
  int count = 0;
  for (int p = 0; p < part_count(world); p++) count += jg_part(world, p)->obstacles.count;
  for (int p = 0; obstacles && capacity >= count && p < part_count(world); p++) {
    const jg_obstacles *all = &jg_part(world, p)->obstacles;
    for (int o = 0; o < all->count; o++) *obstacles++ = (jg_obstacle){all->list[o].generation};
  }
  return count;
}

// Gives the obstacle's part and its index there, or NULL. Generations rise along the list.
static jg_simulation *find_obstacle(const jg_world *world, jg_obstacle obstacle, int *index) {
  for (int p = 0; p < part_count(world); p++) {
    const jg_obstacles *all = &jg_part(world, p)->obstacles;
    for (int low = 0, high = all->count; low < high;) {
      *index = (low + high) / 2;
      uint32_t generation = all->list[*index].generation;
      if (generation == obstacle.generation) return jg_part(world, p);
      if (generation < obstacle.generation) {
        low = *index + 1;
      } else {
        high = *index;
      }
    }
  }
  return NULL;
}

// The same for a call that can fail.
static jg_rigid_polygon *check_obstacle(const jg_world *world, jg_obstacle obstacle,
                                        jg_error *error) {
  int index = 0;
  jg_simulation *simulation =
      jg_check_world(error, world) ? find_obstacle(world, obstacle, &index) : NULL;
  if (!simulation) jg_refuse_handle(error, "obstacle");
  return simulation ? &simulation->obstacles.list[index] : NULL;
}

jg_status jg_world_move_obstacle(jg_world *world, jg_obstacle obstacle, const jg_pose *pose,
                                 jg_error *error) {
  JG_BEGIN(error);
  jg_rigid_polygon *it = check_obstacle(world, obstacle, error);
  if (it && jg_check_given(error, "pose", pose) && jg_check_signed(error, "x", pose->x) &&
      jg_check_signed(error, "y", pose->y) && jg_check_signed(error, "angle", pose->angle)) {
    it->target = *pose;
  }
  return error->status;
}

jg_status jg_world_get_obstacle(const jg_world *world, jg_obstacle obstacle,
                                jg_obstacle_state *state, jg_error *error) {
  JG_BEGIN(error);
  const jg_rigid_polygon *it = check_obstacle(world, obstacle, error);
  if (it && jg_check_given(error, "state", state))
    *state = (jg_obstacle_state){it->pose, it->target, it->force};
  return error->status;
}

int jg_world_obstacle_points(const jg_world *world, jg_obstacle obstacle, jg_vec *points,
                             int capacity) {
  int index = 0;
  const jg_simulation *simulation = find_obstacle(world, obstacle, &index);
  if (!simulation) return 0;
  const jg_rigid_polygon *it = &simulation->obstacles.list[index];
  for (int k = 0; points && capacity >= it->count && k < it->count; k++) {
    points[k] = jg_corner_position(&simulation->obstacles, it, k, 0);
  }
  return it->count;
}

void jg_remove_obstacle(jg_world *world, jg_obstacle obstacle, jg_error *error) {
  int index = 0;
  jg_simulation *simulation = find_obstacle(world, obstacle, &index);
  if (!simulation) jg_refuse_handle(error, "obstacle");
  if (!simulation || !jg_check_not_kept(error, obstacle.generation <= simulation->kept.generation))
    return;
  jg_drop_obstacle(&simulation->obstacles, index);
  simulation->retuned = true;
}
