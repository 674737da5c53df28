#include "hinges.h"

#include "solids/joint_ends.h"

static jg_joint_def between(jg_body a, jg_body b, jg_vec at, jg_joint_def def) {
  def.a = a;
  def.b = b;
  def.at = at;
  if (def.min == 0 && def.max == 0) {
    def.min = -INFINITY;
    def.max = INFINITY;
  }
  return def;
}

jg_joint add_hinge(jg_world *world, jg_body a, jg_body b, jg_vec at, jg_joint_def def) {
  jg_joint joint;
  def = between(a, b, at, def);
  assert_int_equal(jg_world_add_hinge(world, &def, &joint, NULL), JG_OK);
  return joint;
}

jg_joint add_slider(jg_world *world, jg_body a, jg_body b, jg_vec at, jg_joint_def def) {
  jg_joint joint;
  def = between(a, b, at, def);
  assert_int_equal(jg_world_add_slider(world, &def, &joint, NULL), JG_OK);
  return joint;
}

jg_joint add_weld(jg_world *world, jg_body a, jg_body b, jg_vec at) {
  jg_joint joint;
  assert_int_equal(jg_world_add_hinge(world, &(jg_joint_def){a, b, at}, &joint, NULL), JG_OK);
  return joint;
}

jg_joint_state joint_state(const jg_world *world, jg_joint joint) {
  jg_joint_state state;
  assert_int_equal(jg_world_get_joint(world, joint, &state, NULL), JG_OK);
  return state;
}

void set_joint(jg_world *world, jg_joint joint, const char *name, double value) {
  assert_int_equal(jg_world_set_joint_option(world, joint, name, value, NULL), JG_OK);
}

double widest_opening(const jg_world *world) {
  jg_things things = things_of(&world->simulation);
  double widest = 0;
  EACH_JOINT (joint, &world->simulation.joints) {
    if (joint->broken || joint->kind != JG_HINGE) continue;
    double opening = vec_length(vec_sub(jg_pose_of_end(&things, &joint->ends[0]).point,
                                        jg_pose_of_end(&things, &joint->ends[1]).point));
    if (!(opening <= widest)) widest = opening;
  }
  return widest;
}

jg_body add_plank(jg_world *world, jg_vec from, jg_vec to, double thickness) {
  jg_vec span = vec_sub(to, from), middle = vec_move(from, span, 0.5);
  return add_stone_with(world, slab(vec_length(span), thickness), (jg_solid_def){.group = 1},
                        (jg_placement){middle.x, middle.y, atan2(span.y, span.x)});
}

void add_planks(jg_world *world, const jg_vec *points, int count, bool is_bridge, jg_body *planks,
                jg_joint *joints) {
  double thickness = vec_length(vec_sub(points[1], points[0])) / 4;
  for (int k = 0; k < count; k++) {
    planks[k] = add_plank(world, points[k], points[k + 1], thickness);
    joints[k] = add_hinge(world, planks[k], k ? planks[k - 1] : GROUND, points[k], FREELY);
  }
  if (is_bridge) joints[count] = add_hinge(world, planks[count - 1], GROUND, points[count], FREELY);
}

double moment_of_momentum(const jg_world *world) {
  jg_body bodies[256];
  int count = jg_world_bodies(world, bodies, 256);
  double sum = 0;
  for (int k = 0; k < count; k++) {
    jg_body_state it = stone_state(world, bodies[k]);
    sum += it.inertia * it.spin + it.mass * vec_cross(it.centre, it.velocity);
  }
  return sum;
}

int ticks_to_sleep(jg_world *world, jg_body body, int most) {
  int tick = 0;
  for (; tick < most && !stone_state(world, body).asleep; tick++) run_ticks(world, 1);
  return tick;
}
