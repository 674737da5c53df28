// Where and when a point meets an edge.
#ifndef JG_NEAREST_H
#define JG_NEAREST_H

#include "collision/colliders.h"

// A point and an edge's far end, both as seen from the edge's start.
typedef struct jg_encounter {
  const jg_contact_step *step;
  const jg_collider *owner; // of the edge
  int start;                // its vertex
  jg_motion point, edge;
} jg_encounter;

typedef struct jg_nearest {
  double time;     // from 0 to 1 through the substep
  double along;    // from 0 at the edge's start to 1 at its end
  double height;   // of the point over the edge's line, to its right
  double distance; // negative if the point has penetrated
  jg_vec normal;   // the way that the point is to be pushed
  jg_vec edge;
  int beyond; // 0 in the edge's Voronoi region; -1 before its start, and 1 past its end
} jg_nearest;

jg_encounter jg_encounter_of(const jg_contact_step *step, jg_motion point, const jg_collider *owner,
                             int edge);

// With a `side` of 0 the point belongs on whichever side it is.
jg_nearest jg_nearest_at(const jg_encounter *encounter, double time, int side);

// How fast the point closes on that place, in m a substep.
JG_INLINE double closing_speed(const jg_encounter *encounter, const jg_nearest *near) {
  return -vec_dot(vec_move(encounter->point.step, encounter->edge.step, -near->along),
                  near->normal);
}

// Only one edge may answer for a vertex, or things would catch on it: the edge that starts there,
// and then only for a point that is beyond both. Gives the edge that answers for this point, which
// may be a neighbour, and the `side` of the curve that the point is on; or 0 past an open end.
int jg_answering_edge(const jg_encounter *encounter, const jg_nearest *near, int *side);

// Moves `near` on to where the point first comes within `radius`, and returns whether it does so in
// this substep, at a place that this edge answers for, and on a side that is solid.
bool jg_find_touch(const jg_encounter *encounter, double radius, jg_nearest *near, int *side);

// How far apart a point of one collider and an edge of another are to stay.
double jg_distance_to_keep(const jg_collider *of_point, const jg_collider *of_edge);

// Whether a point of a collider can touch one of its own edges.
bool jg_may_meet_itself(const jg_contacts *contacts, const jg_collider *it, int point, int edge);

#endif
