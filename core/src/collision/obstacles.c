#include "collision/obstacles.h"

#include "base/elementary.h"

#include <string.h>

void jg_place_obstacle(jg_obstacles *obstacles, jg_polygon ring, uint32_t generation) {
  double area = 0, perimeter = 0;
  jg_vec origin = ring.vertices[0], moment = {0, 0};
  for (int k = 0; k < ring.count; k++) {
    jg_vec a = vec_sub(ring.vertices[k], origin);
    jg_vec b = vec_sub(ring.vertices[(k + 1) % ring.count], origin);
    area += vec_cross(a, b) / 2;
    moment = vec_move(moment, vec_add(a, b), vec_cross(a, b) / 6);
    perimeter += vec_length(vec_sub(b, a));
    obstacles->corners[obstacles->corner_count + k] = ring.vertices[k];
  }
  obstacles->list[obstacles->count++] = (jg_rigid_polygon){
      generation,           obstacles->corner_count, ring.count, vec_move(origin, moment, 1 / area),
      2 * area / perimeter, .collider = -1};
  obstacles->changed = true;
  obstacles->corner_count += ring.count;
}

void jg_drop_obstacle(jg_obstacles *obstacles, int index) {
  int first = obstacles->list[index].first, count = obstacles->list[index].count;
  obstacles->corner_count -= count;
  memmove(obstacles->corners + first, obstacles->corners + first + count,
          (size_t)(obstacles->corner_count - first) * sizeof *obstacles->corners);
  obstacles->count--;
  obstacles->changed = true;
  for (int o = index; o < obstacles->count; o++) {
    obstacles->list[o] = obstacles->list[o + 1];
    obstacles->list[o].first -= count;
  }
}

jg_transform jg_obstacle_transform(const jg_rigid_polygon *obstacle, double progress) {
  jg_pose from = obstacle->pose, to = obstacle->target;
  double turn = to.angle - from.angle;
  if (fabs(turn) > JG_PI) turn -= 2 * JG_PI * floor(turn / (2 * JG_PI) + 0.5);
  double angle = from.angle + progress * turn;
  return (jg_transform){obstacle->centroid,
                        {from.x + progress * (to.x - from.x), from.y + progress * (to.y - from.y)},
                        angle == 0 ? vec(1, 0) : jg_direction(angle)};
}

jg_vec jg_corner_position(const jg_obstacles *obstacles, const jg_rigid_polygon *obstacle,
                          int corner) {
  return jg_transformed(jg_obstacle_transform(obstacle, 0),
                        obstacles->corners[obstacle->first + corner]);
}
