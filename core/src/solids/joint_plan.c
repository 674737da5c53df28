#include "solids/joint_plan.h"

#include "solids/joint_ends.h"
#include "solids/joint_matrix.h"

#include <stdlib.h>
#include <string.h>

typedef struct planner {
  jg_joints *joints;
  const jg_things *things;
  int *marks; // of each collider: first its list of ends, and then its node, counting from 1
  int link_count, node_count, entry_count, linkage_count;
} planner;

static bool is_on_free_solid(const planner *p, const jg_joint_end *end) {
  const jg_solid *solid = find_solid(p->things->solids, end->body);
  return solid && !solid->def.pinned;
}

static bool can_move(const planner *p, const jg_joint_end *end) {
  return is_on_jelly(end) || is_on_free_solid(p, end);
}

// ---- One linkage ----

// Mounts that overlap are solved as if apart, so each may move only its share of their mass.
static void count_sharers(const planner *p, jg_joint_node *node, const jg_joint_end *end) {
  const jg_cell *cells = mesh_of_end(p->things->bodies, p->things->particles, end)->shape.cells;
  for (int i = node->next; i; i = p->joints->nodes[i - 1].next) {
    jg_joint_node *other = &p->joints->nodes[i - 1];
    const jg_cell *a = &cells[end->cell], *b = &cells[end_at(p->joints, other->end)->cell];
    bool overlap = abs(a->column - b->column) <= 3 && abs(a->row - b->row) <= 3;
    node->sharers += overlap;
    other->sharers += overlap;
  }
}

static int require_node(const planner *p, jg_linkage *linkage, int which) {
  const jg_joint_end *end = end_at(p->joints, which);
  int *mark = &p->marks[end->collider];
  if (*mark && !is_on_jelly(end)) return *mark - 1;
  jg_joint_node *node = &p->joints->nodes[linkage->end_node];
  *node = (jg_joint_node){.next = *mark,
                          .moves = can_move(p, end),
                          .end = which,
                          .slot = is_on_jelly(end)    ? JG_ON_MOUNT
                                  : is_on_ground(end) ? JG_ON_GROUND
                                                      : end->body.first,
                          .sharers = 1};
  if (is_on_jelly(end)) count_sharers(p, node, end);
  *mark = ++linkage->end_node;
  return *mark - 1;
}

static void add_linkages(planner *p, int first, int end) {
  jg_linkage linkage = {first, end, p->node_count, p->node_count, p->entry_count, p->entry_count};
  EACH_JOINT_LINK (link, p->joints, &linkage) {
    for (int k = 0; k < 2; k++) link->nodes[k] = require_node(p, &linkage, 2 * link->joint + k);
  }
  EACH_JOINT_NODE (node, p->joints, &linkage) p->marks[end_at(p->joints, node->end)->collider] = 0;
  if (jg_order_linkage(p->joints, &linkage)) {
    p->joints->linkages[p->linkage_count++] = linkage;
    p->node_count = linkage.end_node;
    p->entry_count = linkage.end_entry;
  } else {
    add_linkages(p, first, (first + end) / 2);
    add_linkages(p, (first + end) / 2, end);
  }
}

// ---- Finding what is connected ----

static void reach(planner *p, int joint) {
  if (p->joints->list[joint].planned) return;
  p->joints->list[joint].planned = true;
  p->joints->links[p->link_count++] = (jg_joint_link){joint};
}

// Breadth first, so that each half of the list hangs together.
static void spread(planner *p, int first) {
  for (int k = 2 * first; k < 2 * p->link_count; k++) {
    int *ends = &p->marks[p->joints->list[p->joints->links[k / 2].joint].ends[k % 2].collider];
    for (; *ends; *ends = end_at(p->joints, *ends - 1)->next) reach(p, (*ends - 1) / 2);
  }
}

void jg_plan_joints(jg_joints *joints, const jg_things *things, int collider_count) {
  planner p = {joints, things, joints->first_linkage};
  memset(p.marks, 0, (size_t)collider_count * sizeof *p.marks);
  for (int which = 2 * joints->count - 1; which >= 0; which--) {
    jg_held_joint *joint = &joints->list[which / 2];
    jg_joint_end *end = end_at(joints, which);
    joint->planned = joint->broken || !(can_move(&p, joint->ends) || can_move(&p, joint->ends + 1));
    if (joint->planned) joint->load = vec(0, 0);
    if (joint->planned || !is_on_free_solid(&p, end)) continue;
    end->next = p.marks[end->collider];
    p.marks[end->collider] = which + 1;
  }
  for (int joint = 0; joint < joints->count; joint++) {
    int first = p.link_count;
    reach(&p, joint);
    spread(&p, first);
    if (p.link_count > first) add_linkages(&p, first, p.link_count);
  }
  for (int link = p.linkage_count; link > 0; link--) {
    jg_linkage *linkage = linkage_at(joints, link);
    int collider = end_at(joints, joints->nodes[linkage->first_pivot - 1].end)->collider;
    linkage->next = joints->first_linkage[collider];
    joints->first_linkage[collider] = link;
  }
}
