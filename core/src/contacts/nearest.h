// Where and when a point meets an edge.
#ifndef JG_NEAREST_H
#define JG_NEAREST_H

#include "contacts/motion.h"

// A point and an edge's b, both as seen from the edge's a.
typedef struct jg_encounter {
  jg_motion point, edge;
} jg_encounter;

// How a point stands to an edge at one time.
typedef struct jg_nearest {
  double time;     // from 0 to 1 through the substep
  double along;    // the nearest place on the edge: 0 at a, 1 at b
  double distance; // from there; below 0 if the point is on the wrong side
  jg_vec normal;   // from there towards where the point belongs
  jg_vec edge;     // from a to b
  double height;   // above the edge's line, counted to its right
  bool abreast;    // the point is beside the edge, not beyond one of its ends
} jg_nearest;

JG_INLINE jg_encounter encounter_of(const jg_contact_context *context, jg_motion point, int edge) {
  const jg_contacts *contacts = context->contacts;
  int wall = edge - first_wall(&contacts->surface);
  if (wall >= 0) {
    // A wall has no ends, so it is an edge that keeps level with the point.
    jg_box box = context->options->bounds;
    float place =
        (float)(wall & 1 ? (wall & 2 ? box.xmin : box.xmax) : (wall & 2 ? box.ymax : box.ymin));
    double sign = wall & 2 ? -1 : 1;
    jg_vec along = wall & 1 ? vec(0, -sign) : vec(-sign, 0);
    jg_vec from = wall & 1 ? vec(point.from.x - place, 0) : vec(0, point.from.y - place);
    return (jg_encounter){{from, point.step}, {along, {0, 0}}};
  }
  const jg_edge *ends = &contacts->surface.edges[edge];
  jg_motion a = motion_of(contacts, ends->a);
  return (jg_encounter){motion_between(a, point), motion_between(a, motion_of(contacts, ends->b))};
}

// With a `side` of 0 the point belongs on whichever side it is. An `endless` edge is its whole
// line.
JG_INLINE jg_nearest nearest_at(const jg_encounter *encounter, double time, int side,
                                bool endless) {
  jg_vec point = motion_at(encounter->point, time), edge = motion_at(encounter->edge, time);
  double squared = vec_dot(edge, edge) + 1e-60;
  double per_length = 1 / sqrt(squared);
  double along = vec_dot(point, edge) * per_length * per_length;
  jg_vec right = vec_scale(vec_right(edge), per_length);
  jg_nearest near = {time, clamp(along, 0, 1), .edge = edge, .height = vec_dot(point, right),
                     .abreast = along >= 0 && along <= 1 && squared > 1e-50};
  jg_vec away = vec_move(point, edge, -near.along);
  if (near.abreast || endless || (away.x == 0 && away.y == 0)) {
    double sign = side ? side : near.height < 0 ? -1 : 1;
    near.normal = vec_scale(right, sign);
    near.distance = sign * near.height;
  } else {
    near.distance = vec_length(away);
    near.normal = vec_scale(away, 1 / near.distance);
  }
  return near;
}

// The same, out of line, for what does not run in every substep.
jg_nearest jg_nearest_now(const jg_contact_context *context, int point, int edge, int side);

// The outward normal of a point's own outline; zero if it has none.
jg_vec jg_facing(const jg_contacts *contacts, int point);

// How far the point moves in this substep, as seen from the nearest place on the edge.
JG_INLINE jg_vec relative_step(const jg_encounter *encounter, const jg_nearest *near) {
  return vec_move(encounter->point.step, encounter->edge.step, -near->along);
}

// Brings a contact's side up to date, and finds where its point first touches its edge from the
// time `since` on. A contact that is pushing already touches at once. If they do not touch,
// `near->distance` is how far apart they are to begin with.
bool jg_find_touch(const jg_contact_context *context, jg_contact *contact,
                   const jg_encounter *encounter, double since, jg_nearest *near);

#endif
