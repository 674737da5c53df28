// Each part is sliced by itself. Fragments of different parts then stay together where they touch
// away from the blade. Lengths are in thousandths of the solid's thickness, so a graze is next to
// nothing.
#include "world/solid_fragments.h"

#include "base/memory.h"
#include "world/things.h"

static const double THICKNESS = 1000;
static const double LEAST_AREA = 100 * 100, LEAST_THICKNESS = 10; // of a piece

// A slit may end two grazes from the blade, on a corner.
static const double ON_THE_BLADE = 4 * JG_GRAZE;

// A circle that is cut becomes a polygon of the same area, whose inertia is within a millionth.
enum { CIRCLE_CORNERS = 64 };

// ---- Slicing ----

static void add_circle(jg_region *region, jg_vec centre, double radius, int winding) {
  double angle = 2 * JG_PI / CIRCLE_CORNERS, out = radius * sqrt(angle / jg_direction(angle).y);
  for (int k = 0; k < CIRCLE_CORNERS; k++)
    jg_add_point(region, vec_move(centre, jg_direction(winding * k * angle), out));
  jg_close_ring(region);
}

static void trace_part(jg_region *region, const jg_solid_shape *shape, const jg_shape_part *part,
                       double scale, jg_error *error) {
  if (!jg_allocate_region(region, 2 * CIRCLE_CORNERS + part->end - part->first, error)) return;
  if (part->radius > 0) {
    add_circle(region, vec_scale(part->centre, scale), part->radius * scale, 1);
    if (part->bore > 0) add_circle(region, vec_scale(part->centre, scale), part->bore * scale, -1);
    return;
  }
  for (int k = part->first; k < part->end; k++) {
    jg_add_point(region, vec_scale(shape->corners[k].place, scale));
    if (shape->corners[k].after < k) jg_close_ring(region);
  }
}

// The two sides of a slit make a loop with no area, which is left out.
static void add_loop(jg_region *region, jg_polygon loop) {
  jg_box box = jg_box_of(loop.vertices, loop.count);
  if (fabs(jg_ring_area(loop)) <= JG_STRAIGHT * (box.xmax - box.xmin + box.ymax - box.ymin)) return;
  for (int k = 0; k < loop.count; k++) jg_add_point(region, loop.vertices[k]);
  jg_close_ring(region);
}

// A slit that only reaches a hole parts nothing, and a solid cannot open along it. Its ring passes
// twice through each of its ends, so splitting the ring there closes it again.
static void heal_slits(jg_region *region, jg_error *error) {
  jg_region healed;
  if (jg_allocate_region(&healed, jg_point_count(region), error)) {
    for (int r = 0; r < region->ring_count; r++) {
      jg_vec *path = region->points + region->starts[r];
      int length = 0;
      for (int i = 0; i < jg_ring(region, r).count; i++) {
        jg_vec point = path[i];
        int seen = 0;
        while (seen < length && (path[seen].x != point.x || path[seen].y != point.y)) seen++;
        if (seen < length) add_loop(&healed, (jg_polygon){path + seen, length - seen});
        path[seen] = point;
        length = seen + 1;
      }
      add_loop(&healed, (jg_polygon){path, length});
    }
  }
  jg_free_region(region);
  *region = healed;
}

static bool is_outline(const jg_region *region, int ring) {
  return jg_ring_area(jg_ring(region, ring)) > 0;
}

static int count_outlines(const jg_region *region) {
  int count = 0;
  for (int r = 0; r < region->ring_count; r++) count += is_outline(region, r);
  return count;
}

// A crumb that stayed on one of several parts could hold the two sides of the cut together.
static void slice_part(jg_region *region, const jg_solid_shape *shape, int part, double scale,
                       jg_polyline blade, jg_error *error) {
  trace_part(region, shape, &parts_of(shape)[part], scale, error);
  if (jg_failed(error)) return;
  int slits = jg_slice_region(region, blade, shape->part_count > 1 ? 0 : LEAST_AREA, error);
  if (slits > 0 && !jg_failed(error)) heal_slits(region, error);
  if (slits == 0 || count_outlines(region) > 1) return;
  jg_free_region(region);
  trace_part(region, shape, &parts_of(shape)[part], scale, error);
}

static void add_fragment(jg_fragments *all, int part, jg_region region, bool whole) {
  int k = all->count++;
  all->list[k] = (jg_fragment){region,
                               jg_box_of(region.points, jg_point_count(&region)),
                               part,
                               whole,
                               .links = {k, k},
                               .gap = INFINITY};
}

