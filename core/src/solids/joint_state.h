// Hinges and sliders, and the arrays in which they are solved. docs/joints.md explains the method.
// The files, each of which uses only those above it:
//
//   joint_ends.c    where an end stands, on a solid, a jelly or the ground
//   joint_matrix.c  a sparse linear system with three unknowns for each body
//   joint_plan.c    groups the joints into linkages
//   joint_laws.c    what one joint asks of its two bodies
//   joints.c        solves each linkage in each substep
#ifndef JG_JOINT_STATE_H
#define JG_JOINT_STATE_H

#include "base/vec.h"

enum { JG_NODES_PER_JOINT = 2, JG_ENTRIES_PER_JOINT = 4, JG_MOUNT_NODES = 16 };

// ---- Joints ----

// On a jelly, a joint is fastened to a *mount*: the nodes of one cell and of those that touch it.
typedef struct jg_joint_end {
  jg_body body;  // with its panel's own indices; zeroed for the ground
  jg_vec place;  // in a solid's shape, in the cells of a jelly's grid, or in the world
  jg_vec facing; // (cos, sin) of the turn that the world's x axis had there, as it was joined
  int cell;      // in the middle of a mount

  int mount[JG_MOUNT_NODES], mount_count; // counted from the jelly's first particle
  int collider, next;                     // scratch for joint_plan.c

  // What its body's node had as the last tick ended, if this is the end that stands for it.
  jg_pose given; // N, and N·m
  double mean_spin, tension;
} jg_joint_end;

// What a joint gives a, or did in the last substep. Its three rows are along its axis (a hinge's is
// x), across it, and round. One is its *drive*, where the motor and the limits have a part each.
typedef struct jg_joint_effort {
  double rows[3], motor, limit;
} jg_joint_effort;

typedef struct jg_held_joint {
  uint32_t generation;
  jg_joint_kind kind;
  jg_joint_def def;     // with an axis of length 1; its a, b and at are as they were given
  jg_joint_end ends[2]; // a and b
  bool broken;
  jg_vec load;

  // a was turned against b by `angle`, with whole turns, when `turn` was its (cos, sin). It was
  // about to turn by `ahead`.
  double angle, ahead;
  jg_vec turn;

  double speed;           // in the last substep
  jg_joint_effort effort; // N, and N·m
} jg_held_joint;

// ---- Linkages: joints that are solved together ----

// A symmetric 3 × 3 matrix; `a` is the angle.
typedef struct jg_symmetric {
  double xx, xy, yy, xa, ya, aa;
} jg_symmetric;

// Two nodes that are joined, or become so as others are eliminated. Links count from 1.
typedef struct jg_joint_entry {
  jg_pose rows[3]; // a row for each unknown of nodes[1], and a column for each of nodes[0]
  int nodes[2];    // the first is eliminated first
  int next[2];     // of each of those; in the end, only of the first
} jg_joint_entry;

// A rigid body as one linkage sees it: a solid, a mount or the ground. Within a tick, speeds and
// impulses are multiplied by the substep, as those of contacts are.
typedef struct jg_joint_node {
  jg_symmetric diagonal;
  jg_pose value; // b before the solve, and x after it
  int first_entry, degree;
  int earlier, later; // in the order of elimination, counting from 1
  bool moves, queued;

  int end;     // that stands for it: 2 · joint, plus 1 for b
  int row;     // of a solid or the ground; a mount has none
  int sharers; // mounts of this linkage that may have nodes in common with it, itself included
  double mass, inertia, reach;
  jg_vec centre, turn;
  jg_vec middle; // of a mount at rest, from the jelly's centre

  jg_pose step, read;  // in this substep: now, and as its rows last had it
  jg_pose given;       // the impulse that its rows have had from this linkage
  jg_pose guess, last; // the step for which the joints' curvature is reckoned; and the last one
  jg_pose bend;        // of the guess: cos - 1 and sin - angle, with the angle
  double mean_turn;    // over the last few substeps
  double tension;      // Σ |impulse| |arm|: how stiffly the joints' pull holds its angle
  double damping;      // that the part of that which is too stiff for the substep calls for
} jg_joint_node;

// A joint as its linkage sees it.
typedef struct jg_joint_link {
  int joint, nodes[2];
  int entry; // counting from 1; 0 unless both nodes move
  bool slides, driven, breaks;
  int8_t motor, limit; // their states (joint_laws.h)
  jg_vec places[2];    // from each node's centre, at an angle of 0

  jg_vec arms[2], axis, apart; // as this substep began; `apart` is from b's point to a's
  double errors[3], position;
  double stiffness[3], bias[3]; // each row gives bias - stiffness · step
  double steps[3];
  jg_joint_effort effort, last; // in this substep, and in the one before
  double last_step;             // of its drive
  double angle, ahead;          // as in jg_held_joint
  jg_vec turn;
  jg_vec sum; // of its impulses on a in this tick
} jg_joint_link;

typedef struct jg_linkage {
  int first_link, end_link, first_node, end_node;
  int first_pivot, last_pivot; // nodes, counting from 1
  int next;                    // that is listed under the same collider, counting from 1
  int next_stepped;            // of the cohort that is being stepped
  bool driven;                 // a motor turned it in the last tick
  double size;
  double hard[3]; // the stiffness of a row that holds, along and round; and of a drive's
} jg_linkage;

typedef struct jg_joints {
  jg_held_joint *list;   // in order of creation, with no gaps, so generations rise along it
  int count, slot_count; // the latter is the most that there have been

  jg_joint_node *nodes;
  jg_joint_entry *entries;
  jg_joint_link *links;
  jg_linkage *linkages;
  int *first_linkage; // of each collider, counting from 1
} jg_joints;

#define EACH_JOINT(joint, joints)                                                                  \
  for (jg_held_joint * (joint) = (joints)->list;                                                   \
       (joint) && (joint) < (joints)->list + (joints)->count; (joint)++)

static inline bool is_on_jelly(const jg_joint_end *end) { return end->body.count > 0; }
static inline bool is_on_ground(const jg_joint_end *end) { return end->body.generation == 0; }

#endif
