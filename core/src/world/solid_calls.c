#include "world/joint_hooks.h"
#include "world/saved.h"
#include "world/solids.h"

static void refuse_nearest(jg_error *error) {
  jg_fail(error, JG_BAD_VALUE, "a solid has no particles; give it an anchor to tie to");
}

static void check_solver(const jg_simulation *simulation, jg_solver solver, jg_error *error) {
  if (simulation->solids.count > 0) jg_check_runs_solids(error, solver, "a solid");
  if (simulation->joints.count > 0) jg_check_runs_solids(error, solver, "a joint");
}

static void pick(const jg_simulation *simulation, jg_search *search) {
  jg_pick_solid(simulation, search);
  jg_pick_joint(simulation, search);
}

static void add_energy(const jg_simulation *simulation, jg_energy *energy) {
  jg_add_solids_energy(simulation, energy);
  energy->elastic += jg_joints_energy(simulation);
}

static uint64_t hash_both(uint64_t hash, const jg_simulation *simulation) {
  return jg_hash_joints(jg_hash_solids(hash, simulation), simulation);
}

static void hand_down_joints(jg_simulation *simulation, const jg_piece *pieces, int first_piece) {
  const jg_mesh *meshes = simulation->bodies.meshes;
  int count = 0;
  for (const jg_piece *piece = pieces; piece; piece = piece->next) {
    count++;
    if (piece->next && piece->next->parent == piece->parent) continue;
    jg_hand_down_jelly_joints(simulation, &meshes[piece->parent], &meshes[first_piece], count);
    first_piece += count;
    count = 0;
  }
}

static const jg_solid_calls CALLS = {
    .get_body = jg_get_solid,
    .give_impulse = jg_push_solid,
    .write_material = jg_write_solid_material,
    .read_material = jg_read_solid_material,
    .read_outline = jg_read_solid_outline,
    .refuse_nearest = refuse_nearest,
    .remove_solid = jg_remove_solid,
    .forget_anchor = jg_forget_anchor,
    .merge_bodies = jg_merge_solids,
    .check_solver = check_solver,
    .pick = pick,
    .grab = jg_grab_solid,
    .cut = jg_cut_solids,
    .add_energy = add_energy,
    .momentum = jg_solids_momentum,
    .hash = hash_both,
    .remove_joint = jg_remove_joint,
    .drop_joints = jg_drop_jelly_joints,
    .hand_down_joints = hand_down_joints,
    .saving = &jg_saving_for_solids,
};

void jg_enable_solids(jg_simulation *simulation) {
  simulation->solid_calls = &CALLS;
  simulation->solid_stages = &jg_stages_for_solids;
}
