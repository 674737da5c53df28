// Adding jellies, and changing the material of any body.
#include "bodies/cells.h"
#include "bodies/material.h"
#include "bodies/threads.h"
#include "world/arrays.h"
#include "world/world.h"

jg_jelly_def jg_default_jelly(void) {
  return (jg_jelly_def){.model = JG_MODEL_AREA,
                        .stiffness = 400,
                        .viscosity = 10,
                        .density = 10,
                        .young = 2000,
                        .poisson = 0.3};
}

static void check_jelly(jg_error *error, const jg_mesh *mesh) {
  const jg_jelly_def *jelly = &mesh->jelly;
  jg_check_amount(error, "stiffness", jelly->stiffness);
  jg_check_amount(error, "cubic", jelly->cubic);
  jg_check_amount(error, "viscosity", jelly->viscosity);
  jg_check_range(error, "tension", jelly->tension, 0, JG_MAX_MAGNITUDE);
  jg_check_positive(error, "density", jelly->density);
  jg_check_positive(error, "young", jelly->young);
  if (!(jelly->poisson > -1 && jelly->poisson < 0.5)) {
    jg_fail(error, JG_BAD_VALUE, "poisson must be above -1 and below 0.5, not %.9g",
            jelly->poisson);
  }
  jg_vec cell = jg_cell_size(mesh);
  jg_check_positive(error, "density times the area of a cell", jelly->density * cell.x * cell.y);
}

static bool check_material(jg_error *error, jg_solver solver, const jg_mesh *mesh) {
  if (!is_jelly(mesh)) return jg_check_threads(error, solver, mesh);
  check_jelly(error, mesh);
  return !jg_failed(error);
}

// Every check and every allocation comes first, so a refusal leaves no half-built body.
static jg_status add_mesh(jg_world *world, jg_mesh mesh, jg_vec origin, jg_body *body,
                          jg_error *error) {
  jg_simulation *simulation = last_part(world);
  jg_check_signed(error, "x", origin.x);
  jg_check_signed(error, "y", origin.y);
  jg_check_whole(error, "columns", mesh.columns, 2, JG_MAX_PARTICLES);
  jg_check_whole(error, "rows", mesh.rows, 2, JG_MAX_PARTICLES);
  jg_check_limit(error, "particles (columns times rows)", (double)mesh.columns * mesh.rows,
                 JG_MAX_PARTICLES);
  if (jg_failed(error) || !check_material(error, simulation->options.solver, &mesh)) {
    return error->status;
  }
  jg_growth growth = {.particles = jg_node_count(&mesh),
                      .springs = jg_lattice_spring_count(&mesh),
                      .meshes = 1,
                      .cell_batches = jg_count_cell_batches(&mesh),
                      .outline_nodes = jg_outline_count(&mesh)};
  if (!jg_reserve(simulation, growth, error)) return error->status;

  if (body) *body = (jg_body){jg_particles_before(world, world->part_count), growth.particles};
  simulation->contacts.outlines.node_count += growth.outline_nodes;
  jg_place_lattice(&simulation->bodies, &simulation->particles, &simulation->springs, mesh, origin);
  return JG_OK;
}

jg_status jg_world_add_jelly(jg_world *world, const jg_jelly_def *def, jg_body *body,
                             jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_given(error, "world", world) || !jg_check_given(error, "def", def)) {
    return error->status;
  }
  jg_check_positive(error, "width", def->width);
  jg_check_positive(error, "height", def->height);
  jg_check_model(error, last_part(world)->options.solver, def->model);
  jg_mesh mesh = {.columns = def->columns, .rows = def->rows, .jelly = *def};
  return add_mesh(world, mesh, vec(def->x, def->y), body, error);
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

static void set_material(jg_simulation *simulation, jg_mesh *mesh, const char *name, double value,
                         jg_error *error) {
  jg_mesh tuned = *mesh;
  double *number = find_material(&tuned, name, error);
  if (!number) return;
  *number = value;
  if (!check_material(error, simulation->options.solver, &tuned)) return;
  *mesh = tuned;
  simulation->retuned = true;
  if (is_jelly(mesh)) {
    jg_apply_materials(&simulation->bodies, &simulation->particles, &simulation->springs);
    return;
  }
  // Nodes that were given masses of their own keep them when anything else changes.
  bool is_mass = number == &tuned.rope.mass || number == &tuned.cloth.mass;
  for (int k = 0; is_mass && k < jg_node_count(mesh); k++) {
    jg_put_mass(&simulation->particles, mesh->first + k, value);
  }
  jg_tune_threads(mesh, &simulation->springs);
}

jg_status jg_world_set_material(jg_world *world, jg_body body, const char *name, double value,
                                jg_error *error) {
  JG_BEGIN(error);
  int p = jg_locate_particle(world, "the body's first", &body.first, error);
  if (p < 0) return error->status;
  jg_simulation *simulation = jg_part(world, p);
  jg_mesh *mesh = jg_mesh_of(&simulation->bodies, &simulation->particles, body.first);
  if (!mesh || mesh->first != body.first || jg_node_count(mesh) != body.count) {
    return jg_fail(error, JG_BAD_VALUE, "body must be a jelly, a rope or a cloth of this world");
  }
  set_material(simulation, mesh, name, value, error);
  return error->status;
}
