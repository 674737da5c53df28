// The calls about joints. A joint goes into the panel of its bodies.
#include "world/joints.h"
#include "world/panels.h"

// With its panel's own indices.
static jg_body locate(const jg_world *world, const char *name, jg_body body, panel *p,
                      jg_error *error) {
  located_body it = jg_locate_body(world, body, &(jg_error){JG_OK});
  *p = it.panel;
  if (!it.mesh && !it.solid) jg_refuse_handle(error, name);
  return it.mesh ? jg_handle_of(it.mesh) : body;
}

static jg_status add_joint(jg_world *world, jg_joint_kind kind, const jg_joint_def *def,
                           jg_joint *joint, jg_error *error) {
  JG_BEGIN(error);
  if (!jg_check_world(error, world) || !jg_check_given(error, "def", def)) return error->status;
  jg_joint_def own = *def;
  panel of_a, of_b;
  own.a = locate(world, "a", def->a, &of_a, error);
  if (def->b.first || def->b.count || def->b.generation) {
    own.b = locate(world, "b", def->b, &of_b, error);
    if (of_a.simulation != of_b.simulation)
      jg_fail(error, JG_BAD_VALUE, "a and b must be bodies of the same panel");
  }
  if (jg_failed(error)) return error->status;
  const jg_held_joint *added = jg_add_joint(of_a.simulation, kind, &own, error);
  if (added && joint) joint->generation = added->generation;
  return error->status;
}

jg_status jg_world_add_hinge(jg_world *world, const jg_joint_def *def, jg_joint *joint,
                             jg_error *error) {
  return add_joint(world, JG_HINGE, def, joint, error);
}

jg_status jg_world_add_slider(jg_world *world, const jg_joint_def *def, jg_joint *joint,
                              jg_error *error) {
  return add_joint(world, JG_SLIDER, def, joint, error);
}

static jg_held_joint *find_joint(const jg_world *world, jg_joint joint, panel *p, jg_error *error) {
  if (!jg_check_world(error, world)) return NULL;
  *p = jg_panel_of_generation(world, joint.generation);
  jg_held_joint *found = jg_find_joint(p->simulation, joint);
  if (!found) jg_refuse_handle(error, "joint");
  return found;
}

jg_status jg_world_get_joint(const jg_world *world, jg_joint joint, jg_joint_state *state,
                             jg_error *error) {
  JG_BEGIN(error);
  panel p;
  const jg_held_joint *it = find_joint(world, joint, &p, error);
  if (!it || !jg_check_given(error, "state", state)) return error->status;
  *state = jg_get_joint(p.simulation, it);
  if (state->a.count) state->a.first += p.particles;
  if (state->b.count) state->b.first += p.particles;
  return error->status;
}

jg_status jg_world_set_joint_option(jg_world *world, jg_joint joint, const char *name, double value,
                                    jg_error *error) {
  JG_BEGIN(error);
  panel p;
  jg_held_joint *it = find_joint(world, joint, &p, error);
  if (it) jg_write_joint_option(p.simulation, it, name, value, error);
  return error->status;
}

jg_status jg_world_get_joint_option(const jg_world *world, jg_joint joint, const char *name,
                                    double *value, jg_error *error) {
  JG_BEGIN(error);
  panel p;
  const jg_held_joint *it = find_joint(world, joint, &p, error);
  if (it && jg_check_given(error, "value", value)) jg_read_joint_option(it, name, value, error);
  return error->status;
}

int jg_world_joints(const jg_world *world, jg_joint *joints, int capacity) {
  int count = 0;
  EACH_PANEL (p, world) count += p.simulation->joints.count;
  if (!joints || capacity < count) return count;
  EACH_PANEL (p, world) {
    EACH_JOINT (joint, &p.simulation->joints) *joints++ = (jg_joint){joint->generation};
  }
  return count;
}
