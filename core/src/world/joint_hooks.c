#include "world/joint_hooks.h"

void jg_remove_joint(jg_simulation *simulation, jg_joint joint, jg_error *error) {
  (void)simulation, (void)joint;
  jg_refuse_handle(error, "joint");
}

void jg_pick_joint(const jg_simulation *simulation, jg_search *search) {
  (void)simulation, (void)search;
}

void jg_drop_solid_joints(jg_simulation *simulation, jg_solid *solid) {
  (void)simulation, (void)solid;
}

void jg_drop_jelly_joints(jg_simulation *simulation, const jg_mesh *jelly) {
  (void)simulation, (void)jelly;
}

void jg_hand_down_solid_joints(jg_simulation *simulation, jg_solid *parent, jg_solid *first_piece) {
  (void)simulation, (void)parent, (void)first_piece;
}

void jg_hand_down_jelly_joints(jg_simulation *simulation, const jg_mesh *parent,
                               const jg_mesh *pieces, int count) {
  (void)simulation, (void)parent, (void)pieces, (void)count;
}

double jg_joints_energy(const jg_simulation *simulation) {
  (void)simulation;
  return 0;
}

uint64_t jg_hash_joints(uint64_t hash, const jg_simulation *simulation) {
  (void)simulation;
  return hash;
}