// Takes the region over if it is whole.
static void add_fragments(jg_fragments *all, int part, jg_region *sliced, jg_error *error) {
  if (count_outlines(sliced) == 1) {
    add_fragment(all, part, *sliced, true);
    *sliced = (jg_region){0};
  }
  for (int r = 0; r < sliced->ring_count; r++) {
    if (!is_outline(sliced, r)) continue;
    int points = jg_ring(sliced, r).count;
    for (int h = 0; h < sliced->ring_count; h++)
      points += is_outline(sliced, h) ? 0 : jg_ring(sliced, h).count;
    jg_region region;
    if (jg_allocate_region(&region, points, error)) jg_copy_piece(&region, sliced, r);
    if (region.ring_count > 0) {
      add_fragment(all, part, region, false);
    } else {
      jg_free_region(&region);
    }
  }
}

static void slice_parts(jg_fragments *all, const jg_solid_shape *shape, jg_polyline blade,
                        jg_error *error) {
  jg_region *sliced = jg_allocate((size_t)shape->part_count, sizeof *sliced, error);
  if (!sliced) return;
  int count = 0;
  for (int k = 0; k < shape->part_count; k++) {
    slice_part(&sliced[k], shape, k, 1 / all->unit, blade, error);
    count += count_outlines(&sliced[k]);
  }
  if (count > 1) all->list = jg_allocate((size_t)count, sizeof *all->list, error);
  for (int k = 0; k < shape->part_count; k++) {
    if (all->list) add_fragments(all, k, &sliced[k], error);
    jg_free_region(&sliced[k]);
  }
  jg_release(sliced);
}

// ---- What holds together ----

static int set_of(jg_fragment *list, jg_bond bond, int k) {
  while (list[k].links[bond] != k) k = list[k].links[bond] = list[list[k].links[bond]].links[bond];
  return k;
}

// The earliest fragment of a set is its root.
static void join(jg_fragment *list, jg_bond bond, int a, int b) {
  a = set_of(list, bond, a);
  b = set_of(list, bond, b);
  list[a < b ? b : a].links[bond] = a < b ? a : b;
}

static double distance_to_blade(jg_polyline blade, jg_vec point) {
  jg_boundary boundary = {INFINITY, 0};
  for (int k = 1; k < blade.count; k++)
    jg_add_edge(&boundary, blade.points[k - 1], blade.points[k], point);
  return boundary.distance;
}

static jg_vec end_of_edge(jg_polygon ring, int k) {
  return ring.vertices[jg_next_in_ring(k, ring.count)];
}

static double distance_to_region(const jg_region *region, jg_vec point) {
  jg_boundary boundary = {INFINITY, 0};
  for (int r = 0; r < region->ring_count; r++) {
    jg_polygon ring = jg_ring(region, r);
    for (int k = 0; k < ring.count; k++)
      jg_add_edge(&boundary, ring.vertices[k], end_of_edge(ring, k), point);
  }
  return boundary.winding ? 0 : boundary.distance;
}

typedef struct meeting {
  jg_polyline blade;
  bool found, holds; // anywhere; and away from the blade
} meeting;

static void meet_at(meeting *m, jg_vec point) {
  m->found = true;
  m->holds = m->holds || distance_to_blade(m->blade, point) > ON_THE_BLADE;
}

// Tries the start of an edge, its middle, and wherever it crosses the other's edges.
static void meet_edge(meeting *m, jg_vec from, jg_vec to, const jg_fragment *other) {
  if (!boxes_meet(box_including(box_around(from), to), box_widened(other->box, JG_GRAZE))) return;
  jg_vec edge = vec_sub(to, from), middle = vec_move(from, edge, 0.5);
  if (distance_to_region(&other->region, from) <= JG_GRAZE) meet_at(m, from);
  if (distance_to_region(&other->region, middle) <= JG_GRAZE) meet_at(m, middle);
  for (int r = 0; r < other->region.ring_count; r++) {
    jg_polygon ring = jg_ring(&other->region, r);
    for (int k = 0; k < ring.count; k++) {
      jg_crossing crossing;
      if (jg_find_crossing(from, to, ring.vertices[k], end_of_edge(ring, k), &crossing))
        meet_at(m, vec_move(from, edge, crossing.along_segment));
    }
  }
}

static void meet_edges(meeting *m, const jg_fragment *one, const jg_fragment *other) {
  for (int r = 0; r < one->region.ring_count; r++) {
    jg_polygon ring = jg_ring(&one->region, r);
    for (int k = 0; k < ring.count && !m->holds; k++)
      meet_edge(m, ring.vertices[k], end_of_edge(ring, k), other);
  }
}

