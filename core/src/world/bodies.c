// Reading and changing the material of a body.
#include "bodies/jelly.h"
#include "bodies/threads.h"
#include "collision/surfaces.h"
#include "world/materials.h"
#include "world/strains.h"
#include "world/things.h"

void *jg_definition_of(const jg_mesh *mesh) {
  const void *const definitions[] = {
      [JG_JELLY] = &mesh->jelly, [JG_ROPE] = &mesh->rope, [JG_CLOTH] = &mesh->cloth};
  return (void *)definitions[mesh->kind];
}

void jg_scale_gravity(jg_particles *particles, const jg_mesh *mesh) {
  for (int k = 0; k < jg_node_count(mesh); k++)
    jg_put_surface(particles, mesh->first + k, &(jg_surface){0}, given_scale(*gravity_of(mesh)));
}

static bool check_material(jg_error *error, jg_solver solver, const jg_mesh *mesh) {
  if (!is_jelly(mesh)) return jg_check_threads(error, solver, mesh);
  jg_check_jelly_solver(error, solver, mesh);
  return jg_check_cell_mass(error, &mesh->jelly, mesh->made.cell_size);
}

void jg_write_material(jg_simulation *simulation, jg_mesh *mesh, const char *name, double value,
                       jg_error *error) {
  const jg_field_def *field = jg_find_live_field(jg_body_fields[mesh->kind], name, error);
  if (!field) return;
  if (field->flags & JG_FIELD_FIXED) jg_fail(error, JG_BAD_VALUE, "%s cannot be changed", name);
  jg_mesh tuned = *mesh;
  if (!jg_put_field(field, jg_definition_of(&tuned), value, error)) return;
  if (!check_material(error, simulation->options.solver, &tuned)) return;
  if (JG_WITH_SOLIDS && jg_strains && is_jelly(mesh)) {
    // A scene counts on its jellies' shapes, and on the numbers of their particles.
    if (mesh->generation <= simulation->kept.generation &&
        lesser(tuned.jelly.yield_strain, tuned.jelly.tear_strain) < INFINITY) {
      jg_fail(error, JG_UNSUPPORTED, "what a built-in scene has made can have no %s", name);
      return;
    }
    jg_strains->review_clay(&tuned, error);
    if (jg_failed(error)) return;
  }
  bool is_new =
      !jg_has_field(field, jg_definition_of(mesh)) ||
      jg_get_field(field, jg_definition_of(&tuned)) != jg_get_field(field, jg_definition_of(mesh));
  *mesh = tuned;
  // Nodes that were given masses of their own keep them when anything else changes.
  const double *number = member_of(field, jg_definition_of(mesh));
  if (is_jelly(mesh) && number == &mesh->jelly.density)
    jg_weigh_jelly(mesh, &simulation->particles);
  bool is_mass = !is_jelly(mesh) && (number == &mesh->rope.mass || number == &mesh->cloth.mass);
  for (int k = 0; is_mass && k < jg_node_count(mesh); k++) {
    jg_put_mass(&simulation->particles, mesh->first + k, value);
  }
  if (number == &gravity_of(mesh)->value) jg_scale_gravity(&simulation->particles, mesh);
  if (!is_new) return; // so that it sleeps on
  note_change(&simulation->particles.changes, mesh->first, JG_RETUNED);
  mesh->retuned = true;
  if (is_jelly(mesh)) {
    if (number == &mesh->jelly.scale) jg_scale_jelly(mesh, &simulation->particles);
    jg_tune_jelly(mesh, &simulation->springs);
  } else {
    jg_tune_threads(mesh, &simulation->springs);
  }
}

void jg_get_material(const jg_simulation *simulation, const jg_mesh *mesh, const char *name,
                     double *value, jg_error *error) {
  const jg_field_def *field = jg_find_live_field(jg_body_fields[mesh->kind], name, error);
  jg_world_def inherited = {.friction = simulation->options.friction};
  if (field) *value = jg_field_in_force(field, jg_definition_of(mesh), &inherited);
}
