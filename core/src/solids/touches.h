// Finds where the two sides of a pair touch, or soon may.
#ifndef JG_TOUCHES_H
#define JG_TOUCHES_H

#include "solids/sides.h"

// In sizes, which is the lesser thickness of the two. Points this near are listed, and the list
// holds until the two have moved that far.
#define JG_TRUSTED 0.1

// Two corners that overlap by less than this pass each other, so that nothing trips on a seam.
#define JG_GRAZING 0.008

// Two faces whose normals have a greater cosine make no corner to speak of.
#define JG_SMOOTH 0.95

enum { JG_MOST_POINTS = 96, JG_MOST_PATCHES = 24 }; // of a pair

// A point of the incident side, with its radius, near the reference side.
typedef struct jg_touch_point {
  jg_vec place;
  jg_vec normal; // towards the incident side
  jg_vec centre; // of the reference side's circle, unless it is flat
  double radius, gap;
  int reference; // an end of the pair
  jg_curve curve;
} jg_touch_point;

// Two sides, and what is found between them. Places are in the world.
typedef struct jg_collision {
  const jg_contact_step *step;
  jg_side sides[2];
  jg_bearing bearings[2];
  int small;     // the end that reaches less far
  double size;   // the lesser
  double margin; // points are listed up to this gap
  bool fresh;    // one may be inside the other

  // Where they were pressing on each other, and the normals there towards the first end.
  jg_vec loaded_places[2 * JG_MOST_PATCHES], loaded_normals[2 * JG_MOST_PATCHES];
  int loaded_count;
  jg_vec way_back; // along which the small one was last pushed, or zero

  jg_touch_point points[JG_MOST_POINTS];
  int count;
  double leeway; // how far they may move before that list is out of date
  bool suspect;  // they may overlap by more than those points tell
  bool exit;     // the one point is a way out

  // The points of each patch; the second may be JG_NONE.
  int patches[JG_MOST_PATCHES][2];
  int patch_count;
} jg_collision;

// How the side at `end` moves against the other, at that place.
static inline jg_vec relative_step(const jg_collision *it, int end, jg_vec place) {
  return vec_sub(step_at(&it->bearings[end], place), step_at(&it->bearings[!end], place));
}

// Whether they were pressing already, within `near` of a place. The normal points out of the side
// at `end`.
static inline bool was_loaded(const jg_collision *it, int end, jg_vec normal, jg_vec place,
                              double near) {
  for (int k = 0; k < it->loaded_count; k++) {
    jg_vec way = vec_sub(it->loaded_places[k], place);
    if (vec_dot(it->loaded_normals[k], normal) * (end ? 1 : -1) > JG_SMOOTH &&
        vec_dot(way, way) <= near * near)
      return true;
  }
  return false;
}

// Fills in all from `points` on. `exit` is the way out that the first end has been taking, with the
// length that is left of it, or zero.
void jg_find_touches(jg_collision *it, jg_vec exit);

// If there is no room, the points that matter least give way.
void jg_add_touch(jg_collision *it, jg_touch_point point);

// ---- convex.c ----

// Returns false, having done nothing, unless both are convex polygons with few corners.
bool jg_meet_convex(jg_collision *it);

// ---- features.c ----

void jg_meet_features(jg_collision *it);
void jg_meet_walls(jg_collision *it);

// ---- escape.c ----

// Whether they would overlap by more than a graze, if the small one were moved by that much.
bool jg_would_overlap(const jg_collision *it, jg_vec shift);

// About the shortest move of the small one that parts them.
jg_vec jg_way_out(const jg_collision *it);

#endif
