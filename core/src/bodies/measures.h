// What can be measured of a cloth or a jelly.
#ifndef JG_MEASURES_H
#define JG_MEASURES_H

#include "jiggle.h"

typedef struct jg_triangle {
  int a, b, c; // particles, anticlockwise at rest
} jg_triangle;

typedef struct jg_mesh_measures {
  double mass;
  jg_vec centre, velocity; // of mass
  double angular_momentum; // about the centre
  double inertia;          // likewise
  jg_vec turn;             // (cos, sin) of the rotation that best fits a jelly's rest shape
  double area;             // signed
  double perimeter;
  int inverted; // triangles
  jg_box box;
} jg_mesh_measures;

typedef struct jg_stress {
  double xx, yy, xy; // N/m, along the triangle's own axes at rest; pulling is positive
} jg_stress;

#endif
