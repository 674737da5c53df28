// Adding jellies, and reading their outlines.
#include "bodies/jelly.h"
#include "world/arrays.h"
#include "world/insides.h"
#include "world/materials.h"
#include "world/strains.h"
#include "world/things.h"

#ifdef JG_EVENTS_LINKED_LATER
const jg_strain_calls *jg_strains;
#else
const jg_strain_calls *jg_strains = &jg_calls_for_strains;
#endif

bool jg_check_strains(jg_error *error, jg_solver solver, const jg_jelly_def *jelly) {
  const char *name = jelly->yield_strain < INFINITY  ? "yieldStrain"
                     : jelly->tear_strain < INFINITY ? "tearStrain"
                                                     : NULL;
  if (name && (!jg_strains || solver != JG_AUTO_SOLVER)) {
    jg_fail(error, JG_UNSUPPORTED,
            jg_strains ? "%s needs the solver auto, not %s" : "%s needs the whole engine", name,
            jg_solver_names[solver]);
  }
  return !jg_failed(error);
}

bool jg_check_jelly_solver(jg_error *error, jg_solver solver, const jg_mesh *jelly) {
  jg_check_model(error, solver, jelly->jelly.model);
  jg_check_strains(error, solver, &jelly->jelly);
  if (is_clay(jelly) && solver != JG_AUTO_SOLVER)
    jg_fail(error, JG_UNSUPPORTED, "a jelly that a yieldStrain has dented needs the solver auto");
  return !jg_failed(error);
}

bool jg_check_cell_mass(jg_error *error, const jg_jelly_def *jelly, jg_vec cell) {
  return jg_check_positive(error, "density times the area of a cell",
                           jelly->density * (jelly->scale * cell.x) * (jelly->scale * cell.y));
}

void jg_add_jelly_growth(jg_growth *growth, const jg_mesh *jelly) {
  growth->particles += jg_node_count(jelly);
  growth->springs += jelly->spring_count;
  growth->meshes++;
  growth->edges += jelly->shape.point_count;
}

jg_mesh *jg_insert_jelly(jg_simulation *simulation, jg_mesh jelly) {
  jelly.first = simulation->particles.slots.next;
  jelly.first_spring = simulation->springs.slots.next;
  for (int k = 0; k < jelly.spring_count; k++)
    take_claimed_slot(&simulation->springs.slots, &simulation->springs.count);
  jg_place_jelly(&jelly, &simulation->particles, &simulation->springs);
  jg_scale_gravity(&simulation->particles, &jelly);
  simulation->bodies.meshes[simulation->bodies.count++] = jelly;
  return jg_admit_mesh(simulation);
}

// Every check and every allocation comes first, so a refusal leaves no half-built body.
jg_mesh *jg_add_meshed_jelly(jg_simulation *simulation, const jg_jelly_def *def,
                             const jg_embedding *shape, jg_vec origin, jg_error *error) {
  if (!jg_check_cell_mass(error, def, shape->cell_size)) return NULL;
  jg_mesh jelly = jg_make_jelly(def, shape, origin, error);
  if (jg_check_jelly_solver(error, simulation->options.solver, &jelly) && jg_strains)
    jg_strains->review_clay(&jelly, error);
  jg_growth growth = {0};
  jg_add_jelly_growth(&growth, &jelly);
  if (jg_reserve(simulation, growth, error)) return jg_insert_jelly(simulation, jelly);
  jg_free_jelly_arrays(&jelly);
  return NULL;
}

// Its size is known beforehand, so one that is too large is refused before it is meshed.
static bool check_rectangle(const jg_simulation *simulation, const jg_jelly_def *def,
                            jg_error *error) {
  double nodes = (double)def->columns * def->rows;
  if (!jg_check_limit(error, "particles (columns times rows)", nodes, JG_MAX_PARTICLES))
    return false;
  jg_growth growth = {.particles = (int)nodes,
                      .springs = 4 * (int)nodes - 3 * (def->columns + def->rows) + 2,
                      .meshes = 1};
  return jg_check_growth(simulation, growth, error);
}

jg_mesh *jg_add_jelly(jg_simulation *simulation, const jg_jelly_def *def, jg_error *error) {
  jg_jelly_def filled = *def;
  if (filled.scale == 0) filled.scale = 1;
  if (filled.yield_strain == 0) filled.yield_strain = INFINITY;
  if (filled.tear_strain == 0) filled.tear_strain = INFINITY;
  def = &filled;
  jg_embedding shape = {0};
  jg_vec origin = {def->x, def->y};
  bool has_outline = def->outline.vertices || def->outline.count || def->hole_count;
  int others = has_outline ? JG_FIELD_RECTANGLE : JG_FIELD_OUTLINE;
  if (!jg_check_fields(error, jg_body_fields[JG_JELLY], def, others)) return NULL;
  if (has_outline) {
    jg_mesh_outline(&shape, &origin, def, error);
  } else if (check_rectangle(simulation, def, error)) {
    jg_embed_rectangle(&shape, def->columns, def->rows, error);
    shape.cell_size = vec(def->width / (def->columns - 1), def->height / (def->rows - 1));
  }
  jg_mesh *added =
      jg_failed(error) ? NULL : jg_add_meshed_jelly(simulation, def, &shape, origin, error);
  jg_free_embedding(&shape);
  return added;
}

int jg_read_outline(const jg_simulation *simulation, const jg_mesh *mesh, int ring, float *xy,
                    int capacity) {
  int first = 0, end = 0;
  for (int r = 0; r <= ring; r++) {
    if (end == mesh->shape.point_count) return 0;
    first = end;
    end = jg_ring_end(&mesh->shape, first);
  }
  int count = 2 * (end - first);
  for (int i = first; xy && capacity >= count && i < end; i++) {
    jg_vec at = jg_value_on_outline(mesh, simulation->particles.position, i);
    *xy++ = (float)at.x;
    *xy++ = (float)at.y;
  }
  return count;
}
