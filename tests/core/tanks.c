#include "tanks.h"

#include "geometry/region.h"

jg_world *tank_of(const fineness *fine, double width, double height) {
  jg_world_def def = walled(wakeful(), (jg_box){0, 0, width, height});
  def.dt = fine->dt;
  return make_world(def);
}

jg_liquid_def water_in(const fineness *fine, jg_box box) {
  jg_liquid_def def = jg_default_liquid();
  def.has_shape = true;
  def.shape = (jg_shape){JG_BOX, .box = box};
  def.spacing = fine->spacing;
  return def;
}

jg_liquid add_water(jg_world *world, jg_liquid_def def) {
  jg_liquid liquid;
  assert_int_equal(jg_world_add_liquid(world, &def, &liquid, NULL), JG_OK);
  return liquid;
}

jg_liquid fill_outline(jg_world *world, const fineness *fine, const jg_vec *corners, int count) {
  jg_liquid_def def = water_in(fine, (jg_box){0});
  def.shape = (jg_shape){JG_POLYGON, .polygon = {corners, count}};
  return add_water(world, def);
}

double mean_level(const jg_world *world, jg_liquid liquid, double from, double to) {
  enum { PLACES = 8 };
  double sum = 0, level = NAN;
  for (int k = 0; k < PLACES; k++) {
    jg_world_liquid_level(world, liquid, from + (to - from) * (k + 0.5) / PLACES, &level, NULL);
    sum += level;
  }
  return sum / PLACES;
}

double fastest_drop(const jg_world *world) {
  double most = 0;
  EACH_DROP_OF (drop, world) most = greater(most, vec_length(load_pair(drop->velocity)));
  return most;
}

double area_of_drops(const jg_world *world) {
  double area = 0;
  EACH_DROP_OF (drop, world) area += area_of_drop(material_of(&world->simulation.liquids, drop));
  return area;
}

jg_vec middle_of(const jg_world *world, int slot) {
  jg_vec sum = {0, 0};
  EACH_DROP_OF (drop, world) sum = vec_move(sum, drop->position, drop->liquid == slot);
  return vec_scale(sum, 1.0 / world->simulation.liquids.list[slot].count);
}

int drops_within(const jg_world *world, const jg_vec *ring, int count) {
  int inside = 0;
  EACH_DROP_OF (drop, world)
    inside += jg_ring_winding((jg_polygon){ring, count}, drop->position) != 0;
  return inside;
}

jg_body add_cup(jg_world *world, jg_box outside, double thickness, double density) {
  jg_box in = box_widened(outside, -thickness);
  const jg_vec corners[] = {{outside.xmin, outside.ymin}, {outside.xmax, outside.ymin},
                            {outside.xmax, outside.ymax}, {in.xmax, outside.ymax},
                            {in.xmax, in.ymin},           {in.xmin, in.ymin},
                            {in.xmin, outside.ymax},      {outside.xmin, outside.ymax}};
  jg_solid_def def = jg_default_solid();
  def.parts = &(jg_solid_part){{JG_POLYGON, .polygon = {corners, 8}}};
  def.part_count = 1;
  def.density = density;
  jg_body cup;
  assert_int_equal(jg_world_add_solid(world, &def, &cup, NULL), JG_OK);
  return cup;
}
