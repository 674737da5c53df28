// Hinges and sliders, and the arrays in which they are solved. docs/joints.md explains the method.
// The files, each of which uses only those above it:
//
//   joint_ends.c      where an end stands, on a solid, a jelly or the ground
//   joint_matrix.c    a sparse linear system, with three unknowns for each body
//   joint_plan.c      groups the joints into linkages
//   joint_nodes.c     reads and writes the rows of a linkage's bodies
//   joint_laws.c      what each joint asks of its two bodies
//   joint_supports.c  the patches that press on those
//   joints.c          solves each linkage, in each substep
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
  double lag;    // its mean spin less its spin
  double tension;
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
  bool planned; // scratch for joint_plan.c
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
  int next;           // scratch for planning
  bool moves, queued, eliminated;

  int end;     // that stands for it: 2 · joint, plus 1 for b
  int slot;    // of a solid, or else JG_ON_GROUND or JG_ON_MOUNT
  int sharers; // mounts of this linkage that may have nodes in common with it, itself included
  double mass, inertia;
  double lever; // its longest arm, over the linkage's size
  jg_vec centre, turn;
  jg_vec middle; // of a mount at rest, from the jelly's centre
  double scale;  // of a mount, over its size at rest

  jg_pose step, read;           // in this substep: now, and as its rows last had it
  jg_pose given;                // the impulse that its rows have had from this linkage
  double guess;                 // the turn for which the curving of its arms is reckoned,
  jg_vec bend;                  // and so (cos - 1, sin - angle)
  double last_turn, mean_turn;  // in the last substep, and over the last few
  double tension, last_tension; // Σ |impulse| |arm|: how stiffly the joints' pull holds its angle
  double damping;               // that takes the place of substeps, if that is too stiff
} jg_joint_node;

enum { JG_ON_GROUND = -1, JG_ON_MOUNT = -2 };

// A joint as its linkage sees it.
typedef struct jg_joint_link {
  int joint, nodes[2];
  int entry; // counting from 1; 0 unless both nodes move

  bool slides, holds[3];  // which rows allow no motion
  bool driven;            // it has a limit, a motor, a spring or a damper
  bool breaks;            // in this tick
  int motor;              // the sign of its effort if it gives all that it can, and otherwise 0
  int limit;              // 1 while it rests on its min, and -1 on its max
  jg_vec places[2];       // from each node's centre, at an angle of 0
  jg_vec own_axis, twist; // likewise: the axis on b, and the turn of a's facing against b's
  double most;            // the square of the `sum` that breaks it

  jg_vec arms[2], axis; // as this substep began
  double errors[3], position;
  double stiffness[3], bias[3]; // each row gives bias - stiffness · step
  double motor_bias, limit_bias;
  double steps[3], swerve;      // the latter is how far a slider's axis turns from under it
  jg_joint_effort effort, last; // in this substep, and in the one before
  double last_step;             // of its drive
  double angle, ahead;          // as in jg_held_joint
  jg_vec turn;
  jg_vec sum; // of its impulses on a, in this tick's earlier substeps
} jg_joint_link;

typedef struct jg_linkage {
  int first_link, end_link, first_node, end_node, first_entry, end_entry;
  int first_pivot, last_pivot; // nodes, counting from 1
  int next;                    // that is listed under the same collider, counting from 1
  int next_stepped;            // of the cohort that is being stepped
  bool factored;               // for this substep, with no supports
  bool jerked;                 // in this substep
  bool running;                // a motor kept its speed as the last tick ended
  double mass;
  double size;    // of its bodies, on average
  double hard[3]; // the stiffness of each row, if it holds
  double damping; // that and its damper's, over that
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

#define EACH_JOINT_NODE(node, joints, linkage)                                                     \
  for (jg_joint_node * (node) = (joints)->nodes + (linkage)->first_node,                           \
                       *node##_end = (joints)->nodes + (linkage)->end_node;                        \
       (node) < node##_end; (node)++)

#define EACH_JOINT_LINK(link, joints, linkage)                                                     \
  for (jg_joint_link * (link) = (joints)->links + (linkage)->first_link,                           \
                       *link##_end = (joints)->links + (linkage)->end_link;                        \
       (link) < link##_end; (link)++)

static inline jg_joint_end *end_at(const jg_joints *joints, int end) {
  return &joints->list[end / 2].ends[end % 2];
}

static inline bool is_on_jelly(const jg_joint_end *end) { return end->body.count > 0; }
static inline bool is_on_ground(const jg_joint_end *end) { return end->body.generation == 0; }

#endif
