// Where a joint's ends stand. To a joint everything is rigid: a jelly's mount counts as the rigid
// body that fits its nodes best.
#ifndef JG_JOINT_ENDS_H
#define JG_JOINT_ENDS_H

#include "collision/colliders.h"
#include "solids/joint_state.h"

static inline jg_vec vec_unrotate(jg_vec a, jg_vec turn) {
  return vec_rotate(a, vec(turn.x, -turn.y));
}

// A quarter turn anticlockwise: how the tip of an arm moves as it turns.
static inline jg_vec vec_left(jg_vec a) { return vec(-a.y, a.x); }

// ---- Mounts ----

typedef struct jg_mount_fit {
  double mass;
  double moment;  // Σ m |r|² at rest
  double inertia; // as it stands; the same unless it is squeezed
  jg_vec centre, turn;
  jg_vec middle; // its centre at rest, from the jelly's
} jg_mount_fit;

static inline jg_mesh *mesh_of_end(const jg_bodies *bodies, const jg_particles *particles,
                                   const jg_joint_end *end) {
  return jg_mesh_of(bodies, particles, end->body.first);
}

// Lists the nodes round `cell`.
void jg_gather_mount(jg_joint_end *end, const jg_mesh *mesh);

// Within a tick, as its `rows` stand; between ticks those are NULL.
jg_mount_fit jg_fit_mount(const jg_joint_end *end, const jg_mesh *mesh,
                          const jg_particles *particles, const jg_row *rows);

// From the mount's centre to the joint, at rest.
jg_vec jg_place_on_mount(const jg_joint_end *end, const jg_mesh *mesh, jg_vec middle);

// ---- Between ticks ----

typedef struct jg_end_pose {
  jg_vec point, facing;
  jg_vec velocity; // of that point
  double spin;
} jg_end_pose;

jg_end_pose jg_pose_of_end(const jg_things *things, const jg_joint_end *end);

// An end on that body, which has this point and facing as the body stands now.
jg_joint_end jg_fasten_end(const jg_things *things, jg_body body, jg_vec point, jg_vec facing);

typedef struct jg_joint_reading {
  jg_vec at;
  double position, speed;
} jg_joint_reading;

jg_joint_reading jg_read_joint(const jg_things *things, const jg_held_joint *joint);

// The angle from one turn to another: of those that differ by whole turns, the nearest to `about`.
// Near 0 it is 2 atan t, with t the tangent of its half.
static inline double angle_between(jg_vec from, jg_vec to, double about) {
  jg_vec turn = vec_unrotate(to, from);
  if (JG_RARELY(turn.x < 0.92 || fabs(about) > 2)) {
    double angle = jg_angle_of(turn);
    return angle + 2 * JG_PI * floor((about - angle) / (2 * JG_PI) + 0.5);
  }
  double t = turn.y / (1 + turn.x), s = t * t;
  double tail = 1.0 / 7 - s * (1.0 / 9 - s * (1.0 / 11 - s * (1.0 / 13)));
  return 2 * t * (1 - s * (1.0 / 3 - s * (1.0 / 5 - s * tail)));
}

#endif
