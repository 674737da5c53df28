// Shapes of any kind touch where a corner or a circle of one is near an edge, a corner or a circle
// of the other.
#include "solids/outline.h"

// A corner meets only an edge that it points at: neither of its own edges may slope further than
// this towards that one's inside. That also tells which side of a thin wall it belongs on.
static const double MOST_SLOPE = 0.15;

enum { MOST_CANDIDATES = 16 }; // edges that are near one corner

typedef struct search {
  jg_collision *it;
  jg_outline outlines[2];
  double graze, depth; // how far inside an edge a corner may be, and still be held by it
  double nearest;      // of the edges that have been measured from `place`

  // What is visiting edges.
  int end;
  jg_vec place, step;
  jg_vec normals[2]; // of the edges before and after a corner
  jg_annulus circle;
  struct {
    int edge;
    jg_touch_point point;
  } candidates[MOST_CANDIDATES];
  int candidate_count;
} search;

static double height_over(jg_edge edge, jg_vec place) {
  return vec_dot(vec_sub(place, edge.from), edge.normal);
}

// ---- Corners against edges ----

static bool points_at(const search *s, jg_vec normal) {
  return vec_cross(s->normals[0], normal) <= MOST_SLOPE &&
         vec_cross(s->normals[1], normal) >= -MOST_SLOPE &&
         vec_dot(vec_add(s->normals[0], s->normals[1]), normal) <= 2 * MOST_SLOPE;
}

// Near a corner of the other outline, whether the edge beyond it leaves the point to this one.
// `place` is where the point will touch, and `overhang` how far that is past this edge's end.
static bool leaves_it(const search *s, jg_edge edge, jg_edge beyond, bool is_convex, jg_vec place,
                      double overhang) {
  if (!is_convex) return overhang <= s->depth;
  if (overhang > s->graze) return false;
  if (vec_dot(edge.normal, beyond.normal) >= JG_SMOOTH || !points_at(s, beyond.normal)) return true;
  double height = height_over(beyond, place);
  return height < height_over(edge, place) &&
         (height < -s->graze ||
          was_loaded(s->it, !s->end, edge.normal, place, s->it->margin + s->depth));
}

static void try_edge(void *context, int k) {
  search *s = context;
  const jg_outline *other = &s->outlines[!s->end];
  jg_edge edge = edge_of(other, k);
  double gap = height_over(edge, s->place), closing = -vec_dot(s->step, edge.normal);
  if (gap > s->it->margin || !points_at(s, edge.normal)) return;
  jg_vec along = direction_of_edge(edge);
  double time = gap <= 0 ? 0 : closing > gap ? gap / closing : 1;
  double foot = vec_dot(vec_sub(vec_move(s->place, s->step, time), edge.from), along);
  jg_vec place = vec_move(vec_move(edge.from, along, foot), edge.normal, lesser(gap, 0));
  jg_edge before = edge_of(other, edge.before), after = edge_of(other, edge.after);
  bool is_held =
      gap >= -s->depth &&
      (foot > s->depth ||
       leaves_it(s, edge, before, vec_cross(before.normal, edge.normal) >= 0, place, -foot)) &&
      (foot < edge.length - s->depth ||
       leaves_it(s, edge, after, vec_cross(edge.normal, after.normal) >= 0, place,
                 foot - edge.length));
  if (!is_held) s->it->leeway = lesser(s->it->leeway, greater(fabs(gap), s->graze));
  if (!is_held || s->candidate_count == MOST_CANDIDATES) return;
  s->candidates[s->candidate_count].edge = k;
  s->candidates[s->candidate_count++].point =
      (jg_touch_point){s->place, edge.normal, .gap = gap, .reference = !s->end};
}

static void measure_edge(void *context, int k) {
  search *s = context;
  jg_edge edge = edge_of(&s->outlines[!s->end], k);
  jg_vec along = direction_of_edge(edge), offset = vec_sub(s->place, edge.from);
  jg_vec way = vec_move(offset, along, -clamp(vec_dot(offset, along), 0, edge.length));
  s->nearest = lesser(s->nearest, vec_length(way));
}

// Behind an edge is not always inside: the corner may be beside a sharp tip.
static bool has_sunk_through(search *s, jg_touch_point point) {
  const jg_outline *other = &s->outlines[!s->end];
  s->nearest = -point.gap;
  jg_visit_outline(other, box_widened(box_around(s->place), s->nearest), measure_edge, s);
  return -point.gap <= 2 * s->nearest + s->graze && jg_outline_covers(other, s->place);
}

// Two edges make a notch if they meet at a hollow corner; or they may, if they are of two parts.
static bool make_a_notch(const search *s, int first, int second) {
  const jg_outline *other = &s->outlines[!s->end];
  jg_edge edge = edge_of(other, first);
  double turn = vec_cross(edge.normal, edge_of(other, second).normal);
  return (second == edge.after && turn < 0) || (second == edge.before && turn > 0) ||
         other->vertices[first].curve_first != other->vertices[second].curve_first;
}

