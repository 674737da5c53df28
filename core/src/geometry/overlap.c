#include "geometry/overlap.h"

#include "geometry/shapes.h"

static const jg_overlap apart = {.found = false};

bool jg_boxes_overlap(jg_box a, jg_box b, bool holds[4]) {
  holds[0] = a.xmin < b.xmax;
  holds[1] = b.xmin < a.xmax;
  holds[2] = a.ymin < b.ymax;
  holds[3] = b.ymin < a.ymax;
  return holds[0] && holds[1] && holds[2] && holds[3];
}

jg_vec jg_edge_normal(jg_polygon polygon, int edge) {
  jg_vec from = polygon.vertices[edge];
  jg_vec to = polygon.vertices[(edge + 1) % polygon.count];
  return vec_unit(vec_right(vec_sub(to, from)));
}

jg_vec jg_candidate_axis(jg_polygon a, jg_polygon b, int index) {
  return index < a.count ? jg_edge_normal(a, index) : jg_edge_normal(b, index - a.count);
}

jg_shadow jg_cast_shadow(jg_polygon polygon, jg_vec axis) {
  jg_shadow shadow = {INFINITY, -INFINITY};
  for (int i = 0; i < polygon.count; i++) {
    double along = vec_dot(polygon.vertices[i], axis);
    shadow.min = lesser(shadow.min, along);
    shadow.max = greater(shadow.max, along);
  }
  return shadow;
}

// Not the length that the shadows share: one that lies inside the other has further to go.
jg_overlap jg_compare_shadows(jg_shadow a, jg_shadow b, jg_vec axis) {
  double forwards = a.max - b.min;
  double backwards = b.max - a.min;
  double depth = lesser(forwards, backwards);
  return (jg_overlap){depth > 0, depth, vec_scale(axis, backwards < forwards ? -1 : 1)};
}

static jg_overlap shallower(jg_overlap a, jg_overlap b) { return b.depth < a.depth ? b : a; }

jg_overlap jg_collide_boxes(jg_box a, jg_box b) {
  bool holds[4];
  if (!jg_boxes_overlap(a, b, holds)) return apart;
  return shallower(
      jg_compare_shadows((jg_shadow){a.xmin, a.xmax}, (jg_shadow){b.xmin, b.xmax}, vec(1, 0)),
      jg_compare_shadows((jg_shadow){a.ymin, a.ymax}, (jg_shadow){b.ymin, b.ymax}, vec(0, 1)));
}

jg_overlap jg_collide_circles(jg_circle a, jg_circle b) {
  if (!jg_circles_overlap(a, b)) return apart;
  jg_vec between = vec(b.x - a.x, b.y - a.y);
  double depth = a.radius + b.radius - vec_length(between);
  return (jg_overlap){true, depth, vec_unit(between)};
}

// Convex shapes are apart exactly when their shadows are, on the normal of some edge.
jg_overlap jg_collide_polygons(jg_polygon a, jg_polygon b) {
  double touching = jg_rounding_near(a) + jg_rounding_near(b);
  jg_overlap least = {.depth = INFINITY};
  for (int i = 0; i < a.count + b.count; i++) {
    jg_vec axis = jg_candidate_axis(a, b, i);
    jg_overlap push = jg_compare_shadows(jg_cast_shadow(a, axis), jg_cast_shadow(b, axis), axis);
    if (push.depth <= touching) return apart; // a separating axis
    least = shallower(least, push);
  }
  return least;
}

static jg_vec from_nearest_vertex(jg_polygon polygon, jg_vec point) {
  jg_vec shortest = vec_sub(point, polygon.vertices[0]);
  for (int i = 1; i < polygon.count; i++) {
    jg_vec offset = vec_sub(point, polygon.vertices[i]);
    if (vec_dot(offset, offset) < vec_dot(shortest, shortest)) shortest = offset;
  }
  return shortest;
}

// A circle has no edges. It adds one axis: from the nearest vertex to its centre.
jg_overlap jg_collide_polygon_circle(jg_polygon a, jg_circle b) {
  jg_vec centre = vec(b.x, b.y);
  double touching = jg_rounding_near(a) + jg_rounding_near((jg_polygon){&centre, 1});
  jg_overlap least = {.depth = INFINITY};
  for (int i = 0; i <= a.count; i++) {
    jg_vec axis = i < a.count ? jg_edge_normal(a, i) : vec_unit(from_nearest_vertex(a, centre));
    double middle = vec_dot(centre, axis);
    jg_shadow round = {middle - b.radius, middle + b.radius};
    least = shallower(least, jg_compare_shadows(jg_cast_shadow(a, axis), round, axis));
    if (least.depth <= touching) return apart;
  }
  return least;
}
