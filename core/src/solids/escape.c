// Contacts keep apart what begins apart. But corners and edges cannot tell which way a shape that
// is deep inside another should leave. So it is tried in places further and further off, until one
// is free.
#include "solids/outline.h"

#include "base/elementary.h"

enum { DIRECTIONS = 16, MOST_RINGS = 64 };

static const double NEAREST = 0.125,
                    GROWTH = 1.4; // the first ring of places, in sizes; and the rest

// What was driven in goes back the way that it came, unless that is this many times as far.
static const double RATHER_BACK = 4;

// The small side is shrunk by a graze, so that what merely touches does not overlap.
typedef struct trial {
  jg_outline small, large;
  double graze;
  jg_vec from, to;   // an edge of the small side,
  jg_annulus circle; // or a circle of either
  const jg_outline *visited;
  bool overlaps;
} trial;

static jg_vec shrunk_corner(const trial *t, int k) {
  jg_edge edge = edge_of(&t->small, k);
  jg_vec before = edge_of(&t->small, edge.before).normal;
  return vec_move(edge.from, vec_add(before, edge.normal),
                  -t->graze / greater(1 + vec_dot(before, edge.normal), 0.1));
}

static void cross_large_edge(void *context, int k) {
  trial *t = context;
  jg_edge edge = edge_of(&t->large, k);
  jg_vec end = end_of_edge(edge);
  t->overlaps |=
      (jg_signed_area(edge.from, end, t->from) > 0) !=
          (jg_signed_area(edge.from, end, t->to) > 0) &&
      (jg_signed_area(t->from, t->to, edge.from) > 0) != (jg_signed_area(t->from, t->to, end) > 0);
}

static void cross_small_edge(void *context, int k) {
  trial *t = context;
  if (t->overlaps) return;
  t->from = shrunk_corner(t, k);
  t->to = shrunk_corner(t, edge_of(&t->small, k).after);
  jg_visit_outline(&t->large, box_including(box_around(t->from), t->to), cross_large_edge, t);
}

static void cross_circle(void *context, int k) {
  trial *t = context;
  jg_edge edge = edge_of(t->visited, k);
  jg_vec from = vec_sub(edge.from, t->circle.centre),
         to = vec_sub(end_of_edge(edge), t->circle.centre);
  double nearest =
      vec_length(vec_move(from, vec_sub(to, from), segment_fraction(from, to, vec(0, 0))));
  t->overlaps |= nearest < t->circle.radius - t->graze &&
                 (t->circle.bore == 0 ||
                  greater(vec_length(from), vec_length(to)) > t->circle.bore + t->graze);
}

static bool do_circles_overlap(jg_annulus a, jg_annulus b, double graze) {
  double distance = vec_length(vec_sub(a.centre, b.centre));
  return distance < a.radius + b.radius - graze && distance + a.radius > b.bore + graze &&
         distance + b.radius > a.bore + graze;
}

// A place that is inside one part.
static jg_vec place_within(const trial *t, const jg_outline *own, int part) {
  jg_annulus circle = circle_of(own, part);
  if (circle.radius > 0) return vec_add(circle.centre, vec((circle.radius + circle.bore) / 2, 0));
  jg_edge edge = edge_of(own, own->shape ? parts_of(own->shape)[part].first : 0);
  return vec_move(vec_move(edge.from, direction_of_edge(edge), edge.length / 2), edge.normal,
                  -1.01 * t->graze);
}

bool jg_would_overlap(const jg_collision *it, jg_vec shift) {
  trial t = {outline_of(it, it->small, shift), outline_of(it, !it->small, vec(0, 0)),
             JG_GRAZING * it->size};
  jg_visit_outline(&t.small, (jg_box){-INFINITY, -INFINITY, INFINITY, INFINITY}, cross_small_edge,
                   &t);
  for (int round = 0; round < 2; round++) {
    const jg_outline *own = round ? &t.large : &t.small,
                     *other = t.visited = round ? &t.small : &t.large;
    for (int k = 0; k < count_parts(own) && !t.overlaps; k++) {
      t.overlaps = jg_outline_covers(other, place_within(&t, own, k));
      t.circle = circle_of(own, k);
      if (t.circle.radius == 0) continue;
      jg_visit_outline(other, box_widened(box_around(t.circle.centre), t.circle.radius),
                       cross_circle, &t);
      for (int j = 0; round == 0 && j < count_parts(other); j++) {
        jg_annulus near = circle_of(other, j);
        t.overlaps |= near.radius > 0 && do_circles_overlap(t.circle, near, t.graze);
      }
    }
  }
  return t.overlaps;
}

// Lifting what can move comes first, and then each side in turn.
jg_vec jg_way_out(const jg_collision *it) {
  jg_vec directions[DIRECTIONS] = {{0, it->sides[it->small].still ? -1 : 1}},
         turn = jg_direction(2 * JG_PI / DIRECTIONS);
  for (int k = 1; k < DIRECTIONS; k++) {
    directions[k] = k % 2 ? vec_rotate(directions[k < 2 ? 0 : k - 2], turn)
                          : vec(-directions[k - 1].x, directions[k - 1].y);
  }
  double distance = NEAREST * it->size;
  for (int ring = 0; ring < MOST_RINGS; ring++, distance *= GROWTH) {
    jg_vec back = vec_scale(it->way_back, RATHER_BACK * distance);
    if ((back.x != 0 || back.y != 0) && !jg_would_overlap(it, back)) return back;
    for (int k = 0; k < DIRECTIONS; k++) {
      if (!jg_would_overlap(it, vec_scale(directions[k], distance)))
        return vec_scale(directions[k], distance);
    }
  }
  return vec(0, distance);
}
