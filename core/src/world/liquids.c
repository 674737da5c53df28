// Adding, changing and removing liquids and their drops.
#include "world/liquids.h"

#include "base/memory.h"
#include "geometry/shapes.h"
#include "world/liquid_fill.h"
#include "world/solids.h"

// ---- Checks ----

bool jg_check_drops(jg_error *error, double count, double spacing) {
  if (count > JG_MAX_DROPS) {
    jg_fail(error, JG_OVER_LIMIT,
            "too many drops at a spacing of %g: %.15g is past the limit of %d", spacing, count,
            JG_MAX_DROPS);
  }
  return !jg_failed(error);
}

static bool check_material(jg_error *error, const jg_liquid_def *def) {
  jg_check_fields(error, jg_liquid_fields, def, 0);
  return jg_check_positive(error, "density times the square of spacing", mass_of_drop(def));
}

bool jg_check_new_liquid(jg_error *error, const jg_simulation *simulation,
                         const jg_liquid_def *def) {
  jg_check_runs_solids(error, simulation->options.solver, "a liquid");
  jg_check_limit(error, "liquids", simulation->liquids.count + 1, JG_MAX_LIQUIDS);
  return check_material(error, def);
}

static bool check_round_or_square(jg_error *error, const jg_shape *shape) {
  if (!jg_check_whole(error, "kind", shape->kind, JG_CIRCLE, JG_POLYGON)) return false;
  if (shape->kind == JG_BOX) jg_check_box(error, "box", &shape->box);
  if (shape->kind == JG_CIRCLE) jg_check_circle(error, "circle", &shape->circle);
  return !jg_failed(error);
}

// ---- Adding ----

bool jg_reserve_drops(jg_simulation *simulation, int liquids, double drops, double spacing,
                      jg_error *error) {
  return jg_check_drops(error, simulation->liquids.drop_count + drops, spacing) &&
         jg_reserve(simulation, (jg_growth){.liquids = liquids, .drops = (int)drops}, error);
}

jg_held_liquid *jg_insert_liquid(jg_simulation *simulation, const jg_liquid_def *def) {
  jg_liquids *liquids = &simulation->liquids;
  jg_held_liquid *liquid = &liquids->list[liquids->count++];
  *liquid = (jg_held_liquid){++simulation->generation, .def = {.spacing = def->spacing,
                                                               .density = def->density,
                                                               .viscosity = def->viscosity,
                                                               .tension = def->tension,
                                                               .label = def->label}};
  liquids->changed = true;
  jg_enable_liquids(simulation);
  return liquid;
}

jg_drop *jg_insert_drop(jg_liquids *liquids, jg_held_liquid *liquid, jg_vec position,
                        jg_vec velocity) {
  jg_drop *drop = &liquids->drops[liquids->drop_count++];
  *drop = (jg_drop){.position = position,
                    .velocity = {(float)velocity.x, (float)velocity.y},
                    .liquid = (uint8_t)slot_of_liquid(liquids, liquid)};
  liquid->count++;
  liquids->changed = true;
  return drop;
}

static jg_places fill_shape(const jg_simulation *simulation, const jg_liquid_def *def,
                            jg_error *error) {
  const jg_shape *shape = &def->shape;
  jg_places places = {0};
  if (!check_round_or_square(error, shape)) return places;
  jg_box box = shape->box;
  jg_vec corners[] = {
      {box.xmin, box.ymin}, {box.xmax, box.ymin}, {box.xmax, box.ymax}, {box.xmin, box.ymax}};
  jg_basin basin = {{corners, (int[]){0, 4}, shape->kind == JG_BOX}, shape->circle};
  if (shape->kind == JG_POLYGON)
    jg_make_region(&basin.region, "outline", &shape->polygon, def->holes, def->hole_count, error);
  if (!jg_failed(error)) places = jg_lay_out_drops(simulation, &basin, def->spacing, error);
  if (shape->kind == JG_POLYGON) jg_free_region(&basin.region);
  return places;
}

jg_held_liquid *jg_add_liquid(jg_simulation *simulation, const jg_liquid_def *def,
                              jg_error *error) {
  if (def->hole_count && !(def->has_shape && def->shape.kind == JG_POLYGON))
    jg_fail(error, JG_BAD_SHAPE, "holes go with an outline");
  if (!jg_check_new_liquid(error, simulation, def)) return NULL;
  jg_places places = def->has_shape ? fill_shape(simulation, def, error) : (jg_places){0};
  jg_held_liquid *liquid = NULL;
  if (jg_reserve_drops(simulation, 1, places.count, def->spacing, error)) {
    liquid = jg_insert_liquid(simulation, def);
    for (int k = 0; k < places.count; k++)
      jg_insert_drop(&simulation->liquids, liquid, places.list[k], vec(0, 0));
  }
  jg_release(places.list);
  return liquid;
}

