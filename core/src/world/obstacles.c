// Adding, moving, reading and removing obstacles.
#include "contacts/contacts.h"
#include "geometry/region.h"
#include "world/arrays.h"
#include "world/materials.h"
#include "world/things.h"

jg_rigid_polygon *jg_add_obstacle_with(jg_simulation *simulation, const jg_obstacle_def *def,
                                       jg_error *error) {
  jg_region region = {0};
  jg_check_signed(error, "x in oneWay", def->one_way.x);
  jg_check_signed(error, "y in oneWay", def->one_way.y);
  if (jg_check_fields(error, jg_obstacle_def_fields, def, 0) &&
      jg_check_limit(error, "vertices in a polygon", def->polygon.count, JG_MAX_VERTICES) &&
      jg_check_limit(error, "polygons", simulation->obstacles.count + 1, JG_MAX_OBSTACLES) &&
      jg_make_region(&region, "polygon", &def->polygon, NULL, 0, error) &&
      jg_reserve(simulation, (jg_growth){.obstacles = 1, .corners = jg_point_count(&region)},
                 error)) {
    jg_place_obstacle(&simulation->obstacles, jg_ring(&region, 0), ++simulation->generation);
  }
  jg_free_region(&region);
  if (jg_failed(error)) return NULL;
  jg_rigid_polygon *added = &simulation->obstacles.list[simulation->obstacles.count - 1];
  added->def = *def;
  added->def.polygon = (jg_polygon){0};
  return added;
}

void jg_set_obstacle_material(jg_rigid_polygon *obstacle, const char *name, double value,
                              jg_error *error) {
  const jg_field_def *field = jg_find_live_field(jg_obstacle_def_fields, name, error);
  if (!field) return;
  bool is_new =
      !jg_has_field(field, &obstacle->def) || jg_get_field(field, &obstacle->def) != value;
  obstacle->retuned |= jg_put_field(field, &obstacle->def, value, error) && is_new;
}

void jg_get_obstacle_material(const jg_simulation *simulation, const jg_rigid_polygon *obstacle,
                              const char *name, double *value, jg_error *error) {
  const jg_field_def *field = jg_find_live_field(jg_obstacle_def_fields, name, error);
  if (field) *value = jg_field_in_force(field, &obstacle->def, &simulation->options);
}

void jg_move_obstacle(jg_rigid_polygon *obstacle, const jg_pose *pose, jg_error *error) {
  if (jg_check_fields(error, jg_obstacle_fields, pose, 0)) obstacle->target = *pose;
}

int jg_read_corners(const jg_simulation *simulation, const jg_rigid_polygon *obstacle,
                    jg_vec *points, int capacity) {
  for (int k = 0; points && capacity >= obstacle->count && k < obstacle->count; k++) {
    points[k] = jg_corner_position(&simulation->obstacles, obstacle, k);
  }
  return obstacle->count;
}

void jg_remove_obstacle(jg_simulation *simulation, const jg_rigid_polygon *obstacle) {
  jg_drop_obstacle(&simulation->obstacles, (int)(obstacle - simulation->obstacles.list));
}

jg_vec jg_obstacle_force(const jg_simulation *simulation, const jg_rigid_polygon *obstacle) {
  return simulation->diverged ? vec(0, 0) : jg_force_on(&simulation->contacts, obstacle);
}
