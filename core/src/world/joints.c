// Adding, reading and changing joints.
#include "world/joints.h"

#include "solids/joint_ends.h"
#include "world/solids.h"

// ---- Checks ----

static bool check_options(jg_error *error, const jg_joint_def *def) {
  if (jg_check_fields(error, jg_joint_fields, def, 0) && def->min > def->max)
    jg_fail(error, JG_BAD_VALUE, "min, %.9g, must not be above max, %.9g", def->min, def->max);
  jg_check_signed(error, "min", def->min == -INFINITY ? 0 : def->min);
  return jg_check_signed(error, "max", def->max == INFINITY ? 0 : def->max);
}

static void check_body(jg_error *error, const jg_simulation *simulation, const char *name,
                       jg_body body) {
  const jg_mesh *mesh = body.count ? jg_find_body(simulation, body) : NULL;
  if (mesh ? is_jelly(mesh) : find_solid(&simulation->solids, body) != NULL) return;
  if (!mesh) jg_refuse_handle(error, name);
  jg_fail(error, JG_BAD_VALUE, "%s must be a solid or a jelly; tie a rope or a cloth by a spring",
          name);
}

static bool check_joint(jg_error *error, const jg_simulation *simulation, jg_joint_kind kind,
                        const jg_joint_def *def) {
  jg_check_runs_solids(error, simulation->options.solver, "a joint");
  jg_check_limit(error, "joints", simulation->joints.count + 1, JG_MAX_JOINTS);
  check_body(error, simulation, "a", def->a);
  if (def->b.generation) check_body(error, simulation, "b", def->b);
  if (def->a.generation == def->b.generation)
    jg_fail(error, JG_BAD_VALUE, "a and b must differ: a body cannot be joined to itself");
  if (kind == JG_SLIDER) {
    jg_check_signed(error, "axis", def->axis.x);
    jg_check_signed(error, "axis", def->axis.y);
    if (!(vec_length(def->axis) > 1e-150)) jg_fail(error, JG_BAD_VALUE, "axis must have a length");
  }
  return check_options(error, def);
}

// ---- Adding ----

// What is a unit vector already keeps its bits, so that a saved world opens as it was.
static jg_vec as_unit(jg_vec v) { return fabs(vec_dot(v, v) - 1) < 1e-12 ? v : vec_unit(v); }

static jg_held_joint *insert_joint(jg_simulation *simulation, const jg_held_joint *made,
                                   jg_error *error) {
  if (!jg_reserve(simulation, (jg_growth){.joints = 1}, error)) return NULL;
  jg_held_joint *joint = &simulation->joints.list[simulation->joints.count++];
  simulation->joints.slot_count += simulation->joints.count > simulation->joints.slot_count;
  *joint = *made;
  joint->generation = ++simulation->generation;
  joint->def.axis = joint->kind == JG_SLIDER ? as_unit(joint->def.axis) : vec(1, 0);
  joint->def.turns &= joint->kind == JG_SLIDER;
  joint->turn = jg_direction(joint->angle);
  for (int k = 0; k < 2; k++) count_end(simulation, &joint->ends[k], 1);
  simulation->solids.retied = true;
  jg_enable_solids(simulation);
  return joint;
}

jg_held_joint *jg_add_joint(jg_simulation *simulation, jg_joint_kind kind, const jg_joint_def *def,
                            jg_error *error) {
  jg_check_signed(error, "at", def->at.x);
  jg_check_signed(error, "at", def->at.y);
  if (!check_joint(error, simulation, kind, def)) return NULL;
  jg_things things = things_of(simulation);
  jg_held_joint made = {.kind = kind,
                        .def = *def,
                        .ends = {jg_fasten_end(&things, def->a, def->at, vec(1, 0)),
                                 jg_fasten_end(&things, def->b, def->at, vec(1, 0))}};
  jg_held_joint *joint = insert_joint(simulation, &made, error);
  if (joint) jg_disturb_joint(simulation, joint);
  return joint;
}

jg_held_joint *jg_restore_joint(jg_simulation *simulation, const jg_held_joint *saved,
                                jg_error *error) {
  jg_held_joint made = *saved;
  made.def.a = made.ends[0].body;
  made.def.b = made.ends[1].body;
  jg_check_fields(error, jg_running_joint_fields, &made, 0);
  if (!check_joint(error, simulation, made.kind, &made.def)) return NULL;
  for (jg_joint_end *end = made.ends; end < made.ends + 2; end++) {
    if (!jg_check_fields(error, jg_joint_end_fields, end, 0)) return NULL;
    end->facing = as_unit(end->facing);
    if (!is_on_jelly(end)) continue;
    const jg_mesh *mesh = jg_find_body(simulation, end->body);
    if (!jg_check_whole(error, "cell", end->cell, 0, mesh->shape.cell_count - 1)) return NULL;
    jg_gather_mount(end, mesh);
  }
  return insert_joint(simulation, &made, error);
}

// ---- Reading and changing ----

jg_held_joint *jg_find_joint(const jg_simulation *simulation, jg_joint joint) {
  jg_held_joint *list = simulation->joints.list;
  int low = 0;
  for (int span = simulation->joints.count; span > 1; span -= span / 2) {
    if (list[low + span / 2].generation <= joint.generation) low += span / 2;
  }
  return simulation->joints.count && list[low].generation == joint.generation ? &list[low] : NULL;
}

jg_joint_state jg_get_joint(const jg_simulation *simulation, const jg_held_joint *joint) {
  jg_things things = things_of(simulation);
  jg_joint_reading now = jg_read_joint(&things, joint);
  return (jg_joint_state){joint->kind,  joint->ends[0].body, joint->ends[1].body, now.at,
                          now.position, now.speed,           joint->load,         joint->broken};
}

void jg_disturb_joint(jg_simulation *simulation, const jg_held_joint *joint) {
  for (const jg_joint_end *end = joint->ends; !joint->broken && end < joint->ends + 2; end++) {
    jg_solid *solid = find_solid(&simulation->solids, end->body);
    if (solid && !solid->def.pinned) note_solid_change(&simulation->solids, solid, JG_DISTURBED);
    if (is_on_jelly(end))
      note_change(&simulation->particles.changes, end->body.first, JG_DISTURBED);
  }
}

// To give a joint what it has already lets it sleep on.
void jg_write_joint_option(jg_simulation *simulation, jg_held_joint *joint, const char *name,
                           double value, jg_error *error) {
  const jg_field_def *field = jg_find_live_field(jg_joint_fields, name, error);
  jg_joint_def def = joint->def;
  if (!field || !jg_put_field(field, &def, value, error) || !check_options(error, &def)) return;
  if (value != jg_get_field(field, &joint->def)) jg_disturb_joint(simulation, joint);
  joint->def = def;
}

void jg_read_joint_option(const jg_held_joint *joint, const char *name, double *value,
                          jg_error *error) {
  const jg_field_def *field = jg_find_live_field(jg_joint_fields, name, error);
  if (field) *value = jg_get_field(field, &joint->def);
}
