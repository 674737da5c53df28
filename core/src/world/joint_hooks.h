// What the calls on other things do about joints. None but the first can fail, or may allocate.
#ifndef JG_JOINT_HOOKS_H
#define JG_JOINT_HOOKS_H

#include "world/things.h"

// Refuses a handle that stands for nothing, and a joint that a scene counts on.
void jg_remove_joint(jg_simulation *simulation, jg_joint joint, jg_error *error);

void jg_pick_joint(const jg_simulation *simulation, jg_search *search);

// Before a body is removed: its joints go.
void jg_drop_solid_joints(jg_simulation *simulation, jg_solid *solid);
void jg_drop_jelly_joints(jg_simulation *simulation, const jg_mesh *jelly);

// Before a body that was cut is removed: each of its joints passes to a piece. A solid's pieces are
// `first_piece` and all that were made after it. They have their parent's angle.
void jg_hand_down_solid_joints(jg_simulation *simulation, jg_solid *parent, jg_solid *first_piece);
void jg_hand_down_jelly_joints(jg_simulation *simulation, const jg_mesh *parent,
                               const jg_mesh *pieces, int count);

double jg_joints_energy(const jg_simulation *simulation);

// With no joints it gives `hash` back.
uint64_t jg_hash_joints(uint64_t hash, const jg_simulation *simulation);

#endif
