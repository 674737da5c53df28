// Two convex polygons, by the separating axis theorem. One face is the reference, and the other
// polygon's edge that faces it is clipped to its length.
#include "solids/outline.h"

enum { MOST_CORNERS = 12 };

// The side that stands still, or else the larger, is the reference unless the other's face is
// better by this share of a graze. So two faces that lie on each other do not take turns.
static const double LOYALTY = 0.25;

typedef struct hull {
  jg_edge edges[MOST_CORNERS];
  double gaps[MOST_CORNERS]; // from each edge's line to the other polygon
  int count;
} hull;

typedef struct axis {
  int end, edge;
  double gap, closing; // in this substep
} axis;

static inline bool make_hull(hull *made, const jg_collision *it, int end) {
  const jg_side *side = &it->sides[end];
  made->count = side->collider->vertex_count;
  if (made->count < 1 || made->count > MOST_CORNERS || (side->shape && !side->shape->convex))
    return false;
  jg_outline outline = outline_of(it, end, vec(0, 0));
  for (int k = 0; k < made->count; k++) made->edges[k] = edge_of(&outline, k);
  for (int k = 0; !side->shape && k < made->count; k++) {
    if (vec_cross(made->edges[k].normal, made->edges[made->edges[k].after].normal) < 0)
      return false;
  }
  return true;
}

// Returns the widest.
static inline double find_gaps(hull *own, const hull *other) {
  double widest = -INFINITY;
  for (int k = 0; k < own->count; k++) {
    jg_vec normal = own->edges[k].normal;
    double least = INFINITY;
    for (int j = 0; j < other->count; j++)
      least = lesser(least, vec_dot(normal, other->edges[j].from));
    own->gaps[k] = least - vec_dot(normal, own->edges[k].from);
    widest = greater(widest, own->gaps[k]);
  }
  return widest;
}

// Of the faces that part them, the one that will do so longest; if none does, the least overlapped.
// `step` is that of the second against the first.
static axis choose_axis(const hull *hulls, jg_vec step, double graze, int favoured) {
  axis best = {0};
  double time = -INFINITY;
  for (int end = 0; end < 2; end++) {
    for (int k = 0; k < hulls[end].count; k++) {
      double gap = hulls[end].gaps[k],
             closing = (end ? 1 : -1) * vec_dot(hulls[end].edges[k].normal, step);
      double left = gap + (end == favoured ? 1 : 1 - LOYALTY) * graze,
             rate = (left > 0 ? greater(closing, 0) : 0) + graze;
      if (left <= time * rate) continue;
      time = left / rate;
      best = (axis){end, k, gap, closing};
    }
  }
  return best;
}

// Corner meets corner if, after a `move` of the incident side, some other face still parts them.
static bool is_graze(const hull *hulls, axis chosen, jg_vec move, double graze) {
  jg_vec normal = hulls[chosen.end].edges[chosen.edge].normal;
  for (int end = 0; end < 2; end++) {
    for (int k = 0; k < hulls[end].count; k++) {
      jg_vec other = vec_scale(hulls[end].edges[k].normal, end == chosen.end ? 1 : -1);
      if (hulls[end].gaps[k] + vec_dot(other, move) > -graze && vec_dot(other, normal) < JG_SMOOTH)
        return true;
    }
  }
  return false;
}

// Keeps the part of the incident edge that will be over the face after that move.
static void clip(jg_collision *it, const hull *hulls, axis chosen, jg_vec move) {
  jg_edge face = hulls[chosen.end].edges[chosen.edge];
  const hull *other = &hulls[!chosen.end];
  const jg_edge *incident = other->edges;
  for (const jg_edge *edge = incident + 1; edge < other->edges + other->count; edge++) {
    if (vec_dot(edge->normal, face.normal) < vec_dot(incident->normal, face.normal))
      incident = edge;
  }
  jg_vec along = direction_of_edge(face), low = other->edges[incident->after].from,
         span = vec_sub(incident->from, low);
  double from = vec_dot(vec_sub(vec_add(low, move), face.from), along),
         length = vec_dot(span, along);
  if (from > face.length || from + length < 0 || !(length > 0)) return;
  const double shares[] = {greater(-from / length, 0), lesser((face.length - from) / length, 1)};
  for (int k = 0; k < 2; k++) {
    jg_vec place = vec_move(low, span, shares[k]);
    double gap = vec_dot(vec_sub(place, face.from), face.normal);
    if (gap <= it->margin)
      it->points[it->count++] =
          (jg_touch_point){place, face.normal, .gap = gap, .reference = chosen.end};
  }
}

bool jg_meet_convex(jg_collision *it) {
  hull hulls[2];
  if (!make_hull(&hulls[0], it, 0) || !make_hull(&hulls[1], it, 1)) return false;
  double apart = find_gaps(&hulls[0], &hulls[1]), graze = JG_GRAZING * it->size;
  if (apart <= it->margin) apart = greater(apart, find_gaps(&hulls[1], &hulls[0]));
  it->leeway = greater(apart, graze);
  if (apart > it->margin) return true;

  jg_vec step = relative_step(it, 1, it->bearings[it->small].centre);
  axis chosen = choose_axis(hulls, step, graze, !watched_end(it->sides));
  // The incident side goes its way for up to a substep, and the rest of the way straight.
  double gap = greater(chosen.gap, 0), time = chosen.closing > gap ? gap / chosen.closing : gap > 0;
  jg_vec move = vec_move(vec_scale(step, chosen.end ? -time : time),
                         hulls[chosen.end].edges[chosen.edge].normal, time * chosen.closing - gap);
  jg_vec normal = hulls[chosen.end].edges[chosen.edge].normal;
  if (!was_loaded(it, chosen.end, normal, vec(0, 0), INFINITY) &&
      is_graze(hulls, chosen, move, graze))
    return true;
  clip(it, hulls, chosen, move);
  if (it->count > 0) it->leeway = it->margin;
  return true;
}
