// The wasm side of solids.js.
#include "world.h"

#include "world/solids.h"

static const jg_selection SOLID = {jg_solid_fields}, PLACEMENT = {jg_placement_fields};

EXPORT("solidForm") void jg_js_solid_form(void) { jg_give_fields(&SOLID); }
EXPORT("placementForm") void jg_js_placement_form(void) { jg_give_fields(&PLACEMENT); }

static void take_part(jg_solid_part *part, jg_point_room *room) {
  *part = (jg_solid_part){jg_take_any_shape(room)};
  if (!all_well()) return;
  part->bore = jg_take(0);
  jg_take_holes(&part->holes, room);
  if (!all_well() || !jg_has_argument()) return;
  part->density = jg_take(0);
  if (part->density == 0)
    jg_check_positive(ERROR, "density of a part", 0); // C would take it as none
}

EXPORT("addSolid") void jg_js_add_solid(jg_world *world) {
  jg_vec points[JG_MAX_POINTS];
  jg_polygon holes[JG_MOST_HOLES];
  jg_point_room room = {"points in a solid's outlines and holes", 0, points, holes};
  jg_solid_part parts[JG_MAX_PARTS];
  jg_solid_def def = jg_default_solid();
  if (!jg_take_fields(&SOLID, &def, world, NULL)) return;
  def.parts = parts;
  def.part_count = jg_take_int("parts", 1, JG_MAX_PARTS);
  jg_check_limit(ERROR, "parts in a solid", def.part_count, JG_MAX_PARTS);
  for (int k = 0; k < def.part_count && all_well(); k++) take_part(&parts[k], &room);
  jg_body body;
  if (all_well() && jg_world_add_solid(world, &def, &body, ERROR) == JG_OK) jg_give_body(body);
}

EXPORT("place") void jg_js_place(jg_world *world) {
  jg_body solid = jg_take_thing().body;
  jg_body_state now;
  if (jg_world_get_body(world, solid, &now, ERROR) != JG_OK) return;
  jg_placement to = {now.centre.x,   now.centre.y,   now.angle,
                     now.velocity.x, now.velocity.y, now.spin};
  if (jg_take_fields(&PLACEMENT, &to, NULL, NULL)) jg_world_place(world, solid, &to, ERROR);
}

EXPORT("anchor") void jg_js_anchor(jg_world *world) {
  jg_body solid = jg_take_thing().body;
  jg_vec at = jg_take_vec();
  int index = 0;
  jg_world_anchor(world, solid, at.x, at.y, &index, ERROR);
  jg_give(index);
}

// A solid's particles. Only those of the last panel have any.
EXPORT("anchors") void jg_js_anchors(const jg_world *world) {
  const jg_simulation *simulation = jg_part(world, world->part_count - 1);
  const jg_solid *solid = find_solid(&simulation->solids, jg_take_thing().body);
  if (!solid) return;
  int before = jg_world_masses(world, NULL, 0) - simulation->particles.count;
  EACH_ANCHOR (anchor, &simulation->solids, solid) jg_give(before + anchor->particle);
}
