// The calls that add things to a world.
#include "call_kinds.h"

#include "allocator.h"
#include "geometry/region.h"

jg_status call_add_particle(call_context *c) {
  dice *d = c->dice;
  jg_particle_def def = jg_default_particle();
  ROLL_NUMBER(d, def.x, -2, 2);
  ROLL_NUMBER(d, def.y, -1, 3);
  ROLL_NUMBER(d, def.vx, -8, 8);
  ROLL_NUMBER(d, def.vy, -8, 8);
  ROLL_NUMBER(d, def.mass, 0.1, 10);
  if (roll(d, 4)) ROLL_NUMBER(d, def.radius, 0, 1);
  ROLL_WHOLE(d, def.pinned, 0, roll(d, 4) == 0);
  if (def.radius > 0) ROLL_WHOLE(d, def.rolls, 0, 1);
  if (def.rolls) ROLL_NUMBER(d, def.spin, -20, 20);
  def.group = roll(d, 4) / 3;
  def.surface = roll_surface(d);
  def.gravity_scale = roll_gravity_scale(d);
  int index = -1;
  int *result = OR_NULL(d, &index);
  jg_status status = jg_world_add_particle(c->given, OR_NULL(d, &def), result, c->error);
  jg_particle_state added = {0};
  jg_world_get_particle(c->given, index, &added, NULL);
  if (!status && result) require(added.mass == (float)def.mass, "the index is the particle's");
  return status;
}

// More discs in one place than there is room for contacts.
jg_status call_add_crowd(call_context *c) {
  dice *d = c->dice;
  jg_particle_def def = jg_default_particle();
  ROLL_NUMBER(d, def.radius, 0.01, 0.5);
  double gap = roll_number(d, "gap", 0, 0.1);
  int count = roll_count(d, 1, 80, INT32_MAX);
  jg_status status = jg_world_add_particle(c->given, &def, NULL, c->error);
  // Once one is in, the call as a whole has changed the world, and cannot be a refusal.
  allocator.refused = 0;
  for (int i = 1; status == JG_OK && i < count; i++) {
    int row = i / 9;
    def.x = gap * (i % 9);
    def.y = gap * row;
    jg_world_add_particle(c->given, &def, NULL, NULL);
  }
  return status;
}

jg_status call_set_particle(call_context *c) {
  dice *d = c->dice;
  int index = roll_whole(d, "index", 0, particle_count(c->world) - 1);
  jg_particle_state state = {0};
  jg_world_get_particle(c->given, index, OR_NULL(d, &state), NULL);
  if (roll(d, 2)) ROLL_NUMBER(d, state.x, -2, 2);
  if (roll(d, 2)) ROLL_NUMBER(d, state.y, -1, 3);
  ROLL_NUMBER(d, state.vx, -8, 8);
  ROLL_NUMBER(d, state.vy, -8, 8);
  ROLL_WHOLE(d, state.pinned, 0, 1);
  if (roll(d, 4) == 0) ROLL_NUMBER(d, state.mass, 0, 10);
  if (roll(d, 4) == 0) state.x += 0.05; // a pinned disc may travel so far
  if (roll(d, 4) == 0) ROLL_NUMBER(d, state.radius, 0, 1);
  state.has_radius = roll(d, 4) > 0;
  state.surface = roll_surface(d);
  state.gravity_scale = roll_gravity_scale(d);
  return jg_world_set_particle(c->given, index, OR_NULL(d, &state), c->error);
}

jg_status call_add_spring(call_context *c) {
  dice *d = c->dice;
  jg_spring_def def = jg_default_spring();
  ROLL_WHOLE(d, def.a, 0, particle_count(c->world) - 1);
  ROLL_WHOLE(d, def.b, 0, particle_count(c->world) - 1);
  ROLL_NUMBER(d, def.stiffness, 0, 1000);
  if (roll(d, 2)) ROLL_NUMBER(d, def.cubic, 0, 1000);
  if (roll(d, 2)) ROLL_NUMBER(d, def.damping, 0, 10);
  if (roll(d, 2)) ROLL_NUMBER(d, def.rest, 0, 2);
  if (roll(d, 4) == 0) def.stiffness = INFINITY;
  if (roll(d, 4) == 0) ROLL_NUMBER(d, def.strength, 0, 50);
  def.slack = roll(d, 4) == 0;
  int *index = OR_NULL(d, &(int){0});
  return jg_world_add_spring(c->given, OR_NULL(d, &def), index, c->error);
}

jg_status call_add_polygon(call_context *c) {
  jg_vec vertices[MOST_VERTICES];
  jg_polygon polygon = roll_polygon(c->dice, vertices);
  return jg_world_add_polygon(c->given, OR_NULL(c->dice, &polygon), c->error);
}

jg_status call_add_obstacle(call_context *c) {
  dice *d = c->dice;
  jg_vec vertices[MOST_VERTICES];
  jg_obstacle_def def = {roll_polygon(d, vertices)};
  def.surface = roll_surface(d);
  if (roll(d, 2)) def.one_way = roll_point(d);
  def.group = roll(d, 4) / 3;
  ROLL_WHOLE(d, def.label, 0, 9);
  jg_obstacle obstacle = {0}, *result = OR_NULL(d, &obstacle);
  jg_status status = jg_world_add_obstacle_with(c->given, OR_NULL(d, &def), result, c->error);
  jg_obstacle_state added = {0};
  jg_world_get_obstacle(c->given, obstacle, &added, NULL);
  if (!status && result) require(added.label == def.label, "an obstacle keeps its label");
  return status;
}

