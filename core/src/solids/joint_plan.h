// Groups the whole joints into linkages. Joints that meet on a free solid share one, unless its
// system would fill in too much. It is then halved, and the halves are solved in turn.
#ifndef JG_JOINT_PLAN_H
#define JG_JOINT_PLAN_H

#include "collision/colliders.h"
#include "solids/joint_state.h"

// Each end must have its collider, which is 0 for the ground.
void jg_plan_joints(jg_joints *joints, const jg_things *things, int collider_count);

// Each linkage is listed under one of its colliders that can move.
#define EACH_LINKAGE(linkage, joints, collider)                                                    \
  for (jg_linkage * (linkage) = linkage_at(joints, (joints)->first_linkage[collider]); linkage;    \
       (linkage) = linkage_at(joints, (linkage)->next))

static inline jg_linkage *linkage_at(const jg_joints *joints, int link) {
  return link ? &joints->linkages[link - 1] : NULL;
}

#endif
