// The calls for solids, anchors and joints.
#include "call_kinds.h"

#include <stdlib.h>

enum { MOST_ROLLED_PARTS = 3 };

// Mostly a solid, if there is one.
static jg_body roll_solid(call_context *c) {
  jg_body body = roll_body(c);
  return body.count == 0 ? body : roll_body(c);
}

// Mostly near that body.
static jg_vec roll_near(call_context *c, jg_body body) {
  jg_body_state state = {0};
  jg_world_get_body(c->world, body, &state, NULL);
  jg_vec off;
  ROLL_NUMBER(c->dice, off.x, -1, 1);
  ROLL_NUMBER(c->dice, off.y, -1, 1);
  return vec_add(state.centre, off);
}

// ---- Solids ----

static jg_solid_part roll_part(dice *d, jg_vec vertices[MOST_VERTICES], rolled_holes *holes) {
  jg_solid_part part = {roll_shape(d, vertices)};
  if (part.shape.kind == JG_CIRCLE ? roll(d, 2) : roll_odd(d)) ROLL_NUMBER(d, part.bore, 0, 1);
  part.hole_count = roll_holes(d, part.shape.polygon, holes);
  part.holes = OR_NULL(d, holes->list);
  if (roll(d, 4) == 3) ROLL_NUMBER(d, part.density, 0, 100);
  return part;
}

jg_status call_add_solid(call_context *c) {
  dice *d = c->dice;
  jg_vec vertices[MOST_ROLLED_PARTS][MOST_VERTICES];
  rolled_holes holes[MOST_ROLLED_PARTS];
  jg_solid_def def = jg_default_solid();
  def.part_count = roll_count(d, 1, roll(d, 4) < 3 ? 1 : MOST_ROLLED_PARTS, JG_MAX_PARTS);
  int count = def.part_count <= MOST_ROLLED_PARTS ? def.part_count : 0;
  jg_solid_part *parts = exactly(count, sizeof *parts);
  for (int k = 0; k < count; k++) parts[k] = roll_part(d, vertices[k], &holes[k]);
  def.parts = OR_NULL(d, parts);
  if (roll(d, 2)) ROLL_NUMBER(d, def.density, 0.1, 100);
  ROLL_WHOLE(d, def.upright, 0, roll(d, 4) == 0);
  ROLL_WHOLE(d, def.pinned, 0, roll(d, 4) == 0);
  def.group = roll(d, 4) / 3;
  def.surface = roll_surface(d);
  def.gravity_scale = roll_gravity_scale(d);
  jg_body body = {0}, *result = OR_NULL(d, &body);
  jg_status status = jg_world_add_solid(c->given, OR_NULL(d, &def), result, c->error);
  free(parts);
  jg_body_state added = {0};
  jg_world_get_body(c->given, body, &added, NULL);
  if (!status && result)
    require(added.kind == JG_SOLID && added.mass > 0 && added.inertia > 0, "a solid has mass");
  return status;
}

jg_status call_place(call_context *c) {
  dice *d = c->dice;
  jg_body solid = roll_solid(c);
  jg_vec at = roll_near(c, solid);
  jg_placement to = {at.x, at.y};
  ROLL_NUMBER(d, to.angle, -4, 4);
  ROLL_NUMBER(d, to.vx, -8, 8);
  ROLL_NUMBER(d, to.vy, -8, 8);
  ROLL_NUMBER(d, to.spin, -20, 20);
  jg_status status = jg_world_place(c->given, solid, OR_NULL(d, &to), c->error);
  jg_body_state now = {0};
  jg_world_get_body(c->given, solid, &now, NULL);
  require(status != JG_OK || (now.centre.x == to.x && now.centre.y == to.y),
          "a solid is where it was put");
  return status;
}

jg_status call_anchor(call_context *c) {
  jg_body solid = roll_solid(c);
  jg_vec at = roll_near(c, solid);
  int index = -1, *result = OR_NULL(c->dice, &index);
  jg_status status = jg_world_anchor(c->given, solid, at.x, at.y, result, c->error);
  if (!status && result)
    require(is_alive(c->given, (jg_thing){JG_THING_PARTICLE, index}), "an anchor is a particle");
  return status;
}

// ---- Joints ----

jg_joint roll_joint(call_context *c) {
  jg_joint joints[MOST_LISTED] = {0};
  int count = jg_world_joints(c->world, joints, MOST_LISTED);
  jg_joint joint = joints[roll(c->dice, (int)clamp(count, 1, MOST_LISTED))];
  if (roll_odd(c->dice)) joint.generation = (uint32_t)roll(c->dice, 8);
  return joint;
}

jg_status call_add_joint(call_context *c) {
  dice *d = c->dice;
  bool slides = roll(d, 2);
  jg_joint_def def = jg_default_joint();
  def.a = roll_body(c);
  if (roll(d, 4)) def.b = roll_body(c);
  def.at = roll_near(c, def.a);
  if (slides || roll_odd(d)) def.axis = roll_point(d);
  if (slides || roll_odd(d)) ROLL_WHOLE(d, def.turns, 0, 1);
  if (roll(d, 2)) ROLL_NUMBER(d, def.min, -1, 0.25);
  if (roll(d, 2)) ROLL_NUMBER(d, def.max, -0.25, 1);
  if (roll(d, 2)) ROLL_NUMBER(d, def.speed, -8, 8);
  if (def.speed != 0) ROLL_NUMBER(d, def.effort, 0, 1000);
  if (roll(d, 4) == 3) ROLL_NUMBER(d, def.stiffness, 0, 1000);
  if (roll(d, 4) == 3) ROLL_NUMBER(d, def.damping, 0, 100);
  if (roll(d, 4) == 3) ROLL_NUMBER(d, def.strength, 0, 500);
  jg_joint *result = OR_NULL(d, &(jg_joint){0});
  return (slides ? jg_world_add_slider : jg_world_add_hinge)(c->given, OR_NULL(d, &def), result,
                                                             c->error);
}

jg_status call_joint_option(call_context *c) {
  static const char *const NAMES[] = {"min",     "max",      "speed",     "effort",
                                      "damping", "strength", "stiffness", NULL};
  dice *d = c->dice;
  jg_joint joint = roll_joint(c);
  const char *name = ROLL_NAME(d, NAMES, NULL);
  double value = roll(d, 2) ? roll_number(d, "value", -1, 1) : roll_number(d, "value", 1, 500);
  double now = 0;
  jg_world_get_joint_option(c->given, joint, name, OR_NULL(d, &now), NULL);
  jg_status status = jg_world_set_joint_option(c->given, joint, name, value, c->error);
  jg_world_get_joint_option(c->given, joint, name, &now, NULL);
  require(status != JG_OK || now == value, "a joint's option reads as it was set");
  return status;
}

jg_status call_read_joint(call_context *c) {
  int count = jg_world_joints(c->given, NULL, 0), room = count - roll(c->dice, 2);
  jg_joint *joints = exactly(room, sizeof *joints);
  require(jg_world_joints(c->given, joints, room) == count, "the joints have one count");
  free(joints);
  jg_joint joint = roll_joint(c);
  jg_joint_state is = {0};
  jg_status status = jg_world_get_joint(c->given, joint, OR_NULL(c->dice, &is), c->error);
  require(isfinite(vec_length(is.at) + is.position + is.speed + vec_length(is.load)),
          "a joint's readings are finite");
  for (int end = 0; end < 2 && status == JG_OK; end++) {
    jg_thing body = {JG_THING_BODY, .body = end ? is.b : is.a};
    require(is_alive(c->given, body) || (end && !is.b.generation), "a joint's bodies live");
  }
  return status;
}
