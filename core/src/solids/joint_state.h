// Hinges and sliders, and the arrays in which they are solved.
#ifndef JG_JOINT_STATE_H
#define JG_JOINT_STATE_H

#include "base/vec.h"

enum { JG_NODES_PER_JOINT = 2, JG_ENTRIES_PER_JOINT = 8 };

typedef struct jg_held_joint {
  uint32_t generation;
} jg_held_joint;

typedef struct jg_joint_node {
  int row;
} jg_joint_node;

typedef struct jg_joint_entry {
  int row;
} jg_joint_entry;

typedef struct jg_joints {
  jg_held_joint *list;
  int count, slot_count;
  jg_joint_node *nodes;
  jg_joint_entry *entries;
} jg_joints;

#endif
