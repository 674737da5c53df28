// Lays out the drops that fill a shape.
#ifndef JG_LIQUID_FILL_H
#define JG_LIQUID_FILL_H

#include "geometry/region.h"
#include "world/things.h"

// A circle, if `region` has no rings.
typedef struct jg_basin {
  jg_region region;
  jg_circle circle;
  const jg_mesh *melting; // a jelly that does not count as being in the way, or NULL
} jg_basin;

typedef struct jg_places {
  jg_vec *list; // row by row, from the bottom; the caller releases it
  int count;
} jg_places;

// It leaves out what the things of `simulation` occupy.
jg_places jg_lay_out_drops(const jg_simulation *simulation, const jg_basin *basin, double spacing,
                           jg_error *error);

#endif