// ---- Changing ----

jg_held_liquid *jg_find_liquid(const jg_liquids *liquids, jg_liquid liquid, jg_error *error) {
  for (int k = 0; k < liquids->count; k++) {
    if (liquids->list[k].generation == liquid.generation) return &liquids->list[k];
  }
  jg_refuse_handle(error, "liquid");
  return NULL;
}

// To give a liquid what it has already lets it sleep on.
void jg_write_liquid_option(jg_liquids *liquids, jg_held_liquid *liquid, const char *name,
                            double value, jg_error *error) {
  const jg_field_def *field = jg_find_live_field(jg_liquid_fields, name, error);
  if (field && field->flags & JG_FIELD_FIXED)
    jg_fail(error, JG_BAD_NAME, "a liquid's %s cannot be changed", name);
  jg_liquid_def def = liquid->def;
  if (!field || !jg_put_field(field, &def, value, error) || !check_material(error, &def)) return;
  if (value == jg_get_field(field, &liquid->def)) return;
  liquid->def = def;
  EACH_DROP (drop, liquids) {
    if (drop->liquid == slot_of_liquid(liquids, liquid)) disturb_drop(liquids, drop);
  }
}

// ---- Removing ----

// `point` is within its box.
static bool is_inside(const jg_shape *shape, jg_vec point) {
  if (shape->kind == JG_BOX) return true;
  if (shape->kind == JG_POLYGON) return jg_ring_winding(shape->polygon, point) != 0;
  return vec_length(vec_sub(point, vec(shape->circle.x, shape->circle.y))) <= shape->circle.radius;
}

// The rest keep their order.
static int remove_drops(jg_liquids *liquids, jg_held_liquid *liquid, const jg_shape *shape,
                        jg_box around) {
  int kept = 0, slot = slot_of_liquid(liquids, liquid), before = liquids->drop_count;
  EACH_DROP (drop, liquids) {
    if (drop->liquid == slot && boxes_meet(around, box_around(drop->position)) &&
        is_inside(shape, drop->position)) {
      disturb_drop(liquids, drop);
    } else if (drop != &liquids->drops[kept++]) {
      liquids->drops[kept - 1] = *drop;
    }
  }
  liquids->drop_count = kept;
  liquid->count -= before - kept;
  return before - kept;
}

int jg_drain(jg_liquids *liquids, jg_held_liquid *liquid, const jg_shape *shape, jg_error *error) {
  if (!jg_check_given(error, "shape", shape) || !check_round_or_square(error, shape)) return 0;
  jg_box around = shape->box;
  if (shape->kind == JG_CIRCLE)
    around = box_widened(box_around(vec(shape->circle.x, shape->circle.y)), shape->circle.radius);
  if (shape->kind == JG_POLYGON) {
    jg_region checked;
    if (jg_make_region(&checked, "polygon", &shape->polygon, NULL, 0, error))
      around = jg_box_of(shape->polygon.vertices, shape->polygon.count);
    jg_free_region(&checked);
  }
  return jg_failed(error) ? 0 : remove_drops(liquids, liquid, shape, around);
}

void jg_remove_liquid(jg_simulation *simulation, jg_liquid liquid, jg_error *error) {
  jg_liquids *liquids = &simulation->liquids;
  jg_held_liquid *it = jg_find_liquid(liquids, liquid, error);
  if (!it || !jg_check_not_kept(error, it->generation <= simulation->kept.generation)) return;
  remove_drops(liquids, it, &(jg_shape){JG_BOX},
               (jg_box){-INFINITY, -INFINITY, INFINITY, INFINITY});
  int slot = slot_of_liquid(liquids, it), *stirred = &liquids->stirring.liquid;
  EACH_DROP (drop, liquids) drop->liquid -= drop->liquid > slot;
  *stirred = *stirred == slot + 1 ? 0 : *stirred - (*stirred > slot);
  jg_close_gap(liquids->list, sizeof *it, &liquids->count, slot, 1);
  liquids->changed = true;
}
