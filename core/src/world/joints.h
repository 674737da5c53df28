// Joints in one plain world. The main wasm module names none of this.
#ifndef JG_WORLD_JOINTS_H
#define JG_WORLD_JOINTS_H

#include "world/things.h"

// ---- joint_fields.c ----

extern const jg_field_def jg_joint_fields[];         // of jg_joint_def, but for a, b, at and axis
extern const jg_field_def jg_joint_end_fields[];     // of jg_joint_end: how it is fastened
extern const jg_field_def jg_running_joint_fields[]; // of jg_held_joint: all else that is saved

// ---- joints.c. Bodies have the simulation's own indices, and are known to be there. ----

// Each gives the joint, or NULL.
jg_held_joint *jg_add_joint(jg_simulation *simulation, jg_joint_kind kind, const jg_joint_def *def,
                            jg_error *error);
jg_held_joint *jg_find_joint(const jg_simulation *simulation, jg_joint joint);

// Checks and adds a joint that was read from a file, and wakes nothing. `saved` has its kind, its
// ends' bodies, and the three tables' fields; the rest is zero.
jg_held_joint *jg_restore_joint(jg_simulation *simulation, const jg_held_joint *saved,
                                jg_error *error);

jg_joint_state jg_get_joint(const jg_simulation *simulation, const jg_held_joint *joint);
void jg_write_joint_option(jg_simulation *simulation, jg_held_joint *joint, const char *name,
                           double value, jg_error *error);
void jg_read_joint_option(const jg_held_joint *joint, const char *name, double *value,
                          jg_error *error);

// Has the next tick wake its bodies.
void jg_disturb_joint(jg_simulation *simulation, const jg_held_joint *joint);

// A solid counts its joints, so that removing one that has none need not search them.
static inline void count_end(const jg_simulation *simulation, const jg_joint_end *end, int more) {
  jg_solid *solid = find_solid(&simulation->solids, end->body);
  if (solid) solid->joint_count += more;
}

#endif
