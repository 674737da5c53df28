// What the tests of clay share.
#ifndef JG_TEST_DENTED_H
#define JG_TEST_DENTED_H

#include "shaped.h"

#define EACH_CLAY_MODEL(model)                                                                     \
  for (jg_model model = JG_MODEL_AREA; (model) <= JG_MODEL_FEM; (model)++)

// Of that many times the default stiffness.
static inline jg_jelly_def as_clay(jg_jelly_def def, jg_model model, double firmness,
                                   double limit) {
  def.model = model;
  def.stiffness *= firmness;
  def.young *= firmness;
  def.yield_strain = limit;
  return def;
}

static inline jg_mesh *first_mesh(const jg_world *world) { return world->simulation.bodies.meshes; }

// The greatest of the numbers in the first jelly's dents.
static inline double deepest_dent(const jg_world *world) {
  const jg_mesh *mesh = first_mesh(world);
  double most = 0;
  for (int n = 0; n < 4 * mesh->shape.cell_count; n++)
    most = fmax(most, fabsf(mesh->dents[n / 4].part[n % 4]));
  return most;
}

static inline double width_of(const jg_world *world, int body) {
  jg_box box = body_measures(world, body).box;
  return box.xmax - box.xmin;
}

#endif
