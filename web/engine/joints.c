// The wasm side of joints.js.
#include "world.h"

#include "base/memory.h"
#include "world/joints.h"

// A hinge lacks the first field, `turns`.
static const jg_selection FORMS[] = {
    [JG_HINGE] = {jg_joint_fields + 1}, [JG_SLIDER] = {jg_joint_fields}};

EXPORT("hingeForm") void jg_js_hinge_form(void) { jg_give_fields(&FORMS[JG_HINGE]); }
EXPORT("sliderForm") void jg_js_slider_form(void) { jg_give_fields(&FORMS[JG_SLIDER]); }

static void give_joint(jg_joint joint) {
  jg_give_thing(&(jg_thing){JG_THING_JOINT, .joint = joint});
}

EXPORT("addJoint") void jg_js_add_joint(jg_world *world) {
  jg_joint_kind kind = (jg_joint_kind)jg_take(0);
  jg_joint_def def = jg_default_joint();
  def.a = jg_take_thing().body;
  def.b = jg_take_thing().body;
  def.at = jg_take_vec();
  if (kind == JG_SLIDER) def.axis = jg_take_vec();
  jg_joint joint = {0};
  if (jg_take_fields(&FORMS[kind], &def, NULL, NULL))
    (kind == JG_SLIDER ? jg_world_add_slider : jg_world_add_hinge)(world, &def, &joint, ERROR);
  give_joint(joint);
}

EXPORT("joints") void jg_js_joints(const jg_world *world) {
  int count = jg_world_joints(world, NULL, 0);
  jg_joint *joints = jg_allocate(count, sizeof *joints, ERROR);
  if (joints) jg_world_joints(world, joints, count);
  for (int k = 0; joints && k < count; k++) give_joint(joints[k]);
  jg_release(joints);
}

EXPORT("joint") void jg_js_joint(const jg_world *world) {
  jg_joint_state state;
  if (jg_world_get_joint(world, jg_take_thing().joint, &state, ERROR) != JG_OK) return;
  jg_give(state.kind);
  jg_give_body(state.a);
  jg_give_thing(&(jg_thing){state.b.generation ? JG_THING_BODY : JG_THING_NONE, .body = state.b});
  jg_give(state.position + 0.0); // adding zero turns -0 into 0
  jg_give(state.speed + 0.0);
  if (!state.broken) jg_give_vec(state.load);
}

EXPORT("setJoint") void jg_js_set_joint(jg_world *world) {
  jg_joint joint = jg_take_thing().joint;
  jg_name name;
  take_name(&name);
  jg_world_set_joint_option(world, joint, name.text, jg_take(0), ERROR);
}

EXPORT("getJoint") void jg_js_get_joint(const jg_world *world) {
  jg_joint joint = jg_take_thing().joint;
  jg_name name;
  double value = 0;
  jg_world_get_joint_option(world, joint, take_name(&name), &value, ERROR);
  jg_give(value);
}
