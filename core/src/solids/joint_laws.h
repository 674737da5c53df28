// What each joint asks of its two bodies. Every row of it gives the impulse
//
//   bias - stiffness · step
//
// where `step` is how far a moves against b along that row in this substep. A row that holds is a
// very stiff spring. A motor or a limit is one too while it holds, and otherwise a constant.
#ifndef JG_JOINT_LAWS_H
#define JG_JOINT_LAWS_H

#include "solids/joint_ends.h"

// An error under this share of a linkage's size, or this many radians, needs no push-out.
#define JG_JOINT_SLOP 1e-4

// The row in which it is free to move.
static inline int drive_of(const jg_joint_link *link) { return link->slides ? 0 : 2; }

// Of its rows, on a.
static inline jg_vec impulse_of(const jg_joint_link *link, const double *rows) {
  return vec_rotate(vec(rows[0], rows[1]), link->axis);
}

// From where the nodes are: the arms, axes, positions and errors. Returns the largest error, in
// sizes or radians. Angles that nothing depends on are brought up to date only if `whole`.
double jg_measure_links(const jg_joints *joints, const jg_linkage *linkage, bool whole);

// Sets the rows for a substep of `h`.
void jg_choose_laws(const jg_joints *joints, const jg_linkage *linkage, double h);

// Or for a push-out that removes that share of the errors, from steps of 0.
void jg_choose_push_outs(const jg_joints *joints, const jg_linkage *linkage, double share);

// Once that is solved: how much of what it asked for it would achieve, from 0 to 1.
double jg_share_achieved(const jg_joints *joints, const jg_linkage *linkage);

// Finds each row's step from those of the nodes, as their arms curve.
void jg_find_link_steps(const jg_joints *joints, const jg_linkage *linkage);

// Adds what the rows give at those steps to each node's `value`.
void jg_load_nodes(const jg_joints *joints, const jg_linkage *linkage);

// Once `value` is the change in each node's step: finds the rows' steps and efforts, and the nodes'
// tensions. Returns by how much any slider's swerve was misjudged.
double jg_answer_nodes(const jg_joints *joints, const jg_linkage *linkage);

// Changes the state of each motor and limit that those efforts contradict, and returns whether it
// did any. A `hasty` review only lets them take hold.
bool jg_review_drives(const jg_joints *joints, const jg_linkage *linkage, double h, bool hasty);

// Breaks the joint that is most overloaded, since that may relieve the others; or, if `hasty`, all
// that are. Returns whether there was one.
bool jg_break_links(const jg_joints *joints, const jg_linkage *linkage, bool hasty);

// Ends a substep.
void jg_remember_laws(const jg_joints *joints, const jg_linkage *linkage);

// Whether a link's motor is keeping a speed that is not 0.
bool jg_is_running(const jg_joints *joints, const jg_joint_link *link, double h);

#endif
