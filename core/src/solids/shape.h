// Makes a solid's shape from its parts.
#ifndef JG_SOLID_SHAPE_H
#define JG_SOLID_SHAPE_H

#include "geometry/region.h"
#include "storage/solids.h"

// A part that has been checked: a circle if it has a radius, and otherwise a region.
typedef struct jg_part_plan {
  jg_region region;
  jg_circle circle;
  double bore, weight;
} jg_part_plan;

jg_vec jg_centre_of_parts(const jg_part_plan *parts, int count); // of mass

// `origin` is that centre. What it gives is to be released with jg_release.
jg_solid_shape *jg_make_solid_shape(const jg_part_plan *parts, int count, jg_vec origin,
                                    jg_error *error);

// Works out its mass and inertia, and their inverses, from its shape and its definition.
void jg_weigh_solid(jg_solid *solid);

#endif
