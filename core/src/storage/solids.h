// Solids: rigid bodies, each with a shape that never changes and three degrees of freedom.
#ifndef JG_SOLIDS_H
#define JG_SOLIDS_H

#include "base/build.h"
#include "base/elementary.h"
#include "base/vec.h"
#include "storage/changes.h"

// ---- Shapes. Places are from the centre of mass, at an angle of 0. ----

// A corner of a ring, with the edge that starts there. A ring's corners are numbered in a row, and
// have the inside on their left.
typedef struct jg_corner {
  jg_vec place;
  jg_vec normal; // outward
  double length;
  int before, after;
  bool round; // its ring stands in for a circle, against jellies and threads
} jg_corner;

enum { JG_CIRCLE_CORNERS = 32 };

typedef struct jg_shape_part {
  int first, end; // of its corners: an outline, and then its holes
  jg_vec centre;
  double radius, bore; // 0 unless it is a circle
  double weight;       // its density over the solid's
} jg_shape_part;

// One block of memory, which holds no pointers. Its parts follow its corners.
typedef struct jg_solid_shape {
  int bytes;
  int corner_count, part_count;
  int circle_count;    // among its parts
  bool convex;         // it is one convex polygon
  jg_vec origin;       // where its centre of mass was as it was made
  double area, moment; // its mass and its inertia, at a density of 1
  double reach;        // the furthest that it goes from its centre
  double thickness;    // twice the area over the perimeter, of its thinnest part but for crumbs
  jg_corner corners[];
} jg_solid_shape;

static inline jg_shape_part *parts_of(const jg_solid_shape *shape) {
  return (jg_shape_part *)(shape->corners + shape->corner_count);
}

// The corner after the last of the ring that starts at `first`.
static inline int ring_end(const jg_solid_shape *shape, int first) {
  return shape->corners[first].before + 1;
}

// ---- Solids ----

// Links are a slot plus 1, or 0 for none.
typedef struct jg_solid {
  jg_vec centre;
  jg_vec turn; // (cos, sin) of its angle
  jg_vec velocity;
  double angle, spin;
  double mass, inertia;
  float inverse_mass, inverse_inertia; // 0 if it is pinned, or upright
  jg_solid_shape *shape;               // its own; NULL in a vacant slot
  int collider;                        // 0 until the next tick
  int first_anchor, joint_count;

  // Nothing but gravity acted on it as the last tick ended. A solid that is held has the velocity
  // of its last substep; one that flies has that of the tick's end, half a substep later.
  bool flies;
  float lag;       // how many seconds old the velocity was as that tick ended; 0 if it has anchors
  uint8_t changes; // jg_change, since the last tick
  int next_changed;
  jg_pose travel; // how far it went in the last tick
  jg_vec gained;  // and how much its velocity changed
  jg_pose drift;  // how far it has gone since it last moved noticeably,
  float still;    // and for how many seconds; or JG_ASLEEP
  float rate;     // 1/h that its blows and loads have lately asked for

  uint32_t generation;
  uint32_t parent;    // the generation of the solid that it was cut from, or 0
  int earlier, later; // in order of creation; `later` also lists the vacant
  jg_solid_def def;   // without its parts
} jg_solid;

// A particle that rides on a solid. It meets nothing, so its `group` is free to link to this.
typedef struct jg_anchor {
  int particle;
  int solid;    // a link, or 0 in a vacant slot
  int next;     // of that solid, or among the vacant
  jg_vec place; // in its shape
  int previous;
} jg_anchor;

typedef struct jg_solids {
  jg_solid *list;
  int count, slot_count, first_vacant;
  int oldest, newest;
  int first_changed;
  jg_listener *listener; // that of the particles' changes
  int corner_count;      // of them all

  jg_anchor *anchors;
  int anchor_count, anchor_slot_count, first_vacant_anchor;
  bool retied; // an anchor or a joint has come, gone or broken since the last tick

  int held;    // by the pointer,
  jg_vec grip; // at this place in its shape
} jg_solids;

static inline jg_solid *solid_at(const jg_solids *solids, int link) {
  return JG_WITH_SOLIDS && link ? &solids->list[link - 1] : 0;
}

static inline int link_to_solid(const jg_solids *solids, const jg_solid *solid) {
  return (int)(solid - solids->list) + 1;
}

static inline jg_body handle_of_solid(const jg_solids *solids, const jg_solid *solid) {
  return (jg_body){(int)(solid - solids->list), 0, solid->generation};
}

// NULL if the handle stands for none.
static inline jg_solid *find_solid(const jg_solids *solids, jg_body body) {
  bool matches = JG_WITH_SOLIDS && body.count == 0 && body.generation &&
                 (unsigned)body.first < (unsigned)solids->slot_count &&
                 solids->list[body.first].generation == body.generation;
  return matches ? &solids->list[body.first] : 0;
}

static inline jg_anchor *anchor_at(const jg_solids *solids, int link) {
  return link ? &solids->anchors[link - 1] : 0;
}

#define EACH_ANCHOR(anchor, solids, solid)                                                         \
  for (jg_anchor * (anchor) = anchor_at(solids, (solid)->first_anchor); anchor;                    \
       (anchor) = anchor_at(solids, (anchor)->next))

// In order of creation.
#define EACH_SOLID(solid, solids)                                                                  \
  for (jg_solid * (solid) = solid_at(solids, (solids)->oldest); solid;                             \
       (solid) = solid_at(solids, (solid)->later))

static inline void note_solid_change(jg_solids *solids, jg_solid *solid, int kind) {
  if (!solid->changes) {
    solid->next_changed = solids->first_changed;
    solids->first_changed = link_to_solid(solids, solid);
  }
  solid->changes |= (uint8_t)kind;
  if (solids->listener) solids->listener->changed(solids->listener, -link_to_solid(solids, solid));
}

// Of the point at `arm` from the centre.
static inline jg_vec velocity_at(jg_vec velocity, double spin, jg_vec arm) {
  return vec_move(velocity, vec_right(arm), -spin);
}

// From -π to π.
static inline double angle_of_solid(const jg_solid *solid) {
  return fabs(solid->angle) <= JG_PI ? solid->angle : jg_angle_of(solid->turn);
}

static inline void stop_solid(jg_solid *solid) {
  solid->velocity = vec(0, 0);
  solid->spin = 0;
  solid->travel = (jg_pose){0};
}

// Between ticks: where a place in its shape is, and the reverse.
static inline jg_vec place_on_solid(const jg_solid *solid, jg_vec in_shape) {
  return vec_add(solid->centre, vec_rotate(in_shape, solid->turn));
}

static inline jg_vec place_in_shape(const jg_solid *solid, jg_vec point) {
  return vec_rotate(vec_sub(point, solid->centre), vec(solid->turn.x, -solid->turn.y));
}

#endif
