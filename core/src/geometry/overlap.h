// The narrow phase: do these two shapes overlap, and what is the shortest way out?
// These trust their arguments, and polygons must be clean; jg_collide sees to both.
#ifndef JG_OVERLAP_H
#define JG_OVERLAP_H

#include "base/vec.h"

// The stretch of an axis that a shape covers.
typedef struct jg_shadow {
  double min, max;
} jg_shadow;

// |b - a| < ra + rb, squared so that it needs no root.
static inline bool jg_circles_overlap(jg_circle a, jg_circle b) {
  double dx = b.x - a.x;
  double dy = b.y - a.y;
  double reach = a.radius + b.radius;
  return dx * dx + dy * dy < reach * reach;
}

// Also tells which of the four inequalities hold.
bool jg_boxes_overlap(jg_box a, jg_box b, bool holds[4]);

// The outward unit normal of the edge that starts at a vertex.
jg_vec jg_edge_normal(jg_polygon polygon, int edge);

// The candidate axes of two polygons, numbered from 0: a's edge normals, then b's.
jg_vec jg_candidate_axis(jg_polygon a, jg_polygon b, int index);

jg_shadow jg_cast_shadow(jg_polygon polygon, jg_vec axis);

// The shorter way to slide b's shadow off a's. A gap between them gives a negative depth.
jg_overlap jg_compare_shadows(jg_shadow a, jg_shadow b, jg_vec axis);

jg_overlap jg_collide_boxes(jg_box a, jg_box b);
jg_overlap jg_collide_circles(jg_circle a, jg_circle b);
jg_overlap jg_collide_polygons(jg_polygon a, jg_polygon b);
jg_overlap jg_collide_polygon_circle(jg_polygon a, jg_circle b);

#endif