// A corner that has sunk in is pushed back only through the nearest edge, or both sides of a notch.
// But an edge that has been pushing it goes on, even if it has come out at the back of a thin part.
static void keep_candidates(search *s) {
  int nearest = 0;
  for (int k = 1; k < s->candidate_count; k++) {
    if (fabs(s->candidates[k].point.gap) < fabs(s->candidates[nearest].point.gap)) nearest = k;
  }
  for (int k = 0; k < s->candidate_count; k++) {
    jg_touch_point point = s->candidates[k].point;
    bool is_held =
        point.gap >= -s->graze ||
        was_loaded(s->it, point.reference, point.normal, s->place, s->it->margin + s->depth) ||
        ((k == nearest || make_a_notch(s, s->candidates[nearest].edge, s->candidates[k].edge)) &&
         has_sunk_through(s, point));
    if (is_held) jg_add_touch(s->it, point);
  }
}

// ---- Circles ----

// Two circles, of which the one at `end` is incident. It may be a mere point.
static void try_circles(search *s, int end, jg_annulus own, jg_annulus other) {
  jg_vec offset = vec_sub(own.centre, other.centre);
  double distance = vec_length(offset);
  bool is_within = own.radius < other.bore && distance < (other.bore + other.radius) / 2;
  double gap = (is_within ? other.bore - distance : distance - other.radius) - own.radius;
  if (gap > s->it->margin) return;
  jg_vec outward = vec_unit(offset);
  jg_add_touch(s->it,
               (jg_touch_point){own.centre, vec_scale(outward, is_within ? -1 : 1), other.centre,
                                own.radius, gap, !end, is_within ? JG_HOLLOW : JG_ROUND});
}

// A circle that is about to roll on to a face passes its corner, as at a seam in a floor.
static bool clears_corner(const search *s, jg_edge face, jg_vec inward) {
  double height = height_over(face, s->circle.centre) + lesser(vec_dot(s->step, face.normal), 0);
  return height > s->circle.radius - s->graze &&
         (vec_dot(s->step, inward) > 0 ||
          !was_loaded(s->it, !s->end, face.normal, s->circle.centre, 2 * s->circle.radius));
}

// An edge answers for the corner at its start.
static void try_circle_on_edge(void *context, int k) {
  search *s = context;
  const jg_outline *other = &s->outlines[!s->end];
  jg_annulus circle = s->circle;
  jg_edge edge = edge_of(other, k);
  jg_vec along = direction_of_edge(edge), offset = vec_sub(circle.centre, edge.from);
  double foot = vec_dot(offset, along), height = vec_dot(offset, edge.normal);
  double distance = vec_length(vec_move(offset, along, -clamp(foot, 0, edge.length)));
  if (distance > circle.radius + s->it->margin) return;
  if (circle.bore > 0 && vec_length(offset) < (circle.bore + circle.radius) / 2) {
    s->it->suspect |=
        vec_length(vec_sub(end_of_edge(edge), circle.centre)) > circle.bore + s->depth / 2;
    try_circles(s, !s->end, (jg_annulus){edge.from}, circle);
    return;
  }
  s->it->suspect |= distance < circle.radius - s->depth / 2;
  if (height > 0 && foot >= 0 && foot <= edge.length) {
    jg_add_touch(s->it, (jg_touch_point){circle.centre, edge.normal, .radius = circle.radius,
                                         .gap = height - circle.radius, .reference = !s->end});
  }
  if (foot >= 0) return;
  jg_edge before = edge_of(other, edge.before);
  jg_vec back = vec_scale(direction_of_edge(before), -1);
  bool is_convex = vec_cross(before.normal, edge.normal) > 0;
  if (!is_convex || vec_dot(offset, back) >= 0) {
    // The circle may come over this edge, or on to its corner, before it has gone a whole margin.
    if (height > 0)
      s->it->leeway = lesser(s->it->leeway, greater(distance - circle.radius, s->graze));
    return;
  }
  bool is_sharp = vec_dot(before.normal, edge.normal) < JG_SMOOTH;
  if (is_sharp && (clears_corner(s, edge, along) || clears_corner(s, before, back))) {
    s->it->leeway = lesser(s->it->leeway, greater(distance - circle.radius, s->graze));
  } else {
    try_circles(s, s->end, circle, (jg_annulus){edge.from});
  }
}

static void try_circles_of(search *s, int end) {
  const jg_outline *own = &s->outlines[end], *other = &s->outlines[!end];
  s->end = end;
  for (int k = 0; k < count_parts(own); k++) {
    jg_annulus circle = s->circle = circle_of(own, k);
    if (circle.radius == 0) continue;
    s->step = relative_step(s->it, end, circle.centre);
    jg_visit_outline(other, box_widened(box_around(circle.centre), circle.radius + s->it->margin),
                     try_circle_on_edge, s);
    // The smaller circle is incident, as it may be in the other's bore; and a disc always is.
    for (int j = 0; j < count_parts(other); j++) {
      jg_annulus near = circle_of(other, j);
      bool is_smaller = circle.radius < near.radius || (circle.radius == near.radius && end == 0);
      if (near.radius > 0 && (own->collider->loose || (is_smaller && !other->collider->loose)))
        try_circles(s, end, circle, near);
    }
  }
}

