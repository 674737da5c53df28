// Adding ropes and cloths.
#include "bodies/threads.h"

#include "world/arrays.h"
#include "world/things.h"

jg_rope_def jg_default_rope(void) {
  return (jg_rope_def){.spacing = 0.1,
                       .radius = 0.02,
                       .mass = 0.1,
                       .stiffness = INFINITY,
                       .pin = JG_ROPE_PIN_FIRST,
                       .self_contact = true};
}

jg_cloth_def jg_default_cloth(void) {
  return (jg_cloth_def){
      .spacing = 0.1, .mass = 1, .stiffness = 100000, .compression = 100, .pin = JG_PIN_TOP};
}

bool jg_check_threads(jg_error *error, jg_solver solver, const jg_mesh *mesh) {
  if (mesh->kind == JG_ROPE) {
    jg_check_positive(error, "mass", mesh->rope.mass);
    jg_check_stiffness(error, solver, JG_OF_ROPE, "stiffness", mesh->rope.stiffness);
    jg_check_amount(error, "bending", mesh->rope.bending);
    return jg_check_strength(error, mesh->rope.strength);
  }
  jg_check_positive(error, "mass", mesh->cloth.mass);
  jg_check_stiffness(error, solver, JG_OF_CLOTH, "stiffness", mesh->cloth.stiffness);
  jg_check_stiffness(error, solver, JG_OF_CLOTH, "compression", mesh->cloth.compression);
  return jg_check_strength(error, mesh->cloth.strength);
}

// Every check and every allocation comes first, so a refusal leaves no half-built body.
static jg_mesh *add_threads(jg_simulation *simulation, jg_mesh mesh, jg_polyline path,
                            jg_error *error) {
  if (!jg_check_threads(error, simulation->options.solver, &mesh)) return NULL;
  mesh.spring_count = 2 * jg_node_count(&mesh) - mesh.columns - mesh.rows;
  jg_growth growth = {.particles = jg_node_count(&mesh),
                      .springs = mesh.spring_count,
                      .chainable = mesh.kind == JG_ROPE ? mesh.spring_count : 0,
                      .threads = mesh.kind == JG_CLOTH ? mesh.spring_count : 0,
                      .meshes = 1,
                      .edges = jg_count_edges(&mesh)};
  if (!jg_reserve(simulation, growth, error)) return NULL;

  mesh.first = simulation->particles.slots.next;
  mesh.first_spring = simulation->springs.slots.next;
  simulation->bodies.meshes[simulation->bodies.count++] = mesh;
  if (mesh.kind == JG_ROPE) {
    jg_place_rope(&mesh, &simulation->particles, &simulation->springs, path);
  } else {
    jg_place_cloth(&mesh, &simulation->particles, &simulation->springs);
  }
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
  jg_check_positive(error, "spacing", def->spacing);
  jg_check_range(error, "radius", def->radius, 0, JG_MAX_MAGNITUDE);
  jg_check_whole(error, "pin", (int)def->pin, JG_ROPE_PIN_FIRST, JG_ROPE_PIN_NONE);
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
  jg_check_positive(error, "spacing", def->spacing);
  jg_check_signed(error, "the cloth's size", def->spacing * greater(def->columns, def->rows));
  jg_check_whole(error, "pin", (int)def->pin, JG_PIN_TOP, JG_PIN_NONE);
  jg_check_signed(error, "x", def->x);
  jg_check_signed(error, "y", def->y);
  jg_check_whole(error, "columns", def->columns, 2, JG_MAX_PARTICLES);
  jg_check_whole(error, "rows", def->rows, 2, JG_MAX_PARTICLES);
  jg_check_limit(error, "particles (columns times rows)", (double)def->columns * def->rows,
                 JG_MAX_PARTICLES);
  jg_mesh mesh = {.columns = def->columns, .rows = def->rows, .kind = JG_CLOTH, .cloth = *def};
  return add_threads(simulation, mesh, (jg_polyline){0}, error);
}
