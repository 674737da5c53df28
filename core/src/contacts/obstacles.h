// Obstacles are rigid polygons that nothing can push. They go where they are told.
#ifndef JG_OBSTACLES_H
#define JG_OBSTACLES_H

#include "base/vec.h"

typedef struct jg_rigid_polygon {
  uint32_t generation;
  int first, count; // of the corners, anticlockwise
  jg_vec centroid;  // as it was made
  double thickness; // twice its area over its perimeter, in m
  jg_pose pose;     // at the start of the tick
  jg_pose target;   // at its end
  jg_vec force;     // in N, summed over the substeps so far; between ticks, their mean
  bool placed;      // it appeared where it is since the last tick
} jg_rigid_polygon;

typedef struct jg_obstacles {
  int count, corner_count;
  jg_rigid_polygon *list;
  jg_vec *corners; // as they were made
} jg_obstacles;

// Fills reserved room with a simple, anticlockwise polygon.
void jg_place_obstacle(jg_obstacles *obstacles, jg_polygon ring, uint32_t generation);

// Closes the gap, so later obstacles move down.
void jg_drop_obstacle(jg_obstacles *obstacles, int index);

static inline bool is_moving(const jg_rigid_polygon *obstacle) {
  jg_pose from = obstacle->pose, to = obstacle->target;
  return from.x != to.x || from.y != to.y || from.angle != to.angle;
}

// Where a corner is, `progress` (0 to 1) of the way through the tick.
jg_vec jg_corner_position(const jg_obstacles *obstacles, const jg_rigid_polygon *obstacle,
                          int corner, double progress);

#endif
