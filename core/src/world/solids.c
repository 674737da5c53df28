// Adding, changing and removing solids.
#include "world/solids.h"

#include "base/elementary.h"
#include "base/memory.h"
#include "solids/shape.h"
#include "world/joint_hooks.h"

// ---- Checks ----

bool jg_check_runs_solids(jg_error *error, jg_solver solver, const char *what) {
  if (!jg_solver_traits[solver].runs_solids)
    jg_fail(error, JG_UNSUPPORTED, "%s needs the solver auto, not %s", what,
            jg_solver_names[solver]);
  return !jg_failed(error);
}

bool jg_check_solid_limits(jg_error *error, const jg_solids *solids, int count, double corners) {
  jg_check_limit(error, "solids", solids->count + count, JG_MAX_SOLIDS);
  return jg_check_limit(error, "corners of solids", solids->corner_count + corners, JG_MAX_CORNERS);
}

bool jg_check_solid_mass(jg_error *error, const jg_solid_shape *shape, double density) {
  return jg_check_positive(error, "a solid's mass (density times area)", density * shape->area);
}

// ---- Coming and going ----

jg_solid *jg_insert_solid(jg_simulation *simulation, const jg_solid_def *def,
                          jg_solid_shape *shape) {
  jg_solids *solids = &simulation->solids;
  int link = solids->first_vacant ? solids->first_vacant : ++solids->slot_count;
  jg_solid *solid = solid_at(solids, link);
  if (solids->first_vacant) solids->first_vacant = solid->later;
  // The next tick may still have to remove the collider of what was in this slot.
  *solid = (jg_solid){shape->origin,
                      {1, 0},
                      .shape = shape,
                      .collider = solid->collider,
                      .flies = true,
                      .changes = solid->changes,
                      .next_changed = solid->next_changed,
                      .generation = ++simulation->generation,
                      .earlier = solids->newest,
                      .def = *def};
  solid->def.parts = NULL;
  solid->def.part_count = shape->part_count;
  jg_weigh_solid(solid);
  *(solids->newest ? &solid_at(solids, solids->newest)->later : &solids->oldest) = link;
  solids->newest = link;
  solids->count++;
  solids->corner_count += shape->corner_count;
  note_solid_change(solids, solid, JG_REPLACED | JG_PLACED);
  jg_enable_solids(simulation);
  return solid;
}

jg_solid *jg_add_solid(jg_simulation *simulation, const jg_solid_def *def, jg_error *error) {
  jg_check_fields(error, jg_solid_fields, def, 0);
  if (!jg_check_runs_solids(error, simulation->options.solver, "a solid")) return NULL;
  jg_solid_shape *shape = jg_shape_of_parts(&simulation->solids, def, error);
  if (shape &&
      jg_reserve(simulation, (jg_growth){.solids = 1, .solid_corners = shape->corner_count}, error))
    return jg_insert_solid(simulation, def, shape);
  jg_release(shape);
  return NULL;
}

void jg_remove_solid(jg_simulation *simulation, jg_solid *solid) {
  jg_solids *solids = &simulation->solids;
  int link = link_to_solid(solids, solid);
  jg_drop_solid_joints(simulation, solid);
  while (solid->first_anchor)
    jg_remove_particle(simulation, anchor_at(solids, solid->first_anchor)->particle);
  if (solids->held == link) solids->held = 0;
  *(solid->earlier ? &solid_at(solids, solid->earlier)->later : &solids->oldest) = solid->later;
  *(solid->later ? &solid_at(solids, solid->later)->earlier : &solids->newest) = solid->earlier;
  solids->count--;
  solids->corner_count -= solid->shape->corner_count;
  jg_release(solid->shape);
  solid->shape = NULL;
  solid->generation = 0;
  solid->later = solids->first_vacant;
  solids->first_vacant = link;
  note_solid_change(solids, solid, JG_REPLACED);
}

// ---- Changing. To give a solid what it has already lets it sleep on. ----

static void report(jg_simulation *simulation, jg_solid *solid, int change) {
  note_solid_change(&simulation->solids, solid, change);
  jg_refresh_anchors(simulation, solid, change);
}

// Returns whether that is a change.
static bool put_velocity(jg_simulation *simulation, jg_solid *solid, jg_vec velocity, double spin) {
  if (solid->def.upright) spin = 0;
  if (velocity.x == solid->velocity.x && velocity.y == solid->velocity.y && spin == solid->spin)
    return false;
  solid->velocity = velocity;
  solid->spin = spin;
  report(simulation, solid, JG_DISTURBED);
  return true;
}

void jg_place_solid(jg_simulation *simulation, jg_solid *solid, const jg_placement *placement,
                    jg_error *error) {
  if (!jg_check_fields(error, jg_placement_fields, placement, 0)) return;
  bool turns = placement->angle != angle_of_solid(solid);
  if (turns) {
    solid->angle = placement->angle;
    solid->turn = jg_direction(placement->angle);
  }
  if (turns || placement->x != solid->centre.x || placement->y != solid->centre.y) {
    solid->centre = vec(placement->x, placement->y);
    solid->travel = (jg_pose){0};
    report(simulation, solid, JG_PLACED);
  }
  solid->flies |=
      put_velocity(simulation, solid, vec(placement->vx, placement->vy), placement->spin);
}

void jg_push_solid(jg_simulation *simulation, jg_solid *solid, jg_vec impulse, double angular,
                   jg_error *error) {
  jg_vec velocity = vec(impulse.x / solid->mass, impulse.y / solid->mass);
  double spin = angular / solid->inertia;
  if (jg_check_push(error, impulse, angular, velocity, spin) && !solid->def.pinned &&
      !simulation->diverged) {
    put_velocity(simulation, solid, vec_add(solid->velocity, velocity), solid->spin + spin);
  }
}

void jg_write_solid_material(jg_simulation *simulation, jg_solid *solid, const char *name,
                             double value, jg_error *error) {
  const jg_field_def *field = jg_find_live_field(jg_solid_fields, name, error);
  jg_solid_def was = solid->def, def = was;
  if (!field || !jg_put_field(field, &def, value, error)) return;
  if (!jg_check_solid_mass(error, solid->shape, def.density)) return;
  if (jg_has_field(field, &was) == jg_has_field(field, &def) &&
      jg_get_field(field, &was) == jg_get_field(field, &def))
    return;
  solid->def = def;
  // A pinned solid parts one linkage from the next.
  simulation->solids.retied |= solid->joint_count > 0 && def.pinned != was.pinned;
  jg_weigh_solid(solid);
  bool stops = def.pinned && !was.pinned;
  solid->flies |= was.pinned;
  put_velocity(simulation, solid, stops ? vec(0, 0) : solid->velocity, stops ? 0 : solid->spin);
  if (def.pinned && solid_at(&simulation->solids, simulation->solids.held) == solid)
    simulation->solids.held = 0;
  report(simulation, solid, JG_RETUNED);
}

void jg_read_solid_material(const jg_simulation *simulation, const jg_solid *solid,
                            const char *name, double *value, jg_error *error) {
  const jg_field_def *field = jg_find_live_field(jg_solid_fields, name, error);
  if (field) *value = jg_field_in_force(field, &solid->def, &simulation->options);
}