// ---- Corners ----

static void note_crossing(void *context, int k) {
  search *s = context;
  jg_edge edge = edge_of(&s->outlines[!s->end], k);
  double from = height_over(edge, s->place), to = height_over(edge, s->circle.centre);
  if (lesser(from, to) > -s->depth / 2 || greater(from, to) < 0) return;
  jg_vec at = vec_move(s->place, vec_sub(s->circle.centre, s->place), from / (from - to));
  double foot = vec_dot(vec_sub(at, edge.from), direction_of_edge(edge));
  s->it->suspect |= foot > s->depth / 2 && foot < edge.length - s->depth / 2;
}

static void try_corner(void *context, int k) {
  search *s = context;
  const jg_outline *own = &s->outlines[s->end], *other = &s->outlines[!s->end];
  jg_edge edge = edge_of(own, k);
  s->place = edge.from;
  s->circle.centre = end_of_edge(edge);
  if (s->end == s->it->small)
    jg_visit_outline(other, box_including(box_around(edge.from), s->circle.centre), note_crossing,
                     s);
  s->normals[0] = edge_of(own, edge.before).normal;
  s->normals[1] = edge.normal;
  if (vec_cross(s->normals[0], s->normals[1]) < 0) return;
  s->step = relative_step(s->it, s->end, s->place);
  s->candidate_count = 0;
  jg_visit_outline(other, box_widened(box_around(s->place), greater(s->it->margin, s->depth)),
                   try_edge, s);
  keep_candidates(s);
}

// How far the circle round the smaller side is from the larger's outline, up to its own radius.
static double clearance_of(search *s) {
  const jg_outline *large = &s->outlines[!s->it->small];
  double reach = s->it->sides[s->it->small].reach;
  s->place = s->it->bearings[s->it->small].centre;
  s->end = s->it->small;
  s->nearest = 2 * (reach + s->it->margin);
  jg_visit_outline(large, box_widened(box_around(s->place), s->nearest), measure_edge, s);
  for (int k = 0; k < count_parts(large); k++) {
    jg_annulus circle = circle_of(large, k);
    double distance = vec_length(vec_sub(s->place, circle.centre));
    if (circle.radius > 0)
      s->nearest = lesser(s->nearest, greater(distance - circle.radius, circle.bore - distance));
  }
  return s->nearest - reach;
}

void jg_meet_features(jg_collision *it) {
  search s; // its candidates are left unset, since they are many
  s.it = it;
  for (int end = 0; end < 2; end++) s.outlines[end] = outline_of(it, end, vec(0, 0));
  s.graze = JG_GRAZING * it->size;
  s.depth = it->size;
  it->leeway = greater(clearance_of(&s), it->margin);
  if (it->leeway > it->margin) return;

  jg_box near = box_widened(box_around(it->bearings[it->small].centre),
                            it->sides[it->small].reach + it->margin);
  bool has_corners = it->sides[it->small].swing > 0;
  for (int end = 0; end < 2; end++) {
    try_circles_of(&s, end);
    if (has_corners) jg_visit_outline(&s.outlines[end], near, try_corner, &s);
  }
}

// ---- Walls, which have no ends and no back ----

static void try_wall(jg_collision *it, jg_vec normal, double level, jg_vec place, double radius) {
  double gap = vec_dot(place, normal) - level - radius;
  if (gap <= it->margin)
    jg_add_touch(it, (jg_touch_point){place, normal, .radius = radius, .gap = gap, .reference = 1});
  it->leeway = lesser(it->leeway, greater(gap, it->margin));
}

void jg_meet_walls(jg_collision *it) {
  static const jg_vec NORMALS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  jg_box box = it->step->options->bounds;
  const double levels[] = {box.xmin, box.ymin, -box.xmax, -box.ymax};
  jg_outline outline = outline_of(it, 0, vec(0, 0));
  it->leeway = INFINITY;
  for (int wall = 0; wall < 4; wall++) {
    double clearance = vec_dot(outline.centre, NORMALS[wall]) - levels[wall] - outline.shape->reach;
    if (clearance > it->margin) it->leeway = lesser(it->leeway, clearance);
    for (int p = 0; clearance <= it->margin && p < outline.shape->part_count; p++) {
      const jg_shape_part *part = &parts_of(outline.shape)[p];
      if (part->radius > 0)
        try_wall(it, NORMALS[wall], levels[wall], circle_of(&outline, p).centre, part->radius);
      for (int k = part->first; part->radius == 0 && k < part->end; k++)
        try_wall(it, NORMALS[wall], levels[wall], edge_of(&outline, k).from, 0);
    }
  }
}
