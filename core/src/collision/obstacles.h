// Obstacles are rigid polygons that nothing can push. They go where they are told.
#ifndef JG_OBSTACLES_H
#define JG_OBSTACLES_H

#include "base/vec.h"

typedef struct jg_rigid_polygon {
  uint32_t generation;
  int first, count;    // of the corners, anticlockwise
  jg_vec centroid;     // as it was made
  double thickness;    // twice its area over its perimeter, in m
  jg_pose pose;        // at the start of the tick
  jg_pose target;      // at its end
  jg_pose travel;      // how far it went in the last tick
  int collider;        // that stands for it among the contacts, or -1 until the next tick
  bool fitted, moved;  // whether its box has been fitted, and to a move
  bool retuned;        // its surface has changed since the last tick
  jg_obstacle_def def; // without its polygon
} jg_rigid_polygon;

typedef struct jg_obstacles {
  int count, corner_count;
  jg_rigid_polygon *list;
  jg_vec *corners; // as they were made
  bool changed;    // one came or went since the last tick
} jg_obstacles;

// Fills reserved room with a simple, anticlockwise polygon.
void jg_place_obstacle(jg_obstacles *obstacles, jg_polygon ring, uint32_t generation);

// Closes the gap, so later obstacles move down.
void jg_drop_obstacle(jg_obstacles *obstacles, int index);

static inline bool is_moving(const jg_rigid_polygon *obstacle) {
  jg_pose from = obstacle->pose, to = obstacle->target;
  return from.x != to.x || from.y != to.y || from.angle != to.angle;
}

// Ends a tick.
static inline void jg_reach_target(jg_rigid_polygon *obstacle) {
  jg_pose from = obstacle->pose, to = obstacle->target;
  obstacle->travel = (jg_pose){to.x - from.x, to.y - from.y, to.angle - from.angle};
  obstacle->pose = to;
}

// What carries its corners from where they were made to where they are.
typedef struct jg_transform {
  jg_vec centre, offset;
  jg_vec turn; // (cos, sin)
} jg_transform;

// `progress` (0 to 1) of the way through the tick. It turns the short way.
jg_transform jg_obstacle_transform(const jg_rigid_polygon *obstacle, double progress);

static inline jg_vec jg_transformed(jg_transform by, jg_vec point) {
  if (by.turn.x != 1 || by.turn.y != 0) {
    point = vec_add(by.centre, vec_rotate(vec_sub(point, by.centre), by.turn));
  }
  return vec_add(point, by.offset);
}

// A cosine with that side: a face that is steeper stops nothing.
#define JG_LEAST_FACING 0.05

// The side from which a one-way obstacle stops things, of length 1. It turns with the obstacle.
static inline jg_vec one_way_of(const jg_rigid_polygon *obstacle, jg_transform by) {
  return vec_rotate(vec_unit(obstacle->def.one_way), by.turn);
}

// Between ticks.
jg_vec jg_corner_position(const jg_obstacles *obstacles, const jg_rigid_polygon *obstacle,
                          int corner);

#endif
