// Adding, reading and removing obstacles.
#include "geometry/shapes.h"
#include "world/arrays.h"
#include "world/things.h"

jg_status jg_world_add_obstacle(jg_world *world, const jg_polygon *polygon, jg_obstacle *obstacle,
                                jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_world(error, world) || !jg_check_given(error, "polygon", polygon)) {
    return error->status;
  }
  jg_vec clean[JG_MAX_VERTICES];
  int count = jg_clean_polygon("polygon", polygon, clean, error);
  if (jg_reserve(last_part(world), (jg_growth){.obstacles = 1, .corners = count}, error)) {
    jg_contacts *contacts = &last_part(world)->contacts;
    uint32_t generation = ++last_part(world)->generation;
    contacts->obstacles[jg_place_obstacle(contacts, clean, count)].generation = generation;
    if (obstacle) obstacle->generation = generation;
  }
  return error->status;
}

jg_status jg_world_add_polygon(jg_world *world, const jg_polygon *polygon, jg_error *error) {
  return jg_world_add_obstacle(world, polygon, NULL, error);
}

int jg_world_obstacles(const jg_world *world, jg_obstacle *obstacles, int capacity) {
  int count = 0;
  for (int p = 0; p < part_count(world); p++) count += jg_part(world, p)->contacts.obstacle_count;
  for (int p = 0; obstacles && capacity >= count && p < part_count(world); p++) {
    const jg_contacts *contacts = &jg_part(world, p)->contacts;
    for (int o = 0; o < contacts->obstacle_count; o++)
      *obstacles++ = (jg_obstacle){contacts->obstacles[o].generation};
  }
  return count;
}

// Gives the obstacle's part and its index there, or NULL. Generations rise along the list.
static jg_simulation *find_obstacle(const jg_world *world, jg_obstacle obstacle, int *index) {
  for (int p = 0; p < part_count(world); p++) {
    const jg_contacts *contacts = &jg_part(world, p)->contacts;
    for (int low = 0, high = contacts->obstacle_count; low < high;) {
      *index = (low + high) / 2;
      uint32_t generation = contacts->obstacles[*index].generation;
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

int jg_world_obstacle_points(const jg_world *world, jg_obstacle obstacle, jg_vec *points,
                             int capacity) {
  int index = 0;
  const jg_simulation *simulation = find_obstacle(world, obstacle, &index);
  if (!simulation) return 0;
  const jg_convex_obstacle *it = &simulation->contacts.obstacles[index];
  for (int k = 0; points && capacity >= it->count && k < it->count; k++) {
    points[k] = simulation->contacts.corners[it->first + k].point;
  }
  return it->count;
}

void jg_remove_obstacle(jg_world *world, jg_obstacle obstacle, jg_error *error) {
  int index = 0;
  jg_simulation *simulation = find_obstacle(world, obstacle, &index);
  if (!simulation) jg_refuse_handle(error, "obstacle");
  if (!simulation || !jg_check_not_kept(error, obstacle.generation <= simulation->kept.generation))
    return;
  jg_contacts *contacts = &simulation->contacts;
  jg_convex_obstacle gone = contacts->obstacles[index];
  jg_close_gap(contacts->corners, sizeof(jg_corner), &contacts->corner_count, gone.first,
               gone.count);
  jg_close_gap(contacts->obstacles, sizeof gone, &contacts->obstacle_count, index, 1);
  for (int o = index; o < contacts->obstacle_count; o++) contacts->obstacles[o].first -= gone.count;
}