static void join_those_that_touch(const jg_fragments *all, jg_polyline blade) {
  jg_fragment *list = all->list;
  for (int a = 0; a < all->count; a++) {
    for (int b = 0; b < a; b++) {
      meeting m = {blade, .found = list[a].part == list[b].part};
      if (!m.found && boxes_meet(list[a].box, box_widened(list[b].box, JG_GRAZE))) {
        meet_edges(&m, &list[a], &list[b]);
        meet_edges(&m, &list[b], &list[a]);
      }
      if (m.found) join(list, JG_AS_MADE, a, b);
      if (m.holds) join(list, JG_AS_CUT, a, b);
    }
  }
}

static double distance_from_middle(const jg_fragment *of, const jg_fragment *to) {
  jg_box box = of->box;
  return distance_to_region(&to->region, vec((box.xmin + box.xmax) / 2, (box.ymin + box.ymax) / 2));
}

// A part that touched no other goes with what is nearest to it, by Prim's algorithm. A fragment
// that has been reached has a `gap` of -1.
static void join_those_apart(const jg_fragments *all) {
  jg_fragment *list = all->list;
  for (int next = 0; next >= 0;) {
    join(list, JG_AS_CUT, next, list[next].nearest);
    int reached = set_of(list, JG_AS_MADE, next);
    for (int a = 0; a < all->count; a++) {
      if (set_of(list, JG_AS_MADE, a) != reached) continue;
      list[a].gap = -1;
      for (int b = 0; b < all->count; b++) {
        if (list[b].gap < 0 || set_of(list, JG_AS_MADE, b) == reached) continue;
        double gap = lesser(distance_from_middle(&list[a], &list[b]),
                            distance_from_middle(&list[b], &list[a]));
        if (gap >= list[b].gap) continue;
        list[b].gap = gap;
        list[b].nearest = a;
      }
    }
    next = -1;
    for (int b = 0; b < all->count; b++) {
      if (list[b].gap >= 0 && (next < 0 || list[b].gap < list[next].gap)) next = b;
    }
  }
}

static double perimeter_of(const jg_region *region) {
  double length = 0;
  for (int r = 0; r < region->ring_count; r++) {
    jg_polygon ring = jg_ring(region, r);
    for (int k = 0; k < ring.count; k++)
      length += vec_length(vec_sub(end_of_edge(ring, k), ring.vertices[k]));
  }
  return length;
}

static bool is_sliver(const jg_fragments *all, int set) {
  double area = 0, perimeter = 0;
  for (int k = set; k < all->count; k++) {
    if (set_of(all->list, JG_AS_CUT, k) != set) continue;
    area += jg_region_area(&all->list[k].region);
    perimeter += perimeter_of(&all->list[k].region);
  }
  return area < LEAST_AREA || 2 * area < LEAST_THICKNESS * perimeter;
}

// Each stays on the nearest of the rest. Going backwards, the set that this makes is still to come.
static void join_slivers(const jg_fragments *all) {
  jg_fragment *list = all->list;
  for (int a = all->count - 1; a >= 0; a--) {
    while (set_of(list, JG_AS_CUT, a) == a && is_sliver(all, a)) {
      int nearest = -1;
      double least = INFINITY;
      for (int b = 0; b < all->count; b++) {
        if (set_of(list, JG_AS_CUT, b) == a) continue;
        double gap = distance_from_middle(&list[a], &list[b]);
        if (gap >= least) continue;
        least = gap;
        nearest = b;
      }
      if (nearest < 0) return;
      join(list, JG_AS_CUT, a, nearest);
    }
  }
}

static void number_pieces(jg_fragments *all) {
  for (int k = 0; k < all->count; k++) {
    int set = set_of(all->list, JG_AS_CUT, k);
    all->list[k].piece = set == k ? all->piece_count++ : all->list[set].piece;
  }
}

jg_fragments jg_fragment_solid(const jg_solid *solid, jg_polyline blade, jg_error *error) {
  jg_fragments all = {.unit = solid->shape->thickness / THICKNESS};
  if (distance_to_blade(blade, solid->centre) > solid->shape->reach) return all;
  jg_vec *points = jg_allocate((size_t)blade.count, sizeof *points, error);
  for (int k = 0; points && k < blade.count; k++)
    points[k] = vec_scale(place_in_shape(solid, blade.points[k]), 1 / all.unit);
  blade.points = points;
  slice_parts(&all, solid->shape, blade, error);
  if (all.count > 1 && !jg_failed(error)) {
    join_those_that_touch(&all, blade);
    join_those_apart(&all);
    join_slivers(&all);
    number_pieces(&all);
  }
  jg_release(points);
  return all;
}

void jg_free_fragments(jg_fragments *fragments) {
  for (int k = 0; k < fragments->count; k++) jg_free_region(&fragments->list[k].region);
  jg_release(fragments->list);
}
