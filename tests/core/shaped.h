// Building and reading jellies of any outline, through the public API.
#ifndef JG_TEST_SHAPED_H
#define JG_TEST_SHAPED_H

#include "outlines.h"
#include "worlds.h"

#define EACH_MODEL(model)                                                                          \
  for (jg_model model = JG_MODEL_SPRINGS; (model) <= JG_MODEL_FEM; (model)++)

// The default jelly with that outline. It points into `shape`.
jg_jelly_def shaped_jelly(const outline *shape, jg_model model);

// Ring `ring` of a jelly as it is now. Each call replaces the one before.
jg_polygon ring_now(const jg_world *world, jg_body body, int ring);

// Inside its outline and outside its holes, now.
double area_now(const jg_world *world, jg_body body);

// From a point to the nearest edge of any of its rings.
double distance_to_outline(const jg_world *world, jg_body body, jg_vec point);

// The particle of a body that is nearest to a point, of those that are not outside its outline.
int node_near(const jg_world *world, jg_body body, jg_vec point);

// Gives every particle of a body the velocity of a rigid motion about the origin.
void set_moving(jg_world *world, jg_body body, jg_vec speed, double spin);

int substeps_of(const jg_world *world);

#endif