jg_status call_add_rope(call_context *c) {
  dice *d = c->dice;
  jg_vec points[MOST_VERTICES];
  jg_rope_def def = jg_default_rope();
  def.path = roll_polyline(d, points);
  ROLL_NUMBER(d, def.spacing, 0.3, 1);
  ROLL_NUMBER(d, def.radius, 0, 0.2);
  ROLL_NUMBER(d, def.mass, 0.01, 1);
  if (roll(d, 2)) ROLL_NUMBER(d, def.stiffness, 0, 1000);
  if (roll(d, 2)) ROLL_NUMBER(d, def.bending, 0, 1);
  if (roll(d, 4) == 0) ROLL_NUMBER(d, def.strength, 0, 50);
  def.has_viscosity = roll(d, 2);
  if (def.has_viscosity) ROLL_NUMBER(d, def.viscosity, 0, 10);
  ROLL_WHOLE(d, def.pin, JG_ROPE_PIN_FIRST, JG_ROPE_PIN_NONE);
  def.self_contact = roll(d, 4) > 0;
  def.group = roll(d, 4) / 3;
  def.surface = roll_surface(d);
  def.gravity_scale = roll_gravity_scale(d);
  jg_body *body = OR_NULL(d, &(jg_body){0});
  return jg_world_add_rope(c->given, OR_NULL(d, &def), body, c->error);
}

jg_status call_add_cloth(call_context *c) {
  dice *d = c->dice;
  jg_cloth_def def = jg_default_cloth();
  ROLL_NUMBER(d, def.x, -2, 2);
  ROLL_NUMBER(d, def.y, -1, 3);
  ROLL_WHOLE(d, def.columns, 2, 10);
  ROLL_WHOLE(d, def.rows, 2, 5);
  ROLL_NUMBER(d, def.spacing, 0.05, 0.5);
  ROLL_NUMBER(d, def.mass, 0.01, 1);
  ROLL_NUMBER(d, def.stiffness, 0, 1000);
  ROLL_NUMBER(d, def.compression, 0, 100);
  def.has_viscosity = roll(d, 2);
  if (def.has_viscosity) ROLL_NUMBER(d, def.viscosity, 0, 10);
  ROLL_WHOLE(d, def.pin, JG_PIN_TOP, JG_PIN_NONE);
  def.solid = roll(d, 2);
  if (roll(d, 4) == 0) ROLL_NUMBER(d, def.strength, 0, 20);
  def.surface = roll_surface(d);
  def.gravity_scale = roll_gravity_scale(d);
  jg_body *body = OR_NULL(d, &(jg_body){0});
  return jg_world_add_cloth(c->given, OR_NULL(d, &def), body, c->error);
}

static jg_status add_with_material(call_context *c, jg_jelly_def def) {
  dice *d = c->dice;
  if (roll(d, 4) == 0) ROLL_WHOLE(d, def.self_contact, 0, 1);
  def.group = roll(d, 4) / 3;
  ROLL_WHOLE(d, def.model, JG_MODEL_SPRINGS, JG_MODEL_FEM);
  ROLL_NUMBER(d, def.stiffness, 0, 1000);
  if (roll(d, 2)) ROLL_NUMBER(d, def.cubic, 0, 1000);
  if (roll(d, 2)) ROLL_NUMBER(d, def.viscosity, 0, 10);
  if (roll(d, 2)) ROLL_NUMBER(d, def.tension, 0, 20);
  if (roll(d, 2)) ROLL_NUMBER(d, def.density, 1, 100);
  if (roll(d, 2)) ROLL_NUMBER(d, def.young, 10, 5000);
  if (roll(d, 2)) ROLL_NUMBER(d, def.poisson, -0.9, 0.49);
  if (roll(d, 4) == 0) ROLL_NUMBER(d, def.scale, 0.2, 2);
  if (c->mood == OF_LIQUIDS_AND_CLAY) {
    if (roll(d, 3) == 0) ROLL_NUMBER(d, def.yield_strain, 0, 0.2);
    if (roll(d, 2)) ROLL_NUMBER(d, def.tear_strain, 0, 0.2);
  }
  def.surface = roll_surface(d);
  def.gravity_scale = roll_gravity_scale(d);
  jg_body *body = OR_NULL(d, &(jg_body){0});
  return jg_world_add_jelly(c->given, OR_NULL(d, &def), body, c->error);
}

jg_status call_add_jelly(call_context *c) {
  dice *d = c->dice;
  jg_jelly_def def = jg_default_jelly();
  ROLL_NUMBER(d, def.x, -2, 2);
  ROLL_NUMBER(d, def.y, -1, 3);
  ROLL_NUMBER(d, def.width, 0.2, 2);
  ROLL_NUMBER(d, def.height, 0.2, 2);
  ROLL_WHOLE(d, def.columns, 2, 10);
  ROLL_WHOLE(d, def.rows, 2, 5);
  return add_with_material(c, def);
}

jg_status call_add_shape(call_context *c) {
  dice *d = c->dice;
  jg_vec vertices[MOST_VERTICES];
  rolled_holes holes;
  jg_jelly_def def = jg_default_jelly();
  def.outline = roll_polygon(d, vertices);
  int count = def.outline.vertices && def.outline.count <= MOST_VERTICES ? def.outline.count : 0;
  def.hole_count = roll_holes(d, def.outline, &holes);
  def.holes = OR_NULL(d, holes.list);
  if (roll(d, 4)) ROLL_NUMBER(d, def.cell, 0.3, 1);
  // A mesh that is huge, but not plainly past the limit, would take seconds.
  jg_box box = count > 0 ? jg_box_of(def.outline.vertices, count) : (jg_box){0};
  double side = greater(box.xmax - box.xmin, box.ymax - box.ymin);
  if (side > 40 * def.cell && side < 1e8 * def.cell) def.cell = side / 40;
  return add_with_material(c, def);
}
