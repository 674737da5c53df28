// A linkage's linear system, A x = b. It has three unknowns for each node that moves, and an entry
// for each two that are joined. A is symmetric and positive definite, and is factored as L D Lᵀ.
#ifndef JG_JOINT_MATRIX_H
#define JG_JOINT_MATRIX_H

#include "solids/joint_state.h"

// Gives the links their entries, from `first_entry` on, and chooses the order of elimination.
// Returns false if too many entries would fill in.
bool jg_order_linkage(const jg_joints *joints, jg_linkage *linkage);

// A = M + Jᵀ K J, from the nodes' masses and damping, and the links' arms and stiffness.
void jg_fill_linkage(const jg_joints *joints, const jg_linkage *linkage);
void jg_factor_linkage(const jg_joints *joints, const jg_linkage *linkage);

// Turns each node's `value` from b into x, which is 0 for one that does not move.
void jg_solve_linkage(const jg_joints *joints, const jg_linkage *linkage);

#endif
