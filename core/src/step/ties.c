// Anchors and joints tie colliders together, by pairs that never part.
#include "collision/broad_phase.h"
#include "collision/manifold.h"
#include "solids/joint_plan.h"
#include "step/solids.h"

static const double WIDEST_TURN = 0.05; // radians in a substep, of what swings a joint round
static const double LEAST_LEVER = 0.01; // sizes; a wheel on its axle has none

enum { UNCLAIMED = -1 }; // in a tied pair's `next`, which is free until the islands are found again

// ---- Pairs ----

typedef struct tying {
  jg_simulation *simulation;
  int spare; // no pair above this can give way
} tying;

// In a crowded world some other pair gives way, as if it had come too late.
static int force_pair(tying *t, int a, int b) {
  jg_contacts *contacts = &t->simulation->contacts;
  int pair = jg_require_pair(contacts, a, b);
  for (; !pair && t->spare > 0; t->spare--) {
    const jg_collider_pair *it = &contacts->pairs[t->spare];
    if (!it->colliders[0] || it->kind == JG_TIED || is_scenery(collider_at(contacts, t->spare, 1)))
      continue;
    jg_drop_pair(contacts, t->spare);
    pair = jg_require_pair(contacts, a, b);
  }
  return pair;
}

// It looks among the pairs of `a`, which should have fewer.
static void tie(tying *t, int a, int b) {
  jg_contacts *contacts = &t->simulation->contacts;
  int pair = force_pair(t, a, b);
  if (!pair) return;
  if (contacts->pairs[pair].kind != JG_TIED) jg_forget_contacts(contacts, pair);
  contacts->pairs[pair].kind = JG_TIED;
  contacts->pairs[pair].next = 0;
}

// The two may overlap, and are then parted as if one had been put there.
static void untie(jg_simulation *simulation, int pair) {
  jg_contacts *contacts = &simulation->contacts;
  int a = contacts->pairs[pair].colliders[0], b = contacts->pairs[pair].colliders[1];
  jg_drop_pair(contacts, pair);
  jg_wake(simulation, a);
  jg_wake(simulation, b);
  const jg_proxy *proxy = &contacts->hash.proxies[a];
  pair = proxy->filed ? jg_refit(contacts, &simulation->options, a, proxy->box) : 0;
  for (; pair; pair = contacts->pairs[pair].next) {
    if (!is_of_discs(contacts, pair)) contacts->pairs[pair].edges.placed = true;
  }
}

// ---- What is tied ----

static void enrol(jg_membership *member) { member->substeps += member->substeps == 0; }

static void tie_anchors(tying *t) {
  const jg_simulation *simulation = t->simulation;
  const jg_solids *solids = &simulation->solids;
  for (int link = 1; link <= solids->anchor_slot_count; link++) {
    const jg_anchor *anchor = anchor_at(solids, link);
    if (!anchor->solid) continue;
    int collider = simulation->contacts.collider_of[anchor->particle];
    simulation->schedule.members[collider].anchor = link;
    enrol(&simulation->schedule.members[collider]);
    tie(t, collider, solid_at(solids, anchor->solid)->collider);
  }
}

static void tie_joint(tying *t, jg_held_joint *joint) {
  const jg_simulation *simulation = t->simulation;
  int counts[2];
  for (int k = 0; k < 2; k++) {
    jg_joint_end *end = &joint->ends[k];
    const jg_solid *solid = find_solid(&simulation->solids, end->body);
    counts[k] = solid ? solid->joint_count : JG_MAX_JOINTS;
    end->collider = solid              ? solid->collider
                    : is_on_jelly(end) ? simulation->contacts.collider_of[end->body.first]
                                       : 0;
    if (end->collider && !joint->broken) enrol(&simulation->schedule.members[end->collider]);
  }
  if (joint->broken) return;
  int first = counts[1] < counts[0];
  if (is_on_ground(&joint->ends[1])) {
    simulation->schedule.members[joint->ends[0].collider].grounded = true;
  } else {
    tie(t, joint->ends[first].collider, joint->ends[!first].collider);
  }
}

void jg_tie_solids(jg_simulation *simulation) {
  if (!simulation->solids.retied) return;
  jg_contacts *contacts = &simulation->contacts;
  for (int c = 1; c < contacts->collider_count; c++) {
    jg_membership *member = &simulation->schedule.members[c];
    member->grounded = false;
    member->anchor = 0;
    if (!is_solid(&contacts->colliders[c])) member->substeps = 0;
  }
  for (int pair = 1; pair <= contacts->pair_count; pair++) {
    if (contacts->pairs[pair].kind == JG_TIED) contacts->pairs[pair].next = UNCLAIMED;
  }
  tying t = {simulation, contacts->pair_count};
  tie_anchors(&t);
  EACH_JOINT (joint, &simulation->joints) tie_joint(&t, joint);
  for (int pair = 1; pair <= contacts->pair_count; pair++) {
    if (contacts->pairs[pair].kind == JG_TIED && contacts->pairs[pair].next == UNCLAIMED)
      untie(simulation, pair);
  }
  jg_things things = things_of(simulation);
  jg_plan_joints(&simulation->joints, &things, contacts->collider_count);
  contacts->regrouped = true;
  simulation->solids.retied = false;
}

// ---- Each tick ----

void jg_keep_motors_awake(jg_simulation *simulation, int collider) {
  EACH_LINKAGE (linkage, &simulation->joints, collider) {
    if (linkage->running) jg_wake(simulation, collider);
  }
}

double jg_rate_for_joints(const jg_simulation *simulation, int collider) {
  const jg_joints *joints = &simulation->joints;
  double spin = 0;
  EACH_LINKAGE (linkage, joints, collider) {
    EACH_JOINT_NODE (node, joints, linkage) {
      // Until its first tick a linkage has no size, and no levers.
      if (node->slot >= 0 && (node->lever > LEAST_LEVER || linkage->size == 0))
        spin = greater(spin, fabs(simulation->solids.list[node->slot].spin));
    }
  }
  return spin / WIDEST_TURN;
}
