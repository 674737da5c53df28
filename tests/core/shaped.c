#include "shaped.h"

jg_jelly_def shaped_jelly(const outline *shape, jg_model model) {
  jg_jelly_def def = jg_default_jelly();
  def.model = model;
  def.outline = shape->rings[0];
  def.holes = shape->rings + 1;
  def.hole_count = shape->ring_count - 1;
  return def;
}

jg_polygon ring_now(const jg_world *world, jg_body body, int ring) {
  static float xy[2 * JG_MAX_POINTS];
  static jg_vec points[JG_MAX_POINTS];
  int count = jg_world_outline(world, body, ring, xy, 2 * JG_MAX_POINTS) / 2;
  for (int i = 0; i < count; i++) points[i] = vec(xy[2 * i], xy[2 * i + 1]);
  return (jg_polygon){points, count};
}

double area_now(const jg_world *world, jg_body body) {
  double area = 0;
  for (int r = 0; ring_now(world, body, r).count; r++)
    area += jg_ring_area(ring_now(world, body, r));
  return area;
}

double distance_to_outline(const jg_world *world, jg_body body, jg_vec point) {
  double least = INFINITY;
  jg_polygon ring;
  for (int r = 0; (ring = ring_now(world, body, r)).count; r++) {
    for (int i = 0; i < ring.count; i++) {
      jg_vec a = ring.vertices[i], b = ring.vertices[(i + 1) % ring.count];
      jg_vec nearest = vec_move(a, vec_sub(b, a), segment_fraction(a, b, point));
      least = lesser(least, vec_length(vec_sub(nearest, point)));
    }
  }
  return least;
}

int node_near(const jg_world *world, jg_body body, jg_vec point) {
  int nearest = -1;
  double least = INFINITY;
  for (int i = body.first; i < body.first + body.count; i++) {
    double distance = vec_length(vec_sub(place(world, i), point));
    if (distance >= least || world->simulation.particles.role[i] == JG_GHOST_NODE) continue;
    least = distance;
    nearest = i;
  }
  return nearest;
}

void set_moving(jg_world *world, jg_body body, jg_vec speed, double spin) {
  for (int i = body.first; i < body.first + body.count; i++) {
    jg_vec p = place(world, i);
    put(world, i, p, vec_move(speed, vec_right(p), -spin));
  }
}

int substeps_of(const jg_world *world) {
  double count = 0;
  assert_int_equal(jg_world_get(world, "substeps", &count, NULL), JG_OK);
  return (int)count;
}
