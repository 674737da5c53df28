// Adding ropes and cloths.
#include "bodies/threads.h"

#include "world/arrays.h"
#include "world/materials.h"
#include "world/things.h"

bool jg_check_threads(jg_error *error, jg_solver solver, const jg_mesh *mesh) {
  if (mesh->kind == JG_ROPE)
    return jg_check_stiffness(error, solver, JG_OF_ROPE, "stiffness", mesh->rope.stiffness);
  jg_check_stiffness(error, solver, JG_OF_CLOTH, "stiffness", mesh->cloth.stiffness);
  return jg_check_stiffness(error, solver, JG_OF_CLOTH, "compression", mesh->cloth.compression);
}

// It is chosen once, and from then on counts as given.
static void choose_viscosity(jg_mesh *mesh, const jg_world_def *options) {
  bool is_rope = mesh->kind == JG_ROPE;
  bool *given = is_rope ? &mesh->rope.has_viscosity : &mesh->cloth.has_viscosity;
  double *viscosity = is_rope ? &mesh->rope.viscosity : &mesh->cloth.viscosity;
  if (!*given) *viscosity = jg_default_viscosity(mesh, options);
  *given = true;
}

// Every check and every allocation comes first, so a refusal leaves no half-built body.
static jg_mesh *add_threads(jg_simulation *simulation, jg_mesh mesh, jg_polyline path,
                            jg_error *error) {
  if (!jg_check_threads(error, simulation->options.solver, &mesh)) return NULL;
  mesh.spring_count = 2 * jg_node_count(&mesh) - mesh.columns - mesh.rows;
  choose_viscosity(&mesh, &simulation->options);
  jg_growth growth = {.particles = jg_node_count(&mesh),
                      .springs = mesh.spring_count,
                      .chainable = mesh.kind == JG_ROPE ? mesh.spring_count : 0,
                      .threads = mesh.kind == JG_CLOTH ? mesh.spring_count : 0,
                      .meshes = 1,
                      .edges = jg_count_vertices(&mesh)};
  if (!jg_reserve(simulation, growth, error)) return NULL;

  mesh.first = simulation->particles.slots.next;
  mesh.first_spring = simulation->springs.slots.next;
  simulation->bodies.meshes[simulation->bodies.count++] = mesh;
  if (mesh.kind == JG_ROPE) {
    jg_place_rope(&mesh, &simulation->particles, &simulation->springs, path);
  } else {
    jg_place_cloth(&mesh, &simulation->particles, &simulation->springs);
  }
  jg_scale_gravity(&simulation->particles, &mesh);
  return jg_admit_mesh(simulation);
}

bool jg_check_polyline(jg_error *error, const char *what, jg_polyline path) {
  jg_check_limit(error, what, path.count, JG_MAX_POINTS);
  jg_check_whole(error, "the number of points", path.count, 2, JG_MAX_POINTS);
  jg_check_given(error, "points", path.points);
  for (int k = 0; !jg_failed(error) && k < path.count; k++) {
    jg_check_signed(error, "each x in points", path.points[k].x);
    jg_check_signed(error, "each y in points", path.points[k].y);
  }
  return !jg_failed(error);
}

jg_mesh *jg_add_rope(jg_simulation *simulation, const jg_rope_def *def, jg_error *error) {
  if (!jg_check_polyline(error, "points in a rope's path", def->path)) return NULL;
  double length = jg_path_length(def->path);
  jg_check_positive(error, "the rope's length", length);
  jg_check_fields(error, jg_body_fields[JG_ROPE], def, 0);
  // A length that is a whole number of spacings, but for rounding, gains no link.
  double links = ceil(length / def->spacing * (1 - 1e-9));
  if (!jg_check_limit(error, "links in a rope (its length over its spacing)", links,
                      JG_MOST_LINKS)) {
    return NULL;
  }
  jg_mesh mesh = {.columns = (int)links + 1, .rows = 1, .kind = JG_ROPE, .rope = *def};
  mesh.rope.path = (jg_polyline){0};
  mesh.rope.spacing = length / links;
  return add_threads(simulation, mesh, def->path, error);
}

jg_mesh *jg_add_cloth(jg_simulation *simulation, const jg_cloth_def *def, jg_error *error) {
  jg_check_fields(error, jg_body_fields[JG_CLOTH], def, 0);
  jg_check_signed(error, "the cloth's size", def->spacing * greater(def->columns, def->rows));
  jg_check_limit(error, "particles (columns times rows)", (double)def->columns * def->rows,
                 JG_MAX_PARTICLES);
  jg_mesh mesh = {.columns = def->columns, .rows = def->rows, .kind = JG_CLOTH, .cloth = *def};
  return add_threads(simulation, mesh, (jg_polyline){0}, error);
}
