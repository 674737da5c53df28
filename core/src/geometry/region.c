#include "geometry/region.h"

#include "base/memory.h"
#include "geometry/sweep.h"

#include <float.h>
#include <stdio.h>

// ---- Building ----

// The open ring runs from starts[ring_count] up to starts[ring_count + 1].
bool jg_allocate_region(jg_region *region, int points, jg_error *error) {
  *region = (jg_region){jg_allocate(points + 1, sizeof(jg_vec), error),
                        jg_allocate(points / 3 + 2, sizeof(int), error)};
  return !jg_failed(error);
}

void jg_free_region(jg_region *region) {
  jg_release(region->points);
  jg_release(region->starts);
  *region = (jg_region){0};
}

static bool same_point(jg_vec a, jg_vec b) { return a.x == b.x && a.y == b.y; }

void jg_add_point(jg_region *region, jg_vec point) {
  int *ring = region->starts + region->ring_count;
  if (ring[1] > ring[0] && same_point(point, region->points[ring[1] - 1])) return;
  region->points[ring[1]++] = point;
}

void jg_close_ring(jg_region *region) {
  int *ring = region->starts + region->ring_count;
  if (ring[1] > ring[0])
    ring[1] -= same_point(region->points[ring[0]], region->points[ring[1] - 1]);
  if (ring[1] - ring[0] >= 3) {
    region->ring_count++;
    ring++;
  }
  ring[1] = ring[0];
}

// ---- Measuring ----

// Twice the signed area of a triangle: positive if the path a, b, c turns left.
static double turn(jg_vec a, jg_vec b, jg_vec c) { return vec_cross(vec_sub(b, a), vec_sub(c, a)); }

double jg_ring_area(jg_polygon ring) {
  const jg_vec *v = ring.vertices;
  double doubled = 0;
  for (int i = 2; i < ring.count; i++) doubled += turn(v[0], v[i - 1], v[i]);
  return doubled / 2;
}

double jg_region_area(const jg_region *region) {
  double area = 0;
  for (int r = 0; r < region->ring_count; r++) area += jg_ring_area(jg_ring(region, r));
  return area;
}

jg_box jg_box_of(const jg_vec *points, int count) {
  jg_box box = box_around(points[0]);
  for (int i = 1; i < count; i++) box = box_including(box, points[i]);
  return box;
}

// An edge that passes to the right of the point adds one going up, and takes one away going down.
int jg_edge_winding(jg_vec from, jg_vec to, jg_vec point) {
  int rise = (to.y > point.y) - (from.y > point.y);
  return rise && rise * turn(from, to, point) > 0 ? rise : 0;
}

int jg_ring_winding(jg_polygon ring, jg_vec point) {
  int winding = 0;
  for (int i = 0; i < ring.count; i++) {
    winding +=
        jg_edge_winding(ring.vertices[i], ring.vertices[jg_next_in_ring(i, ring.count)], point);
  }
  return winding;
}

int jg_winding_number(const jg_region *region, jg_vec point) {
  int winding = 0;
  for (int r = 0; r < region->ring_count; r++) {
    winding += jg_ring_winding(jg_ring(region, r), point);
  }
  return winding;
}

bool jg_find_crossing(jg_vec a, jg_vec b, jg_vec p, jg_vec q, jg_crossing *crossing) {
  double side_p = turn(a, b, p), side_q = turn(a, b, q);
  if ((side_p > 0) == (side_q > 0)) return false;
  double side_a = turn(p, q, a), side_b = turn(p, q, b);
  if ((side_a > 0) == (side_b > 0)) return false;
  *crossing = (jg_crossing){side_a / (side_a - side_b), side_p / (side_p - side_q), side_b > 0};
  return true;
}

// A corner moves by d (n₁ + n₂) / (1 + n₁ · n₂), but never far along its edges.
void jg_inset(const jg_region *region, double distance, jg_vec *inset) {
  for (int r = 0; r < region->ring_count; r++) {
    jg_polygon ring = jg_ring(region, r);
    jg_vec edge = vec_sub(ring.vertices[0], ring.vertices[ring.count - 1]);
    double length = vec_length(edge);
    jg_vec before = vec_scale(edge, 1 / (length + DBL_MIN));
    for (int i = 0; i < ring.count; i++) {
      edge = vec_sub(ring.vertices[jg_next_in_ring(i, ring.count)], ring.vertices[i]);
      double length_before = length;
      length = vec_length(edge);
      jg_vec after = vec_scale(edge, 1 / (length + DBL_MIN));
      double mitre = -distance / greater(1 + vec_dot(before, after), 1e-9);
      jg_vec move = vec_scale(vec_right(vec_add(before, after)), mitre);
      *inset++ = vec_add(ring.vertices[i], vec_limit(move, lesser(length, length_before) / 4));
      before = after;
    }
  }
}

// ---- Checking ----

// What messages call a ring. Holes count from 0, as in the caller's list.
typedef struct ring_name {
  char text[32];
} ring_name;

static ring_name name_ring(const char *outline, int ring) {
  ring_name name;
  (void)snprintf(name.text, sizeof name.text, ring ? "%.0shole %d" : "%s", outline, ring - 1);
  return name;
}

