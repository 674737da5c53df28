// Adding solids.
#include "geometry/shapes.h"
#include "solids/shape.h"
#include "world/panels.h"

jg_solid_def jg_default_solid(void) { return (jg_solid_def){.density = 10}; }

static void plan_part(jg_part_plan *plan, const jg_solid_part *part, double density,
                      jg_error *error) {
  *plan = (jg_part_plan){.bore = part->bore, .weight = part->density ? part->density / density : 1};
  jg_box box = part->shape.box;
  const jg_vec corners[] = {
      {box.xmin, box.ymin}, {box.xmax, box.ymin}, {box.xmax, box.ymax}, {box.xmin, box.ymax}};
  jg_polygon outline = part->shape.kind == JG_BOX ? (jg_polygon){corners, 4} : part->shape.polygon;
  if (part->shape.kind == JG_CIRCLE) {
    plan->circle = part->shape.circle;
  } else {
    jg_make_region(&plan->region, "outline", &outline, part->holes, part->hole_count, error);
  }
}

// Fills reserved room.
static jg_solid *insert_solid(jg_simulation *simulation, const jg_solid_def *def,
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
  jg_weigh_solid(solid);
  *(solids->newest ? &solid_at(solids, solids->newest)->later : &solids->oldest) = link;
  solids->newest = link;
  solids->count++;
  solids->corner_count += shape->corner_count;
  note_solid_change(solids, solid, JG_REPLACED | JG_PLACED);
  simulation->solid_stages = &jg_stages_for_solids;
  return solid;
}

jg_status jg_world_add_solid(jg_world *world, const jg_solid_def *def, jg_body *body,
                             jg_error *error) {
  JG_BEGIN(error);
  jg_simulation *simulation = last_panel(world).simulation;
  jg_part_plan plans[JG_MAX_PARTS];
  for (int k = 0; k < def->part_count; k++)
    plan_part(&plans[k], &def->parts[k], def->density, error);
  jg_solid_shape *shape =
      jg_failed(error) ? NULL : jg_make_solid_shape(plans, def->part_count, error);
  for (int k = 0; k < def->part_count; k++) jg_free_region(&plans[k].region);
  if (shape && jg_reserve(simulation,
                          (jg_growth){.solids = 1, .solid_corners = shape->corner_count}, error)) {
    jg_solid *solid = insert_solid(simulation, def, shape);
    if (body) *body = (jg_body){(int)(solid - simulation->solids.list), 0, solid->generation};
  }
  return error->status;
}
