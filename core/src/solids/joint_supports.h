// A patch on a linkage knows only the mass of the solid that it touches, and a light plank or wheel
// may have a great deal behind it. So the linkage solves such patches again, as *supports*. It
// takes the other side of each as a free body, which adds no unknowns. Friction is left to the
// sweeps.
#ifndef JG_JOINT_SUPPORTS_H
#define JG_JOINT_SUPPORTS_H

#include "solids/state.h"

enum { JG_MOST_SUPPORTS = 256 }; // of a linkage; any more patches are only swept

// At its two points. Matrices are symmetric, and hold the first, the second, and both.
typedef struct jg_joint_support {
  jg_joint_node *node;
  int lane, other;      // its patch's place in the batches; and the other side's row
  jg_pose gradients[2]; // how the node's step parts them
  double lacking[2];    // what they had to part by, as the rows were read
  double yield[3];      // the other side's inverse mass there
  double impulses[2];   // that the patch had
  double slack;         // by which it may close unnoticed
  bool pushes[2];
  double stiffness[3], bias[2], more[2]; // it gives more = bias - stiffness · parting
} jg_joint_support;

typedef struct jg_joint_supports {
  int count;
  double heaviest; // of the free bodies that push
  jg_joint_support list[JG_MOST_SUPPORTS];
} jg_joint_supports;

// Once the nodes' steps have been read.
void jg_find_supports(jg_solid_step *step, const jg_linkage *linkage, jg_joint_supports *all);

// Once the linkage has its stiffness.
void jg_choose_supports(jg_joint_supports *all, const jg_linkage *linkage);

// Add to the nodes' diagonals; and to their `value`, at their present steps.
void jg_brace_nodes(const jg_joint_supports *all);
void jg_support_nodes(jg_joint_supports *all);

// Once the steps are new: finds what each gives. If `reviews`, lets go of the points that pull,
// takes up those that close unless it is `hasty`, and returns whether it did either.
bool jg_answer_supports(jg_joint_supports *all, bool reviews, bool hasty);

// Hands that to the patches, and their other sides. The nodes' steps must be written afterwards.
void jg_give_supports(jg_solid_step *step, const jg_joint_supports *all);

#endif