static void refuse_flat(jg_error *error, const char *name, int ring) {
  jg_fail(error, JG_BAD_SHAPE, "%s has zero area: it needs at least 3 vertices, not all in line",
          name_ring(name, ring).text);
}

// Each hole is judged by a point of its first edge at which no other ring is likely to touch it.
static void refuse_stray_hole(const jg_region *region, const char *name, jg_error *error) {
  for (int r = 1; r < region->ring_count && !jg_failed(error); r++) {
    const jg_vec *v = jg_ring(region, r).vertices;
    jg_vec point = vec_move(v[0], vec_sub(v[1], v[0]), 1 / JG_PI);
    for (int other = 0; other < region->ring_count; other++) {
      bool inside = jg_ring_winding(jg_ring(region, other), point);
      if (other == r || inside == (other == 0)) continue;
      jg_fail(error, JG_BAD_SHAPE, "hole %d lies %s %s", r - 1, inside ? "inside" : "outside the",
              name_ring(name, other).text);
    }
  }
}

static bool check_rings(jg_region *region, const char *name, jg_error *error) {
  // A hole that is far away would make the outline seem a point to the sweep.
  jg_box own = jg_box_of(region->points, region->starts[1]);
  if (!box_contains(box_widened(own, own.xmax - own.xmin + own.ymax - own.ymin),
                    jg_box_of(region->points, jg_point_count(region)))) {
    refuse_stray_hole(region, name, error);
    jg_fail(error, JG_BAD_SHAPE, "a hole crosses the %s", name);
    return false;
  }
  jg_sweep sweep = jg_sweep_region(region, error);
  jg_release(sweep.corners);
  region->needs_weld = sweep.touch_count > 0;
  if (sweep.fault == JG_RINGS_SOUND) return !jg_failed(error);
  if (sweep.fault != JG_EDGES_CLASH) refuse_stray_hole(region, name, error);
  ring_name first = name_ring(name, sweep.rings[0]), second = name_ring(name, sweep.rings[1]);
  if (sweep.rings[0] == sweep.rings[1]) {
    jg_fail(error, JG_BAD_SHAPE, "%s is self-crossing, at (%g, %g); list its vertices in order",
            first.text, sweep.near.x, sweep.near.y);
  }
  jg_fail(error, JG_BAD_SHAPE,
          "%s crosses or touches %s along an edge, at (%g, %g); they may only touch at points",
          second.text, first.text, sweep.near.x, sweep.near.y);
  return false;
}

bool jg_is_simple(const jg_region *region, jg_error *error) {
  jg_sweep sweep = jg_sweep_region(region, error);
  jg_release(sweep.corners);
  return !jg_failed(error) && sweep.fault == JG_RINGS_SOUND && sweep.touch_count == 0;
}

// Whether a polygon is a line, but for rounding. A bow tie is not, though its halves cancel.
static bool is_flat(jg_polygon polygon) {
  const jg_vec *v = polygon.vertices;
  double area = 0, rounding = 0;
  for (int i = 1; i < polygon.count; i++) {
    area += fabs(turn(v[0], v[i - 1], v[i]));
    rounding += 8 * DBL_EPSILON * vec_length(v[i]) * vec_length(vec_sub(v[i], v[0]));
  }
  return area <= rounding;
}

static void add_polygon(jg_region *region, const char *name, jg_polygon polygon, jg_error *error) {
  int ring = region->ring_count;
  if (polygon.count > 0 && !jg_check_given(error, "vertices", polygon.vertices)) return;
  bool backwards = (jg_ring_area(polygon) < 0) == (ring == 0);
  for (int i = 0; i < polygon.count; i++) {
    int k = backwards ? polygon.count - 1 - i : i;
    jg_vec v = polygon.vertices[k];
    if (!(fabs(v.x) <= JG_MAX_MAGNITUDE && fabs(v.y) <= JG_MAX_MAGNITUDE)) {
      char label[56];
      (void)snprintf(label, sizeof label, "%s vertex %d", name_ring(name, ring).text, k);
      jg_check_signed(error, label, v.x);
      jg_check_signed(error, label, v.y);
      return;
    }
    jg_add_point(region, v);
  }
  jg_close_ring(region);
  if (region->ring_count == ring || is_flat(polygon)) refuse_flat(error, name, ring);
}

bool jg_make_region(jg_region *region, const char *name, const jg_polygon *outline,
                    const jg_polygon *holes, int hole_count, jg_error *error) {
  *region = (jg_region){0};
  jg_check_whole(error, "hole_count", hole_count, 0, JG_MAX_POINTS);
  if (hole_count) jg_check_given(error, "holes", holes);
  if (!jg_check_given(error, name, outline)) return false;
  double points = greater(outline->count, 0);
  for (int h = 0; h < hole_count; h++) points += greater(holes[h].count, 0);
  if (!jg_check_limit(error, "points in an outline and its holes", points, JG_MAX_POINTS)) {
    return false;
  }
  jg_allocate_region(region, (int)points, error);
  for (int r = 0; r <= hole_count && !jg_failed(error); r++) {
    add_polygon(region, name, r ? holes[r - 1] : *outline, error);
  }
  return !jg_failed(error) && check_rings(region, name, error);
}
