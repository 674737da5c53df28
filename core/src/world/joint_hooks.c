#include "world/joint_hooks.h"

#include "base/hash.h"
#include "solids/joint_ends.h"
#include "world/joints.h"
#include "world/solids.h"

// A joint is picked as a disc of this share of its thinner body's thickness, or of a jelly's cell.
static const double PICKED_RADIUS = 0.25;

// ---- Removing ----

static void unfasten(jg_simulation *simulation, const jg_held_joint *joint) {
  jg_disturb_joint(simulation, joint);
  for (int k = 0; k < 2; k++) count_end(simulation, &joint->ends[k], -1);
  simulation->solids.retied = true;
}

void jg_remove_joint(jg_simulation *simulation, jg_joint joint, jg_error *error) {
  jg_joints *joints = &simulation->joints;
  const jg_held_joint *it = jg_find_joint(simulation, joint);
  if (!it) jg_refuse_handle(error, "joint");
  if (!it || !jg_check_not_kept(error, it->generation <= simulation->kept.generation)) return;
  unfasten(simulation, it);
  jg_close_gap(joints->list, sizeof *it, &joints->count, (int)(it - joints->list), 1);
}

// The end of a joint that is on that body, or NULL.
static jg_joint_end *end_on(jg_held_joint *joint, uint32_t generation) {
  jg_joint_end *end = &joint->ends[joint->ends[1].body.generation == generation];
  return end->body.generation == generation ? end : NULL;
}

static void drop_joints(jg_simulation *simulation, uint32_t generation) {
  jg_joints *joints = &simulation->joints;
  int count = 0;
  EACH_JOINT (joint, joints) {
    if (end_on(joint, generation)) {
      unfasten(simulation, joint);
    } else if (&joints->list[count++] != joint) {
      joints->list[count - 1] = *joint;
    }
  }
  joints->count = count;
}

void jg_drop_solid_joints(jg_simulation *simulation, jg_solid *solid) {
  if (solid->joint_count > 0) drop_joints(simulation, solid->generation);
}

void jg_drop_jelly_joints(jg_simulation *simulation, const jg_mesh *jelly) {
  drop_joints(simulation, jelly->generation);
}

// ---- Cutting. A joint passes to the piece that is nearest to it, and reads as it did. ----

static void refasten(jg_simulation *simulation, jg_joint_end *end, jg_body piece,
                     jg_end_pose pose) {
  jg_things things = things_of(simulation);
  count_end(simulation, end, -1);
  *end = jg_fasten_end(&things, piece, pose.point, pose.facing);
  count_end(simulation, end, 1);
  simulation->solids.retied = true;
}

void jg_hand_down_solid_joints(jg_simulation *simulation, jg_solid *parent, jg_solid *first_piece) {
  if (parent->joint_count == 0) return;
  jg_things things = things_of(simulation);
  EACH_JOINT (joint, &simulation->joints) {
    jg_joint_end *end = end_on(joint, parent->generation);
    if (!end) continue;
    jg_vec at = jg_read_joint(&things, joint).at;
    const jg_solid *piece = jg_nearest_solid_from(things.solids, first_piece, at);
    refasten(simulation, end, handle_of_solid(things.solids, piece), jg_pose_of_end(&things, end));
  }
}

void jg_hand_down_jelly_joints(jg_simulation *simulation, const jg_mesh *parent,
                               const jg_mesh *pieces, int count) {
  jg_things things = things_of(simulation);
  EACH_JOINT (joint, &simulation->joints) {
    jg_joint_end *end = end_on(joint, parent->generation);
    if (!end) continue;
    jg_end_pose pose = jg_pose_of_end(&things, end);
    jg_search search = {pose.point, INFINITY, {.body = jg_handle_of(pieces)}};
    for (const jg_mesh *piece = pieces; piece < pieces + count; piece++) {
      jg_offer(&search, jg_distance_to_mesh(simulation, piece, pose.point),
               (jg_thing){.body = jg_handle_of(piece)});
    }
    refasten(simulation, end, search.nearest.body, pose);
  }
}

// ---- Reading ----

static double thickness_at(const jg_simulation *simulation, const jg_joint_end *end) {
  if (is_on_ground(end)) return INFINITY;
  if (!is_on_jelly(end)) return simulation->solids.list[end->body.first].shape->thickness;
  return jg_shortest_side(mesh_of_end(&simulation->bodies, &simulation->particles, end));
}

void jg_pick_joint(const jg_simulation *simulation, jg_search *search) {
  jg_things things = things_of(simulation);
  EACH_JOINT (joint, &simulation->joints) {
    if (joint->broken) continue;
    double radius = PICKED_RADIUS * lesser(thickness_at(simulation, &joint->ends[0]),
                                           thickness_at(simulation, &joint->ends[1]));
    jg_vec at = jg_pose_of_end(&things, &joint->ends[0]).point;
    jg_offer(search, vec_length(vec_sub(at, search->point)) - radius,
             (jg_thing){JG_THING_JOINT, .joint = {joint->generation}});
  }
}

double jg_joints_energy(const jg_simulation *simulation) {
  jg_things things = things_of(simulation);
  double energy = 0;
  EACH_JOINT (joint, &simulation->joints) {
    if (joint->broken || joint->def.stiffness == 0) continue;
    double position = jg_read_joint(&things, joint).position;
    energy += joint->def.stiffness * position * position / 2;
  }
  return energy;
}

uint64_t jg_hash_joints(uint64_t hash, const jg_simulation *simulation) {
  EACH_JOINT (joint, &simulation->joints) {
    hash = hash_word(hash, 2 * (uint64_t)joint->kind + joint->broken);
    for (const jg_field_def *field = jg_joint_fields; field->name; field++)
      hash = hash_number(hash, jg_get_field(field, &joint->def));
    for (const jg_joint_end *end = joint->ends; end < joint->ends + 2; end++)
      hash = hash_number(hash_number(hash, end->place.x), end->place.y);
  }
  return hash;
}
