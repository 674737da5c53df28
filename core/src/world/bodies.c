// Reading and changing the material of a body.
#include "bodies/jelly.h"
#include "bodies/threads.h"
#include "world/things.h"

#include <string.h>

static bool check_material(jg_error *error, jg_solver solver, const jg_mesh *mesh) {
  if (is_jelly(mesh)) return jg_check_jelly(error, &mesh->jelly, jg_cell_size(mesh));
  return jg_check_threads(error, solver, mesh);
}

// Where a body keeps the named number of its material, or NULL.
static double *find_material(jg_mesh *mesh, const char *name, jg_error *error) {
  static const char *const names[][8] = {
      [JG_JELLY] = {"stiffness", "cubic", "viscosity", "tension", "density", "young", "poisson"},
      [JG_ROPE] = {"stiffness", "bending", "strength", "mass"},
      [JG_CLOTH] = {"stiffness", "compression", "strength", "mass"}};
  jg_jelly_def *jelly = &mesh->jelly;
  jg_rope_def *rope = &mesh->rope;
  jg_cloth_def *cloth = &mesh->cloth;
  double *values[][8] = {
      [JG_JELLY] = {&jelly->stiffness, &jelly->cubic, &jelly->viscosity, &jelly->tension,
                    &jelly->density, &jelly->young, &jelly->poisson},
      [JG_ROPE] = {&rope->stiffness, &rope->bending, &rope->strength, &rope->mass},
      [JG_CLOTH] = {&cloth->stiffness, &cloth->compression, &cloth->strength, &cloth->mass}};
  int found = jg_find_name(error, "property", name, names[mesh->kind]);
  return found < 0 ? NULL : values[mesh->kind][found];
}

static bool is_radius(const jg_mesh *mesh, const char *name) {
  return mesh->kind == JG_ROPE && name && strcmp(name, "radius") == 0;
}

void jg_write_material(jg_simulation *simulation, jg_mesh *mesh, const char *name, double value,
                       jg_error *error) {
  if (is_radius(mesh, name)) {
    jg_fail(error, JG_BAD_VALUE, "radius cannot be changed");
    return;
  }
  jg_mesh tuned = *mesh;
  double *number = find_material(&tuned, name, error);
  if (!number) return;
  *number = value;
  if (!check_material(error, simulation->options.solver, &tuned)) return;
  *mesh = tuned;
  simulation->retuned = true;
  // Nodes that were given masses of their own keep them when anything else changes.
  if (is_jelly(mesh)) {
    bool is_density = number == &tuned.jelly.density;
    jg_apply_jelly_material(mesh, is_density ? &simulation->particles : NULL, &simulation->springs);
    return;
  }
  bool is_mass = number == &tuned.rope.mass || number == &tuned.cloth.mass;
  for (int k = 0; is_mass && k < jg_node_count(mesh); k++) {
    jg_put_mass(&simulation->particles, mesh->first + k, value);
  }
  jg_tune_threads(mesh, &simulation->springs);
}

void jg_read_material(const jg_mesh *mesh, const char *name, double *value, jg_error *error) {
  const double *number =
      is_radius(mesh, name) ? &mesh->rope.radius : find_material((jg_mesh *)mesh, name, error);
  if (number) *value = *number;
}
